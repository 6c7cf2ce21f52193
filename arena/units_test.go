package arena_test

import (
	"math"
	"strings"
	"testing"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/internal/usage"
	"cogarena/model/modeltest"
)

const briefLantern = `lantern {"prepTicks":240,"huntTicks":480}`

func TestAComparisonPaysForOneHalfASeed(t *testing.T) {
	b := newBench(t, modeltest.Saying(`{"intent":"wait"}`))
	r := b.finish(request(schedule.Compare, briefLantern, "1..12", "say stay", "warden"))
	drawn := map[episode.Part]bool{}
	for _, result := range r.Results {
		e := r.Schedule.Episode(result.Index)
		drawn[*e.Only] = true
		opened, err := b.Open(t.Context(), r.EpisodeName(result.Index))
		b.must(err)
		replay, err := opened.Replay()
		b.must(err)
		record, err := replay.Verify()
		b.must(err)
		if want := record.Outcome().Parts[e.Only.Index][e.Only.Seat]; result.Scores[e.Only.Seat] != want ||
			math.Abs(result.Scores[0]+result.Scores[1]-1) > 1e-9 {
			t.Errorf("episode %d scores %v, and its part %v", result.Index, result.Scores, want)
		}
		// Side 0 hides first, and side 1 seeks first.
		b.must(opened.ScanLog(func(entry episode.Entry) {
			if half := entry.Tick / 720; len(entry.Attempts) > 0 && half != (e.Only.Seat+e.Only.Index)%2 {
				t.Errorf("episode %d, of %+v, paid for tick %d", result.Index, *e.Only, entry.Tick)
			}
		}))
		if e.Only.Index == 0 && result.Measures[1][e.Only.Seat] > 0 {
			t.Errorf("episode %d credits a hider with finds: %v", result.Index, result.Measures)
		}
	}
	if r.Episodes != 24 || len(drawn) != 4 || len(r.Comparison.Parts) != 2 || b.calls() == 0 {
		t.Errorf("%d episodes drew %v", r.Episodes, drawn)
	}
}

func TestThePartsOfAnEvalAverageToTheWhole(t *testing.T) {
	b := newBench(t, carrier)
	score := func(part string) float64 {
		r := request(schedule.Eval, briefLantern, "1..3", "moth", "warden")
		r.Part = part
		return b.finish(r).Policies[0].Mean
	}
	whole, hide, seek := score(""), score("hide"), score("seek")
	if math.Abs((hide+seek)/2-whole) > 0.001 || hide == seek {
		t.Errorf("hiding scores %v and seeking %v, but the whole %v", hide, seek, whole)
	}
	for game, want := range map[string]string{"lantern": `did you mean "hide"`, "tandem": "has no parts"} {
		r := request(schedule.Eval, game, "1")
		r.Part = "hid"
		if _, err := b.Schedule(t.Context(), r); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", game, err)
		}
	}
}

func TestAnEstimateSaysWhatTheMoneyBuysAndWhatCanBeReused(t *testing.T) {
	b := newBench(t, carrier)
	b.finish(request(schedule.Compare, briefTandem, "1..14", "say 0.3 0", "say 0.5 0"))
	next := request(schedule.Compare, briefTandem, "", "say 0.5 0", "say 0.6 0")
	planned, err := b.Schedule(t.Context(), next)
	b.must(err)
	estimate, err := b.Estimate(t.Context(), planned, arena.Options{MaxCalls: new(int64(800))})
	b.must(err)
	expectText(t, strings.Join(estimate.InWords(planned), " "), "A gap of 0.100 would likely take",
		"The limit buys about 50 pairs, which can detect a gap of about 0.0", "as in run 1",
		"Run 1 has played 0.5 0 on 14 seeds: --seeds-of 1")

	next.SeedsOf, next.MaxEpisodes = "1", new(32)
	r := b.finish(next)
	if unchanged := r.Policies[0].Model; unchanged.Cached != 14*8 || r.Calls != (16+2)*8 {
		t.Errorf("%d calls were paid for, and the unchanged policy's use is %+v", r.Calls, unchanged)
	}
	expectText(t, strings.Join(r.Notes, " "), "seeds of run 1")
}

func TestMeasuresAreAWholeEpisodesHoweverThePartsFall(t *testing.T) {
	b := newBench(t, carrier)
	// An odd number of seeds cannot pick the two parts equally often.
	r := b.finish(request(schedule.Compare, briefLantern, "1..7", "moth", "warden"))
	var sum, hiding float64
	for _, result := range r.Results {
		if e := r.Schedule.Episode(result.Index); result.Index%2 == 1 && e.Only.Index == 0 {
			hidden, _ := schedule.MeanOver(result.Measures[0], r.Schedule.Lineup(result.Index), 1)
			sum, hiding = sum+hidden, hiding+1
		}
	}
	if got := r.Policies[1].Measures["hidden_seconds"]; sum == 0 || math.Abs(got-sum/hiding) > 1e-9 {
		t.Errorf("hidden_seconds is %v, but %v in the %v episodes of hiding", got, sum/hiding, hiding)
	}
}

func TestAnEstimateDoesNotHangOnTheFirstSeed(t *testing.T) {
	b := newBench(t, carrier)
	calls := func(seeds string) int64 {
		r := request(schedule.Eval, "lantern", seeds, "say stay", "rival")
		r.Part = "hide"
		planned, err := b.Schedule(t.Context(), r)
		b.must(err)
		estimate, err := b.Estimate(t.Context(), planned, arena.Options{})
		b.must(err)
		return estimate.Total.Calls
	}
	if one, two, both := calls("1"), calls("2"), calls("1,2"); one == two || both != one+two {
		t.Errorf("two seeds take %d and %d calls, and together %d", one, two, both)
	}
}
