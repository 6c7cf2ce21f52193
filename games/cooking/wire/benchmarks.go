package wire

import (
	"math/rand/v2"

	"cogarena/game"

	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Benchmarks lists the work on which Cooking is compared with its reference.
func (Protocol) Benchmarks() []protocol.Benchmark {
	return []protocol.Benchmark{
		{
			Name: "step, random actions, four observations",
			Unit: "steps", Reference: 23_000, Required: 104, Goal: 150,
			Prepare: prepareSteps,
		},
		{
			Name: "episode, four brigades, replay bytes",
			Unit: "episodes", Reference: 0.47, Required: 400, Goal: 600,
			Prepare: protocol.Episodes([]string{cooking.Brigade}, func(match game.Match) { match.Replay() }),
		},
	}
}

// prepareSteps draws new actions on every run, so that no branch predictor can learn the episode.
func prepareSteps(_ protocol.Play, seed int64) (func() (int, error), error) {
	random := rand.NewPCG(uint64(seed), 0)
	observations := new([sim.Seats]view.Observation)
	return func() (int, error) {
		w := sim.NewWorld(sim.Kitchens[0], sim.DefaultRules, uint32(seed))
		observer := view.NewObserver(w)
		for !w.Over() {
			const bitsEach = 16
			var actions [sim.Seats]sim.Action
			draw := random.Uint64()
			for seat := range actions {
				actions[seat] = sim.Action(uint32(uint16(draw>>(bitsEach*seat))) * uint32(sim.Actions) >> bitsEach)
			}
			w.Step(actions)
			for seat := range observations {
				observer.Observe(seat, &observations[seat])
			}
		}
		return w.Tick, nil
	}, nil
}
