package wire_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/wire"
	"cogarena/internal/player"
	"cogarena/internal/vectors"
	"cogarena/model/modeltest"
)

// playRecords decodes a replay's ticks, without the outcomes of plans.
func playRecords(t *testing.T, file []byte) []keys {
	records := vectors.Decode[struct{ Ticks []keys }](t, file).Ticks
	for _, record := range records {
		events, _ := record["ev"].([]any)
		events = slices.DeleteFunc(events, func(e any) bool { return e.(keys)["ev"] == "fallback" })
		record["ev"] = append([]any{}, events...)
	}
	return records
}

func TestV2SeatsRepeatTheReferencesEpisode(t *testing.T) {
	t.Parallel()
	reference := vectors.Read(t, "cooking/replays/certification.replay.json.gz")
	want := playRecords(t, reference)
	server := host(t, keys{}, nil)
	var players []*strictPlayer
	var waits []func()
	for seat, kind := range []string{"external", "scripted", "external", "scripted"} {
		p := joinV2(t, server, seat, kind)
		p.onObservation = func(f *v2Frame) { p.act(f, want[f.Step]["c"].([]any)[seat].([]any)[3].(string)) }
		players, waits = append(players, p), append(waits, inBackground(t, p.finish))
	}
	for seat, p := range players {
		waits[seat]()
		if steps := len(p.received("observation")); steps != 480 || len(p.frames) != steps+3 {
			t.Fatalf("seat %d got %d observations among %d frames", seat, steps, len(p.frames))
		}
	}
	if file, _ := server.Artifacts(); !reflect.DeepEqual(playRecords(t, file), want) {
		t.Error("the tick records differ from the reference's")
	}
	compared := 0
	for _, row := range vectors.Lines[struct{ Frame v2Frame }](t, "cooking/frames.jsonl.gz") {
		if f := row.Frame; f.Type == "observation" && f.Step < 480 {
			compared++
			got := players[*f.Slot].received("observation")[f.Step].Observation
			if diff := vectors.Diff(t, f.Observation, got); diff != "" {
				t.Errorf("the tokens of step %d: %s", f.Step, diff)
			}
		}
	}
	if compared == 0 {
		t.Error("the vectors hold no observation")
	}
}

// v2Harness greets its sockets in v2.
func v2Harness(t *testing.T, seats int) *harness {
	config := gametest.Config(t, cooking.Game{}, "", 1)
	config.(*cooking.Config).PlayerProtocol = cooking.ProtocolV2
	return newHarness(t, config, seats)
}

func TestV2FramesHaveExactlyTheirKeys(t *testing.T) {
	t.Parallel()
	server, p := besideIdlers(t, "native", keys{"max_steps": 3}, nil)
	p.finish()
	for _, frameType := range []string{"player_config", "plan_grant", "plan_installed", "observation", "stop"} {
		if len(p.received(frameType)) == 0 {
			t.Fatalf("no %s came, and so none was checked", frameType)
		}
	}
	const digestKeys = "turn turns tick ticks layout dishes live alias position carrying delivered team board " +
		"stations counters blocked blocked_at legal_stations last_order radio note"
	window := p.received("plan_grant")[0].Window
	if !hasKeys(window.Observation, digestKeys) || !strings.HasSuffix(window.System, strings.TrimSpace(nativePrompt)) {
		t.Errorf("the window is %+v", window)
	}
	type greeting struct {
		Env json.RawMessage `json:"policy_env"`
	}
	config := gametest.Config(t, cooking.Game{}, game.CertificationVariant, 1)
	inV1 := vectors.Decode[greeting](t, newHarness(t, config, 1).latest(0)).Env
	if inV2 := vectors.Decode[greeting](t, p.frames[0].text).Env; !bytes.Equal(inV1, inV2) {
		t.Errorf("policy_env is %s", inV2)
	}
	server.Artifacts()
}

