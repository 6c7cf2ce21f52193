package report

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/store"
)

var duel = &game.Info{
	Seats: 2, Teams: []string{"X", "Y"}, Fallback: "stand-in", Variants: []game.Variant{{ID: "v"}},
	Measures: []game.Measure{{Key: "steps"}},
}

// scoring gives the first seat's score in a duel between two named policies.
type scoring func(first, second string, seed int64) float64

// simulate plans a run, and makes up the results of its first episodes.
func simulate(
	t *testing.T, kind schedule.Kind, names []string, seeds, played int, score scoring,
) (*store.Run, []*schedule.Result) {
	t.Helper()
	var policies []workbench.Policy
	for _, name := range names {
		policies = append(policies, workbench.Policy{Name: name})
	}
	p := schedule.New(kind, duel, workbench.Episode{})
	p.MaxScore, p.Gap = 1, 0.05
	for seed := range seeds {
		p.Seeds = append(p.Seeds, int64(seed))
	}
	switch kind {
	case schedule.Compare:
		_ = p.SeatCompare(duel, 2, policies, nil, schedule.SeatingTeam)
		// Every place on each seed, as the first release stored them. The arena's own tests draw one.
		p.DrawsPlace = false
	case schedule.Eval:
		p.SeatEval(duel, policies)
	default:
		_ = p.SeatTournament(duel, 2, policies)
	}
	results := make([]*schedule.Result, p.Size())
	for index := range min(played, p.Size()) {
		e := p.Episode(index)
		first := score(e.Seats[0].Name, e.Seats[1].Name, e.Seed)
		results[index] = &schedule.Result{
			Index: index, Scores: []float64{first, 1 - first}, Measures: [][]float64{{float64(e.Seed), 0}},
		}
	}
	return &store.Run{Schedule: p}, results
}

func build(run *store.Run, results []*schedule.Result) *Report {
	return Build(run, results, nil)
}

const all = 1 << 30

// byLength lets the longer name win, by step a letter, with noise that the seed fixes.
func byLength(step, noise float64) scoring {
	return func(first, second string, seed int64) float64 {
		luck := rand.New(rand.NewPCG(uint64(seed), uint64(100*len(first)+len(second)))).Float64() - 0.5
		return min(max(0.5+step*float64(len(first)-len(second))+noise*luck, 0), 1)
	}
}

func TestVerdicts(t *testing.T) {
	for name, test := range map[string]struct {
		a, b   string
		played int
		score  scoring
		want   Verdict
	}{
		"nothing":      {"short", "longer!", 0, byLength(0.1, 0.2), TooFew},
		"half a pair":  {"short", "longer!", 2, byLength(0.1, 0.2), TooFew},
		"one pair":     {"short", "longer!", 4, byLength(0.1, 0.2), TooFew},
		"a few pairs":  {"short", "longer", 40, byLength(0.01, 0.2), Inconclusive},
		"B wins":       {"short", "longer!", all, byLength(0.1, 0.2), BBetter},
		"A wins":       {"longer!", "short", all, byLength(0.1, 0.2), ABetter},
		"all wins":     {"a", "a very long name", all, byLength(1, 0), BBetter},
		"all draws":    {"a", "b", all, byLength(0, 0), NoGap},
		"a slight gap": {"short", "longer", all, byLength(0.001, 0.2), NoGap},
	} {
		r := build(simulate(t, schedule.Compare, []string{test.a, test.b}, 300, test.played, test.score))
		if _, err := json.Marshal(r); err != nil || r.Comparison.Verdict != test.want {
			t.Errorf("%s: %v, %+v", name, err, r.Comparison)
		}
		if test.played == all && r.Comparison.Pairs > 150 || r.Episodes != 4*r.Comparison.Pairs {
			t.Errorf("%s: it took %d pairs and %d episodes", name, r.Comparison.Pairs, r.Episodes)
		}
	}
}

