package bench

import (
	"cogarena/game"
	"cogarena/game/protocol"
)

// Benchmarks lists a game's own, or else plain ones with no reference: each bot's episodes, and verifying a replay.
func Benchmarks(p protocol.Protocol) []protocol.Benchmark {
	all := protocol.BenchmarksOf(p)
	if len(all) > 0 {
		return all
	}
	info := p.Game().Info()
	for _, bot := range info.BotNames() {
		all = append(all, protocol.Benchmark{
			Name: "episode, " + bot + " in every seat, replay written", Unit: "episodes",
			Prepare: protocol.Episodes([]string{bot}, func(match game.Match) { match.Replay() }),
		})
	}
	verify := func(replay game.Replay) (int, error) {
		_, err := replay.Verify()
		return 1, err
	}
	return append(all, protocol.Benchmark{
		Name: "replay verified", Unit: "episodes",
		Prepare: protocol.Resimulations(p.Game(), []string{info.Fallback}, verify),
	})
}
