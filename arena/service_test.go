package arena_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/internal/store"
	"cogarena/internal/testenv"
	"cogarena/internal/usage"
	"cogarena/model/modeltest"
)

func TestARunIsEstimatedWatchedCancelledAndResumed(t *testing.T) {
	// The sixth episode's first call waits until the run has been cancelled.
	reached, cancelled := make(chan struct{}), make(chan struct{})
	b := newBench(t, func(call modeltest.Call) modeltest.Reply {
		if call.Number == 20 {
			close(reached)
			<-cancelled
		}
		return carrier(call)
	})
	planned, err := b.Schedule(t.Context(), request(schedule.Eval, briefTandem, "1..10", "say 0.5 0", "porter"))
	b.must(err)
	if estimate, err := b.Estimate(t.Context(), planned, arena.Options{}); err != nil || estimate.Total.Calls != 40 ||
		arena.HasStore(b.Dir) {
		t.Fatalf("the estimate is %+v (error: %v)", estimate, err)
	}
	started, err := b.Start(t.Context(), planned, arena.Options{Jobs: new(1)})
	b.must(err)
	<-reached
	if runs, _ := b.Runs(t.Context()); runs[0].State != "running" {
		t.Errorf("the run is listed as %+v", runs[0])
	}
	b.Cancel(started.Run)
	close(cancelled)
	if r, err := b.await(started.Run); err == nil || r.State != "interrupted" || r.Episodes != 5 || r.Calls != 21 {
		t.Fatalf("cancelled, the report is %+v (error: %v)", r, err)
	}

	_, err = b.Resume(t.Context(), arena.LastRun, arena.Options{})
	b.must(err)
	var last arena.Progress
	b.must(b.Watch(t.Context(), started.Run, func(p arena.Progress) { last = p }))
	if r, _ := b.await(started.Run); last.Played != 10 || r.State != "finished" || r.Calls != 40 || b.calls() != 40 {
		t.Errorf("at %+v, %d calls gave %+v", last, b.calls(), r)
	}
}

func (b *bench) expectRefusal(wants ...string) {
	b.Helper()
	calls := b.calls()
	_, err := b.Resume(b.Context(), "1", arena.Options{MaxCalls: new(int64(1000))})
	if !usage.Is(err) || b.calls() != calls {
		b.Fatalf("resuming gives %v", err)
	}
	expectText(b, err.Error(), wants...)
}

func TestResumeRefusesAnotherAddressOrBuild(t *testing.T) {
	b := newBench(t, carrier)
	_, err := b.play(request(schedule.Eval, briefTandem, "1..3", "say 0.5 0"), arena.Options{MaxCalls: new(int64(8))})
	if !errors.Is(err, spend.ErrLimit) {
		t.Fatal(err)
	}
	first := b.server
	b.server = modeltest.New(t, carrier)
	b.expectRefusal("base URL of openai/m", first.URL, b.server.URL)

	b.server = first
	db, err := store.Open(t.Context(), b.Dir)
	b.must(err)
	defer db.Close()
	run, err := db.Run(t.Context(), "1")
	b.must(err)
	run.Sources.Build = "0.2.0, build 00000000"
	b.must(db.Update(t.Context(), run))
	b.expectRefusal("build 00000000")
}

func TestAnEditedProgramIsNeverBlendedIntoARun(t *testing.T) {
	cogame := testenv.Build(t, "cogame")
	t.Chdir(t.TempDir())
	b := newBench(t, carrier)
	write := func(path, text string) { b.must(os.WriteFile(path, []byte(text), 0o600)) }
	write("games.log", "")
	write("choice.sh", "export PLAYER_SCRIPTED=mule\n")
	// The program keeps a log of its own, and its third episode edits what it loads.
	write("bot.sh", ". ./choice.sh\necho >> $1\n"+
		"[ $(wc -l < $1) = 3 ] && echo export PLAYER_SCRIPTED=porter > choice.sh\nexec "+cogame+" player tandem\n")
	r, err := b.play(request(schedule.Eval, briefTandem, "1..5", "exec:sh bot.sh games.log", "porter"),
		arena.Options{Jobs: new(1)})
	if err == nil || !strings.Contains(err.Error(), "choice.sh has changed") || r.Episodes != 2 {
		t.Fatalf("%d episodes ended with %v", r.Episodes, err)
	}
	b.expectRefusal("choice.sh has changed")

	write("choice.sh", "export PLAYER_SCRIPTED=mule\n")
	_, err = b.Resume(t.Context(), "1", arena.Options{})
	b.must(err)
	if r, err := b.await(1); err != nil || r.Episodes != 5 {
		t.Errorf("put back, %d episodes ended with %v", r.Episodes, err)
	}
}

