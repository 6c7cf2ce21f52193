package arena_test

import (
	"encoding/json"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/episode"
	"cogarena/internal/usage"
	"cogarena/model"
	"cogarena/model/modeltest"
)

// answering always gives a usable Tandem order, with that usage.
func answering(usage string) modeltest.Script {
	return func(modeltest.Call) modeltest.Reply {
		const choices = `[{"finish_reason":"stop","message":{"content":"{\"drive\":[1,0],\"effort\":0.3}"}}]`
		return modeltest.Reply{Body: `{"choices":` + choices + `,"usage":` + usage + `}`}
	}
}

func TestTheSamePromptIsRefusedUnlessAskedFor(t *testing.T) {
	b := newBench(t, carrier)
	for _, kind := range []schedule.Kind{schedule.Compare, schedule.Tournament} {
		r := request(kind, "tandem", "1", "say go east", "say go  \n\neast")
		if _, err := b.Schedule(t.Context(), r); !usage.Is(err) || !strings.Contains(err.Error(), "--aa") {
			t.Errorf("%s gives %v", kind, err)
		}
		r.AllowSame = true
		_, err := b.Schedule(t.Context(), r)
		b.must(err)
		r.AllowSame, r.Policies[1].Model = false, "openai/other"
		_, err = b.Schedule(t.Context(), r)
		b.must(err)
	}
}

func TestAHopelessModelCostsLittle(t *testing.T) {
	t.Parallel()
	gibberish := func(call modeltest.Call) modeltest.Reply {
		if strings.Contains(call.System+call.User, "STRATEGY 0.5") {
			return carrier(call)
		}
		return modeltest.Reply{Text: "planted-reply"}
	}
	for name, r := range map[string]arena.Request{
		"tandem":             request(schedule.Eval, "tandem", "", "say x"),
		"lantern":            request(schedule.Eval, "lantern", "", "say x"),
		"both sides":         request(schedule.Eval, "lantern", "", "say x", "say x"),
		"cooking":            request(schedule.Eval, "cooking", "", "say x"),
		"against a bot":      request(schedule.Compare, "lantern", "", "shade", "say x"),
		"against a good one": request(schedule.Compare, "tandem", "", "say 0.5 0", "say x"),
	} {
		b := newBench(t, gibberish)
		got := b.finish(r)
		if b.calls() >= 300 || got.Calls != b.calls() || got.State != "withheld" || got.Reason == "" {
			t.Errorf("%s: %d calls gave %+v", name, b.calls(), got)
		}
		shared, _ := json.Marshal(got)
		expectText(t, string(shared), `"mean":null`, "decided only 0%", "one JSON object")
		if got.ShowPrompts(); strings.Contains(string(shared), "planted") || len(got.Samples) != 1 {
			t.Errorf("%s: the samples are %v, and the report %s", name, got.Samples, shared)
		}
	}
}

func TestTheRepliesOfAStoppedModelCanBeRead(t *testing.T) {
	b := newBench(t, func(modeltest.Call) modeltest.Reply { return modeltest.Reply{Stop: model.StopTokenLimit} })
	expectText(t, strings.Join(b.finish(request(schedule.Eval, "tandem", "", "say x")).Notes, " "), "Raise the limit")
	opened, err := b.Open(t.Context(), "1.0")
	b.must(err)
	entries := 0
	if err := opened.ScanLog(func(episode.Entry) { entries++ }); err != nil || entries < 40 || !opened.Failed {
		t.Errorf("the log has %d entries (error: %v)", entries, err)
	}
}

func TestAModelThatOftenSlipsIsStoppedEarlyAndOneThatSeldomDoesIsNot(t *testing.T) {
	t.Parallel()
	b := newBench(t, carrier)
	if r := b.finish(request(schedule.Compare, "tandem", "1..300", "say 0.4 0", "say 0.5 30")); b.calls() > 1500 ||
		r.Comparison.Verdict != report.Withheld {
		t.Errorf("%d calls gave: %s", b.calls(), r.Comparison.Words)
	}
	if r := b.finish(request(schedule.Eval, shortTandem, "1..15", "say 0.5 6")); r.State != "finished" ||
		r.Episodes != 15 {
		t.Errorf("a model that decides 94%% gets %+v", r)
	}
}

func TestATournamentGoesOnWithoutAHopelessEntrant(t *testing.T) {
	b := newBench(t, modeltest.Saying("blorp"))
	r := b.finish(request(schedule.Tournament, "lantern", "1..10", "moth", "say x", "warden"))
	if b.calls() >= 300 || r.Episodes != 20 || r.Policies[1].Rating != nil || r.Policies[0].Rating == nil ||
		r.State != "withheld" {
		t.Errorf("%d calls gave %+v", b.calls(), r)
	}
}

func TestATournamentIsReviewedWithoutItsWithheldEntrant(t *testing.T) {
	b := newBench(t, modeltest.Saying("blorp"))
	r := b.finish(request(schedule.Tournament, briefLantern, "1..2", "moth", "say x", "warden"))
	review, err := b.ReviewRun(t.Context(), "last", arena.DefaultReviewed, nil)
	b.must(err)
	if len(review.Policies) != 2 || review.Policies[1].Name != "warden" || review.Episodes != 4 ||
		math.Abs(review.Policies[0].Score+review.Policies[1].Score-1) > 0.001 || !r.Policies[1].Withheld {
		t.Errorf("the review is of %+v", review.Policies)
	}
}

