package bench

import (
	"context"
	"slices"
	"time"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
)

// Cost is the CPU time of one piece of the workbench's work, which has no reference to be compared with.
type Cost struct {
	Game string `json:"game"`
	Name string `json:"name"`
	// MS is the mean, in milliseconds.
	MS float64 `json:"ms"`
}

// MeasureWorkbench times each of a game's costs for at least the given CPU time.
func MeasureWorkbench(ctx context.Context, p protocol.Protocol, atLeast time.Duration) ([]Cost, error) {
	var costs []Cost
	for _, benchmark := range workbenchBenchmarks(ctx, p) {
		rate, err := Measure(ctx, p.Game(), benchmark, atLeast, 1)
		if err != nil {
			return nil, err
		}
		costs = append(costs, Cost{rate.Game, rate.Name, 1000 / rate.PerSecond})
	}
	return costs, nil
}

func workbenchBenchmarks(ctx context.Context, p protocol.Protocol) []protocol.Benchmark {
	g := p.Game()
	info := g.Info()
	bots := []string{info.Champion()}
	if !HasReference(p) {
		bots = info.BotNames()
	}
	var all []protocol.Benchmark
	for _, bot := range bots {
		all = append(all, protocol.Benchmark{
			Name:    "episode, " + bot + " in every seat, replay written",
			Prepare: protocol.Episodes([]string{bot}, func(match game.Match) { match.Replay() }),
		})
	}
	ofFallback := func(name string, work func(game.Replay) error) protocol.Benchmark {
		once := func(replay game.Replay) (int, error) { return 1, work(replay) }
		return protocol.Benchmark{Name: name, Prepare: protocol.Resimulations(g, lineUp(info, info.Fallback), once)}
	}
	if !HasReference(p) {
		all = append(all, ofFallback("replay verified", func(replay game.Replay) error {
			_, err := replay.Verify()
			return err
		}))
	}
	return append(all,
		ofFallback("review of one episode, played by "+info.Fallback, func(replay game.Replay) error {
			_, err := analysis.Episode(ctx, g, replay, analysis.Options{})
			return err
		}),
		protocol.Benchmark{
			Name: "drill, one position found and two answers valued",
			Prepare: func(_ protocol.Play, seed int64) (func() (int, error), error) {
				return func() (int, error) { return 1, drill(ctx, g, seed) }, nil
			},
		},
	)
}

// HasReference reports whether a game has a reference implementation to be compared with.
func HasReference(p protocol.Protocol) bool { return len(protocol.BenchmarksOf(p)) > 0 }

// lineUp repeats over the seats: a bot for the first team, and the game's company for any other.
func lineUp(info *game.Info, bot string) []string {
	return append([]string{bot}, slices.Repeat([]string{info.CompanyBot()}, max(len(info.Teams)-1, 0))...)
}

// drill is one position of a generated suite, with bots for the two policies.
func drill(ctx context.Context, g game.Game, seed int64) error {
	info := g.Info()
	config, err := settings.ForVariant(g, "")
	if err != nil {
		return err
	}
	config.SetSeedAndNames(seed, config.Terms().Names)
	var bots []string
	for _, seat := range episode.Bots(config.Terms().Seats(), lineUp(info, analysis.SourceBot(info, seed))...) {
		bots = append(bots, seat.Bot)
	}
	position, err := analysis.Generate(ctx, g, config, bots, []int{0}, "")
	if err != nil {
		return err
	}
	for _, bot := range []string{info.Fallback, info.Champion()} {
		if _, err := position.Value(ctx, analysis.Choice{Bot: bot}); err != nil {
			return err
		}
	}
	return nil
}
