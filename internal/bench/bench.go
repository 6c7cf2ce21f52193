// Package bench measures the speed of games, against any reference implementations, and of the workbench.
package bench

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
)

// seedsPerBenchmark is how many fresh seeds the timed work cycles through.
const seedsPerBenchmark = 32

// Rate is one benchmark's result.
type Rate struct {
	Game string `json:"game"`
	Name string `json:"name"`
	Unit string `json:"unit"`
	// PerSecond is in units a second of the whole process's CPU time, garbage collection included.
	PerSecond float64 `json:"per_second"`
	// Reference is the reference's rate, scaled to this machine.
	Reference float64 `json:"reference,omitempty"`
	Ratio     float64 `json:"ratio,omitempty"`
	Required  float64 `json:"required,omitempty"`
	Goal      float64 `json:"goal,omitempty"`
}

// Measure runs one benchmark on one thread, for at least the given CPU time.
// Speed is how much faster this machine is than the reference's.
func Measure(
	ctx context.Context, g game.Game, benchmark protocol.Benchmark, atLeast time.Duration, speed float64,
) (Rate, error) {
	works := make([]func() (int, error), seedsPerBenchmark)
	play, err := Player(ctx, g)
	for i := 0; err == nil && i < len(works); i++ {
		works[i], err = benchmark.Prepare(play, episode.DrawSeed())
	}
	if err != nil {
		return Rate{}, err
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runtime.GC()

	units, began := 0, cpuTime()
	for i := 0; units == 0 || cpuTime()-began < atLeast; i++ {
		done, err := works[i%len(works)]()
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return Rate{}, err
		}
		units += done
	}
	rate := Rate{
		Game: g.Info().Title, Name: benchmark.Name, Unit: benchmark.Unit,
		Required: benchmark.Required, Goal: benchmark.Goal,
		PerSecond: float64(units) / (cpuTime() - began).Seconds(), Reference: benchmark.Reference * speed,
	}
	if rate.Reference > 0 {
		rate.Ratio = rate.PerSecond / rate.Reference
	}
	return rate, nil
}

// Player lets a benchmark play through the real episode loop. The result is not safe for concurrent use.
func Player(ctx context.Context, g game.Game) (protocol.Play, error) {
	config, err := settings.ForVariant(g, "")
	if err != nil {
		return nil, err
	}
	names := config.Terms().Names
	return func(seed int64, bots []string, answered func(game.Match, []game.Decision)) (game.Match, error) {
		config.SetSeedAndNames(seed, names)
		if answered == nil {
			return episode.PlayBots(ctx, g, config, nil, bots...)
		}
		observe := func(match game.Match) episode.Observer { return listener{match: match, answered: answered} }
		return episode.PlayBots(ctx, g, config, observe, bots...)
	}, nil
}

// listener is an observer that only hears of each turn's decisions.
type listener struct {
	episode.NoObserver
	match    game.Match
	answered func(game.Match, []game.Decision)
}

func (l listener) Answered(decisions []game.Decision) { l.answered(l.match, decisions) }
