package wire_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
	"cogarena/games/cooking/wire"
	"cogarena/internal/vectors"
)

// harness drives a session by hand, as the server does.
type harness struct {
	protocol.Session
	room    *gametest.Room
	match   *cooking.Match
	sockets []*gametest.Socket
}

func newHarness(t testing.TB, config game.Config, seats int) *harness {
	t.Helper()
	h := &harness{room: gametest.NewRoom(sim.Seats), match: cooking.Game{}.Start(config).(*cooking.Match)}
	h.Session = wire.Protocol{}.Host(config, h.match, h.room)
	for seat := range seats {
		h.sockets = append(h.sockets, h.room.Connect(h, seat))
	}
	return h
}

func defaultHarness(t testing.TB, seats int) *harness {
	return newHarness(t, gametest.Config(t, cooking.Game{}, "", 1), seats)
}

func (h *harness) say(seat int, format string, values ...any) {
	h.Receive(seat, h.sockets[seat], protocol.Frame{Data: fmt.Appendf(nil, format, values...)})
}

func (h *harness) act(seat int, action sim.Action) {
	h.say(seat, `{"type":"action","action_name":%q,"request_id":"step-%d"}`, action, h.match.Tick())
}

func (h *harness) begin() *harness {
	for seat := range sim.Seats {
		policy := h.room.Policies[seat]
		policy.Absent = seat >= len(h.sockets)
		h.match.Seat(seat, policy)
	}
	h.Begin(time.Time{})
	h.Show()
	return h
}

func (h *harness) tick() {
	var decisions []game.Decision
	for seat := range sim.Seats {
		answer, _ := h.Poll(game.Request{Seat: seat, Kind: game.KindAction})
		decisions = append(decisions, game.Decision{Request: game.Request{Seat: seat}, Order: answer.Order})
	}
	h.match.Answer(decisions)
	h.match.Advance(1)
	h.Show()
}

func (h *harness) land(decision game.Decision) {
	h.match.DeliverPlan(decision)
	h.PlanDelivered(decision)
}

func (h *harness) latest(seat int) []byte {
	return h.sockets[seat].Frames[len(h.sockets[seat].Frames)-1].Data
}

func TestPlayerConfigVectors(t *testing.T) {
	for _, row := range vectors.Lines[struct{ Config, Frame json.RawMessage }](t, "cooking/player_config.jsonl.gz") {
		config := cooking.Game{}.NewConfig()
		if err := settings.ApplyAll(config, row.Config); err != nil {
			t.Fatal(err)
		}
		slot := vectors.Decode[struct{ Slot int }](t, row.Frame).Slot
		if diff := vectors.Diff(t, row.Frame, newHarness(t, config, sim.Seats).latest(slot)); diff != "" {
			t.Errorf("%s: %s", row.Config, diff)
		}
	}
}

