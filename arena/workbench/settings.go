package workbench

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"cogarena/internal/usage"
)

// ParseSettings turns KEY=VALUE pairs into an Episode's Settings. A value that is not JSON is a string.
func ParseSettings(pairs []string) (json.RawMessage, error) {
	if len(pairs) == 0 {
		return nil, nil
	}
	object := map[string]any{}
	for _, pair := range pairs {
		key, value, ok := strings.Cut(pair, "=")
		key = strings.TrimSpace(key)
		switch {
		case !ok:
			return nil, usage.Errorf("--set %q must have the form KEY=VALUE", pair)
		case key == "seed":
			return nil, usage.Errorf("--set cannot change the seed: use --seed, or --seeds for a run")
		case json.Valid([]byte(value)):
			object[key] = json.RawMessage(value)
		default:
			object[key] = value
		}
	}
	return json.Marshal(object)
}

// SettingsAsPairs undoes ParseSettings.
func SettingsAsPairs(settings json.RawMessage) (pairs []string) {
	var object map[string]json.RawMessage
	_ = json.Unmarshal(settings, &object) // No settings are no pairs.
	for _, key := range slices.Sorted(maps.Keys(object)) {
		pairs = append(pairs, key+"="+string(object[key]))
	}
	return pairs
}
