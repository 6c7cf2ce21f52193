package pack

import (
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"cogarena/game"
	"cogarena/game/schema"
	"cogarena/game/settings"
)

// display is how the platform's page for an episode shows one of the results.
type display struct {
	Label          string `json:"label"`
	Unit           string `json:"unit,omitempty"`
	PerSeat        bool   `json:"per_seat"`
	HigherIsBetter *bool  `json:"higher_is_better,omitempty"`
}

// resultsSchema describes a game's results, with a hint for each measure and each key that has a display tag.
func resultsSchema(g game.Game) (*jsonschema.Schema, error) {
	results, err := schema.Results(g)
	if err != nil {
		return nil, err
	}
	for _, result := range settings.Describe(g.NewResults()) {
		tag := result.Display
		isList := results.Properties[result.Key].Items != nil
		if tag == "" && isList && slices.Contains(g.Info().MeasureKeys(), result.Key) {
			tag = "seat"
		}
		if tag != "" {
			results.Properties[result.Key].Extra = map[string]any{"x-display": displayOf(result.Key, tag)}
		}
	}
	return results, nil
}

func displayOf(key, tag string) display {
	hint := display{Label: game.KeyInWords(key)}
	for word := range strings.SplitSeq(tag, ",") {
		switch word {
		case "seat":
			hint.PerSeat = true
		case "higher", "lower":
			hint.HigherIsBetter = new(word == "higher")
		default:
			hint.Unit = word
		}
	}
	return hint
}
