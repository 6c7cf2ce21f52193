package protocol

import "cogarena/game"

// Benchmarker is implemented by a Protocol whose game has a reference implementation to be compared with.
type Benchmarker interface {
	Benchmarks() []Benchmark
}

// BenchmarksOf lists a game's benchmarks. It may have none.
func BenchmarksOf(p Protocol) []Benchmark {
	if benchmarker, ok := p.(Benchmarker); ok {
		return benchmarker.Benchmarks()
	}
	return nil
}

// Benchmark is one piece of work on which a game is compared with its reference implementation.
type Benchmark struct {
	Name string
	Unit string // plural: "episodes"
	// Reference is the reference's rate in units a second of CPU time, on the yardstick machine.
	Reference float64
	// Required and Goal are multiples of that rate.
	Required, Goal float64
	Prepare        Prepare
}

// Prepare does a benchmark's untimed set-up for one seed. It returns the timed work, which may be run many times and
// reports how many units it did.
type Prepare func(play Play, seed int64) (work func() (units int, err error), err error)

// Play runs one episode of the default variant through the host's episode loop,
// with bots filling the seats in order. If answered is not nil, it is called
// after each Match.Answer.
type Play func(seed int64, bots []string, answered func(game.Match, []game.Decision)) (game.Match, error)

// Episodes is the work of playing one episode between bots, and then handing the match to finish.
func Episodes(bots []string, finish func(game.Match)) Prepare {
	return func(play Play, seed int64) (func() (int, error), error) {
		return func() (int, error) {
			match, err := play(seed, bots, nil)
			if err == nil {
				finish(match)
			}
			return 1, err
		}, nil
	}
}

// Resimulations is the work of checking the replay of an episode between bots. Check returns the ticks that it ran.
func Resimulations(g game.Game, bots []string, check func(game.Replay) (ticks int, err error)) Prepare {
	return func(play Play, seed int64) (func() (int, error), error) {
		match, err := play(seed, bots, nil)
		if err != nil {
			return nil, err
		}
		replay, err := g.ReadReplay(match.Replay())
		return func() (int, error) { return check(replay) }, err
	}
}
