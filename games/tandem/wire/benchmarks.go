package wire

import (
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/replay"
)

var benchmarkBots = []string{tandem.Porter}

// Benchmarks lists the work on which Tandem is compared with its reference.
func (Protocol) Benchmarks() []protocol.Benchmark {
	return []protocol.Benchmark{
		{
			Name: "episode, two porters, replay bytes and results",
			Unit: "episodes", Reference: 109, Required: 20, Goal: 30,
			Prepare: protocol.Episodes(benchmarkBots, writeArtifacts),
		},
		{
			Name: "re-simulation, hashes and results checked",
			Unit: "ticks", Reference: 192_000, Required: 22, Goal: 35,
			Prepare: protocol.Resimulations(tandem.Game{}, benchmarkBots, verify),
		},
	}
}

func writeArtifacts(match game.Match) {
	match.Replay()
	match.Results()
}

func verify(recorded game.Replay) (ticks int, err error) {
	_, err = recorded.Verify()
	return recorded.(*replay.Replay).LastTick(), err
}
