package player_test

import (
	"bytes"
	"slices"
	"testing"

	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/internal/player"
	"cogarena/internal/server/servertest"
)

// zeroPlayer answers every turn of a client with zeros.
type zeroPlayer struct{ env.Client }

func (p zeroPlayer) Receive(frame protocol.Frame) ([]protocol.Frame, bool) {
	received, err := p.Client.Receive(frame)
	if turn := received.Turn; turn != nil {
		received.Replies = append(received.Replies, turn.Act(make([]float64, len(turn.Spaces().Action))))
	}
	return received.Replies, received.Done || err != nil
}

func TestOnlyALeanSocketIsSparedWhatItDoesNotNeed(t *testing.T) {
	for name, spared := range map[string][]string{
		"lantern": {`"type":"turn"`, `"view":`},
		"tandem":  {"couch\x01", "decision_result"},
		"cooking": {"[255,255,255]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := find(t, name)
			options := servertest.Quick(t, p, nil)
			server := servertest.Start(t, p, options)
			for slot := 2; slot < options.Seats(t, p); slot++ {
				server.RunPlayer(slot, map[string]string{player.EnvBot: p.Game().Info().Fallback})
			}
			join := func(address string) chan []protocol.Frame {
				client, _ := servertest.Dial(t, address)
				received := make(chan []protocol.Frame, 1)
				go func() { received <- client.Play(zeroPlayer{p.(env.ClientProvider).Client("")}) }()
				return received
			}
			leanSeat, plainSeat := join(server.PlayerURL(0)+"&lean=1"), join(server.PlayerURL(1))
			lean, plain := <-leanSeat, <-plainSeat
			for _, part := range spared {
				holds := func(frame protocol.Frame) bool { return bytes.Contains(frame.Data, []byte(part)) }
				if len(lean) < 3 || slices.ContainsFunc(lean, holds) || !slices.ContainsFunc(plain, holds) {
					t.Errorf("%q must reach only the plain seat (%d frames to %d)", part, len(plain), len(lean))
				}
			}
		})
	}
}