func TestBothVersionsShareAnEpisodeAndKeepItsSecrets(t *testing.T) {
	t.Parallel()
	const serverPrompt = "Stir with care."
	provider := modeltest.New(t, modeltest.Saying("Here it is: "+goodReply))
	env, trajectory := provider.Env("anthropic"), filepath.Join(t.TempDir(), "trajectory.jsonl")
	env["COGAME_SAVE_TRAJECTORY_URI"], env["COGAME_SPECTATOR_TOKEN"] = "file://"+trajectory, "watcher"
	server := host(t, keys{"max_steps": 30, "plan_timeout_seconds": 60}, env)
	spectator := server.Open("/global")
	server.RunPlayer(0, map[string]string{"PLAYER_PROMPT": serverPrompt})
	seatBots(server, "passer", 1)
	wait := inBackground(t, joinV2(t, server, 3, "external").finish)
	joinV2(t, server, 2, "native").finish()
	wait()

	r := resultsOf(t, server)
	if fmt.Sprint(r.SeatKinds, r.CrossPlay, r.Fallbacks, r.LLMRequests) !=
		"[prompt scripted:passer prompt external] true [0 0 0 0] 2" {
		t.Errorf("the results are %+v", r)
	}
	if calls := provider.Calls(); len(calls) != 1 || !strings.Contains(calls[0].System, serverPrompt) {
		t.Errorf("the server made the calls %+v", calls)
	}
	var shown []byte
	for _, frame := range spectator.Play(idler{}) {
		shown = append(shown, frame.Data...)
	}
	if !bytes.Contains(shown, []byte("soup's on")) || !bytes.Contains(shown, []byte(`"kind":"external"`)) {
		t.Errorf("the spectator saw %.2000s", shown)
	}
	if err := server.Wait(); err != nil {
		t.Fatal(err)
	}
	public := map[string][]byte{"the log": []byte(server.Log()), "the spectator's stream": shown}
	for _, name := range []string{"replay", "results.json", "events.jsonl", "metrics.json"} {
		public[name] = server.File(name)
	}
	private, _ := os.ReadFile(trajectory)
	for _, secret := range []string{serverPrompt, strings.TrimSpace(nativePrompt), privateNote, privateEvidence} {
		for name, text := range public {
			if bytes.Contains(text, []byte(secret)) {
				t.Errorf("%s holds %q", name, secret)
			}
		}
		if !bytes.Contains(private, []byte(secret)) {
			t.Errorf("the private trajectory lacks %q", secret)
		}
	}
}

// rebuilder is a v1 player that registers on every greeting, as the reference's does.
type rebuilder struct{ idler }

func (r rebuilder) Receive(frame protocol.Frame) ([]protocol.Frame, bool) {
	if bytes.Contains(frame.Data, []byte(`"player_config"`)) {
		return []protocol.Frame{textFrame(`{"type":"register","kind":"scripted","baseline":"courier"}`)}, false
	}
	return r.idler.Receive(frame)
}

func TestAV1PlayerThatIsGreetedInV2IsGreetedAgain(t *testing.T) {
	t.Parallel()
	server := host(t, keys{"max_steps": 5, "player_protocol": "v2", "promptVariant": "mixed", "promptSeed": 3}, nil)
	seatBots(server, "brigade", 1, 2, 3)
	var got []string
	for _, frame := range server.Join(0).Play(rebuilder{}) {
		f := vectors.Decode[struct{ Type, Protocol string }](t, frame.Data)
		got = append(got, f.Type+strings.TrimPrefix(f.Protocol, "collab-cooking.player"))
	}
	if want := "[player_config.v2 player_config.v1 observation.v1 final]"; fmt.Sprint(slices.Compact(got)) != want ||
		len(got) != 9 {
		t.Errorf("the frames were %v", got)
	}
	// The bundled player asks for v1, and so keeps its label.
	if r := resultsOf(t, server); r.SeatKinds[0] != "scripted:courier" || r.SeatKinds[1] != "scripted:brigade" {
		t.Errorf("the seats are %v", r.SeatKinds)
	}
}

