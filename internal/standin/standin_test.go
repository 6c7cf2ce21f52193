package standin_test

import (
	"flag"
	"maps"
	"math"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/games"
	"cogarena/internal/standin"
)

var episodes = flag.Int("episodes", 0, "measure the stand-in's scores, on so many episodes each")

func gameCalled(t *testing.T, name string) game.Game {
	t.Helper()
	found, err := games.All().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return found.Game()
}

// meanOf plays seeds from 1, on each side in turn.
func meanOf(t *testing.T, name string, flaws standin.Flaws, count int) standin.Played {
	t.Helper()
	g := gameCalled(t, name)
	mean := standin.Played{Parts: make([]float64, len(g.Info().Parts))}
	for seed := range count {
		config := g.NewConfig()
		config.SetSeedAndNames(int64(seed+1), config.Terms().Names)
		played, err := standin.Play(t.Context(), g, config, g.Info().Side(seed), flaws, uint64(seed))
		if err != nil {
			t.Fatal(err)
		}
		mean.Score, mean.Calls = mean.Score+played.Score/float64(count), mean.Calls+played.Calls
		for part, score := range played.Parts {
			mean.Parts[part] += score / float64(count)
		}
	}
	mean.Calls /= count
	return mean
}

// levels are those at which the scores of Graded policies were measured.
var levels = []float64{0, 0.1, 0.2, 0.4, 0.7, 1}

// measured holds their mean scores on 160 episodes each, in each game's first variant. The standard errors are about
// 2% of a game's best. To measure them again, run TestMeasureScores with -episodes.
var measured = map[string][]float64{
	"lantern": {0.613, 0.579, 0.538, 0.450, 0.308, 0.192},
	"tandem":  {0.809, 0.749, 0.571, 0.187, 0.026, 0.008},
	"cooking": {46.6, 39.6, 34.4, 24.4, 11.9, 0},
}

// scoring returns the Graded policy whose true score is about as given, or as near as any comes.
func scoring(game string, score float64) standin.Flaws {
	scores := measured[game]
	for i := 1; i < len(scores); i++ {
		if score >= scores[i] {
			share := max(scores[i-1]-score, 0) / (scores[i-1] - scores[i])
			return standin.Graded(game, levels[i-1]+share*(levels[i]-levels[i-1]))
		}
	}
	return standin.Graded(game, 1)
}

func TestAPolicyScoresAboutWhatItIsMadeTo(t *testing.T) {
	for name, scores := range map[string][2]float64{"lantern": {0.6, 0.25}, "tandem": {0.8, 0.1}, "cooking": {45, 12}} {
		for _, score := range scores {
			mean := meanOf(t, name, scoring(name, score), 10).Score
			if math.Abs(mean-score) > (scores[0]-scores[1])/2 {
				t.Errorf("%s: a policy made to score %.2f scored %.2f", name, score, mean)
			}
		}
	}
}

func TestOnlyFlawsAreReadFromAStrategy(t *testing.T) {
	flaws := standin.Flaws{standin.Deaf: 0.25, standin.Slow: 1}
	text := "Be bold {\"intent\": 3}.\n" + strings.ReplaceAll(flaws.Strategy(), "\n", " and so on\r\n") + "Flaw: none"
	if read := standin.FlawsIn(text); !maps.Equal(read, flaws) {
		t.Errorf("read %v, not %v", read, flaws)
	}
}

func TestMeasureScores(t *testing.T) {
	if *episodes == 0 {
		t.Skip("needs -episodes")
	}
	for _, name := range []string{"lantern", "tandem", "cooking"} {
		t.Run(name, func(t *testing.T) {
			for _, level := range levels {
				mean := meanOf(t, name, standin.Graded(name, level), *episodes)
				t.Logf("all flaws at %.1f: %.3f, by part %.3f, in %d calls", level, mean.Score, mean.Parts, mean.Calls)
			}
		})
	}
}