func TestFrameVectors(t *testing.T) {
	recorded, err := cooking.Game{}.ReadReplay(vectors.Read(t, "cooking/replays/certification.replay.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	h := newHarness(t, recorded.Config(), sim.Seats)
	h.say(0, `{"type":"register","kind":"prompt"}`)
	h.begin()
	for _, row := range vectors.Lines[struct {
		To    string
		Frame json.RawMessage
	}](t, "cooking/frames.jsonl.gz") {
		want := vectors.Decode[struct {
			Step int
			Type string
		}](t, row.Frame)
		for h.match.Tick() < want.Step {
			for seat := range sim.Seats {
				recorded, _ := recorded.Recorded(game.Request{Kind: game.KindAction, Seat: seat, Tick: h.match.Tick()})
				h.act(seat, recorded.Order.(sim.Action))
			}
			h.tick()
		}
		if want.Type == "final" {
			h.Finish(time.Time{})
		}
		got := h.latest(2)
		if row.To == "global" {
			got = h.Greet(true)[0].Data
		}
		if diff := vectors.Diff(t, row.Frame, got); diff != "" {
			t.Errorf("%s %s at step %d: %s", row.To, want.Type, want.Step, diff)
		}
	}
}

func TestWhichActionCounts(t *testing.T) {
	const east = `{"type":"action","action_name":"move_east","request_id":"step-0"}`
	for name, test := range map[string]struct {
		frames []string
		want   sim.Action
	}{
		"by name": {[]string{east}, sim.East},
		"by index": {
			[]string{
				`{"type":"action","action_name":null,"action_index":2,"request_id":"step-0","policy_infos":{},"x":1}`,
			}, sim.South,
		},
		"the name decides": {
			[]string{`{"type":"action","action_name":"fly","action_index":2,"request_id":"step-0"}`}, sim.Noop,
		},
		"index out of range": {[]string{`{"type":"action","action_index":260,"request_id":"step-0"}`}, sim.Noop},
		"stale request": {
			[]string{`{"type":"action","action_name":"move_east","request_id":"step-7"}`}, sim.Noop,
		},
		"no request": {[]string{`{"type":"action","action_name":"move_east"}`}, sim.Noop},
		"only the latest is kept": {
			[]string{east, `{"type":"action","action_name":"move_west","request_id":"step-1"}`}, sim.Noop,
		},
		"bad frames are dropped": {[]string{
			east, `nonsense`, `[]`, `null`, ``, `{"type":"action","request_id":0}`,
			`{"type":"dance","request_id":"step-0"}`,
			`{"type":"action","request_id":"step-0","policy_infos":null}`,
			`{"type":"action","request_id":"step-0","policy_infos":[]}`,
		}, sim.East},
	} {
		h := defaultHarness(t, 1).begin()
		for _, frame := range test.frames {
			h.say(0, "%s", frame)
		}
		h.tick()
		if h.match.World().Cogs[0].Action != test.want {
			t.Errorf("%s: the cog did %v, want %v", name, h.match.World().Cogs[0].Action, test.want)
		}
	}
}

func TestRegistration(t *testing.T) {
	h := defaultHarness(t, sim.Seats)
	h.say(0, `{"type":"register","kind":" PROMPT ","prompt":"  a\nb%s"}`, strings.Repeat("é", 2000))
	h.say(1, `{"type":"register","kind":"anything","baseline":" Passer"}`)
	h.say(1, `{"type":"register","kind":"prompt"}`)
	h.say(2, `{"type":"register","kind":"scripted","baseline":"gordon"}`)
	h.say(3, `{"type":"register","kind":"prompt","prompt":7}`)
	h.begin().match.Stop(game.EndDeadline)
	want := []string{"prompt", "scripted:passer", "scripted:brigade", "scripted:brigade"}
	if got := vectors.Decode[replay.Results](t, h.match.Results()).SeatKinds; !slices.Equal(got, want) {
		t.Errorf("the seats are %v, want %v", got, want)
	}
	if got := h.room.Prompts[0]; got != "a b"+strings.Repeat("é", 1197) {
		t.Errorf("the prompt is %q", got)
	}
}

func TestATickWaitsForActionsAndThenRests(t *testing.T) {
	h := defaultHarness(t, 2).begin()
	start := time.Unix(1000, 0)
	expect := func(what string, now, want time.Duration) {
		t.Helper()
		if got := h.Hold(start.Add(now * time.Millisecond)).Sub(start); got != want*time.Millisecond {
			t.Fatalf("%s: held until %v, want %d ms", what, got, want)
		}
	}
	h.act(0, sim.East)
	expect("one seat is still to act", 0, 300)
	h.act(1, sim.East)
	expect("absent seats are not waited for", 50, 50)
	h.tick()
	expect("the rest of the tick", 51, 200)
	expect("the timeout starts after the rest", 200, 500)
	expect("too late", 500, 500)
	h.tick()

	h.Command(protocol.Frame{Data: []byte(`{"type":"control","command":"PAUSE"}`)})
	expect("paused", 600, 600+3_600_000)
	h.Command(protocol.Frame{Data: []byte(`{"type":"control","command":"speed","speed":4}`)})
	h.Command(protocol.Frame{Data: []byte(`{"type":"control","command":"resume"}`)})
	h.act(0, sim.East)
	h.act(1, sim.East)
	expect("resumed", 9000, 9000)
	h.tick()
	expect("at four times the speed", 9001, 9050)
}

func TestWithoutAClockAPlayerIsWaitedFor(t *testing.T) {
	h := defaultHarness(t, 1)
	h.room.Unpaced = true
	if _, answered := h.begin().Poll(game.Request{Kind: game.KindAction}); answered {
		t.Error("a seat that has not acted counts as answered")
	}
	if again := h.room.Connect(h, 0); len(again.Frames) != 2 {
		t.Errorf("a player that comes back gets %d frames, and not its config and the open observation",
			len(again.Frames))
	}
}

func TestPlanFrames(t *testing.T) {
	h := defaultHarness(t, 3)
	h.say(0, `{"type":"register","kind":"prompt"}`)
	h.say(1, `{"type":"register","kind":"prompt","plan_slots":true}`)
	h.begin().tick()
	plan := view.Plan{
		Station: "pot", Recipe: "soup", Zone: "left", Handoff: "Cog-C", HandoffSeat: new(2), YieldTo: "none", Say: "hi",
		Note: "psst",
	}
	const head = `{"type":"plan","protocol":"collab-cooking.player.v1","step":1,`
	const accepted = head +
		`"turn":1,"station":"pot","recipe":"soup","zone":"left","handoff":"Cog-C","yield_to":"none","say":"hi",` +
		`"note":"psst","src":"llm"`
	for _, test := range []struct {
		decision game.Decision
		want     string
	}{
		{game.Decision{Request: game.Request{Tick: 1}, Order: plan}, accepted + `}`},
		{game.Decision{Request: game.Request{Tick: 1, Seat: 1}, Order: plan}, accepted + `,"handoff_slot":2}`},
		{
			game.Decision{
				Request:  game.Request{Tick: 101},
				Failures: []game.Failure{{Cause: game.CauseParse}, {Cause: game.CauseIllegal}},
			},
			head +
				`"turn":2,"station":"","recipe":"any","zone":"any","handoff":"none","yield_to":"none","say":"",` +
				`"note":"","src":"fallback:illegal_station"}`,
		},
		{
			game.Decision{
				Request: game.Request{Tick: 151, Seat: 2}, Failures: []game.Failure{{Cause: game.CauseNoCredentials}},
			}, string(h.latest(2)),
		},
	} {
		h.land(test.decision)
		if diff := vectors.Diff(t, []byte(test.want), h.latest(test.decision.Seat)); diff != "" {
			t.Error(diff)
		}
	}
	h.tick()
	shown := string(h.Greet(true)[0].Data)
	if strings.Contains(shown, "psst") || !strings.Contains(shown, `"say":"hi"`) ||
		!strings.Contains(shown, "Cog-D fell back to brigade - illegal_station") {
		t.Errorf("spectators see %s", shown)
	}
}

func TestSpectatorsWithoutATokenAreFiftyTicksBehind(t *testing.T) {
	h := defaultHarness(t, 1).begin()
	opening := h.Greet(false)[0].Data
	for range 60 {
		h.act(0, sim.North)
		h.tick()
	}
	if diff := vectors.Diff(t, opening, h.Greet(false)[0].Data); diff != "" {
		t.Errorf("a late spectator's greeting shows play: %s", diff)
	}
	for _, snapshot := range h.room.Published {
		step := vectors.Decode[struct{ Step int }](t, snapshot.Frames[0].Data).Step
		if step > 0 && snapshot.Release != step+50 {
			t.Errorf("step %d is released at tick %d", step, snapshot.Release)
		}
	}
	if len(h.room.Published) < 60 {
		t.Errorf("only %d snapshots were published", len(h.room.Published))
	}
}

func TestTheReplayFlagsTheTicksThatASeatWasAway(t *testing.T) {
	h := defaultHarness(t, 2).begin()
	h.tick()
	h.act(1, sim.East)
	h.room.Seats[1] = nil
	h.Leave(1, h.sockets[1])
	h.room.Connect(h, 2)
	h.tick()
	h.match.Stop(game.EndDeadline)
	gametest.Audit(t, cooking.Game{}, h.match)
	file := vectors.Decode[struct {
		Ticks   []struct{ C [4][5]any }
		Results replay.Results
	}](t, h.match.Replay())
	var flags []any
	for _, tick := range file.Ticks {
		for _, cog := range tick.C {
			flags = append(flags, cog[4])
		}
	}
	got := fmt.Sprint(flags, file.Ticks[1].C[1][3], file.Results.Disconnected)
	if got != "[0 0 4 4 0 4 0 4]noop[false false false true]" {
		t.Errorf("flags, the leaver's action and disconnected are %s", got)
	}
}

func FuzzFrames(f *testing.F) {
	h := defaultHarness(f, 1).begin()
	greeting := h.sockets[0].Frames[0]
	f.Add(greeting.Data)
	f.Add(h.latest(0))
	f.Add([]byte(`{"type":"observation","step":5,"observation":[[254,7,200],[0,6,99],[102,11,9],[3,200,1]]}`))
	f.Add([]byte(`{"type":"plan","station":"pot","handoff":"Cog-A","handoff_slot":9}`))
	f.Add([]byte(`{"type":"control","command":"speed","speed":1e-300}`))
	f.Add([]byte(`{"type":"action","action_index":-1e99,"request_id":"step-0"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		frame, h := protocol.Frame{Data: data}, defaultHarness(t, 1)
		h.Receive(0, h.sockets[0], frame)
		h.Command(frame)
		h.begin().tick()
		player, _ := wire.Protocol{}.Player(protocol.PlayerSettings{Prompt: "cook"})
		player.Receive(greeting)
		player.Receive(frame)
		if replies, _ := player.Receive(protocol.Frame{Data: h.latest(0)}); len(replies) != 1 {
			t.Errorf("the player answers an observation with %d frames", len(replies))
		}
	})
}

func TestSocketsStayOpenForTheLastAnswer(t *testing.T) {
	h := defaultHarness(t, 1).begin()
	for !h.match.Over() {
		h.act(0, sim.Noop)
		h.match.Answer(nil)
		h.match.Advance(1)
	}
	now := time.Unix(1000, 0)
	if wait := h.Finish(now).Sub(now); wait != time.Second {
		t.Errorf("the socket stays open for %v", wait)
	}
	sent := len(h.sockets[0].Frames)
	h.act(0, sim.Noop)
	if until := h.Finish(now); until.After(now) || len(h.sockets[0].Frames) != sent {
		t.Errorf("after the answer it waits until %v, and sends %d more frames", until, len(h.sockets[0].Frames)-sent)
	}
}
