package gym

import (
	"cogarena/game"
	"cogarena/game/env"
	"cogarena/internal/sketch"
)

// This file shows whole episodes, with what is hidden from their seats.

// stateSpaces describes the states of a configuration's matches. It is nil if the game gives none.
func stateSpaces(g env.Game, config game.Config) *env.Spaces {
	writer, ok := g.Attach(g.Start(config)).(env.StateWriter)
	if !ok {
		return nil
	}
	return new(env.Describe(writer.WriteState))
}

// States writes each episode's state, as Description.State has it.
func (b *Batch) States(into []byte) error {
	if !b.started {
		return errNotStarted
	}
	return b.each(len(b.slots), func(i int) error {
		b.slots[i].codec.(env.StateWriter).WriteState(env.RowIn(into[i*b.state.ObservationBytes():]))
		return nil
	})
}

func (b *Batch) scene(episode int) (*sketch.Scene, error) {
	if !b.started {
		return nil, errNotStarted
	}
	return sketch.Of(b.protocol, b.slots[episode].episode.Match())
}

// Record returns an episode's match, once it is over.
func (b *Batch) Record(episode int) (game.Match, error) {
	if !b.started || !b.slots[episode].episode.Over() {
		return nil, stateError("the episode is not over: step it to its end, and ask before the next reset")
	}
	return b.slots[episode].episode.Match(), nil
}
