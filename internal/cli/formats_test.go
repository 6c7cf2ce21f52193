package cli

import (
	"bytes"
	"database/sql"
	"fmt"
	"math"
	"os"
	"testing"

	"cogarena/internal/files"
)

// A store of each released format stays in testdata for good, and is never regenerated.
func withStoreOfFormat1(t *testing.T) shell {
	packed, err := os.ReadFile("testdata/store-format-1.db.gz")
	if err != nil {
		t.Fatal(err)
	}
	database, err := files.Unpack(bytes.NewReader(packed), 1)
	if err != nil {
		t.Fatal(err)
	}
	s := newShell(t)
	if err := os.Mkdir(".cogarena", 0o700); err != nil {
		t.Fatal(err)
	}
	s.write(".cogarena/store.db", string(database))
	return s
}

func TestAStoreOfFormat1OpensWhole(t *testing.T) {
	s := withStoreOfFormat1(t)
	// The runs are of a prompt, of frozen bots, and of two champions.
	for index, mean := range []float64{0.021, 0.5665, 6.015, 0.592} {
		run := fmt.Sprint(index + 1)
		if got := s.reported(0, "report "+run).Policies[0].Mean; math.Abs(got-mean) > 1e-9 {
			t.Errorf("run %s has a mean of %v, want %v", run, got, mean)
		}
		s.ok("replay", "verify", run+".0")
		s.contains(s.ok("export", run), `"status":"completed"`)
	}
	s.contains(s.ok("turns", "1.0", "--full"), "Keep going east.", "Straight on.")
	s.contains(s.ok("report", "1"), "Paid for 3 model calls; cost $0.0033")
}

func TestAReadOnlyStoreOfFormat1CanBeRead(t *testing.T) {
	s := withStoreOfFormat1(t)
	before := s.read(".cogarena/store.db")
	if err := os.Chmod(".cogarena/store.db", 0o400); err != nil {
		t.Fatal(err)
	}
	s.contains(s.ok("report", "1")+s.ok("runs")+s.ok("turns", "1.0"), "cost $0.0033", "finished", "Straight on.")
	if s.fails(1, "can only be read", "eval", "tandem", "mule"); s.read(".cogarena/store.db") != before {
		t.Error("the store was changed")
	}
}

func TestRunsThatTheFirstReleaseLeftUnfinished(t *testing.T) {
	s := withStoreOfFormat1(t)
	s.withModel(steady)
	db, err := sql.Open("sqlite", ".cogarena/store.db")
	if err == nil {
		defer db.Close()
		// Run 1 becomes a single episode that an error cut short, and two others lose their ends.
		_, err = db.ExecContext(t.Context(), `UPDATE runs SET finished = 0 WHERE id IN (2, 3);
			UPDATE runs SET plan = json_set(plan, '$.kind', 'play') WHERE id = 1;
			UPDATE episodes SET result = json_set(result, '$.cut', json('true')) WHERE run = 1`)
	}
	if err != nil {
		t.Fatal(err)
	}
	if r := s.reported(0, "report 1"); r.State != "failed" || r.Finished || len(r.Policies) > 0 || r.Calls != 3 {
		t.Errorf("the episode that was cut short gives %+v", r)
	}
	s.contains(s.ok("replay", "verify", "1.0"), "no score")
	s.ok("resume", "2")
	s.fails(2, "begun with cogarena 0.1.0", "resume", "3")
	if r := s.reported(0, "report 3"); r.State != "interrupted" || r.Episodes == 0 {
		t.Errorf("the unfinished run gives %+v", r)
	}
}
