package gametest

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"testing"
	"unicode/utf8"

	"cogarena/game"
	"cogarena/game/schema"
)

// Audit checks a finished match: its results fit the schema, and its replay verifies and tells the same.
func Audit(t testing.TB, g game.Game, match game.Match) {
	t.Helper()
	replay, record := auditArtifacts(t, g, match.Replay(), match.Results())
	outcome := match.Outcome()
	if len(outcome.Scores) != replay.Config().Terms().Seats() || len(outcome.Measures) != len(g.Info().Measures) {
		t.Errorf("outcome %+v lacks a seat or a measure", outcome)
	}
	auditParts(t, g.Info(), match)
	if !reflect.DeepEqual(record.Outcome(), outcome) {
		t.Errorf("the replay's outcome is %+v, and the match's %+v", record.Outcome(), outcome)
	}
	if len(match.Story()) == 0 {
		t.Error("the match has no story")
	}
	for line := range bytes.Lines(match.Events()) {
		if !json.Valid(line) || !utf8.Valid(line) {
			t.Fatalf("event %q is not JSON in UTF-8", line)
		}
		var charted struct {
			Tick  *int
			Kind  string
			Agent int
		}
		err := json.Unmarshal(line, &charted)
		if err != nil || charted.Tick == nil || charted.Kind == "" || charted.Agent < 0 ||
			charted.Agent >= len(outcome.Scores) {
			t.Fatalf("the platform cannot chart %s: it needs a tick, a kind, and a seat as any agent", line)
		}
	}
}

func auditParts(t testing.TB, info *game.Info, match game.Match) {
	t.Helper()
	outcome := match.Outcome()
	if _, tells := match.(game.PartTeller); len(outcome.Parts) != len(info.Parts) || len(info.Parts) > 0 && !tells {
		t.Fatalf("the game has the parts %q, but its match is no PartTeller or scores %v", info.Parts, outcome.Parts)
	}
	for seat, score := range outcome.Scores {
		mean := 0.0
		for _, part := range outcome.Parts {
			mean += part[seat] / float64(len(outcome.Parts))
		}
		// A score may be rounded to thousandths.
		if outcome.Complete && len(outcome.Parts) > 0 && math.Abs(mean-score) > 0.001 {
			t.Errorf("seat %d scores %v, which is not the mean of its parts in %v", seat, score, outcome.Parts)
		}
	}
}

// AuditArtifacts checks that results fit the schema, and that the replay verifies and gives the same results.
func AuditArtifacts(t testing.TB, g game.Game, replayBytes, results []byte) game.Record {
	t.Helper()
	_, record := auditArtifacts(t, g, replayBytes, results)
	return record
}

func auditArtifacts(t testing.TB, g game.Game, replayBytes, results []byte) (game.Replay, game.Record) {
	t.Helper()
	resultsSchema, err := schema.Results(g)
	must(t, err)
	if err := schema.Validate(resultsSchema, results); err != nil || !utf8.Valid(results) {
		t.Errorf("results %s do not fit their schema: %v", results, err)
	}
	if !g.Recognises(replayBytes) {
		t.Error("the game does not recognise its own replay")
	}
	replay, err := g.ReadReplay(replayBytes)
	must(t, err)
	if summary := replay.Summary(); !json.Valid(summary) || !utf8.Valid(summary) {
		t.Errorf("summary %.200q is not JSON in UTF-8", summary)
	}
	record, err := replay.Verify()
	must(t, err)
	if !bytes.Equal(bytes.TrimSpace(record.Results()), bytes.TrimSpace(results)) {
		t.Errorf("the replay's results are\n%s\nand the match's\n%s", record.Results(), results)
	}
	return replay, record
}
