package cli

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"testing"

	"cogarena/internal/files"
)

// A store of each released format stays in testdata for good, and is never regenerated.
func TestAStoreOfFormat1OpensWhole(t *testing.T) {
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
