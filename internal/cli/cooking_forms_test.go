package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cogarena/games"
	"cogarena/internal/testenv"
	"cogarena/internal/vectors"
	"cogarena/internal/viewer"
	"cogarena/model/modeltest"
)

type object = map[string]any

// editedReplay is the reference's planned episode of Cooking, on its way to a later server's form.
type editedReplay object

func (r editedReplay) part(key string) object { return r[key].(object) }

func (r editedReplay) tick(t int) object { return r["ticks"].([]any)[t-1].(object) }

func (r editedReplay) events(t int) []any {
	events, _ := r.tick(t)["ev"].([]any)
	return events
}

func (r editedReplay) eachEvent(name string, edit func(object)) {
	for t := range r["ticks"].([]any) {
		for _, e := range r.events(t + 1) {
			if e.(object)["ev"] == name {
				edit(e.(object))
			}
		}
	}
}

func (r editedReplay) setKind(slot int, kind string) {
	seat := r["seats"].([]any)[slot].(object)
	seat["kind"], seat["baseline"], r.part("results")["seat_kinds"].([]any)[slot] = kind, "", kind
}

func (r editedReplay) countMissedActions() {
	counts := object{
		"invalid_action": 0, "deadline": 1, "disconnected": 0, "malformed_frame": 2, "executor_mismatch": 0,
	}
	r.part("results")["action_fallbacks"] = slices.Repeat([]any{counts}, 4)
	missed := func(step int) any {
		return object{"ev": "action_fallback", "slot": 1, "step": step, "cause": "deadline"}
	}
	r.tick(1)["ev"] = slices.Insert(r.events(1), 1, missed(0))
	for t := 2; t < 30; t++ {
		r.tick(t)["ev"] = append(r.events(t), missed(t))
	}
}

func (r editedReplay) seatExternals() {
	r.setKind(1, "external")
	r.setKind(3, "external")
	r.part("results")["cross_play"] = false
}

func (r editedReplay) renameFallbacks() {
	results := r.part("results")
	results["plan_rejections"] = results["fallbacks"]
	delete(results, "fallbacks")
	r.eachEvent("fallback", func(e object) { e["ev"], e["cause"] = "plan_rejected", "invalid_field" })
	for _, key := range []string{"fallback_scripted", "model", "max_output_tokens"} {
		delete(r.part("config"), key)
	}
}

// planBeforePlay moves turn 1's outcomes, which landed on ticks 8 and 10, in the opposite order.
func (r editedReplay) planBeforePlay() {
	for _, t := range []int{8, 10} {
		events := r.events(t)
		last := len(events) - 1
		r.tick(1)["ev"], r.tick(t)["ev"] = append([]any{events[last]}, r.events(1)...), events[:last]
	}
}

func (r editedReplay) addTheUnknown() {
	r["weather"], r.part("config")["spice"], r.part("results")["tips"], r.tick(3)["noise"] = "wet", 1, []any{2}, 3
	r.tick(4)["ev"] = append(r.events(4), object{"ev": "rain", "turn": "heavy", "slot": "all"})
	r.eachEvent("serve", func(e object) { e["table"] = 7 })
	r.eachEvent("fallback", func(e object) { e["cause"] = "gremlins" })
	r.setKind(3, "robot")
}

// editForm must come before newShell, since the vectors are found from the test's own folder.
func editForm(t *testing.T, edits ...func(editedReplay)) []byte {
	replay := vectors.Load[editedReplay](t, "cooking/replays/circuit-planned.replay.json.gz")
	for _, edit := range edits {
		edit(replay)
	}
	text, _ := json.Marshal(replay)
	return text
}