func TestLittleGoesUnusedUnderAnyLimit(t *testing.T) {
	t.Parallel()
	for _, limit := range []arena.Options{
		{MaxCalls: new(int64(20))}, {MaxCalls: new(int64(130))}, {MaxCalls: new(int64(470))},
		{MaxCost: new(0.3)}, {MaxCost: new(1.0)},
	} {
		b := newBench(t, carrier)
		r, err := b.play(request(schedule.Compare, shortTandem, "1..60", "say 0.05 0", "say 0.5 0"), limit)
		if !errors.Is(err, spend.ErrLimit) || r.Calls != b.calls() || r.UnusedCalls*100 > 15*r.Calls {
			t.Errorf("%d of %d calls went unused (error: %v)", r.UnusedCalls, r.Calls, err)
		}
		if limit.MaxCost != nil && (*r.Cost > *limit.MaxCost || *r.Cost < *limit.MaxCost-0.2) {
			t.Errorf("a limit of $%v spent $%v", *limit.MaxCost, *r.Cost)
		}
	}
}

func TestLittleGoesUnusedAtAVerdict(t *testing.T) {
	t.Parallel()
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		reply := carrier(call)
		reply.Delay = 5 * time.Millisecond
		return reply
	})
	for _, gap := range []float64{0.5, 0.2, 0.1} {
		r := request(schedule.Compare, briefTandem, "1..300", "say 0.05 0", "say 0.5 0")
		r.Gap = &gap
		if got := b.finish(r); got.Comparison.Verdict != report.NoGap || got.UnusedCalls*100 > 15*got.Calls {
			t.Errorf("%d of %d calls went unused: %s", got.UnusedCalls, got.Calls, got.Comparison.Words)
		}
	}
}

func TestEveryBilledCallIsCountedOnce(t *testing.T) {
	const plain = `{"prompt_tokens":1500,"completion_tokens":20}`
	for name, test := range map[string]struct {
		script  modeltest.Script
		perCall float64
	}{
		"reasoning outside the completion": {
			answering(`{"prompt_tokens":1500,"completion_tokens":20,"total_tokens":2320}`), 0.0056,
		},
		"reasoning beyond the token limit": {
			answering(`{"prompt_tokens":1500,"completion_tokens":20,"total_tokens":6500}`), 0.0265,
		},
		"the provider's own figure": {answering(`{"prompt_tokens":1500,"completion_tokens":20,"cost":0.004}`), 0.004},
		"cache writes": {
			answering(
				`{"prompt_tokens":1500,"completion_tokens":20,"prompt_tokens_details":{"cache_write_tokens":1000}}`),
			0.00185,
		},
		"usage but no choices": {func(call modeltest.Call) modeltest.Reply {
			if call.Number == 3 {
				return modeltest.Reply{Body: `{"choices":[],"usage":` + plain + `}`}
			}
			return answering(plain)(call)
		}, 0.0016},
	} {
		b := newBench(t, test.script)
		r, err := b.play(request(schedule.Eval, briefTandem, "1..100", "say x", "porter"),
			arena.Options{MaxCost: new(0.3)})
		billed := test.perCall * float64(b.calls())
		if !errors.Is(err, spend.ErrLimit) || billed > 0.3 || r.Calls != b.calls() || math.Abs(*r.Cost-billed) > 1e-8 {
			t.Errorf("%s: %d calls cost $%v, and are reported as %d at $%v (error: %v)", name, b.calls(), billed,
				r.Calls, *r.Cost, err)
		}
		if *r.Policies[0].Model.Cost != *r.Cost {
			t.Errorf("%s: the policy cost $%v, and the run $%v", name, *r.Policies[0].Model.Cost, *r.Cost)
		}
	}
}

func TestACostIsKnownOnlyFromAPriceOrTheProvider(t *testing.T) {
	unpriced := request(schedule.Eval, briefTandem, "1", "say x", "porter")
	unpriced.Prices = nil
	if r := newBench(t, answering(`{"prompt_tokens":1500,"cost":0.01}`)).finish(unpriced); *r.Cost != 0.04 {
		t.Errorf("four calls at a cent cost $%v", *r.Cost)
	}
	if r := newBench(t, carrier).finish(unpriced); r.Cost != nil || r.Policies[0].Model.Cost != nil {
		t.Errorf("with no price the report is %+v", r)
	}
	r := newBench(t, answering("null")).finish(request(schedule.Eval, briefTandem, "1", "say x", "porter"))
	if expectText(t, r.SpendInWords(), "no usage for 4"); *r.Cost == 0 || *r.Cost != *r.Policies[0].Model.Cost {
		t.Errorf("with no usage the policy cost $%v, and the run $%v", *r.Policies[0].Model.Cost, *r.Cost)
	}
}

func TestRepliesAreReusedOnlyFromTheSameModel(t *testing.T) {
	var weights atomic.Value
	b := newBench(t, func(modeltest.Call) modeltest.Reply {
		return modeltest.Reply{Text: `{"drive":[1,0],"effort":` + weights.Load().(string) + `}`}
	})
	rerun := func(effort string, fresh bool) (score float64, calls int64) {
		weights.Store(effort)
		r := request(schedule.Eval, briefTandem, "1..2", "say x")
		r.Fresh = fresh
		got := b.finish(r)
		return got.Policies[0].Mean, got.Calls
	}
	weak, _ := rerun("0.1", false)
	strong, _ := rerun("0.6", false)
	if weak == strong {
		t.Fatalf("new weights at a loopback address score the same, %v", weak)
	}
	b.public = true
	for step, test := range []struct {
		effort string
		fresh  bool
		score  float64
		calls  int64
	}{{"0.1", false, weak, 16}, {"0.6", false, weak, 0}, {"0.6", true, strong, 16}, {"0.1", false, strong, 0}} {
		if score, calls := rerun(test.effort, test.fresh); score != test.score || calls != test.calls {
			t.Errorf("run %d scores %v with %d calls, want %+v", step, score, calls, test)
		}
	}
}
