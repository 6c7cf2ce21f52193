package standin_test

import (
	"flag"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/games"
	"cogarena/internal/standin"
)

// The benchmarks of docs/statistics.md, which take minutes.
var (
	measure    = flag.Bool("measure", false, "measure verdicts and drills on a population of flawed policies")
	population = flag.Uint64("population", 2027, "the seed of that population, and of its episodes and positions")
	policies   = flag.Int("policies", 20, "its size")
	truth      = flag.Int("truth", 160, "how many episodes give each policy's true score")
	positions  = flag.Int("positions", 200, "how many positions a suite has")
)

// unit is what one policy's smallest independent piece of play scored and took: a part of an episode, or a position.
type unit struct {
	score float64
	calls int
}

// played holds each game's population's episodes, by policy and seed.
var played = map[string][][]standin.Played{}

func inParallel(t *testing.T, count int, do func(index int) error) {
	t.Helper()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for index := range count {
		group.Go(func() error { return do(index) })
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
}

// plan lets a real schedule choose the variants, places and parts of count seeds, which the salt sets apart.
func plan(t *testing.T, name, part string, count int, salt int64) *schedule.Schedule {
	t.Helper()
	bot := workbench.BotPolicy(gameCalled(t, name).Info().Fallback)
	request := arena.Request{
		Kind: schedule.Compare, Setup: workbench.Episode{Game: name}, Part: part,
		Policies: []workbench.Policy{bot, bot},
	}
	for index := range int64(count) {
		request.Seeds = append(request.Seeds, int64(*population)*100_000+salt*10_000+index)
	}
	planned, err := (&arena.Service{Games: games.All()}).Schedule(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return planned
}

// episodesOf plays each policy of a game's population, once for all the benchmarks.
func episodesOf(t *testing.T, name string) [][]standin.Played {
	t.Helper()
	if !*measure {
		t.Skip("needs -measure")
	}
	if played[name] != nil {
		return played[name]
	}
	all, planned := make([][]standin.Played, *policies), plan(t, name, "", *truth, 0)
	flaws := standin.Population(name, *policies, *population)
	inParallel(t, len(all), func(policy int) error {
		for seed := range *truth {
			p, config, err := planned.Episode(2 * seed).Resolve(games.All())
			if err != nil {
				return err
			}
			side := p.Game().Info().Side(seed)
			episode, err := standin.Play(t.Context(), p.Game(), config, side, flaws[policy], uint64(policy<<20+seed))
			if err != nil {
				return err
			}
			all[policy] = append(all[policy], episode)
		}
		return nil
	})
	played[name] = all
	return all
}

// unitsOf splits each policy's episodes into their parts, and keeps those of one part unless that is empty.
func unitsOf(t *testing.T, name, part string) [][]unit {
	t.Helper()
	episodes, parts := episodesOf(t, name), gameCalled(t, name).Info().Parts
	units := make([][]unit, len(episodes))
	for policy, own := range episodes {
		for _, e := range own {
			if len(parts) == 0 {
				units[policy] = append(units[policy], unit{e.Score, e.Calls})
			}
			for index := range parts {
				if part == "" || index == slices.Index(parts, part) {
					units[policy] = append(units[policy], unit{e.Parts[index], e.PartCalls[index]})
				}
			}
		}
	}
	return units
}

func meanScore(units []unit) (mean float64) {
	for _, u := range units {
		mean += u.score / float64(len(units))
	}
	return mean
}
