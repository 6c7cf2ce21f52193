package wire

import (
	"cogarena/game/protocol"
	"cogarena/games/tandem"
)

var benchmarkBots = []string{tandem.Porter}

// Benchmarks lists the work on which Tandem is compared with its reference.
func (Protocol) Benchmarks() []protocol.Benchmark {
	return []protocol.Benchmark{
		{Name: "episode, two porters, replay bytes and results", Unit: "episodes", Reference: 109, Required: 12, Goal: 20, Prepare: prepareEpisode},
		{Name: "re-simulation, hashes and results checked", Unit: "ticks", Reference: 192_000, Required: 14, Goal: 25, Prepare: prepareResimulation},
	}
}

func prepareEpisode(play protocol.Play, seed int64) (func() (int, error), error) {
	return func() (int, error) {
		match, err := play(seed, benchmarkBots, nil)
		if err == nil {
			match.Replay()
			match.Results()
		}
		return 1, err
	}, nil
}

func prepareResimulation(play protocol.Play, seed int64) (func() (int, error), error) {
	replay, err := play.Recording(tandem.Game{}, seed, benchmarkBots)
	return func() (int, error) {
		_, err := replay.Verify()
		return replay.(*tandem.Replay).LastTick(), err
	}, err
}
