package wire

import (
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
	"cogarena/games/lantern/replay"
)

var benchmarkBots = []string{lantern.Warden, lantern.Moth}

// Benchmarks lists the work on which Lantern is compared with its reference.
func (Protocol) Benchmarks() []protocol.Benchmark {
	return []protocol.Benchmark{
		{
			Name: "episode, warden v moth, all turn frames serialised",
			Unit: "episodes", Reference: 20, Required: 30, Goal: 45,
			Prepare: prepareEpisode,
		},
		{
			Name: "re-simulation, keyframes checked",
			Unit: "ticks", Reference: 171_000, Required: 50, Goal: 70,
			Prepare: protocol.Resimulations(lantern.Game{}, benchmarkBots, checkKeyframes),
		},
	}
}

func prepareEpisode(play protocol.Play, seed int64) (func() (int, error), error) {
	var frames turnFrames
	return func() (int, error) {
		_, err := play(seed, benchmarkBots, func(m game.Match, _ []game.Decision) {
			frames.send(m.(*lantern.Match), func(int) bool { return true }, func(int, protocol.Frame) {})
		})
		return 1, err
	}, nil
}

func checkKeyframes(recorded game.Replay) (ticks int, err error) {
	walker := recorded.(*replay.Replay).Walk()
	for more := true; more; more = walker.Step() {
		if err := walker.CheckKeyframe(); err != nil {
			return 0, err
		}
	}
	return walker.World.Tick, nil
}
