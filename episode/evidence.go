package episode

import (
	"encoding/json"

	"cogarena/model"
)

// keepEvidence takes in a player's own account of its model call, which has the platform's keys. Nothing in it is
// checked, so it goes to the private log and counts in no tally.
func (a *Attempt) keepEvidence(text string) {
	var evidence struct {
		model.Call
		CallID string `json:"platform_call_id"`
		Usage  struct {
			Input  int `json:"input_tokens"`
			Output int `json:"output_tokens"`
		} `json:"usage"`
	}
	if json.Unmarshal([]byte(text), &evidence) != nil {
		return
	}
	evidence.Request = model.Shorten(evidence.Request, model.Request{System: a.Prompt.System, User: a.Prompt.User})
	a.Call, a.CallID = &evidence.Call, evidence.CallID
	a.InputTokens, a.OutputTokens = evidence.Usage.Input, evidence.Usage.Output
}
