package lantern_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/games/lantern"
	"cogarena/internal/vectors"
)

type object = map[string]any

func shortReplay(t testing.TB) []byte {
	config := configure(t, "", `{"seed":3,"prepTicks":120,"huntTicks":240}`)
	return playBots(config, lantern.Warden, lantern.Moth).Replay()
}

// verify reads and verifies a replay.
func verify(data []byte) error {
	replay, err := lantern.Game{}.ReadReplay(data)
	if err == nil {
		_, err = replay.Verify()
	}
	return err
}

func firstEvent(doc object, kind string) int {
	return slices.IndexFunc(doc["events"].([]any), func(e any) bool { return e.(object)["type"] == kind })
}

func TestEveryPartOfAReplayIsChecked(t *testing.T) {
	event := func(doc object, kind string) object { return doc["events"].([]any)[firstEvent(doc, kind)].(object) }
	keyframe := func(doc object) object { return doc["keyframes"].([]any)[2].(object) }
	drop := func(doc object, kind string) {
		doc["events"] = slices.Delete(doc["events"].([]any), firstEvent(doc, kind), firstEvent(doc, kind)+1)
	}
	for want, damage := range map[string]func(doc object){
		"tick 720: results: scores should be":  func(d object) { d["results"].(object)["scores"].([]any)[0] = 0.999 },
		"results: winner should be":            func(d object) { delete(d["results"].(object), "winner") },
		"tick 48: the keyframe's digest":       func(d object) { keyframe(d)["d"] = 1 },
		"tick 48: the keyframe's list of cogs": func(d object) { keyframe(d)["cogs"].([]any)[0] = []int{1, 2, 3, 0} },
		"list of crates":                       func(d object) { keyframe(d)["crates"] = []any{} },
		"list of heartbeats":                   func(d object) { keyframe(d)["hb"] = []int{4, 4, 4} },
		"list of hidden ticks":                 func(d object) { keyframe(d)["hid"].([]any)[0] = 9 },
		"tick 48: the keyframe is missing":     func(d object) { d["keyframes"] = d["keyframes"].([]any)[:2] },
		"more keyframes than":                  func(d object) { d["keyframes"] = make([]object, 100_000) },
		"more events than":                     func(d object) { d["events"] = make([]object, 100_000) },
		"(sound): pos should be":               func(d object) { event(d, "sound")["pos"] = []int{1, 1} },
		"(end): scores should be":              func(d object) { event(d, "end")["scores"] = []int{1} },
		"(act_end): it is missing": func(d object) {
			d["events"] = d["events"].([]any)[:firstEvent(d, "end")-1]
		},
		"events after the end": func(d object) {
			d["events"] = append(d["events"].([]any), event(d, "end"))
		},
		"tick 0: Moth-1's controls are": func(d object) {
			event(d, "order")["intent"], event(d, "order")["crate"] = "wait", nil
		},
		"tick 0: Moth-1 has an order missing": func(d object) { drop(d, "order") },
		"not a legal one":                     func(d object) { event(d, "order")["crate"] = "C99" },
		"there is no seat 6":                  func(d object) { event(d, "order")["seat"] = 6 },
		"out of turn":                         func(d object) { event(d, "order")["turn"] = 3 },
		"map: width should be 1235":           func(d object) { d["map"].(object)["width"] = 2000 },
		"phases: it should be":                func(d object) { d["phases"] = []any{} },
		"names: players should be":            func(d object) { d["names"].(object)["players"].([]any)[0] = "other" },
		"contradicts the config":              func(d object) { d["seed"] = 4 },
		"cannot end here by sim_fault":        func(d object) { d["results"].(object)["end_rule"] = "sim_fault" },
		`protocol is "lantern.replay.v9"`:     func(d object) { d["protocol"] = "lantern.replay.v9" },
		`game_version is "1"`:                 func(d object) { d["game_version"] = "1" },
		"but 719 ticks need":                  func(d object) { d["tick_count"] = 719 },
		"pryTicks is 0":                       func(d object) { d["config"].(object)["pryTicks"] = 0 },
		"huntTicks is 1000000000":             func(d object) { d["config"].(object)["huntTicks"] = 1_000_000_000 },
	} {
		doc := vectors.Decode[object](t, shortReplay(t))
		damage(doc)
		if err := verify(marshal(t, doc)); err == nil || !strings.Contains(err.Error(), want) ||
			strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestVerifySaysWhatItCouldNotCheck(t *testing.T) {
	without := func(doc object, kind string) {
		doc["events"] = slices.DeleteFunc(doc["events"].([]any), func(e any) bool { return e.(object)["type"] == kind })
	}
	for want, change := range map[string]func(doc object){
		"trust: who played, free text and latencies":         func(d object) { without(d, "end") },
		"trust: who played, the controls (it has no orders)": func(d object) { without(d, "order") },
		`unchecked: key "top"`:                               func(d object) { d["top"] = 1 },
		`unchecked: key "bonus"`:                             func(d object) { d["results"].(object)["bonus"] = 1 },
		`unchecked: key "fog"`:                               func(d object) { d["config"].(object)["fog"] = true },
		`unchecked: key "smell"`: func(d object) {
			d["keyframes"].([]any)[0].(object)["smell"] = 0
		},
		`unchecked: key "source"`: func(d object) {
			d["events"].([]any)[firstEvent(d, "sound")].(object)["source"] = 3
		},
		`unchecked: event "rain"`: func(d object) {
			rain := object{"type": "rain", "seat": "all"}
			d["events"] = append(slices.Insert(d["events"].([]any), 5, any(rain)), rain)
		},
		`unchecked: cause "lightning"`: func(d object) {
			failure := object{
				"type": "fallback", "t": 0, "turn": 0, "seat": 0, "attempt": 1, "cause": "lightning", "detail": "",
			}
			d["events"] = slices.Insert(d["events"].([]any), firstEvent(d, "order"), any(failure))
		},
	} {
		doc := vectors.Decode[object](t, shortReplay(t))
		change(doc)
		record, err := readReplay(t, marshal(t, doc)).Verify()
		if err != nil {
			t.Errorf("got %v, want %q", err, want)
		} else if got := record.(game.CoverageTeller).Coverage().String(); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAChangedControlByteFailsAtItsTick(t *testing.T) {
	const bytesPerTick = 24
	replay := shortReplay(t)
	controls := vectors.Decode[struct {
		Bytes []byte `json:"controls_b64"`
	}](t, replay).Bytes
	// A stride that is prime reaches every byte of a tick, those of idle seats too.
	for at := 0; at < len(controls); at += 359 {
		changed := slices.Clone(controls)
		changed[at] ^= 0x10
		err := verify(bytes.Replace(replay, base64.StdEncoding.AppendEncode(nil, controls),
			base64.StdEncoding.AppendEncode(nil, changed), 1))
		if mismatch, ok := errors.AsType[*game.Mismatch](err); !ok || mismatch.Tick != at/bytesPerTick {
			t.Errorf("changing byte %d gives %v", at, err)
		}
	}
}

func TestAReplayThatAnEditorHasSavedStillVerifies(t *testing.T) {
	indented, _ := json.MarshalIndent(vectors.Decode[object](t, shortReplay(t)), "", "    ")
	saved := []byte("\ufeff\r\n" + strings.ReplaceAll(string(indented), "\n", "\r\n") + "\r\n")
	if err := verify(saved); err != nil || !(lantern.Game{}).Recognises(saved) {
		t.Errorf("it is not recognised, or fails with %v", err)
	}
	if summary := readReplay(t, saved).Summary(); bytes.Count(summary, []byte("\n")) != 1 || !json.Valid(summary) {
		t.Errorf("the summary is %s", summary)
	}
}

func FuzzReplayReading(f *testing.F) {
	m := lantern.Game{}.Start(configure(f, "", `{"turnTicks":24,"crateCount":2}`))
	drive(m, 25, func(r game.Request) game.Decision { return answerWith(m, r, []string{"no"}) }, nil)
	f.Add(m.Replay())
	f.Fuzz(func(t *testing.T, data []byte) {
		replay, err := lantern.Game{}.ReadReplay(data)
		if err != nil {
			return
		}
		if !json.Valid(replay.Summary()) {
			t.Error("the summary is not JSON")
		}
		if record, err := replay.Verify(); err == nil && len(record.Story()) == 0 {
			t.Error("there is no story")
		}
	})
}
