package wire_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/wire"
	"cogarena/games/tandem/wire/sprite"
)

func TestContract(t *testing.T) {
	gametest.Run(t, gametest.Suite{Protocol: wire.Protocol{},
		Hide: func(m game.Match, seat int, random *rand.Rand) bool {
			hidePartner(m.(*tandem.Match), seat, random)
			return true
		}})
}

func TestRegistrations(t *testing.T) {
	porter := game.Policy{Bot: tandem.Porter}
	for fields, want := range map[string]game.Policy{
		``:                                     porter,
		`,"prompt":"","scripted":null`:         porter,
		`,"prompt":" \n","scripted":"donkey"`:  porter,
		`,"prompt":7,"scripted":[],"policy":1`: porter,
		`,"scripted":"porter"`:                 porter,
		`,"scripted":" MULE ","policy":"m\n"`:  {Bot: tandem.Mule, Label: "m"},
		`,"prompt":"go","scripted":"mule"`:     {Kind: game.Prompted},
		`,"scripted":null`:                     {Kind: game.External},
		`,"scripted":"donkey"`:                 {Kind: game.External},
	} {
		h := newHarness(configure(t, 1, `{}`))
		socket := h.Connect(h.Session, 1)
		cut := chat(external)
		cut.Data = cut.Data[:20]
		for _, noise := range []protocol.Frame{
			cut, chat("hello"), chat(`{"type":"other"}`), {Binary: true}, {Data: []byte(external)},
		} {
			h.Receive(1, socket, noise)
		}
		h.Receive(1, socket, chat(`{"type":"register"`+fields+`}`))
		if got := h.Policies[1]; got != want {
			t.Errorf("%s enters %+v, want %+v", fields, got, want)
		}
	}
}

func TestTheBundledPlayerCutsItsPromptAndRegistersTwice(t *testing.T) {
	player, err := wire.Protocol{}.Player(protocol.PlayerSettings{
		Prompt: strings.Repeat("🛋\u2028", 50_000), Bot: tandem.Mule,
	})
	if err != nil {
		t.Fatal(err)
	}
	h := newHarness(configure(t, 1, `{}`))
	socket := h.Connect(h.Session, 0)
	first := player.Connected()[0]
	h.Receive(0, socket, first)
	got := []rune(h.Prompts[0])
	if len(got) != 4000 || h.Policies[0] != (game.Policy{Kind: game.Prompted, Label: "llm"}) {
		t.Errorf("entered %+v with %d runes", h.Policies[0], len(got))
	}
	again, _ := player.Receive(socket.Frames[0])
	later, _ := player.Receive(socket.Frames[0])
	if len(again) != 2 || !bytes.Equal(again[0].Data, first.Data) || len(later) != 1 || !sprite.IsReady(later[0].Data) {
		t.Errorf("it answers with %d frames and then with %d", len(again), len(later))
	}
}

func TestFramesLeaveOutOnlyWhatHasNotChanged(t *testing.T) {
	h := newHarness(configure(t, 1, `{"maxTicks":600,"players":[{"name":"real-name (2)"},"other"]}`))
	socket, screen := h.join(0, `{"type":"register"}`), sprite.NewScreen()
	opening := len(socket.Frames)
	for !h.match.Over() {
		h.tick(h.porter)
	}
	watch(t, screen, socket.Frames...)
	fresh := sprite.NewScreen()
	watch(t, fresh, h.Connect(h.Session, 0).Frames...)
	if len(socket.Frames) != opening+h.match.Tick() || !maps.Equal(screen.Objects, fresh.Objects) {
		t.Errorf("%d frames in %d ticks leave\n%v\nand a new socket gets\n%v", len(socket.Frames)-opening,
			h.match.Tick(), screen.Objects, fresh.Objects)
	}
	for _, frame := range socket.Frames {
		if bytes.Contains(frame.Data, []byte("real-name")) || bytes.Contains(frame.Data, []byte("force Rust")) {
			t.Fatal("a seat is sent a name, or its partner's sprite")
		}
	}

	// Any published frame, after the greeting alone, shows all that a live greeting does.
	spectator, live := sprite.NewScreen(), sprite.NewScreen()
	last := watch(t, spectator, append(h.Greet(false), h.Published[len(h.Published)-1].Frames...)...)
	watch(t, live, h.Greet(true)...)
	if !maps.Equal(spectator.Objects, live.Objects) || last.Over == nil || len(last.Feed) == 0 ||
		last.Roster[0].Pol != "real-name" || last.Mm != -1 {
		t.Errorf("the last state is %+v", last)
	}
	var kinds []string
	for _, snapshot := range h.Published {
		for _, event := range watch(t, spectator, snapshot.Frames...).Events {
			kinds = append(kinds, event.K)
		}
	}
	all := strings.Join(kinds, " ")
	if strings.Count(all, "doorway") != h.match.World.DoorsCleared || strings.Count(all, "turn_end") != 12 ||
		!strings.HasSuffix(all, "phase gameover") {
		t.Errorf("the events were: %s", all)
	}
}

