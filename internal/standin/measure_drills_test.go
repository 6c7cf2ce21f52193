package standin_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"cogarena/analysis"
	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/games"
	"cogarena/internal/standin"
)

func TestMeasureDrills(t *testing.T) {
	for _, name := range []string{"lantern", "tandem", "cooking"} {
		t.Run(name, func(t *testing.T) {
			episodesOf(t, name)
			parts := gameCalled(t, name).Info().Parts
			// A suite of the whole game takes an equal share of each part's.
			whole := make([][]unit, *policies)
			for index, part := range parts {
				values := drill(t, plan(t, name, part, *positions, int64(1+index)))
				logTrust(t, part, values, unitsOf(t, name, part))
				for policy, own := range values {
					whole[policy] = append(whole[policy], own[:*positions/len(parts)]...)
				}
			}
			if len(parts) == 0 {
				whole = drill(t, plan(t, name, "", *positions, 1))
			}
			logTrust(t, "the whole game", whole, unitsOf(t, name, ""))
		})
	}
}

// drill values each policy's answer at a position from each of a schedule's seeds.
func drill(t *testing.T, planned *schedule.Schedule) [][]unit {
	t.Helper()
	g := gameCalled(t, planned.Setup.Game)
	flaws, values := standin.Population(planned.Setup.Game, *policies, *population), make([][]unit, *policies)
	for policy := range values {
		values[policy] = make([]unit, len(planned.Seeds))
	}
	inParallel(t, len(planned.Seeds), func(round int) error {
		e := planned.Episode(2 * round)
		_, config, err := e.Resolve(games.All())
		if err != nil {
			return err
		}
		var bots []string
		var seats []int
		for seat, policy := range planned.Lineup(2 * round) {
			bots = append(bots, e.Seats[seat].Bot)
			if policy == 0 {
				bots[seat], seats = analysis.SourceBot(g.Info(), e.Seed), append(seats, seat)
			}
		}
		position, err := analysis.Generate(t.Context(), g, config, bots, seats, planned.Part)
		if err != nil {
			return err
		}
		match := position.Match()
		for policy := range values {
			seat := episode.Seat{
				Policy: game.Policy{Kind: game.Prompted}, Prompt: flaws[policy].Strategy(),
				Model: &standin.Model{Seed: uint64(e.Seed)<<8 + uint64(policy)},
			}
			order, tally, err := episode.Ask(
				t.Context(), g.Info(), config.Terms(), match, position.Request, seat, episode.Spec{})
			if err != nil {
				return err
			}
			answer, err := position.Value(t.Context(), analysis.Choice{Order: order})
			if err != nil {
				return err
			}
			values[policy][round] = unit{answer.Value, tally.Calls}
		}
		return nil
	})
	return values
}

// logTrust sets a suite against episodes. The slope turns the suite's noise into points of score.
func logTrust(t *testing.T, what string, suite, episodes [][]unit) {
	t.Helper()
	values, scores := meansOf(suite), meansOf(episodes)
	_, slope := stat.LinearRegression(scores, values, nil, false)
	t.Logf("%s: rank correlation %.2f, saving %.1fx; a point of score is %.3f of value; true scores %.3f to %.3f", what,
		stat.Correlation(ranksOf(values), ranksOf(scores), nil), slope*slope*noiseOf(episodes)/noiseOf(suite), slope,
		slices.Min(scores), slices.Max(scores))
}

func meansOf(table [][]unit) (means []float64) {
	for _, own := range table {
		means = append(means, meanScore(own))
	}
	return means
}

func ranksOf(values []float64) (ranks []float64) {
	sorted := slices.Sorted(slices.Values(values))
	for _, value := range values {
		ranks = append(ranks, float64(slices.Index(sorted, value)))
	}
	return ranks
}

// noiseOf is the variance of two policies' difference on one unit, times the calls that it takes, over all pairs.
func noiseOf(table [][]unit) float64 {
	var noises []float64
	for a := range table {
		for b := range a {
			var differences, calls []float64
			for index, own := range table[a] {
				differences = append(differences, own.score-table[b][index].score)
				calls = append(calls, float64(own.calls+table[b][index].calls))
			}
			noises = append(noises, stat.Variance(differences, nil)*stat.Mean(calls, nil))
		}
	}
	return stat.Mean(noises, nil)
}
