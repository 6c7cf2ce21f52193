package turns_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
)

func recordedRange(t testing.TB) []byte {
	return gametest.Play(t, rangeGame, gametest.Config(t, rangeGame.Game(), "pair", 7), "wild", "next").Replay()
}

func verify(data []byte) error {
	replay, err := rangeGame.Game().ReadReplay(data)
	if err == nil {
		_, err = replay.Verify()
	}
	return err
}

// The golden replay also pins the random streams and the hash, on which every kit game's stored replays depend.
func TestTheReplayKeepsItsForm(t *testing.T) {
	gametest.Golden(t, "range.replay", bytes.ReplaceAll(recordedRange(t), []byte(`{"type"`), []byte("\n{\"type\"")))
}

func TestAReplayVerifiesAsPeopleSaveIt(t *testing.T) {
	saved := bytes.NewBufferString("\ufeff")
	if err := json.Indent(saved, recordedRange(t), "", "  "); err != nil {
		t.Fatal(err)
	}
	if err := verify(bytes.ReplaceAll(saved.Bytes(), []byte("\n"), []byte("\r\n"))); err != nil {
		t.Error(err)
	}
}

func TestATamperedReplayIsRefused(t *testing.T) {
	data := recordedRange(t)
	for _, test := range []struct{ old, new, want string }{
		{`"seed":7`, `"seed":8`, "tick 1: events[4]: hash should be"},
		{`"aim":"head"`, `"aim":"hip"`, "hash should be"},
		{`"shoot":"Birch"`, `"shoot":"Amber"`, "tick 0: events[0]"},
		{`"shoot":"Birch"`, `"shoot":"Xenon"`, `events[0]: "shoot" is "Xenon"`},
		{`Amber shoots`, `Amber hugs`, "text should be"},
		{`"scores":\[`, `"scores":[1`, "results: scores should be"},
		{`"policyNames":\["`, `"policyNames":["x`, "policyNames"},
		{`"source":"scripted"`, `"source":"oracle"`, "unknown source"},
		{`"turns":4`, `"turns":3`, "differs at tick 3"},
		{`"turns":4`, `"turns":5`, "does not end where its events do"},
		{`"turns":4`, `"turns":4000000`, "config: turns is 4000000"},
		{`"type":"order","turn":0,"tick":0,"seat":1`, `"type":"other"`, "there is no order for Birch"},
		{`"type":"end"`, `"type":"other"`, "no end"},
		{`replay.v1`, `replay.v2`, `its protocol is "range.replay.v2"`},
	} {
		at := regexp.MustCompile(test.old).FindIndex(data)
		wantError(t, verify(bytes.Join([][]byte{data[:at[0]], data[at[1]:]}, []byte(test.new))), test.want)
	}
}

func TestWhatALaterServerAddsIsReportedAsUnchecked(t *testing.T) {
	data := string(recordedRange(t))
	for _, test := range []struct{ old, new, want string }{
		{`"seed":7`, `"seed":7`, ""},
		{`"seed":7`, `"seed":7,"fog":1`, `key "fog"`},
		{`"names":`, `"host":"x","names":`, `key "host"`},
		{`"scores":`, `"bonus":1,"scores":`, `key "bonus"`},
		{`"type":"hash"`, `"type":"hash","ms":3`, `key "ms"`},
		{`{"type":"hash"`, `{"type":"rain","seat":"all"},{"type":"hash"`, `event "rain"`},
		{`}],"results"`, `},{"type":"applause"}],"results"`, `event "applause"`},
	} {
		replay, err := rangeGame.Game().ReadReplay([]byte(strings.Replace(data, test.old, test.new, 1)))
		if err != nil {
			t.Fatal(err)
		}
		record, err := replay.Verify()
		if err != nil {
			t.Errorf("with %s: %v", test.new, err)
		} else if got := record.(game.CoverageTeller).Coverage().Unknown; strings.Join(got, ", ") != test.want {
			t.Errorf("got %q, want %s", got, test.want)
		}
	}
}

func FuzzReadReplay(f *testing.F) {
	f.Add(recordedRange(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		replay, err := rangeGame.Game().ReadReplay(data)
		if err != nil {
			return
		}
		if summary := replay.Summary(); !json.Valid(summary) {
			t.Errorf("the summary is %q", summary)
		}
		if record, err := replay.Verify(); err == nil && len(record.Story()) == 0 {
			t.Error("a replay that verifies has no story")
		}
	})
}