func TestPacing(t *testing.T) {
	const period = time.Second / 24
	now := time.Unix(1000, 0)
	for changes, fast := range map[string]bool{`{}`: true, `{"fastMode":false}`: false} {
		h := newHarness(configure(t, 1, changes))
		h.Show()
		if !h.Hold(now).After(now) {
			t.Error("an empty room races")
		}
		sockets := []*gametest.Socket{h.join(0, external), h.join(1, external)}
		for tick := range 3 {
			h.Show()
			h.Receive(0, sockets[0], ready)
			if due := h.Hold(now).Sub(now); due < period || !fast && due != period*time.Duration(tick+2) {
				t.Errorf("%s: with one player ready, tick %d is held for %v", changes, tick, due)
			}
			h.Receive(1, sockets[1], ready)
			if h.Hold(now).After(now) == fast {
				t.Errorf("%s: with both ready, tick %d is held for %v", changes, tick, h.Hold(now).Sub(now))
			}
		}
		h.Unpaced = true
		if h.Hold(now).After(now) {
			t.Error("the workbench is held")
		}
	}
}

func TestDecisionsOfAPlayerThatDecidesForItself(t *testing.T) {
	h := newHarness(configure(t, 1, `{"promptVariant":"plain","promptSeed":4}`))
	socket := h.join(sim.Aft, external)
	h.match.Advance(100)
	requests, _ := h.match.Open()
	offer := protocol.Offer{Request: requests[sim.Aft], Question: h.match.Ask(requests[sim.Aft]), Attempt: 2}
	unusable := &protocol.Answer{Cause: game.CauseParse}
	for text, want := range map[string]*protocol.Answer{
		`{"type":"decision","turn":0,"attempt_id":"0-1-2","action":{"effort":1},"source":"x"}`: {Text: `{"effort":1}`},
		`{"type":"decision","turn":0,"action":{}}`:                                             {Text: `{}`},
		`{"type":"decision","turn":0,"attempt_id":"0-1-1","action":{}}`:                        nil,
		`{"type":"attempt_started","turn":0}`:                                                  nil,
		`{"type":"decision","turn":0,"action":{}}` + strings.Repeat(" ", 1<<20):                nil,
		`{"type":"decision","turn":1,"action":{"effort":1}}`:                                   unusable,
		`{"type":"decision","turn":0,"action":"{\"effort\":1}"}`:                               unusable,
		`{"type":"decision"`: unusable,
	} {
		h.Offer(offer)
		h.Receive(sim.Aft, socket, protocol.Frame{Data: []byte(text)})
		got, answered := h.Poll(game.Request{Seat: sim.Aft})
		if answered != (want != nil) || answered && got != *want {
			t.Errorf("%.100s gives %+v, %v", text, got, answered)
		}
	}
	lastText := func() string { return string(socket.Frames[len(socket.Frames)-1].Data) }
	want := `{"type":"turn","turn":0,"seat":1,"attempt_id":"0-1-2","prompt_configuration":{"promptVariant":"plain",` +
		`"promptSeed":4},"view":{"turn":0,`
	if !strings.HasPrefix(lastText(), want) || !json.Valid([]byte(lastText())) {
		t.Errorf("the turn is %s", lastText())
	}

	// The second turn is never offered, as after the budget guard, and so has no result.
	h.Answered([]game.Decision{{Request: offer.Request, Source: game.FromFallback}})
	h.Answered([]game.Decision{{Request: game.Request{Seat: sim.Aft, Turn: 1}, Source: game.FromFallback}})
	if want := `{"type":"decision_result","turn":0,"accepted":false}`; lastText() != want {
		t.Errorf("got %s, want %s", lastText(), want)
	}
	h.match.Stop(game.EndFault)
	now := time.Unix(1000, 0)
	lead := h.Finish(now).Sub(now)
	if lead != 500*time.Millisecond ||
		lastText() != `{"type":"final","scores":[0.0,0.0],"reason":"fault","endRule":"host_error"}` {
		t.Errorf("got %s, %v before the end", lastText(), lead)
	}
}

func TestTheWorkbenchLetsAPlayerCatchUpBeforeItHangsUp(t *testing.T) {
	h := newHarness(configure(t, 1, `{}`))
	h.Unpaced = true
	h.join(sim.Fore, `{"type":"register","scripted":"porter"}`)
	socket := h.join(sim.Aft, external)
	h.match.Stop(game.EndFault)
	now := time.Unix(1000, 0)
	for _, asked := range []time.Time{now, now.Add(time.Second)} {
		if wait := h.Finish(asked).Sub(now); wait != 2*time.Second {
			t.Errorf("the socket stays open for %v", wait)
		}
	}
	h.Seats[sim.Aft] = nil
	h.Leave(sim.Aft, socket)
	if until := h.Finish(now); until.After(now) {
		t.Errorf("it waits until %v for a player that has gone", until)
	}
}
