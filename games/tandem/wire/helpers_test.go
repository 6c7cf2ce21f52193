package wire_test

import (
	"encoding/json"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/games/tandem"
	"cogarena/games/tandem/wire"
	"cogarena/games/tandem/wire/sprite"
	"cogarena/internal/vectors"
)

// harness is a session in a room without a network.
type harness struct {
	*gametest.Room
	protocol.Session
	match *tandem.Match
}

func configure(t testing.TB, seed int64, changes string) game.Config {
	t.Helper()
	config := gametest.Config(t, tandem.Game{}, "", seed)
	if err := settings.ApplyAll(config, []byte(changes)); err != nil {
		t.Fatal(err)
	}
	return config
}

func newHarness(config game.Config) *harness {
	match, room := tandem.Game{}.Start(config), gametest.NewRoom(2)
	return &harness{room, wire.Protocol{}.Host(config, match, room), match.(*tandem.Match)}
}

func (h *harness) join(seat int, registration string) *gametest.Socket {
	socket := h.Connect(h.Session, seat)
	h.Receive(seat, socket, chat(registration))
	return socket
}

// tick runs one tick and shows it. If a turn opens, order decides it.
func (h *harness) tick(order func(game.Request) game.Order) {
	if requests, turn := h.match.Open(); turn {
		var decisions []game.Decision
		for _, request := range requests {
			decisions = append(decisions,
				game.Decision{Request: request, Order: order(request), Source: game.FromPlayer})
		}
		h.match.Answer(decisions)
		h.Answered(decisions)
	}
	h.match.Advance(h.Stride())
	h.Show()
}

func (h *harness) porter(request game.Request) game.Order {
	return h.match.BotOrder(request, tandem.Porter)
}

func chat(text string) protocol.Frame {
	return protocol.Frame{Binary: true, Data: sprite.Chat([]byte(text))}
}

var ready = protocol.Frame{Binary: true, Data: sprite.Ready()}

const external = `{"type":"register","scripted":null,"policy":"own"}`

// state is the part of the spectators' state that the tests look at.
type state struct {
	T, Sp, Mx, St, Mm, Hold int
	Ph                      string
	Pl, Lp, Sk, Ff, En      bool
	Feed                    []struct{ K, Team, Text string }
	Events, Beats           []struct{ K, Team string }
	Roster                  []struct{ Name, Pol, Kind string }
	Lulls                   [][2]int
	Lead                    *struct{ Pts [][2]int }
	Over                    *struct{ Score json.Number }
}

// watch decodes frames onto a screen, and returns the state that they leave, if any.
func watch(t testing.TB, screen *sprite.Screen, frames ...protocol.Frame) state {
	t.Helper()
	for _, frame := range frames {
		err := screen.Apply(frame.Data)
		if err != nil || !frame.Binary || len(frame.Data) == 0 || len(frame.Data) > sprite.MaxMessageBytes {
			t.Fatalf("a frame of %d bytes: %v", len(frame.Data), err)
		}
	}
	if carrier, sent := screen.Sprites[4090]; sent {
		return vectors.Decode[state](t, []byte(carrier.Label))
	}
	return state{}
}
