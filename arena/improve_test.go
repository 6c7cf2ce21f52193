package arena_test

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/standin"
	"cogarena/internal/usage"
	"cogarena/model"
	"cogarena/model/modeltest"
)

const briefCooking = `cooking {"max_steps":300}`

// coach stands in for one. It moves the level of all of a strategy's flaws by what edit draws, and changes its words.
type coach struct {
	edit func(*rand.Rand) float64

	mu     sync.Mutex
	random *rand.Rand
}

func (c *coach) reply(request string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, present, _ := strings.Cut(request, "# The present strategy")
	present, _, _ = strings.Cut(present, "# How it played")
	flaws, change := standin.FlawsIn(present), c.edit(c.random)
	for flaw, level := range flaws {
		flaws[flaw] = min(max(level+change, 0), 1)
	}
	return fmt.Sprintf("planted-reason <b>\n```\n%splanted-word %d\n```", flaws.Strategy(), c.random.Int())
}

func coached(seed uint64, edit func(*rand.Rand) float64) modeltest.Script {
	player, c := &standin.Model{Seed: seed}, &coach{edit: edit, random: rand.New(rand.NewPCG(seed, 1))}
	return func(call modeltest.Call) modeltest.Reply {
		if call.Model == "coach" {
			return modeltest.Reply{Text: c.reply(call.User)}
		}
		return player.Script()(call)
	}
}

func improvement(game string, level float64) arena.Request {
	name, _, _ := strings.Cut(game, " ")
	r := request(schedule.Improve, game, "", "say start")
	r.Policies[0].Prompt = strings.TrimSpace(standin.Graded(name, level).Strategy())
	r.Improvement.Coach, r.Prices = "openai/coach", []string{"openai/m=1,5", "openai/coach=3,15"}
	return r
}

func everyOther(change float64) func(*rand.Rand) float64 {
	turn := 0.0
	return func(*rand.Rand) float64 {
		turn = 1 - turn
		return turn * change
	}
}

func TestAGainIsFoundAndConfirmedOnUnseenSeedsThoughTheRunIsStopped(t *testing.T) {
	t.Parallel()
	var b *bench
	script := coached(1, everyOther(-0.9))
	b = newBench(t, func(call modeltest.Call) modeltest.Reply {
		if call.Number == 300 || call.Number == 1000 {
			b.Cancel(1)
		}
		return script(call)
	})
	r, err := b.play(improvement(briefCooking, 0.9), arena.Options{MaxCalls: new(int64(2400))})
	for stops := 0; err != nil; stops++ {
		if stops == 2 || r.State != "interrupted" {
			t.Fatalf("it ends with %v, as %+v", err, r)
		}
		_, err = b.Resume(t.Context(), arena.LastRun, arena.Options{})
		b.must(err)
		r, err = b.await(1)
	}
	if r.Verdict != report.BBetter || r.Calls != b.calls() || r.Calls > 2400 ||
		standin.FlawsIn(r.Prompt(*r.Best))[standin.Resting] != 0 {
		t.Fatalf("after %d calls the report is %+v: %s", b.calls(), r, r.Words)
	}
	seen := map[int64]bool{}
	for _, step := range r.Steps {
		figures, _ := b.await(step.Run)
		for _, seed := range figures.Seeds {
			if step.Name == report.ConfirmationStep && seen[seed] {
				t.Errorf("seed %d of the confirmation was screened on", seed)
			}
			seen[seed] = true
		}
		if figures.UnusedCalls > 0 && step.Name != report.ConfirmationStep {
			t.Errorf("%s paid for %d calls twice, or for nothing", step.Name, figures.UnusedCalls)
		}
	}
	if runs, _ := b.Runs(t.Context()); len(runs) != 1 || runs[0].Headline != "improve cooking: start" {
		t.Errorf("the runs are %+v", runs)
	}
	shared, _ := json.Marshal(r)
	r.ShowPrompts()
	own, _ := json.Marshal(r)
	if expectText(t, string(own), "planted-reason", `+ planted-word`); strings.Contains(string(shared), "planted") {
		t.Errorf("the report to share is %s", shared)
	}
	for _, call := range b.server.Calls() {
		if call.Model == "coach" {
			expectText(t, call.User, "Legal stations", "Points lost in an average game", "- Better, as",
				"Aim at this loss")
			break
		}
	}
}

func TestAGameWithASuiteDrillsItsCandidatesFirst(t *testing.T) {
	t.Parallel()
	request := improvement(briefLantern, 1)
	request.Part = "hide"
	r, err := directBench(t, coached(1, everyOther(-1))).play(request, arena.Options{MaxCalls: new(int64(1500))})
	if err != nil && !errors.Is(err, spend.ErrLimit) {
		t.Fatal(err)
	}
	var raced int
	for _, c := range r.Candidates[1:] {
		if c.Screening != nil {
			raced++
		}
		if c.Drilled == nil {
			t.Errorf("%+v was not drilled", c)
		}
	}
	if r.Steps[2].Name != "generation 1: drill" || raced == 0 || raced > len(r.Candidates)/2 {
		t.Errorf("%d of %d were raced, in the steps %v", raced, len(r.Candidates)-1, r.Steps)
	}
}

