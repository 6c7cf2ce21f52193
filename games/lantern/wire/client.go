package wire

import (
	"fmt"
	"strings"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
	lanternenv "cogarena/games/lantern/env"
)

// learnerClient implements env.Client. It has no opening frames, since it registers once it is welcomed.
type learnerClient struct {
	protocol.BasePlayer
	label    string
	welcomed bool
}

// Client returns a player that decides for itself.
func (Protocol) Client(label string) env.Client { return &learnerClient{label: label} }

func (c *learnerClient) Receive(frame protocol.Frame) (received env.Received, err error) {
	var m serverFrame
	err = game.DecodeJSON(frame.Data, &m)
	switch {
	case !c.welcomed && !strings.HasPrefix(m.Protocol, "lantern."):
		return received, env.ErrOtherGame
	case !c.welcomed:
		c.welcomed = true
		entry := registration{Type: "register", Kind: "external", Policy: c.label}
		received.Replies = []protocol.Frame{protocol.Text(&entry)}
	case m.Type == "decision":
		received.Turn = learnerTurn{&m.decision}
		return received, err
	case m.Type == "stop":
		received.Replies = []protocol.Frame{protocol.Stopped(m.StopID, m.DecisionID)}
	}
	received.Done = m.Done
	return received, nil
}

// learnerTurn implements env.Turn.
type learnerTurn struct{ request *decision }

func (t learnerTurn) Seat() int { return t.request.Slot }

// Number is the tick, which each version has in its id.
func (t learnerTurn) Number() (tick int) {
	if t.request.DecisionID == nil {
		return t.request.ID / idsPerTick
	}
	if _, err := fmt.Sscanf(*t.request.DecisionID, "lantern-%d", &tick); err != nil {
		return env.Unnumbered
	}
	return tick
}

func (learnerTurn) Spaces() env.Spaces { return lanternenv.Game{}.Spaces(nil) }

func (t learnerTurn) View() ([]byte, error) { return t.request.view(), nil }

func (t learnerTurn) hides() bool { return t.request.Role == "hider" }

func (t learnerTurn) Observe(into []byte) (earned float64, err error) {
	return 0, lanternenv.Observe(t.request.view(), t.hides(), into)
}

func (t learnerTurn) Act(action []float64) protocol.Frame {
	order := lanternenv.Unrepaired(action)
	return protocol.Text(t.request.answer(order.Text()))
}

func (t learnerTurn) Order(object game.Object) (protocol.Frame, error) {
	return protocol.Text(t.request.answer(object)), lantern.CheckOrder(object, t.hides())
}
