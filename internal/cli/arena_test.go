package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"cogarena/arena/report"
	"cogarena/game"
	"cogarena/internal/store"
)

// reported runs a command with --json, which must end with that status.
func (s shell) reported(status int, command string) report.Report {
	s.Helper()
	got := s.run(append(strings.Fields(command), "--json")...)
	var r report.Report
	if err := json.Unmarshal([]byte(got.stdout), &r); err != nil || got.status != status {
		s.Fatalf("%s exits %d with %v: %s", command, got.status, err, got.stderr)
	}
	return r
}

func TestEvalGivesTheReferencesMeans(t *testing.T) {
	s := newShell(t)
	for lineup, want := range map[string]float64{"porter": 0.735404, "porter mule": 0.035037} {
		r := s.reported(0, "eval tandem "+lineup+" --seeds 1..200")
		p := r.Policies[0]
		if r.Episodes != 200 || p.Name != "porter" || math.Abs(p.Mean-want) > 1e-6 || p.Low >= p.Mean ||
			p.High <= p.Mean {
			t.Errorf("%s gives %+v", lineup, r)
		}
	}
}

func TestEvalPlaysLanternFromBothSides(t *testing.T) {
	s := newShell(t)
	r := s.reported(0, "eval lantern moth --seeds 3")
	// The reference gives 0.325 from the first side.
	var other struct{ Scores []float64 }
	_ = json.Unmarshal([]byte(s.ok("play", "lantern", "warden", "moth", "--seed", "3", "--json")), &other)
	want := (0.325 + other.Scores[1]) / 2
	if r.Episodes != 2 || math.Abs(r.Policies[0].Mean-want) > 1e-9 || r.Policies[1].Name != "warden" {
		t.Errorf("want a mean of %v, got %+v", want, r)
	}
	s.contains(s.ok("eval", "lantern", "warden", "--seeds", "1..10"), "0.000 to 1.000", "Outcomes repeat")
}

func TestEveryStoredEpisodeOpens(t *testing.T) {
	inEachGame(t, func(s shell, info *game.Info) {
		// One run is rebuilt from its seeds, and the other from its stored replays.
		for number, bot := range []string{info.Fallback, info.Showcase[0]} {
			run := fmt.Sprint(number + 1)
			s.ok("eval", info.Name, bot, "--variant", game.CertificationVariant, "--seeds", "4,5")
			s.contains(s.ok("replay", "verify", run+".0"), "ok", "seed 4")
			s.ok("play", "--from", run+".1", "--turn", "1", info.Fallback)
			exported := s.ok("export", run)
			if strings.Count(exported, `"event_type":"episode"`) != s.reported(0, "report "+run).Episodes {
				s.Errorf("run %s exports %.300s", run, exported)
			}
		}
		s.contains(s.ok("runs"), "eval "+info.Name, "finished")
		s.fails(2, "has no episode 99", "turns", "1.99")
		s.fails(2, `no run "3"`, "report", "3")
	})
}

func TestCompareStopsAtTheSamePairWhateverTheJobs(t *testing.T) {
	s := newShell(t)
	first := s.reported(0, "compare tandem mule porter --jobs 8")
	c := first.Comparison
	if c.Verdict != report.BBetter || *c.Winner != "porter" || c.Pairs > 30 || len(first.Seeds) != c.Pairs {
		t.Fatalf("got %+v", c)
	}
	seeds := strings.ReplaceAll(strings.Trim(fmt.Sprint(first.Seeds), "[]"), " ", ",")
	again := s.reported(0, "compare tandem mule porter --jobs 1 --seeds "+seeds+",1..50")
	if again.Comparison.Difference != first.Comparison.Difference {
		t.Errorf("on the recorded seeds %+v became %+v", first.Comparison, again.Comparison)
	}
	if fresh := s.reported(0, "compare tandem mule porter"); fresh.Seeds[0] == first.Seeds[0] {
		t.Error("two comparisons drew the same seed")
	}
	for _, command := range regexp.MustCompile(`cogarena view (\d+\.\d+)`).FindAllStringSubmatch(s.ok("report", "1"),
		-1) {
		s.ok("replay", "verify", command[1])
	}
}