func TestATooSmallBudgetIsRefusedWithOneThatWouldDo(t *testing.T) {
	b := newBench(t, coached(1, everyOther(0)))
	planned, err := b.Schedule(t.Context(), improvement(briefCooking, 0.5))
	b.must(err)
	for _, limit := range []arena.Options{{}, {MaxCalls: new(int64(100))}, {MaxCost: new(0.1)}} {
		_, err := b.Start(t.Context(), planned, limit)
		if !usage.Is(err) || b.calls() > 0 || arena.HasStore(b.Dir) {
			t.Fatalf("it gives %v", err)
		}
		amount := regexp.MustCompile(`at least --max-\w+ ([\d.]+)$`).FindStringSubmatch(err.Error())
		if amount == nil {
			expectText(t, err.Error(), "needs a limit")
			continue
		}
		enough, _ := strconv.ParseFloat(amount[1], 64)
		if limit.MaxCost != nil {
			limit.MaxCost = &enough
		} else {
			limit.MaxCalls = new(int64(enough))
		}
		estimate, err := b.Estimate(t.Context(), planned, limit)
		b.must(err)
		expectText(t, estimate.InWords(planned)[0], "up to 4 candidates", "can show a gain of about")
	}
}

func TestRepeatsAreNotPlayed(t *testing.T) {
	t.Parallel()
	start, player := improvement(briefCooking, 0.5), (&standin.Model{}).Script()
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		if call.Model == "coach" {
			return modeltest.Reply{Text: "```\n\n" + start.Policies[0].Prompt + " <!-- new! -->\n```"}
		}
		return player(call)
	})
	r, err := b.play(start, arena.Options{MaxCalls: new(int64(2400))})
	if err != nil || r.Best != nil || len(r.Steps) != 3 || r.Candidates[1].Skipped != "it repeats the start" {
		t.Errorf("it ends with %v, as %+v", err, r.Improvement)
	}
	expectText(t, r.Words, "No gain is confirmed")
}

func TestAStartThatCannotBeScoredIsNotCoached(t *testing.T) {
	b := newBench(t, modeltest.Saying("blorp"))
	r, err := b.play(improvement("tandem", 0), arena.Options{MaxCost: new(100.0)})
	if err != nil || r.Verdict != report.Withheld || r.State != "withheld" || b.calls() >= 300 {
		t.Errorf("%d calls end with %v, as %+v", b.calls(), err, r)
	}
}

var (
	improveRuns  = flag.Int("improve-runs", 0, "measure improve over this many runs of each kind")
	improveGame  = flag.String("improve-game", briefCooking, "the game and its settings")
	improveCalls = flag.Int64("improve-calls", 10000, "the limit of each run")
)

// direct answers with no socket, so that thousands of runs' calls are quick.
type direct struct {
	standin.Model
	name   string
	script modeltest.Script
}

func (d *direct) Complete(_ context.Context, request model.Request) (model.Response, error) {
	reply := d.script(modeltest.Call{Model: d.name, System: request.System, User: request.User})
	return model.Response{Text: reply.Text, Stop: model.StopFinished, Usage: model.Usage{InputTokens: 1500}}, nil
}

func directBench(t *testing.T, script modeltest.Script) *bench {
	b := newBench(t, script)
	b.Connect = func(name string) (model.Client, error) {
		return &direct{name: strings.TrimPrefix(name, "openai/"), script: script}, nil
	}
	return b
}

// TestMeasureImprove gives the figures in docs/improve.md.
func TestMeasureImprove(t *testing.T) {
	if *improveRuns == 0 {
		t.Skip("measures only with -improve-runs")
	}
	const start, step = 0.6, 0.2
	limit := arena.Options{MaxCalls: improveCalls}
	levelOf := func(prompt string) (level float64) {
		for _, level = range standin.FlawsIn(prompt) {
			break
		}
		return level
	}
	// One edit in five is a gain, one is as great a loss, and the rest change only words.
	patchy := func(random *rand.Rand) float64 { return []float64{-step, step, 0, 0, 0}[random.IntN(5)] }
	for name, edit := range map[string]func(*rand.Rand) float64{"patchy": patchy, "idle": everyOther(0)} {
		t.Run(name, func(t *testing.T) {
			var claimed, gained, steps, calls float64
			for range *improveRuns {
				b := directBench(t, coached(rand.Uint64(), edit))
				r, err := b.play(improvement(*improveGame, start), limit)
				if err != nil && !errors.Is(err, spend.ErrLimit) {
					t.Fatal(err)
				}
				calls += float64(r.Calls)
				if r.Verdict == report.BBetter {
					gain := (start - levelOf(r.Prompt(*r.Best))) / step
					claimed, steps, gained = claimed+1, steps+gain, gained+min(max(gain, 0), 1)
				}
			}
			runs := float64(*improveRuns)
			t.Logf("of %v runs, %v claim a gain and %.0f have one; mean %.2f steps for %.0f calls",
				runs, claimed, gained, steps/runs, calls/runs)
		})
	}
	// The other way: compare each new candidate with the best so far, on the same budget and on three times it.
	for _, times := range []int64{1, 3} {
		t.Run(fmt.Sprint("in turn, budget times ", times), func(t *testing.T) {
			var steps, calls float64
			for range *improveRuns {
				b, best, left := directBench(t, coached(rand.Uint64(), patchy)), start, times**improveCalls
				for stopped := error(nil); stopped == nil && best > step/2; {
					level := min(max(best+patchy(rand.New(rand.NewPCG(rand.Uint64(), 0))), 0), 1)
					comparison := improvement(*improveGame, best)
					comparison.Policies = append(comparison.Policies, improvement(*improveGame, level).Policies[0])
					comparison.Kind, comparison.AllowSame, comparison.Prices = schedule.Compare, true, nil
					var r *report.Report
					r, stopped = b.play(comparison, arena.Options{MaxCalls: &left})
					left -= r.Calls
					if r.Comparison.Verdict == report.BBetter {
						best = level
					}
				}
				steps, calls = steps+(start-best)/step, calls+float64(times**improveCalls-left)
			}
			t.Logf("mean %.2f steps for %.0f calls", steps/float64(*improveRuns), calls/float64(*improveRuns))
		})
	}
}
