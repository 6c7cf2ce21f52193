package arena_test

import (
	"os"
	"path/filepath"
	"testing"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/store"
	"cogarena/model/modeltest"
)

func TestAnImprovementResumedForAPageStillWritesItsFile(t *testing.T) {
	t.Parallel()
	var b *bench
	script := coached(1, everyOther(-1))
	b = newBench(t, func(call modeltest.Call) modeltest.Reply {
		if call.Number == 5 {
			b.Cancel(1)
		}
		return script(call)
	})
	request := improvement(`cooking {"max_steps":150}`, 1)
	request.Improvement.Out = filepath.Join(t.TempDir(), "best.md")
	if _, err := b.play(request, arena.Options{MaxCalls: new(int64(1400))}); err == nil {
		t.Fatal("it was not stopped")
	}
	_, err := b.ResumeCapped(t.Context(), "1", arena.Limits{})
	b.must(err)
	r, err := b.await(1)
	b.must(err)
	if written, _ := os.ReadFile(request.Improvement.Out); r.Verdict != report.BBetter ||
		string(written) != r.Prompt(*r.Best)+"\n" {
		t.Fatalf("the file holds %q, after: %s", written, r.Words)
	}
	draft, err := b.DraftFrom(t.Context(), r, schedule.Compare)
	b.must(err)
	if draft.A.Prompt != r.Prompt(*r.Best) || draft.B.Prompt != draft.A.Prompt || draft.Set != "max_steps=150" {
		t.Errorf("the next comparison would be %+v", draft)
	}
}

func TestAnImprovementBeginsWithThePromptThatIsAhead(t *testing.T) {
	t.Parallel()
	b := newBench(t, carrier)
	for _, pair := range [][]string{{"say 0.1", "say 0.9"}, {"say 0.9", "say 0.1"}} {
		r := b.finish(request(schedule.Compare, briefTandem, "1..3", pair...))
		ahead := 0
		if r.Policies[1].Mean > r.Policies[0].Mean {
			ahead = 1
		}
		draft, err := b.DraftFrom(t.Context(), r, schedule.Improve)
		b.must(err)
		if r.Comparison.Winner != nil || r.Policies[0].Mean == r.Policies[1].Mean {
			t.Fatalf("this needs a lead with no verdict: %+v", r.Comparison)
		}
		if draft.A.Prompt != r.Schedule.Policies[ahead].Prompt {
			t.Errorf("of %q, it begins with %q", pair, draft.A.Prompt)
		}
	}
}

func TestADraftHasNoPriceForAModelThatItLeavesOut(t *testing.T) {
	t.Parallel()
	b := newBench(t, carrier)
	two := request(schedule.Eval, briefTandem, "1", "say 0.1", "say 0.9")
	two.Policies[1].Model, two.Prices = "openai/other", append(two.Prices, "openai/other=2,3")
	draft, err := b.DraftFrom(t.Context(), b.finish(two), schedule.Compare)
	b.must(err)
	draft.B.Prompt = "An edit."
	if _, err := b.QuoteDraft(t.Context(), draft); err != nil || draft.Price == "" {
		t.Errorf("with the prices %q: %v", draft.Price, err)
	}
}

func TestAnEditThatWasAskedAgainIsComparedWithTheOriginal(t *testing.T) {
	t.Parallel()
	b := askables[1].bench(t)
	b.finish(request(schedule.Play, briefTandem, "3", "say usual", "say other"))
	p := b.position("1.0", 1, 1)
	planned, err := p.Ask(t.Context(), arena.Strategy{Text: "EDITED", Model: p.Starting().Model}, 1)
	b.must(err)
	b.within(planned)
	drill, err := b.Report(t.Context(), "2")
	b.must(err)
	draft, err := b.DraftFrom(t.Context(), drill, schedule.Compare)
	b.must(err)
	if draft.A.Prompt != "STRATEGY other." || draft.B.Prompt != "EDITED" || draft.Set != "maxTicks=190" {
		t.Errorf("the comparison would be %+v", draft)
	}
	draft.MaxCost = new(1.0)
	if quote, err := b.QuoteDraft(t.Context(), draft); err != nil || quote.Obstacle != "" {
		t.Errorf("it could not start: %v, %+v", err, quote)
	}
}

func TestTheListFollowsARunThatSpendsMoreWithoutPlayingMore(t *testing.T) {
	t.Parallel()
	var b *bench
	b = newBench(t, func(call modeltest.Call) modeltest.Reply {
		if call.Number == 0 || call.Number == 2 {
			b.Cancel(1)
		}
		return carrier(call)
	})
	r, _ := b.play(request(schedule.Eval, "tandem", "1", "say 0.5"), arena.Options{})
	for range 2 {
		listed, err := b.Summaries(t.Context())
		b.must(err)
		if run := listed[0]; run.Calls != b.calls() || run.State != r.State || run.Next.Command != r.Next.Command {
			t.Errorf("after %d calls, the list has %+v", b.calls(), run)
		}
		_, err = b.Resume(t.Context(), "1", arena.Options{})
		b.must(err)
		r, _ = b.await(1)
	}
	if listed, _ := b.Summaries(t.Context()); listed[0].Outcome != "score "+r.Score(r.Policies[0].Mean) {
		t.Errorf("at the end the list has %+v", listed[0])
	}
}

func TestARunOfAnotherBuildIsNotSaidToBeResumable(t *testing.T) {
	b := newBench(t, carrier)
	db, err := store.Open(t.Context(), b.Dir)
	b.must(err)
	defer db.Close()
	for bot, resumable := range map[string]bool{"porter": true, "mover": false} {
		planned, err := b.Schedule(t.Context(), request(schedule.Eval, briefTandem, "1", bot))
		b.must(err)
		run, err := db.Create(t.Context(), planned, spend.Unlimited, store.Status{Sources: store.Sources{Build: "x"}})
		b.must(err)
		r, _ := b.await(run.ID)
		_, err = b.Resume(t.Context(), arena.LastRun, arena.Options{})
		if r.Resumable() != resumable || (r.Next.Command != "") != resumable || (err == nil) != resumable {
			t.Errorf("a run of %s has the next step %+v, and resuming it gives %v", bot, r.Next, err)
		}
	}
}