func TestAForkIsAnOrdinaryEpisode(t *testing.T) {
	b := newBench(t, carrier)
	b.public = true
	b.finish(request(schedule.Eval, briefTandem, "7", "mover"))
	opened, err := b.Open(t.Context(), "1")
	b.must(err)
	recording, err := opened.Replay()
	b.must(err)
	fork := request(schedule.Eval, "tandem", "7", "say 0.5 0")
	fork.Setup, err = fork.Setup.ForkAt(recording, 3)
	b.must(err)
	if _, err := b.play(fork, arena.Options{MaxCalls: new(int64(1))}); !errors.Is(err, spend.ErrLimit) {
		t.Errorf("over its limit, it ends with %v", err)
	}
	if first, again := b.finish(fork), b.finish(fork); first.Calls != 2 || again.Calls != 0 || again.Episodes != 1 {
		t.Errorf("the last turn took %d calls, and %d from the cache", first.Calls, again.Calls)
	}
}

func TestTheLibraryRefusesAnImpossibleLineup(t *testing.T) {
	b := newBench(t, carrier)
	for want, r := range map[string]arena.Request{
		`did you mean "warden"`: request(schedule.Eval, "lantern", "1", "wardn"),
		"has 2 seats":           request(schedule.Eval, "tandem", "1", "mule", "mule", "mule"),
		"takes two policies":    request(schedule.Compare, "tandem", "1", "mule"),
		`unknown game`:          request(schedule.Eval, "chess", "1"),
	} {
		if _, err := b.Schedule(t.Context(), r); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	tooMany := workbench.Episode{Game: "tandem", Seats: make([]workbench.Policy, 3)}
	if _, err := workbench.Play(t.Context(), b.Games, tooMany, workbench.Options{}); !usage.Is(err) {
		t.Errorf("three seats give %v", err)
	}
}

func TestOnlyAnEpisodesOwnReplayGetsItsLog(t *testing.T) {
	b, dir := newBench(t, carrier), t.TempDir()
	for _, name := range []string{"replay", "downloaded.json", "decisions.jsonl"} {
		b.must(os.WriteFile(filepath.Join(dir, name), []byte(name), 0o600))
	}
	for name, want := range map[string]string{
		"": "decisions.jsonl", "replay": "decisions.jsonl", "decisions.jsonl": "decisions.jsonl", "downloaded.json": "",
	} {
		opened, err := b.Open(t.Context(), filepath.Join(dir, name))
		b.must(err)
		var log []byte
		if opened.Log != nil {
			file, err := opened.Log()
			b.must(err)
			log, _ = io.ReadAll(file)
			file.Close()
		}
		if string(log) != want {
			t.Errorf("%q has the log %q, want %q", name, log, want)
		}
	}
	if _, err := b.OpenStored(t.Context(), dir); !usage.Is(err) {
		t.Errorf("a path opens as a stored episode: %v", err)
	}
}

func TestARunThatIsCancelledAsItBeginsIsInterrupted(t *testing.T) {
	b := newBench(t, carrier)
	for range 5 {
		planned, err := b.Schedule(t.Context(), request(schedule.Eval, briefTandem, "1..100000", "porter"))
		b.must(err)
		_, err = b.Start(t.Context(), planned, arena.Options{})
		b.must(err)
		b.CancelAll()
	}
	runs, err := b.Runs(t.Context())
	b.must(err)
	for _, run := range runs {
		if run.State != store.Interrupted {
			t.Errorf("run %d is %s: %s", run.ID, run.State, run.Reason)
		}
	}
}
