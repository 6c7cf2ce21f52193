package turns

import (
	"encoding/json"

	"cogarena/game"
	"cogarena/game/protocol"
)

// The frames that a server sends. docs/kit-protocol.md describes them. Some players refuse a decision that
// has one key more than these.

type welcomeFrame struct {
	Type     string `json:"type"`
	Protocol string `json:"protocol"`
	Slot     int    `json:"slot"`
	Name     Seat   `json:"name"`
	Seats    int    `json:"seats"`
}

type stateFrame struct {
	Type string `json:"type"`
	Slot int    `json:"slot"`
	*observation
}

type decisionFrame struct {
	Type        string             `json:"type"`
	DecisionID  string             `json:"decision_id"`
	Observation decisionDetail     `json:"observation"`
	Transport   protocol.Transport `json:"transport"`
}

type decisionDetail struct {
	Phase        string          `json:"phase"`
	Observation  json.RawMessage `json:"observation"`
	Input        game.Prompt     `json:"input"`
	LegalActions json.RawMessage `json:"legalActions"`
	ActionSchema json.RawMessage `json:"actionSchema"`
	Extras       extras          `json:"extras"`
}

type extras struct {
	Attempt       int    `json:"attempt"`
	Rejected      string `json:"rejected,omitempty"`
	PromptVariant string `json:"promptVariant"`
	PromptSeed    int64  `json:"promptSeed"`
}

// finalFrame goes before the results, whose names it replaces with aliases.
type finalFrame struct {
	Type string `json:"type"`
	Done bool   `json:"done"`
	Slot int    `json:"slot"`
}

var finalKeys = []string{"type", "done", "slot"}

type spectatorFrame struct {
	Type        string   `json:"type"`
	Game        string   `json:"game"`
	Names       []string `json:"names"`
	PolicyNames []string `json:"policyNames"`
	Started     bool     `json:"started"`
	Done        bool     `json:"done"`
	Turn        int      `json:"turn"`
	Tick        int      `json:"tick"`
	// The rest is left out while it could help a player.
	State      json.RawMessage `json:"state,omitempty"`
	Scores     []float64       `json:"scores,omitempty"`
	EventsFrom int             `json:"events_from"`
	Events     []row           `json:"events"`
	Results    json.RawMessage `json:"results,omitempty"`
}

// promptFrame is the bundled player's registration.
type promptFrame struct {
	Type     string `json:"type"`
	Prompt   string `json:"prompt"`
	Scripted string `json:"scripted"`
	Policy   string `json:"policy,omitempty"`
}

func textFrame(message any) protocol.Frame { return protocol.Frame{Data: encode(message)} }

// incoming is a frame from the other side, loosely typed so that one odd value does not void it.
type incoming map[string]json.RawMessage

func readIncoming(frame protocol.Frame) (message incoming) {
	if frame.Binary || json.Unmarshal(frame.Data, &message) != nil {
		return nil
	}
	return message
}

// text returns a key's string, or its number or boolean as text. Anything else is empty.
func (m incoming) text(key string) (text string) {
	value := m[key]
	if json.Unmarshal(value, &text) != nil && len(value) > 0 && value[0] != '{' && value[0] != '[' {
		return string(value)
	}
	return text
}
