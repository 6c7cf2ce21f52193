package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
	"cogarena/internal/vectors"
)

type object = map[string]any

// harness is a session with one player, in seat 0.
type harness struct {
	protocol.Session
	t      testing.TB
	match  game.Match
	room   *gametest.Room
	socket *gametest.Socket
}

func newHarness(t testing.TB) *harness {
	config := gametest.Config(t, lantern.Game{}, game.CertificationVariant, 1)
	h := &harness{t: t, match: lantern.Game{}.Start(config), room: gametest.NewRoom(6)}
	h.Session = Protocol{}.Host(config, h.match, h.room)
	h.socket = h.room.Connect(h.Session, 0)
	return h
}

func (h *harness) say(frame string) { h.Receive(0, h.socket, protocol.Frame{Data: []byte(frame)}) }

func (h *harness) last() object {
	return vectors.Decode[object](h.t, h.socket.Frames[len(h.socket.Frames)-1].Data)
}

func (h *harness) offer(attempt int) {
	h.Offer(protocol.Offer{Question: h.match.Ask(game.Request{}), Attempt: attempt, Limit: 8500 * time.Millisecond})
}

// finishPlay plays the match out on wardens, as a host would.
func (h *harness) finishPlay() {
	for h.Show(); !h.match.Over(); h.Show() {
		requests, _ := h.match.Open()
		var decisions []game.Decision
		for _, request := range requests {
			decisions = append(decisions, game.Decision{
				Request: request, Order: h.match.BotOrder(request, lantern.Warden), Source: game.FromBot,
			})
		}
		h.match.Answer(decisions)
		h.Answered(decisions)
		h.match.Advance(h.Stride())
	}
}

