package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/internal/standin"
	"cogarena/model/modeltest"
)

// drilled is a drill's report.
type drilled struct {
	Calls      int
	State      string
	Comparison any
	Policies   []struct {
		Name            string
		Mean, Low, High *float64
		Unusable        int
		Mistakes        map[string]int
	}
	Drill struct {
		Words     string
		Champion  float64
		Positions []struct {
			Turn, Seat int
			Part       string
			Played     *struct{ Value float64 }
			Policies   []struct {
				Value   *float64
				Answers []struct{ Episode string }
			}
		}
	}
}

func (s shell) drill(line string) (d drilled) {
	s.Helper()
	got := s.run(strings.Fields("drill --json " + line)...)
	if err := json.Unmarshal([]byte(got.stdout), &d); err != nil {
		s.Fatalf("drill %s: %v: %s", line, err, got.stderr)
	}
	return d
}

func (s shell) withStandIn(strategies map[string]standin.Flaws) *modeltest.Server {
	for path, flaws := range strategies {
		s.write(path, flaws.Strategy())
	}
	return s.withModel(new(standin.Model).Script())
}

func TestOnePositionInEachGame(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		s.withStandIn(map[string]standin.Flaws{"good.md": nil, "mute.md": {standin.Garbled: 1}})
		s.ok("play", info.Name, "good.md", "--variant", "certification", "--out", "episode")
		d := s.drill("--from episode --turn 1 --seat 0 --samples 2 good.md mute.md " + info.Fallback)
		good, mute, at := d.Policies[0], d.Policies[1], d.Drill.Positions[0]
		// The fallback bot has a value there, and it is not given to the prompt that it would stand in for.
		if good.Mean == nil || d.Policies[2].Mean == nil || mute.Mean != nil || at.Policies[1].Value != nil ||
			mute.Unusable != 2 || d.State != "withheld" || at.Played == nil || at.Turn != 1 || d.Calls != 2+2*2 {
			s.Errorf("%+v", d)
		}
		for _, policy := range at.Policies {
			s.ok("replay", "verify", policy.Answers[0].Episode)
		}
		s.contains(s.ok("turns", at.Policies[0].Answers[1].Episode, "--seat", "0", "--turn", "1", "--full"), "reply 1")
		s.fails(2, "asked nothing in turn 999; choose from", "drill", "--from", "episode", "--turn", "999", "good.md")
	})
}

func TestMistakesAreMendedOrRemain(t *testing.T) {
	s := newShell(t)
	s.ok("eval", "tandem", "mule", "--variant", "certification", "--set", "maxTicks=480", "--seeds", "1,2")
	d := s.drill("--from 1 mule mover --positions 2")
	if got := fmt.Sprint(d.Policies[0].Mistakes, d.Policies[1].Mistakes); got != "map[remains:2] map[mended:2]" {
		t.Errorf("mule's and mover's answers to mule's mistakes: %s", got)
	}
	for _, at := range d.Drill.Positions {
		if *at.Policies[0].Value != at.Played.Value {
			t.Errorf("the order played is worth %v, and %v when given again", at.Played.Value, *at.Policies[0].Value)
		}
	}
	s.contains(s.ok("report", "2"), "2 mistakes from run 1", "remains", "mended", "How far to trust")
}