func TestTheRegistrationFixesASeatsVersion(t *testing.T) {
	const native = `"kind":"native","slot":0,"prompt":"p"`
	for fields, want := range map[string]string{
		`"kind":"external","slot":0`:                             "external v2",
		`"kind":"scripted","slot":0,"baseline":"runner","new":1`: "scripted:runner v2",
		native + `,"profile":{}`:                                 "prompt v2",
		`"kind":"external"`:                                      "external v1",
		`"kind":"prompt","slot":0`:                               "prompt v1",
		`"kind":"external","slot":0,"protocol":"other"`:          "external v1",
		// These are malformed, and leave the seat unregistered.
		`"kind":"external","slot":1`:                           "scripted:brigade v1",
		`"kind":"prompt","slot":0,"protocol":"` + v2Name + `"`: "scripted:brigade v1",
		native:                                 "scripted:brigade v1",
		native + `,"profile":null`:             "scripted:brigade v1",
		native + `,"profile":{"top_p":1.0}`:    "scripted:brigade v1",
		native + `,"profile":{"max_tokens":0}`: "scripted:brigade v1",
		native + `,"profile":{},"prompt":""`:   "scripted:brigade v1",
	} {
		h := v2Harness(t, 1)
		h.say(0, `{"type":"register",%s}`, fields)
		h.begin()
		version := strings.TrimPrefix(vectors.Decode[v2Frame](t, h.latest(0)).Protocol, "collab-cooking.player.")
		h.match.Stop(game.EndDeadline)
		if got := vectors.Decode[replay.Results](t, h.match.Results()).SeatKinds[0] + " " + version; got != want {
			t.Errorf("%s gives %s, want %s", fields, got, want)
		}
	}
}

func TestCrossPlayNeedsAScriptedSeatBesideAnother(t *testing.T) {
	for kinds, want := range map[string]bool{
		"prompt external prompt external": false, "prompt external prompt scripted": true,
		"external external scripted external": true, "scripted scripted scripted scripted": false,
	} {
		h := defaultHarness(t, sim.Seats)
		for seat, kind := range strings.Fields(kinds) {
			h.say(seat, `{"type":"register","kind":%q}`, kind)
		}
		h.begin().match.Stop(game.EndDeadline)
		if got := vectors.Decode[replay.Results](t, h.match.Results()).CrossPlay; got != want {
			t.Errorf("%s: cross_play is %v", kinds, got)
		}
	}
}

func TestABadV2ActionLeavesTheCogStillAndTheSocketOpen(t *testing.T) {
	t.Parallel()
	server, p := besideIdlers(t, "external", keys{"max_steps": 7}, nil)
	p.onObservation = func(f *v2Frame) {
		east := keys{"request_id": f.RequestID, "slot": 0, "action_name": "move_east", "unknown": true}
		switch f.Step {
		case 0:
			east["action_name"] = "fly"
		case 1:
			east["request_id"] = p.received("observation")[0].RequestID
		case 2:
			east["slot"] = 1
		case 3:
			east["protocol"] = "collab-cooking.player.v3"
		case 4:
			p.client.Send(textFrame("move_east"))
			east["slot"] = nil
		case 5:
			p.act(f, "noop")
		}
		p.send("action", east)
		// Only the first valid answer counts. This one spares the wait for it.
		p.act(f, "noop")
	}
	p.finish()
	file, _ := server.Artifacts()
	var actions []any
	for _, record := range playRecords(t, file) {
		actions = append(actions, record["c"].([]any)[0].([]any)[3])
	}
	if fmt.Sprint(actions) != "[noop noop noop noop noop noop move_east]" {
		t.Errorf("the cog did %v", actions)
	}
}

