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
		words := strings.Join(strings.Fields(s.run("report", "last").stdout), " ")
		if got := strings.Contains(words, "in that part of the game alone"); got != (len(info.Parts) > 0) {
			s.Errorf("the report does not say of what its values are the score: %s", words)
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

func TestASuiteTellsGoodHidingFromBadAndIsARun(t *testing.T) {
	s := newShell(t)
	server := s.withStandIn(map[string]standin.Flaws{"good.md": nil, "bad.md": {standin.Exposed: 1}})
	const suite = "lantern good.md bad.md shade --part hide --variant sprint --seeds 1..12"
	s.contains(s.ok(strings.Fields("drill --estimate "+suite)...), "36 questions", "24 model calls")

	if d := s.drill(suite + " --max-calls 9"); d.State != "limit" || d.Calls > 9 || len(d.Drill.Positions) == 0 {
		t.Errorf("under a limit of 9 calls: %+v", d)
	}
	s.contains(s.ok("resume", "1", "--max-calls", "99"), "12 generated positions", "rank correlation", "no verdict")
	d := s.drill(strings.Replace(suite, "--seeds 1..12", "--seeds-of 1", 1))
	if len(server.Calls()) != 24 || d.Calls != 0 {
		t.Errorf("%d calls were made, and %d paid for again", len(server.Calls()), d.Calls)
	}
	good, bad, shade := d.Policies[0], d.Policies[1], d.Policies[2]
	if len(d.Policies) != 3 || d.Comparison != nil || *shade.Mean != d.Drill.Champion ||
		*bad.Mean >= *good.Mean || *bad.High >= *shade.Low || *bad.Low > *bad.Mean {
		t.Errorf("good %v, bad %v (%v to %v), shade %v", *good.Mean, *bad.Mean, *bad.Low, *bad.High, *shade.Mean)
	}
	for _, position := range d.Drill.Positions {
		if position.Part != "hide" {
			t.Errorf("a position is in the part %q", position.Part)
		}
	}
	if rows := strings.Count(s.ok("report", "1", "--csv"), "\n"); rows != 1+36 {
		t.Errorf("the CSV has %d rows", rows)
	}
	s.contains(s.ok("runs", "--json"), "drill lantern: good.md, bad.md, shade")
	s.ok("report", "1", "--html", "page.html")
	s.contains(s.read("page.html"), "Where most was lost", "no verdict")
	s.fails(2, "is a drill", "review", "1")
}

func TestASuiteGoesOnWithoutAPolicyThatGivesNoOrders(t *testing.T) {
	s := newShell(t)
	s.withStandIn(map[string]standin.Flaws{"mute.md": {standin.Garbled: 1}})
	d := s.drill("lantern mute.md warden --variant certification --seeds 1..8")
	mute := d.Policies[0]
	if mute.Mean != nil || mute.Unusable == 0 || mute.Unusable == 8 || len(d.Drill.Positions) != 8 {
		t.Errorf("%d unusable answers, and %d positions", mute.Unusable, len(d.Drill.Positions))
	}
}

func TestDrillsThatCannotBeGiven(t *testing.T) {
	s := newShell(t)
	s.write("a.md", "Hide.")
	for want, line := range map[string]string{
		"at least one policy":       "lantern",
		"only bots and prompts":     "lantern exec:true",
		"company must be bots":      "lantern shade --with a.md",
		"the same prompt":           "lantern a.md a.md",
		"--positions is 0":          "lantern shade --positions 0",
		"--seeds names 2":           "lantern shade --positions 3 --seeds 1,2",
		"need --from":               "lantern shade --turn 3",
		"no episode or replay":      "--from nowhere shade",
		`unknown part "hid"`:        "lantern shade --part hid",
		"has no hosted timing":      "lantern shade --hosted-timing",
		"no runs are stored":        "--from 7 shade",
		"none of the others can be": "--from 7 shade --part hide",
	} {
		s.fails(2, want, strings.Fields("drill "+line)...)
	}
}