func TestEveryFormOfACookingReplayOpensAndVerifies(t *testing.T) {
	type edits = []func(editedReplay)
	for name, form := range map[string]struct {
		edits            edits
		verdict, planned string
	}{
		"external seats and missed actions": {
			edits{editedReplay.seatExternals, editedReplay.countMissedActions}, "the missed actions\n",
			"illegal_choice",
		},
		"rejections": {edits{editedReplay.renameFallbacks}, "the plans and model calls\n", "invalid_field"},
		"plans before play": {
			edits{editedReplay.countMissedActions, editedReplay.renameFallbacks, editedReplay.planBeforePlay},
			"the missed actions\n", "invalid_field",
		},
		"a later server's": {
			edits{editedReplay.addTheUnknown},
			`unchecked: key "noise", event "rain", key "table", key "weather", key "spice", seat kind "robot", ` +
				`key "tips", cause "gremlins"`, "gremlins",
		},
	} {
		t.Run(name, func(t *testing.T) {
			file := editForm(t, form.edits...)
			s := newShell(t)
			s.write("form.json", string(file))
			s.contains(s.ok("replay", "verify", "form.json"), "form.json: ok", form.verdict)
			s.contains(s.ok("replay", "summary", "form.json"), `"ticks":900`)
			s.contains(s.ok("turns", "form.json", "--turn", "1"), form.planned, "sink, zone right")
			s.contains(s.ok("turns", "form.json", "--turn", "2", "--seat", "0"), "pass, zone left")
			shown, err := viewer.Open(games.All(), viewer.Episode{Replay: file})
			if err != nil || shown.Playback.Verification().Warning != "" {
				t.Errorf("the viewer cannot vouch for it: %v", err)
			}
			s.write("form.json", strings.Replace(string(file), `"move_north"`, `"move_south"`, 1))
			s.fails(1, "differs at tick", "replay", "verify", "form.json")
		})
	}
}

func TestTheNewestFormOfACookingReplayIsReviewedAndForked(t *testing.T) {
	file := editForm(t, editedReplay.seatExternals, editedReplay.countMissedActions,
		editedReplay.renameFallbacks, editedReplay.planBeforePlay)
	s := newShell(t)
	s.write("form.json", string(file))
	s.contains(s.ok("review", "form.json", "--seat", "2"), "Cog-D")
	s.contains(s.ok("play", "cooking", "chef", "--from", "form.json", "--turn", "3"), "from turn 3")
}

func TestStrictRepliesShowWhatALeagueWouldVoid(t *testing.T) {
	s := newShell(t)
	provider := s.withModel(modeltest.Saying(`I shall make soup. {"station":"pot"}`))
	s.write("cook.md", "Cook.")
	play := []string{"play", "cooking", "cook.md", "brigade", "--set", "max_steps=40"}
	if lenient := s.ok(play...); strings.Contains(lenient, "Failed attempts") {
		t.Errorf("the usual reader refuses the reply:\n%s", lenient)
	}
	got := s.run(append(play, "--strict-replies")...)
	s.contains(got.stdout, "parse_error", "would have voided the episode")
	calls := provider.Calls()
	s.contains(calls[len(calls)-1].System, "any other text makes the reply unusable")

	s.fails(2, "--strict-replies does not apply to Lantern", "play", "lantern", "--strict-replies")
	s.fails(2, "--protocol does not apply to Lantern", "package", "lantern", "--protocol", "v2", "--out", "dist")
	s.fails(2, "must be one of v1, v2", "package", "cooking", "--protocol", "v3", "--out", "dist")
}

func TestAProgramThatCallsItsOwnModelPlaysBesideAPrompt(t *testing.T) {
	program := fmt.Sprintf("exec:%s -B %s",
		testenv.Python(t, "websockets"), filepath.Join(testenv.Root(t), "examples", "cooking_v2_player.py"))
	s := newShell(t)
	s.Setenv("COWORLD_LLM_ENDPOINT", s.withModel(modeltest.Saying(`{"station":"chop"}`)).URL)
	s.write("cook.md", "Cook.")
	story := s.ok("play", "cooking", program, "cook.md", "chef", "chef", "--set", "max_steps=100", "--out", "episode")
	s.contains(story, "Models gave 4 of the 4 plans")
	s.contains(s.ok("replay", "verify", "episode"), "episode: ok")
	for _, seat := range []string{"0", "1"} {
		turns := s.ok("turns", "episode", "--seat", seat)
		s.contains(turns, "Turn 1, tick 0", "Turn 2, tick 50", `{"station":"chop"}`)
		if strings.Contains(turns, "actions   plan chop") {
			t.Errorf("seat %s has its plan again as its actions:\n%s", seat, turns)
		}
	}
}