func TestASeatThatNeverAnswersItsStopDelaysTheEndByUnderTwoSeconds(t *testing.T) {
	t.Parallel()
	h := v2Harness(t, 1)
	h.say(0, `{"type":"register","kind":"external","slot":0}`)
	h.begin().match.Stop(game.EndDeadline)
	now := time.Unix(1000, 0)
	until := h.Finish(now)
	if wait := until.Sub(now); wait < time.Second || wait >= 2*time.Second || h.Finish(until).After(until) {
		t.Errorf("the end waits for %v", wait)
	}

	server, p := besideIdlers(t, "external", keys{"max_steps": 2}, nil)
	p.onStop = nil
	p.playUntil("stop")
	if r := resultsOf(t, server); r.Reason != "complete" {
		t.Errorf("the results are %+v", r)
	}
}

// serveV2 is a server that speaks only v2. It shows a seat the steps of an episode in which bots play the rest.
func serveV2(t *testing.T, w http.ResponseWriter, r *http.Request, steps int) (moves []int) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil || r.URL.Query().Get("protocol") != "v1" || r.URL.Query().Get("token") != "t" {
		t.Errorf("the player dialled %s: %v", r.URL, err)
		return nil
	}
	defer conn.CloseNow() //nolint:errcheck // The player has gone.
	exchange := func(frame, want keys) (got keys) {
		frame["protocol"], want["protocol"] = v2Name, v2Name
		_ = wsjson.Write(t.Context(), conn, frame)
		_ = wsjson.Read(t.Context(), conn, &got)
		if name, acts := got["action_name"]; acts {
			want["action_name"] = name
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s is answered with %v", frame["type"], got)
		}
		return got
	}
	config := gametest.Config(t, cooking.Game{}, "cramped", 1)
	config.(*cooking.Config).MaxSteps = steps
	match := cooking.Game{}.Start(config).(*cooking.Match)
	exchange(keys{
		"type": "player_config", "slot": 0, "alias": match.Alias(0), "layout": "cramped", "policy_env": keys{},
	},
		keys{"type": "register", "kind": "external", "slot": 0.0})
	for step := 0; step < steps && !t.Failed(); step++ {
		id := fmt.Sprint("id-", step)
		got := exchange(
			keys{"type": "observation", "request_id": id, "slot": 0, "step": step, "observation": match.Observe(0)},
			keys{"type": "action", "request_id": id, "slot": 0.0})
		action, known := sim.ActionNamed(fmt.Sprint(got["action_name"]))
		if !known {
			t.Errorf("step %d is answered with %v", step, got)
		} else if action != sim.Noop {
			moves = append(moves, step)
		}
		decisions := []game.Decision{{Order: action}}
		for seat := 1; seat < sim.Seats; seat++ {
			request := game.Request{Seat: seat}
			decisions = append(decisions, game.Decision{Request: request, Order: match.BotOrder(request, "runner")})
		}
		match.Answer(decisions)
		match.Advance(1)
	}
	exchange(keys{"type": "stop", "request_id": "last"}, keys{"type": "stopped", "request_id": "last", "joined": true})
	_ = wsjson.Write(t.Context(), conn, keys{"type": "evidence_received", "protocol": v2Name, "request_id": "last"})
	// This server never closes first, so the player returns only if it closes by itself.
	if _, text, err := conn.Read(t.Context()); err == nil {
		t.Errorf("after the end the player sent %s", text)
	}
	return moves
}

func TestTheBundledPlayerIsExternalOnAV2Server(t *testing.T) {
	t.Parallel()
	const steps = 1000 // more than it assumes
	moved := make(chan []int, 1)
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		moved <- serveV2(t, w, r, steps)
	}))
	defer mock.Close()
	env := map[string]string{
		player.EnvURL: mock.URL + "/player?slot=0&token=t", player.EnvPrompt: "Cook.", player.EnvBot: "runner",
	}
	var log strings.Builder
	err := player.Run(t.Context(), wire.Protocol{}, func(name string) string { return env[name] }, &log)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasSuffix(log.String(), "cannot enter a prompt: runner plays\n") {
		t.Errorf("the player says %q", log.String())
	}
	if moves := <-moved; len(moves) < steps/10 || moves[len(moves)-1] < 920 {
		t.Errorf("it moved on the steps %v", moves)
	}
}
