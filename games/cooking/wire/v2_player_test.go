package wire_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking/view"
	"cogarena/games/cooking/wire"
	"cogarena/internal/server/servertest"
)

const (
	v2Name = "collab-cooking.player.v2"
	// The private texts of a native seat.
	nativePrompt, privateNote, privateEvidence = " Mind the fryer. ", "a private note", "some private evidence"

	goodReply = `{"station":"pot","say":"soup's on","note":"` + privateNote + `"}`
)

type keys = map[string]any

// v2Keys lists, in order, the keys of each frame after "type" and "protocol", and those of the objects in them.
var v2Keys = map[string]string{
	"player_config":     "slot alias layout policy_env",
	"plan_grant":        "window attempt_id attempt_index user timeout_seconds",
	"plan_installed":    "window_id slot turn plan cause",
	"observation":       "request_id slot step observation",
	"stop":              "request_id",
	"evidence_received": "request_id",

	"window":  "window_id slot turn step alias system user legal_stations ally_aliases observation profile",
	"profile": "model max_tokens temperature top_p",
	"plan":    "station recipe zone handoff yield_to say note",
}

var uuid = regexp.MustCompile(`^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`)

// v2Frame has the keys of any frame from the server. Its ints refuse a fraction.
type v2Frame struct {
	Type, Protocol, Alias, User, Cause string
	Slot                               *int
	Step, Turn                         int
	RequestID                          string  `json:"request_id"`
	WindowID                           string  `json:"window_id"`
	AttemptID                          string  `json:"attempt_id"`
	AttemptIndex                       int     `json:"attempt_index"`
	Timeout                            float64 `json:"timeout_seconds"`
	Observation                        json.RawMessage
	Plan                               *view.Plan
	Window                             struct {
		ID                  string `json:"window_id"`
		Slot, Turn, Step    int
		Alias, System, User string
		Observation         json.RawMessage
		Profile             json.RawMessage
	}
	text []byte
}

// strictPlayer speaks protocol v2, and fails its test on whatever would make the reference's player exit.
type strictPlayer struct {
	t      *testing.T
	client *servertest.Client
	slot   int
	// The hooks answer an observation, a grant and a stop.
	onObservation, onGrant, onStop func(*v2Frame)

	frames     []*v2Frame
	ids        map[string]bool
	step, turn int
	alias      string
	owesReply  bool
	stopID     string
}

// joinV2 takes a seat, and registers as a kind. By default it stands still, and its model gives goodReply.
func joinV2(t *testing.T, server *servertest.Server, slot int, kind string) *strictPlayer {
	client, _ := servertest.Dial(t, server.PlayerURL(slot)+"&protocol=v2")
	p := &strictPlayer{t: t, client: client, slot: slot, ids: map[string]bool{}}
	p.onObservation = func(f *v2Frame) { p.act(f, "noop") }
	p.onGrant = func(f *v2Frame) { p.reply(f, goodReply) }
	p.onStop = p.stopped
	p.playUntil("player_config")
	entry := keys{"kind": kind, "slot": slot}
	switch kind {
	case "native":
		entry["prompt"], entry["profile"] = nativePrompt, keys{"model": "m"}
	case "scripted":
		entry["baseline"] = "runner"
	}
	p.send("register", entry)
	return p
}

func (p *strictPlayer) send(frameType string, fields keys) {
	frame := keys{"type": frameType, "protocol": v2Name}
	maps.Copy(frame, fields)
	p.client.SendJSON(frame)
}

func (p *strictPlayer) act(observation *v2Frame, name string) {
	p.send("action", keys{"request_id": observation.RequestID, "slot": p.slot, "action_name": name})
}

func (p *strictPlayer) progress(grant *v2Frame) {
	p.send("plan_progress", keys{
		"window_id": grant.Window.ID, "attempt_id": grant.AttemptID, "evidence": keys{"raw_response": privateEvidence},
	})
}

func (p *strictPlayer) reply(grant *v2Frame, response any) {
	p.progress(grant)
	p.owesReply = false
	p.send("plan_reply", keys{
		"window_id": grant.Window.ID, "attempt_id": grant.AttemptID, "response": response,
		"submitted_plan": nil, "rejection_reason": nil, "reader_joined": true,
	})
}

func (p *strictPlayer) stopped(stop *v2Frame) {
	p.send("stopped", keys{"request_id": stop.RequestID, "joined": true})
}

