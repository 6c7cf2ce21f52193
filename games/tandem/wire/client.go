package wire

import (
	"cogarena/game"
	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	tandemenv "cogarena/games/tandem/env"
	"cogarena/games/tandem/view"
	"cogarena/games/tandem/wire/sprite"
)

// learnerClient implements env.Client.
type learnerClient struct {
	protocol.BasePlayer
	asked bool
}

// Client returns a player that decides for itself.
func (Protocol) Client(label string) env.Client {
	entry := registration{Type: "register", Policy: game.Clip(label, tandem.MaxLabel)}
	return &learnerClient{BasePlayer: entry.opening()}
}

func (c *learnerClient) Receive(frame protocol.Frame) (received env.Received, err error) {
	if frame.Binary {
		// The reference server drops a registration that comes before it has seated the socket, and does not say
		// when that is.
		if !c.asked {
			received.Replies = c.Connected()
		}
		received.Replies = append(received.Replies, protocol.Binary(sprite.Ready()))
		return received, nil
	}
	var m turnMessage
	err = game.DecodeJSON(frame.Data, &m)
	switch {
	case m.Type == "turn":
		c.asked, received.Turn = true, learnerTurn{&m}
		return received, err
	case m.Type == "final":
		received.Done = true
	case m.Type != "decision_result" && !c.asked:
		return received, env.ErrOtherGame
	}
	return received, nil
}

// learnerTurn implements env.Turn.
type learnerTurn struct{ message *turnMessage }

func (t learnerTurn) Seat() int { return t.message.Seat }

func (t learnerTurn) Number() int { return t.message.Turn }

func (learnerTurn) Spaces() env.Spaces { return tandemenv.Game{}.Spaces(nil) }

func (t learnerTurn) View() ([]byte, error) { return t.message.View, nil }

func (t learnerTurn) Observe(into []byte) (earned float64, err error) {
	var seen view.View
	if err := game.DecodeJSON(t.message.View, &seen); err != nil {
		return 0, err
	}
	return tandemenv.Observe(&seen, into), nil
}

func (t learnerTurn) Act(action []float64) protocol.Frame {
	return t.message.answer(view.Order{Order: tandemenv.Rounded(action)})
}

func (t learnerTurn) Order(object game.Object) (protocol.Frame, error) {
	return t.message.answer(object), tandem.CheckOrder(object)
}
