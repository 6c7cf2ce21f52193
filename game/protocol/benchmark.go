package protocol

import "cogarena/game"

// Benchmark is one piece of work on which a game is compared with its reference implementation.
type Benchmark struct {
	Name string
	Unit string // plural: "episodes"
	// Reference is the reference's rate in units a second of CPU time, on the yardstick machine.
	Reference float64
	// Required and Goal are multiples of that rate.
	Required, Goal float64
	// Prepare does the untimed set-up for one seed. It returns the timed work,
	// which may be run many times and reports how many units it did.
	Prepare func(play Play, seed int64) (work func() (units int, err error), err error)
}

// Play runs one episode of the default variant through the host's episode loop,
// with bots filling the seats in order. If answered is not nil, it is called
// after each Match.Answer.
type Play func(seed int64, bots []string, answered func(game.Match, []game.Decision)) (game.Match, error)

// Recording plays an episode of g, and reads its replay back.
func (play Play) Recording(g game.Game, seed int64, bots []string) (game.Replay, error) {
	match, err := play(seed, bots, nil)
	if err != nil {
		return nil, err
	}
	return g.ReadReplay(match.Replay())
}
