package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/game/protocol"
	cookingenv "cogarena/games/cooking/env"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// learnerClient implements env.Client. It has no opening frames: the server speaks first.
type learnerClient struct {
	protocol.BasePlayer
	greeting *greeting // nil until one has come
}

// Client returns a player that acts for itself. The protocol has no place for its label.
func (Protocol) Client(string) env.Client { return &learnerClient{} }

// greeting has the keys of a player_config that a learner needs. Only v1 has MaxSteps.
type greeting struct {
	Protocol string `json:"protocol"`
	Slot     int    `json:"slot"`
	Layout   string `json:"layout"`
	MaxSteps int    `json:"max_steps"`
	Tables   struct {
		Features []view.Feature `json:"obs_features"`
		Tags     []string       `json:"tags"`
	} `json:"policy_env"`
}

func (g *greeting) inV2() bool { return g.Protocol == playerProtocolV2 }

// learnerTurn has the keys of an observation, and implements env.Turn.
type learnerTurn struct {
	Type      string          `json:"type"`
	RequestID string          `json:"request_id"`
	Step      int             `json:"step"`
	Tokens    json.RawMessage `json:"observation"`
	// Served counts each seat's dishes. Only v1 has it.
	Served [sim.Seats]float64 `json:"scores"`

	greeting *greeting
	// quick holds the tokens in place of Tokens, if decode has read them.
	quick []view.Token
}

// decode reads the tokens of a compact frame by hand. They are most of it, and the decoder takes several times as long.
func (t *learnerTurn) decode(text []byte) error {
	var obs view.Observation
	before, list, _ := bytes.Cut(text, []byte(tokensKey))
	if tokens, after, ok := readTokens(list, &obs); ok {
		err := game.DecodeJSON(slices.Concat(before, []byte(tokensKey+"0"), after), t)
		// The key may have been that of an inner object.
		if err == nil && string(t.Tokens) == "0" {
			t.quick = slices.Clone(tokens)
			return nil
		}
	}
	return game.DecodeJSON(text, t)
}

func (c *learnerClient) Receive(frame protocol.Frame) (received env.Received, err error) {
	turn := &learnerTurn{greeting: c.greeting}
	err = turn.decode(frame.Data)
	switch {
	case turn.Type == "player_config" || c.greeting == nil:
		return c.register(frame)
	// The observation that follows the last tick asks for nothing.
	case turn.Type == "observation" && (c.greeting.inV2() || turn.Step < c.greeting.MaxSteps):
		received.Turn = turn
		return received, err
	case turn.Type == "stop":
		received.Replies = []protocol.Frame{stopped(turn.RequestID)}
	}
	received.Done = turn.Type == "final" || turn.Type == "evidence_received"
	return received, nil
}

func (c *learnerClient) register(frame protocol.Frame) (env.Received, error) {
	c.greeting = new(greeting)
	err := game.DecodeJSON(frame.Data, c.greeting)
	if slot := c.greeting.Slot; err != nil || !strings.HasPrefix(c.greeting.Protocol, "collab-cooking.") ||
		validSlot(&slot) == nil {
		return env.Received{}, env.ErrOtherGame
	}
	entry := protocol.Text(&registration{Type: "register", Kind: replay.KindExternal})
	if c.greeting.inV2() {
		entry = externalInV2(c.greeting.Slot)
	}
	return env.Received{Replies: []protocol.Frame{entry}}, nil
}

func (t *learnerTurn) Seat() int { return t.greeting.Slot }

func (t *learnerTurn) Number() int { return t.Step }

func (t *learnerTurn) Spaces() env.Spaces {
	legend := view.NewLegend(0)
	legend.Features, legend.Tags = t.greeting.Tables.Features, t.greeting.Tables.Tags
	return cookingenv.SpacesOf(legend)
}

// read fills an observation, whose padding a lean socket is not sent.
func (t *learnerTurn) read(into []byte) (*view.Observation, error) {
	obs := view.Blank(into)
	if t.quick != nil {
		copy(obs[:], t.quick)
		return obs, nil
	}
	tokens := obs[:0]
	err := game.DecodeJSON(t.Tokens, &tokens)
	if len(tokens) > view.MaxTokens {
		err = fmt.Errorf("it has %d tokens, and there is room for %d", len(tokens), view.MaxTokens)
	}
	copy(obs[:], tokens)
	return obs, err
}

func (t *learnerTurn) Observe(into []byte) (earned float64, err error) {
	dishes := 0
	for _, served := range t.Served {
		dishes += int(served)
	}
	_, err = t.read(into)
	return sim.Score(dishes, int(t.Served[t.Seat()])), err
}

func (t *learnerTurn) View() ([]byte, error) {
	obs, err := t.read(make([]byte, view.MaxTokens*len(view.Token{})))
	if err != nil {
		return nil, err
	}
	kitchen := sim.FindKitchen(t.greeting.Layout)
	if kitchen == nil || !obs.Fits(kitchen, t.Seat()) {
		return nil, fmt.Errorf("the server's kitchen %.40q is not one of this version's", t.greeting.Layout)
	}
	return game.AppendJSON(nil, view.SightOf(obs, kitchen, t.Seat(), t.Step)), nil
}

func (t *learnerTurn) Act(numbers []float64) protocol.Frame {
	chosen := sim.Action(numbers[0])
	if t.greeting.inV2() {
		return actionInV2(t.RequestID, t.Seat(), chosen)
	}
	return protocol.Text(&action{Type: "action", Name: new(chosen.String()), RequestID: requestID(t.Step)})
}

func (*learnerTurn) Order(game.Object) (protocol.Frame, error) {
	return protocol.Frame{}, errors.New("a cog takes one move a tick, and no orders")
}