func TestWelcome(t *testing.T) {
	h := newHarness(t)
	want := `{"type":"welcome","protocol":"lantern.player.v1","slot":3,"alias":"Owl-2","team":"Owl",` +
		`"hides_in_half":2,"turns":12}`
	if got := h.room.Connect(h.Session, 3).Frames[0].Data; string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestRegistration(t *testing.T) {
	warden, void := game.Policy{Bot: lantern.Warden}, game.Policy{Label: "void"}
	for keys, want := range map[string]game.Policy{
		`"prompt":"hide well","policy":"mine"`:       {Kind: game.Prompted, Label: "mine"},
		`"prompt":"hide well","scripted":"nobody"`:   {Kind: game.Prompted},
		`"prompt":"hide well","scripted":false`:      {Kind: game.Prompted},
		`"prompt":"hide well","scripted":" Moth "`:   {Bot: lantern.Moth},
		`"prompt":"hide well","scripted":true`:       warden,
		`"prompt":"hide well","scripted":"YES"`:      warden,
		`"prompt":" \n"`:                             warden,
		`"prompt":7,"policy":[]`:                     warden,
		`"policy":"` + strings.Repeat("é", 50) + `"`: {Bot: lantern.Warden, Label: strings.Repeat("é", 48)},
		`"kind":"scripted","scripted":null`:          warden,
		`"kind":"scripted","scripted":"moth"`:        {Bot: lantern.Moth},
		`"kind":"prompt","scripted":"moth"`:          {Kind: game.External},
		`"kind":"external"`:                          {Kind: game.External},
		`"kind":"jev"`:                               {Kind: game.External},
		`"kind":"scripted","scripted":"nobody"`:      void,
		`"kind":"oracle"`:                            void,
	} {
		h := newHarness(t)
		h.say(`{"type":"register",` + keys + `}`)
		got, registered := h.room.Policies[0]
		if !registered {
			got = void
		}
		if got != want || (h.room.Prompts[0] == "hide well") != (want.Kind == game.Prompted) {
			t.Errorf("%s registers %+v with the prompt %q, want %+v", keys, got, h.room.Prompts[0], want)
		}
	}
}

func TestADecisionServesBothVersions(t *testing.T) {
	h := newHarness(t)
	h.offer(2)
	view := h.match.Ask(game.Request{}).View()
	want := fmt.Appendf(nil, `{"type":"decision","protocol":"lantern.player.v3","decision_id":"lantern-0-0-2",
		"id":2,"slot":0,"role":"hider","attempt":2,"timeout_ms":8500,
		"prompt_configuration":{"promptVariant":"canonical","promptSeed":0},
		"transport":{"budget_ms":8500,"cleanup_budget_ms":5000},"view":%s,"observation":%[1]s}`, view)
	if diff := vectors.Diff(t, want, h.socket.Frames[1].Data); diff != "" {
		t.Error(diff)
	}
}

func TestActions(t *testing.T) {
	const v2 = `"protocol":"lantern.player.v2","id":1,`
	const v3 = `"protocol":"lantern.player.v3","decision_id":"lantern-0-0-1",`
	for keys, want := range map[string]*protocol.Answer{
		v2 + `"source":"llm","order":{"intent":"wait"}`:                 {Text: `{"intent":"wait"}`},
		v3 + `"source":"external","order":{},"response":"my reply"`:     {Text: "my reply"},
		v3 + `"source":"llm","order":{"intent":"flee"},"response":null`: {Text: `{"intent":"flee"}`},
		v3 + `"source":"llm"`:                                          {},
		v2 + `"source":"fallback","cause":"no_credentials"`:            {Cause: game.CauseNoCredentials, GiveUp: true},
		v3 + `"source":"fallback","cause":"no_endpoint"`:               {Cause: game.CauseNoCredentials, GiveUp: true},
		v3 + `"source":"fallback","cause":"timeout"`:                   {Cause: game.CauseTimeout, GiveUp: true},
		v3 + `"source":"fallback","cause":"tired"`:                     {Cause: game.CauseTransport, GiveUp: true},
		`"protocol":"other","id":1,"order":{"intent":"wait"}`:          {Cause: game.CauseParse},
		`"protocol":"lantern.player.v2","id":2,"order":{}`:             nil,
		`"protocol":"lantern.player.v3","decision_id":"lantern-0-1-1"`: nil,
	} {
		h := newHarness(t)
		h.offer(1)
		h.say(`{"type":"action",` + keys + `}`)
		if want != nil {
			h.say(`{"type":"action",` + v3 + `"response":"too late"}`)
		}
		if got, answered := h.Poll(game.Request{}); answered != (want != nil) || answered && got != *want {
			t.Errorf("%s gives %+v, %v; want %+v", keys, got, answered, want)
		}
	}
}

func TestTheStopExchangeWithholdsNothing(t *testing.T) {
	for _, answers := range []bool{true, false} {
		h := newHarness(t)
		h.say(`{"type":"register","kind":"external"}`)
		h.offer(1)
		h.finishPlay()
		now := time.Unix(100, 0)
		until, stop := h.Finish(now), h.last()
		if wait := until.Sub(now); wait <= 0 || wait > 2*time.Second ||
			stop["reason"] != "terminal" || stop["decision_id"] != "lantern-0-0-1" ||
			len(stop["stop_id"].(string)) != 32 {
			t.Fatalf("it waits %v after %v", wait, stop)
		}
		if answers {
			h.say(fmt.Sprintf(`{"type":"stopped","stop_id":%q}`, stop["stop_id"]))
			if receipt := h.last(); receipt["type"] != "evidence_received" || receipt["stop_id"] != stop["stop_id"] {
				t.Errorf("the receipt is %v", receipt)
			}
		} else {
			now = until
		}
		if h.Finish(now).After(now) || h.last()["done"] != true {
			t.Errorf("the last frame is %v", h.last())
		}
	}
}

func TestOlderPlayersGetNoStop(t *testing.T) {
	for _, registration := range []string{`"prompt":"hide"`, `"kind":"prompt"`} {
		h := newHarness(t)
		h.say(`{"type":"register",` + registration + `}`)
		h.offer(1)
		h.say(`{"type":"action","protocol":"lantern.player.v2","id":1,"order":{}}`)
		h.finishPlay()
		if now := time.Unix(100, 0); h.Finish(now).After(now) || h.last()["done"] != true {
			t.Errorf("after %s the last frame is %v", registration, h.last())
		}
	}
}

func TestASnapshotIsReleasedOnlyWhenItsHalfIsOver(t *testing.T) {
	const halfTicks = 720
	h := newHarness(t)
	opening := h.Greet(true)[0].Data
	h.Begin(time.Time{})
	h.finishPlay()
	for _, published := range h.room.Published {
		shot := vectors.Decode[snapshot](t, published.Frames[0].Data)
		if published.Release != shot.Half*halfTicks || shot.Tick > published.Release {
			t.Errorf("tick %d of half %d is released at tick %d", shot.Tick, shot.Half, published.Release)
		}
	}
	if count := len(h.room.Published); count != 2*12+1 {
		t.Errorf("there were %d snapshots", count)
	}
	if !bytes.Equal(h.Greet(false)[0].Data, opening) || bytes.Equal(h.Greet(true)[0].Data, opening) {
		t.Error("only a delayed spectator should be greeted with the opening position")
	}
}

func FuzzReceive(f *testing.F) {
	f.Add(`{"type":"register","kind":"external","scripted":true,"prompt":"\udc00","policy":"x"}`)
	f.Add(`{"type":"action","protocol":"lantern.player.v3","decision_id":"lantern-0-0-1","source":"llm",` +
		`"order":{"intent":"wait"}}`)
	f.Add(`{"type":"stopped","stop_id":null}`)
	f.Fuzz(func(t *testing.T, frame string) {
		h := newHarness(t)
		h.say(frame)
		h.offer(1)
		h.say(frame)
		h.match.Stop(game.EndDeadline)
		h.say(frame)
		h.Finish(h.Finish(time.Unix(100, 0)))
		for _, sent := range h.socket.Frames {
			if !json.Valid(sent.Data) || !utf8.Valid(sent.Data) {
				t.Fatalf("sent %q", sent.Data)
			}
		}
		if h.last()["done"] != true || !utf8.ValidString(h.room.Policies[0].Label+h.room.Prompts[0]) {
			t.Fatalf("it ends with %v, having registered %v", h.last(), h.room.Policies)
		}
	})
}
