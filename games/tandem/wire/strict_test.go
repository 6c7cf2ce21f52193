package wire_test

import (
	"testing"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/tandem/wire/sprite"
	"cogarena/internal/server/servertest"
)

// The player fails wherever the reference's later one would. It asks for a retry in every turn.
func TestAStrictPlayerOfTheLaterProtocolFinishesAnEpisode(t *testing.T) {
	const none = -1
	server := start(t, servertest.Options{Settings: map[string]any{
		"maxTicks": 200, "attempt1Ms": 30_000, "retryMs": 30_000, "turnBudgetMs": 60_000, "minBatchSpacingMs": 0,
		"promptVariant": "plain", "promptSeed": 4,
	}})
	server.RunPlayer(1, nil)
	client := server.Join(0)
	client.Send(protocol.Binary(sprite.Chat([]byte(`{"type":"register","scripted":null,"policy":"strict"}`))))
	for open, settled := none, 0; ; {
		var m struct {
			Type      string
			Turn      int
			AttemptID string              `json:"attempt_id"`
			Prompts   game.PromptSettings `json:"prompt_configuration"`
			Accepted  bool
		}
		frame := client.Next()
		switch {
		case !frame.Decode(&m):
			client.Send(protocol.Binary(sprite.Ready()))
		case m.Type == "turn" && m.AttemptID != "" && (open == none || open == m.Turn) &&
			m.Prompts == game.PromptSettings{PromptVariant: "plain", PromptSeed: 4}:
			action := game.Object{}
			if open == m.Turn {
				action = game.Object{"drive": []int{1, 0}, "effort": 0.5}
			}
			open = m.Turn
			client.SendJSON(game.Object{"type": "attempt_started", "turn": m.Turn, "attempt_id": m.AttemptID})
			client.SendJSON(game.Object{
				"type": "decision", "turn": m.Turn, "attempt_id": m.AttemptID, "action": action,
			})
		case m.Type == "decision_result" && m.Turn == open && m.Accepted:
			open, settled = none, settled+1
		case m.Type == "final" && open == none && settled > 0:
			if _, results := finish(t, server); results.PolicyKinds[0] != "external" || results.FallbackTurns[0] > 0 {
				t.Errorf("the results are %+v", results)
			}
			return
		default:
			t.Fatalf("with turn %d open and %d settled, it got %.200s", open, settled, frame.Data)
		}
	}
}