func TestTournaments(t *testing.T) {
	s := newShell(t)
	lantern := s.reported(0, "tournament lantern moth warden --seeds 1..20")
	moth, warden := lantern.Policies[0].Rating, lantern.Policies[1].Rating
	if moth.High >= warden.Low || lantern.Episodes != 40 {
		t.Errorf("the ratings are %+v and %+v", moth, warden)
	}
	cooking := s.reported(0, "tournament cooking brigade courier --seeds 1 --set max_steps=120")
	brigade := cooking.Policies[0]
	if len(cooking.Variants) != 8 || cooking.Episodes != 32 || *brigade.SelfPlay != *cooking.Matrix[0][0] ||
		*brigade.WithStrangers != *cooking.Matrix[0][1] {
		t.Errorf("got %+v", cooking)
	}
	named := s.reported(0, "tournament cooking brigade courier --seeds 1 --variant ring --set max_steps=120")
	if named.Episodes != 4 {
		t.Errorf("one kitchen gives %d episodes", named.Episodes)
	}
}

func TestCommandsShareAStore(t *testing.T) {
	s := newShell(t)
	var commands sync.WaitGroup
	for range 4 {
		commands.Go(func() {
			got := s.run("eval", "tandem", "mule", "--seeds", "1..100")
			if got.status != 0 || !strings.Contains(got.stdout, "100 episodes") {
				t.Errorf("got %+v", got)
			}
		})
	}
	commands.Wait()
	var runs []store.Heading
	err := json.Unmarshal([]byte(s.ok("runs", "--json")), &runs)
	if err != nil || len(runs) != 4 || runs[0].Played != 100 {
		t.Errorf("the runs are %+v, %v", runs, err)
	}
}

func TestNamesStayTextAndPromptsStayPrivate(t *testing.T) {
	s := newShell(t)
	s.withModel(steady)
	const name = "=1+<img src=x>.md"
	s.write(name, "planted-strategy")
	rows, err := csv.NewReader(strings.NewReader(s.ok("eval", "tandem", name, "porter", "--seeds", "1..2", "--set",
		"maxTicks=100", "--csv"))).ReadAll()
	if err != nil || len(rows) != 5 || rows[1][4] != "'"+name {
		t.Errorf("the rows are %q, %v", rows, err)
	}
	s.ok("report", "last", "--html", "shared.html")
	shared := s.read("shared.html") + s.ok("report", "last", "--json")
	if strings.Contains(shared, "planted") || strings.Contains(s.read("shared.html"), "<img") {
		t.Error("a shared report holds the prompt, or a name as markup")
	}
	s.ok("report", "last", "--html", "own.html", "--prompts")
	s.contains(s.read("own.html"), "planted-strategy")

	s.ok("export", "last", "--out", "private.jsonl")
	if stat, _ := os.Stat("private.jsonl"); stat.Mode().Perm() != 0o600 {
		t.Errorf("the export has mode %v", stat.Mode())
	}
	s.contains(s.read("private.jsonl"), "planted-strategy", `"origin":"model"`, `"origin":"teacher"`)
	s.fails(2, "exists", "export", "last", "--out", "private.jsonl")
}

func TestMistakesInARunLeaveNoStore(t *testing.T) {
	s := newShell(t)
	for command, want := range map[string]string{
		"eval tandem --seeds 5..1":                     "rising ranges",
		"eval cooking --seeds 1,4294967296":            "seed is 4294967296",
		"eval cooking --variant ring,rung":             `"rung"`,
		"eval tandem --jobs 0":                         "--jobs is 0",
		"eval tandem human":                            "single episode",
		"eval tandem @anthropic/claude-haiku-4-5":      "ANTHROPIC_API_KEY",
		"eval tandem @openai/m --max-cost 1":           "the price of openai/m is unknown",
		"eval tandem --json --csv":                     "json",
		"compare tandem mule":                          "3 arg",
		"compare lantern moth warden --max-episodes 1": "too few episodes",
		"compare tandem mule porter --seating strange": `did you mean "stranger"`,
		"compare tandem mule porter --gap 2":           "--gap is 2",
		"tournament tandem mule mule":                  "entered twice",
		"resume 1":                                     "no runs are stored",
		"view 1":                                       "no runs are stored",
	} {
		s.fails(2, want, strings.Fields(command)...)
	}
	if s.ok("runs"); store.Exists(store.DefaultDir) {
		t.Error("a store was made")
	}
}

func TestARunNamesOnlyTheVariantsThatItPlays(t *testing.T) {
	s := newShell(t)
	s.fails(2, "are the same game", "tournament", "cooking", "chef", "brigade", "--set", "layout=cramped")
	if r := s.reported(0, "compare cooking chef brigade --seeds 8,16 --set max_steps=50"); len(r.Variants) != 1 {
		t.Errorf("two seeds that pick one kitchen are said to cover %v", r.Variants)
	}
}