func TestAGenerousRangeDoesNotHideAGap(t *testing.T) {
	for most, want := range map[float64]Verdict{1: BBetter, 1000: Inconclusive} {
		run, results := simulate(t, schedule.Compare, []string{"short", "longer!"}, 300, all, byLength(0.1, 0.2))
		s := run.Schedule
		s.MaxScore, s.Gap, s.LooseRange, s.GapFollowsScores = most, 0.05*most, true, true
		r := build(run, results)
		noted := strings.Contains(strings.Join(r.Notes, " "), "narrow MinScore and MaxScore")
		if c := r.Comparison; c.Verdict != want || c.Gap > 0.1 || noted != (most > 1) {
			t.Errorf("with scores up to %v: %+v, %q", most, c, r.Notes)
		}
	}
}

func TestCopiesGiveNoVerdict(t *testing.T) {
	run, results := simulate(t, schedule.Compare, []string{"a", "a longer name"}, 300, all, byLength(0.04, 0))
	for _, result := range results {
		result.Measures[0][0] = 0
	}
	c := build(run, results).Comparison
	if c.Verdict != Repeats || c.Winner != nil || c.Difference.Low != -1 || c.Pairs != copyLimit {
		t.Errorf("got %+v", c)
	}
}

func TestAComparisonTakesPairsInPlannedOrder(t *testing.T) {
	run, results := simulate(t, schedule.Compare, []string{"short", "longer!"}, 300, all, byLength(0.1, 0.2))
	// The slow episode may be slow because it went badly, so nothing after it may count yet.
	results[9] = nil
	if c := build(run, results).Comparison; c.Pairs != 2 || c.Verdict != TooFew {
		t.Errorf("got %+v", c)
	}
}

func TestEveryKindOfRunIsFiniteAtAnyLength(t *testing.T) {
	for _, kind := range []schedule.Kind{schedule.Eval, schedule.Compare, schedule.Tournament} {
		for played := range 14 {
			for _, score := range []scoring{byLength(0, 0), byLength(1, 0), byLength(0.1, 0.3)} {
				r := build(simulate(t, kind, []string{"a", "long name"}, 3, played, score))
				document, err := json.Marshal([]any{r, r.Scores(), r.CrossPlay()})
				if err != nil || strings.Contains(string(document), "NaN") {
					t.Fatalf("%s after %d episodes: %v, %s", kind, played, err, document)
				}
				tooFew := strings.Contains(string(document), "too few episodes")
				if kind != schedule.Compare && tooFew != (played < 4) {
					t.Errorf("%s after %d episodes: %s", kind, played, document)
				}
			}
		}
	}
}

func TestRatingsFollowThePlayAndNotTheNames(t *testing.T) {
	ratings := func(names ...string) (byLengthOfName [4]float64) {
		for _, policy := range build(simulate(t, schedule.Tournament, names, 30, all, byLength(0.1, 0.6))).Policies {
			byLengthOfName[len(policy.Name)] = policy.Rating.Mean
		}
		return byLengthOfName
	}
	first := ratings("a", "bb", "ccc")
	if again := ratings("xxx", "z", "yy"); again != first || !slices.IsSorted(first[:]) {
		t.Errorf("the ratings are %v, and renamed and reordered %v", first, again)
	}
}

func TestAModelThatLeansOnItsFallbackGetsNoRating(t *testing.T) {
	for decided, withheld := range map[int]bool{89: true, 90: false} {
		run, results := simulate(t, schedule.Tournament, []string{"a", "bb", "ccc"}, 10, all, byLength(0.1, 0.6))
		for _, result := range results {
			result.Tallies = make([]episode.Tally, 2)
			if seat := slices.Index(run.Schedule.Fixture(result.Index).Lineup, 2); seat >= 0 {
				result.Tallies[seat] = episode.Tally{Turns: 100, Decided: decided}
			}
		}
		r := build(run, results)
		if (r.Withheld() != "") != withheld || (r.Policies[2].Rating == nil) != withheld ||
			r.Policies[0].Rating == nil {
			t.Errorf("with %d%% decided, the policies are %+v", decided, r.Policies)
		}
	}
}

