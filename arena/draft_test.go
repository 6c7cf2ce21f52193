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
	draft := arena.DraftFrom(r, schedule.Compare)
	if draft.A.Prompt != r.Prompt(*r.Best) || draft.B.Prompt != draft.A.Prompt || draft.Set != "max_steps=150" {
		t.Errorf("the next comparison would be %+v", draft)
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
