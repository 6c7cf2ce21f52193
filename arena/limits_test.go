package arena_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/model/modeltest"
)

// thinking costs $0.0265 a call, far more than a rehearsal expects or the token limit allows.
var thinking = answering(`{"prompt_tokens":1500,"completion_tokens":20,"total_tokens":6500}`)

func (b *bench) expectWithin(limit float64, r *report.Report, err error, episodes int) {
	b.Helper()
	if !errors.Is(err, spend.ErrLimit) || *r.Cost > limit || r.UnusedCalls > 0 || r.Episodes != episodes {
		b.Errorf("a limit of $%v bought %d episodes for $%v, with %d of %d calls unused (error: %v)",
			limit, r.Episodes, *r.Cost, r.UnusedCalls, r.Calls, err)
	}
}

func (b *bench) resumeWithin(limit float64) (*report.Report, error) {
	b.Helper()
	started, err := b.Resume(b.Context(), arena.LastRun, arena.Options{MaxCost: &limit})
	b.must(err)
	return b.await(started.Run)
}

func TestARunLearnsItsPriceBeforeASecondSeedAndKeepsItOnResume(t *testing.T) {
	b := newBench(t, thinking)
	// An episode has eight calls, and costs $0.212.
	r, err := b.play(request(schedule.Eval, briefTandem, "1..100", "say x"), arena.Options{MaxCost: new(0.3)})
	b.expectWithin(0.3, r, err, 1)
	r, err = b.resumeWithin(0.32)
	b.expectWithin(0.32, r, err, 1)
	r, err = b.resumeWithin(0.75)
	b.expectWithin(0.75, r, err, 3)
}

func TestAResumedRunFinishesWhatItBeganOnlyIfItCanPay(t *testing.T) {
	b := newBench(t, thinking)
	r, err := b.play(request(schedule.Eval, briefTandem, "1..100", "say x"), arena.Options{MaxCost: new(0.12)})
	if r.Calls != 4 || err.Error() != spend.ErrLimit.Error() {
		t.Fatalf("%d calls, and then: %v", r.Calls, err)
	}
	if r, err = b.resumeWithin(0.18); r.Calls != 4 {
		t.Errorf("%d calls, and then: %v", r.Calls, err)
	}
	r, err = b.resumeWithin(0.3)
	b.expectWithin(0.3, r, err, 1)
}

func TestASlowDearModelIsNotPricedAsItsFastCheapRival(t *testing.T) {
	t.Parallel()
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		if strings.Contains(call.System+call.User, "STRATEGY cheap") {
			return answering(`{"prompt_tokens":1500,"completion_tokens":20,"cost":0.0001}`)(call)
		}
		reply := thinking(call)
		reply.Delay = 100 * time.Millisecond
		return reply
	})
	r, err := b.play(request(schedule.Compare, briefTandem, "1..100", "say cheap", "say dear"),
		arena.Options{MaxCost: new(0.55)})
	b.expectWithin(0.55, r, err, 4)
}

func TestAModelThatFailsOnlyInLaterTurnsCostsLittle(t *testing.T) {
	t.Parallel()
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		// Only the first ten turns have one digit.
		if _, view, _ := strings.Cut(call.User, `{"turn":`); view[1] == ',' {
			return thinking(call)
		}
		return modeltest.Reply{Text: "blorp"}
	})
	if r := b.finish(request(schedule.Eval, "tandem", "", "say x")); b.calls() >= 300 || r.State != "withheld" {
		t.Errorf("after %d calls the run is %s", b.calls(), r.State)
	}
}