func TestATournamentNamesThePairingsThatRepeat(t *testing.T) {
	run, results := simulate(t, schedule.Tournament, []string{"a", "bb", "noisy"}, 20, all,
		func(first, second string, seed int64) float64 {
			if first == "noisy" || second == "noisy" {
				return byLength(0.01, 0.5)(first, second, seed)
			}
			return byLength(0.1, 0)(first, second, seed)
		})
	for _, result := range results {
		result.Measures[0][0] = 0
	}
	notes := strings.Join(build(run, results).Notes, " ")
	if !strings.Contains(notes, "In 20 seeds, a and bb had 1 distinct outcome.") {
		t.Errorf("the notes are %q", notes)
	}
}

func TestNoFormOfAReportShowsACommandsArguments(t *testing.T) {
	run, results := simulate(t, schedule.Eval, []string{"a", "bb"}, 2, all, byLength(0.1, 0.2))
	for i, command := range []string{"KEY=planted bot", "bot --prompt planted"} {
		run.Schedule.Policies[i] = workbench.Policy{Name: "exec:" + command, Command: command}
	}
	var shown strings.Builder
	r := build(run, results)
	if err := errors.Join(json.NewEncoder(&shown).Encode([]any{r, r.Scores()}), r.WriteCSV(&shown)); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(shown.String(), "planted") || r.Policies[1].Name != "exec:bot #2" {
		t.Errorf("the report is %s", &shown)
	}
}

func TestAnInterruptedRunCountsSeedsInPlannedOrder(t *testing.T) {
	for _, kind := range []schedule.Kind{schedule.Eval, schedule.Tournament} {
		run, results := simulate(t, kind, []string{"a", "bb"}, 10, all, byLength(0.1, 0.2))
		results[7] = nil
		if r := build(run, results); !slices.Equal(r.Seeds, []int64{0, 1, 2}) || r.Policies[0].Episodes != 6 {
			t.Errorf("%s counts the seeds %v", kind, r.Seeds)
		}
	}
}

// withTally gives a policy the same tally in every episode.
func withTally(run *store.Run, results []*schedule.Result, policy int, tally episode.Tally) *Report {
	for _, result := range results {
		result.Tallies = make([]episode.Tally, 2)
		if seat := slices.Index(run.Schedule.Lineup(result.Index), policy); seat >= 0 {
			result.Tallies[seat] = tally
		}
	}
	return build(run, results)
}

func TestALeadMustExceedWhatTheFallbackBotMayHaveGiven(t *testing.T) {
	for name, test := range map[string]struct {
		lead  float64
		tally episode.Tally
		wins  bool
	}{
		"a small lead, with 8% by the bot": {0.06, episode.Tally{Turns: 100, Decided: 92}, false},
		"the same, with no turn by it":     {0.06, episode.Tally{Turns: 100, Decided: 92, Repeated: 8}, true},
		"a large lead, with 1% by the bot": {0.3, episode.Tally{Turns: 100, Decided: 99}, true},
	} {
		for leader, names := range [][]string{{"bb", "a"}, {"a", "bb"}} {
			run, results := simulate(t, schedule.Compare, names, 300, all,
				func(first, second string, seed int64) float64 {
					return byLength(test.lead, 0.01)(first[:min(len(first), 2)], second[:min(len(second), 2)], seed)
				})
			run.Schedule.Gap = 0.01
			if c := withTally(run, results, leader, test.tally).Comparison; (c.Winner != nil) != test.wins ||
				!test.wins && !strings.Contains(c.Words, "the fallback bot played more") {
				t.Errorf("%s: %s", name, c.Words)
			}
			run, results = simulate(t, schedule.Tournament, names, 30, all, byLength(test.lead/2, 0.01))
			r := withTally(run, results, leader, test.tally)
			if ahead := r.Policies[leader].Rating.Mean > r.Policies[1-leader].Rating.Mean; ahead != test.wins {
				t.Errorf("%s: the tournament gives %+v", name, r.Scores())
			}
		}
	}
}

func TestAWithheldScoreIsInNoFormOfAReport(t *testing.T) {
	run, results := simulate(t, schedule.Eval, []string{"a", "bb"}, 3, all, func(first, _ string, _ int64) float64 {
		return map[string]float64{"a": 0.777, "bb": 0.223}[first]
	})
	r := withTally(run, results, 0, episode.Tally{Turns: 100, Decided: 83})
	var shown strings.Builder
	if err := errors.Join(json.NewEncoder(&shown).Encode([]any{r, r.Scores()}), r.WriteCSV(&shown)); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(shown.String(), "0.77") || !strings.Contains(shown.String(), `"mean":null`) {
		t.Errorf("the report is %s", &shown)
	}
}