// playUntil plays on to the next frame of a type, and returns it. It returns an empty one if the socket ends first.
func (p *strictPlayer) playUntil(frameType string) *v2Frame {
	for {
		frame, err := p.client.Read()
		if err != nil {
			p.t.Errorf("seat %d's socket ended before %s: %v", p.slot, frameType, err)
			return &v2Frame{}
		}
		f := &v2Frame{text: frame.Data}
		if !frame.Decode(f) || !p.allows(f) {
			p.t.Errorf("after %d frames, seat %d refuses %.600s", len(p.frames), p.slot, frame.Data)
		}
		p.frames = append(p.frames, f)
		hooks := map[string]func(*v2Frame){"observation": p.onObservation, "plan_grant": p.onGrant, "stop": p.onStop}
		if hook := hooks[f.Type]; hook != nil {
			hook(f)
		}
		if f.Type == frameType {
			return f
		}
	}
}

func (p *strictPlayer) finish() { p.playUntil("evidence_received") }

// allows checks a frame against the protocol and against those before it.
func (p *strictPlayer) allows(f *v2Frame) bool {
	if f.Protocol != v2Name || !hasKeys(f.text, "type protocol "+v2Keys[f.Type]) ||
		f.Slot != nil && *f.Slot != p.slot ||
		(f.Type == "player_config") != (len(p.frames) == 0) || (f.Type == "evidence_received") != (p.stopID != "") {
		return false
	}
	switch f.Type {
	case "player_config":
		p.alias = f.Alias
		return true
	case "observation":
		p.step++
		return f.Step == p.step-1 && p.isNew(f.RequestID) && bytes.Count(f.Observation, []byte("[")) == 1+view.MaxTokens
	case "plan_grant":
		owed := p.owesReply
		p.owesReply = true
		return !owed && p.isNew(f.AttemptID) && uuid.MatchString(f.Window.ID) && f.Timeout > 0 && f.Timeout <= 60 &&
			f.Window.Slot == p.slot && f.Window.Alias == p.alias &&
			string(f.Window.Profile) == `{"model":"m","max_tokens":900,"temperature":1.0,"top_p":1}`
	case "plan_installed":
		later := f.Turn > p.turn
		p.turn = f.Turn
		return later && uuid.MatchString(f.WindowID) && (f.Plan == nil) != (f.Cause == "")
	case "stop":
		p.stopID = f.RequestID
		return p.isNew(f.RequestID)
	}
	return f.RequestID == p.stopID
}

func (p *strictPlayer) isNew(id string) bool {
	seen := p.ids[id]
	p.ids[id] = true
	return !seen && uuid.MatchString(id)
}

// hasKeys reports whether an object has exactly these keys in this order, and the objects of v2Keys in it theirs.
func hasKeys(object []byte, want string) bool {
	decoder := json.NewDecoder(bytes.NewReader(object))
	_, _ = decoder.Token()
	var got []string
	for decoder.More() {
		token, _ := decoder.Token()
		key, _ := token.(string)
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			return false
		}
		if key != "observation" && v2Keys[key] != "" && value[0] == '{' && !hasKeys(value, v2Keys[key]) {
			return false
		}
		got = append(got, key)
	}
	return strings.Join(got, " ") == want
}

// received lists the frames of a type so far.
func (p *strictPlayer) received(frameType string) []*v2Frame {
	return slices.DeleteFunc(slices.Clone(p.frames), func(f *v2Frame) bool { return f.Type != frameType })
}

// inBackground runs work that must be over before the test ends.
func inBackground(t *testing.T, work func()) (wait func()) {
	var running sync.WaitGroup
	running.Go(work)
	t.Cleanup(running.Wait)
	return running.Wait
}

// besideIdlers hosts an episode in which seat 0 is a v2 player and the rest stand still in v1.
func besideIdlers(
	t *testing.T, kind string, changes keys, retime func(*game.Timing),
) (*servertest.Server, *strictPlayer) {
	settings := keys{
		"step_seconds": 0.01, "shutdown_grace_seconds": 0, "policy_action_timeout_seconds": 5,
		"min_plan_interval_seconds": 0, "plan_timeout_seconds": 60, "llm_max_requests_per_minute": 120,
	}
	maps.Copy(settings, changes)
	server := servertest.Start(t, wire.Protocol{}, servertest.Options{Settings: settings, Retime: retime})
	for seat := 1; seat < server.Seats; seat++ {
		client := server.Join(seat)
		go client.Play(registersOnly)
	}
	return server, joinV2(t, server, 0, kind)
}

// interrupt does what SIGTERM does, while the player plays to the end.
func interrupt(t *testing.T, server *servertest.Server, p *strictPlayer) {
	wait := inBackground(t, p.finish)
	if err := server.Stop(); err != nil {
		t.Error(err)
	}
	wait()
}

func textFrame(text string) protocol.Frame { return protocol.Frame{Data: []byte(text)} }
