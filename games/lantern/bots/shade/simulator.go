package shade

import (
	"math"
	"slices"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// simulator is the bot's own copy of the world, in which one cog at a time tries out an order.
type simulator struct {
	// base has the crates as they are believed to be, and every cog out of play. Each trial starts from it.
	base  sim.World
	trial sim.World
}

// cogState is a cog as it is believed to be.
type cogState struct {
	seat  int
	cog   sim.Cog
	pilot sim.Pilot
}

// newSimulator sets the clock from a view. No view gives the lantern's reach or the
// time that work takes, so those are taken to be the usual ones.
func newSimulator(now view.Moment, crateCount int) *simulator {
	turns, turnTicks := now.Of/sim.Halves, turnLength(now)
	prep := 0
	if now.Clock.HuntLeft > 0 {
		prep = turns*turnTicks - ticks(now.Clock.HuntLeft)
	}
	s := &simulator{base: *sim.New(sim.Rules{
		PrepTicks: prep, HuntTicks: turns*turnTicks - prep, TurnTicks: turnTicks, CrateCount: crateCount,
		LanternRange: 420, ConeBrads: 18, Bubble: 60, MaxLocks: 3, LockTicks: 24, PryTicks: 72, LockOnTicks: 12,
	}, 0, nil)}
	w := &s.base
	w.StartHalf(now.Half - 1)
	w.Tick = now.Turn * turnTicks
	if prep == 0 {
		w.OpenDoor()
	}
	return s
}

// turnLength works out the ticks in a turn from the time and the turns that are left in the half.
func turnLength(now view.Moment) int {
	turns := now.Of / sim.Halves
	return (ticks(now.Clock.ActLeft) + ticks(now.Clock.HuntLeft)) / (turns - now.Turn%turns)
}

func ticks(seconds float64) int { return int(math.Round(seconds * sim.TicksPerSecond)) }

// initialState returns a seat's cog as it stands at the start of the half. It must be called before parkCogs.
func (s *simulator) initialState(seat int) cogState {
	w := &s.base
	return cogState{seat, w.Cogs[seat], w.Pilots[seat]}
}

// parkCogs puts every cog inside the outer wall, where it meets and sees nothing.
func (s *simulator) parkCogs() {
	for seat := range s.base.Cogs {
		cog := &s.base.Cogs[seat]
		cog.Idle, cog.Found = true, true
		cog.Place(sim.Point{X: seat * sim.CrateSize}.Times(sim.Fine))
	}
}

func (s *simulator) setCrate(crate view.Crate) sim.CrateID {
	id := sim.CrateID(slices.Index(sim.CrateNames[:], crate.ID))
	s.base.SetCrate(id, sim.At(crate.Pos), sim.CrateState(slices.Index(sim.CrateStateNames[:], crate.State)))
	return id
}

// startTrial begins a trial of an order, and returns the cog that carries it out.
func (s *simulator) startTrial(a *cogState, order sim.Order) *sim.Cog {
	log := s.trial.Events[:0]
	s.trial = s.base
	s.trial.Events, s.trial.Cogs[a.seat], s.trial.Pilots[a.seat] = log, a.cog, a.pilot
	s.trial.Command(a.seat, order)
	return &s.trial.Cogs[a.seat]
}

// run plays the trial on.
func (s *simulator) run(ticks int) {
	var controls sim.Controls
	for range ticks {
		s.trial.Steer(&controls)
		s.trial.Step(&controls)
	}
}

// trialState returns a seat's cog as the trial has left it.
func (s *simulator) trialState(seat int) cogState {
	return cogState{seat, s.trial.Cogs[seat], s.trial.Pilots[seat]}
}

// walk is an order to go to a target, for either role.
func walk(hider bool, target sim.Point) sim.Order {
	order := sim.Order{Intent: sim.Hide, Target: target, Crate: sim.NoCrate}
	if !hider {
		order.Intent, order.Aim = sim.Sweep, sim.AimSweep
	}
	return order.Repaired(hider, target, nil)
}