func TestAFreeForAllIsRatedByFinishingOrder(t *testing.T) {
	info := &game.Info{FreeForAll: true, Variants: duel.Variants}
	s := schedule.New(schedule.Tournament, info, workbench.Episode{})
	s.MinScore, s.MaxScore = -50, 10
	s.DrawSeeds(20)
	_ = s.SeatTournament(info, 3, []workbench.Policy{{Name: "2"}, {Name: "0"}, {Name: "3"}, {Name: "1"}})
	results, random := make([]*schedule.Result, s.Size()), rand.New(rand.NewPCG(1, 2))
	for index := range results {
		results[index] = &schedule.Result{Index: index, Roles: []string{"dealer", "guest", "guest"}}
		// Every score is below the middle of the range, the scores have no fixed sum, and the dealer does best.
		for seat, policy := range s.Episode(index).Seats {
			skill := float64(policy.Name[0] - '0')
			results[index].Scores = append(results[index].Scores, -45+2*skill+5*random.Float64()-float64(min(seat, 1)))
		}
	}
	r := build(&store.Run{Schedule: s}, results)
	order := r.Order()
	if !slices.Equal(order, []int{2, 0, 3, 1}) || r.Policies[2].Rating.Low < r.Policies[1].Rating.High {
		t.Errorf("the order is %v: %v", order, r.Scores())
	}
	p := r.Policies[0]
	if p.Low < -50 || p.High > -20 || p.Roles["dealer"] <= p.Roles["guest"] || len(r.Roles().Rows) != 4 {
		t.Errorf("got %+v", p)
	}
}

func TestWinsAreToldFromTheMean(t *testing.T) {
	// B is a little ahead on most seeds, and loses it all on one in twenty.
	steady := func(first, second string, seed int64) float64 {
		lead := 0.02 + float64(seed%7)/1000
		if seed%20 == 19 {
			lead = -0.437
		}
		return 0.5 + map[string]float64{"b": lead}[first] - map[string]float64{"b": lead}[second]
	}
	run, results := simulate(t, schedule.Compare, []string{"a", "b"}, 60, all, steady)
	run.Schedule.Gap = 0.01
	c := build(run, results).Comparison
	if c.Verdict != Inconclusive || c.Wins != 57 || c.Losses != 3 || c.Ties != 0 || *c.MoreOften != "b" {
		t.Errorf("got %+v", c)
	}
	run.Schedule.ByWins = true
	if c = build(run, results).Comparison; c.Pairs > 8 || *c.MoreOften != "b" || c.Winner != nil ||
		!strings.Contains(c.Words, "B (b) scores higher than A (a) on more seeds") {
		t.Errorf("by wins, got %+v", c)
	}
}

func TestAStopWithNoVerdictForecastsOne(t *testing.T) {
	names, score := []string{"short", "longer"}, byLength(0.08, 0.4)
	whole := build(simulate(t, schedule.Compare, names, 300, all, score)).Comparison
	early := build(simulate(t, schedule.Compare, names, 300, 4*whole.Pairs/2/4*4, score)).Comparison
	if early.Verdict != Inconclusive || early.More.For != whole.Verdict {
		t.Fatalf("half way, got %+v", early)
	}
	if forecast := early.Pairs + early.More.Pairs; forecast < whole.Pairs*2/3 || forecast > whole.Pairs*3/2 {
		t.Errorf("%d pairs were forecast, and it took %d", forecast, whole.Pairs)
	}
	if !strings.Contains(early.Words, "at most") || !strings.Contains(early.Words, "more pairs") {
		t.Errorf("the words are %q", early.Words)
	}
	first := build(simulate(t, schedule.Compare, names, 300, 8, byLength(0.5, 0.1))).Comparison
	if first.Verdict != TooFew || first.Pairs+first.More.Pairs < 5 || !strings.Contains(first.Words, "more pairs") {
		t.Errorf("after two pairs, got %+v", first)
	}
}
