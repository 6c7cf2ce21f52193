package shade

import (
	"math"
	"slices"
	"sync"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// No view gives the lantern's reach or the time that work takes, so those are taken to be the usual ones.
const usualRange = 420

var usualRules = sim.Rules{
	LanternRange: usualRange, ConeBrads: 18, Bubble: 60, MaxLocks: 3, LockTicks: 24, PryTicks: 72, LockOnTicks: 12,
}

// simulator is the bot's own copy of the world, in which one cog at a time tries out an order.
type simulator struct {
	// base has the crates as they are believed to be, and every cog out of play. Each trial starts from it.
	base  *sim.World
	trial sim.World
}

// simulators spares the allocation of a trial's world.
var simulators = sync.Pool{New: func() any { return new(simulator) }}

// newSimulator takes one from simulators.
func newSimulator(base *sim.World) *simulator {
	s := simulators.Get().(*simulator)
	s.base = base
	return s
}

// cogState is a cog as it is believed to be.
type cogState struct {
	seat  int
	cog   sim.Cog
	pilot sim.Pilot
}

// newWorld sets the clock from a view.
func newWorld(now view.Moment, crateCount int) *sim.World {
	turns, turnTicks := now.Of/sim.Halves, turnLength(now)
	prep := 0
	if now.Clock.HuntLeft > 0 {
		prep = turns*turnTicks - ticks(now.Clock.HuntLeft)
	}
	rules := usualRules
	rules.PrepTicks, rules.HuntTicks, rules.TurnTicks = prep, turns*turnTicks-prep, turnTicks
	rules.CrateCount = crateCount
	w := sim.New(rules, 0, nil)
	w.StartHalf(now.Half - 1)
	w.Tick = now.Turn * turnTicks
	if prep == 0 {
		w.OpenDoor()
	}
	w.Events = nil
	return w
}

// turnLength works out the ticks in a turn from the time and the turns that are left in the half.
func turnLength(now view.Moment) int {
	turns := now.Of / sim.Halves
	return (ticks(now.Clock.ActLeft) + ticks(now.Clock.HuntLeft)) / (turns - now.Turn%turns)
}

func ticks(seconds float64) int { return int(math.Round(seconds * sim.TicksPerSecond)) }

func stateOf(w *sim.World, seat int) cogState { return cogState{seat, w.Cogs[seat], w.Pilots[seat]} }

// parkCogs puts every cog inside the outer wall, where it meets and sees nothing.
func parkCogs(w *sim.World) {
	for seat := range w.Cogs {
		cog := &w.Cogs[seat]
		cog.Idle, cog.Found = true, true
		cog.Place(sim.Point{X: seat * sim.CrateSize}.Times(sim.Fine))
	}
}

func setCrate(w *sim.World, crate view.Crate) sim.CrateID {
	id := sim.CrateID(slices.Index(sim.CrateNames[:], crate.ID))
	w.SetCrate(id, sim.At(crate.Pos), sim.CrateState(slices.Index(sim.CrateStateNames[:], crate.State)))
	return id
}

// startTrial begins a trial of an order, and returns the cog that carries it out.
func (s *simulator) startTrial(a *cogState, order sim.Order) *sim.Cog {
	log := s.trial.Events[:0]
	s.trial = *s.base
	s.trial.Events, s.trial.Cogs[a.seat], s.trial.Pilots[a.seat] = log, a.cog, a.pilot
	s.trial.Command(a.seat, order)
	return &s.trial.Cogs[a.seat]
}

// walk is an order to go to a target, for either role.
func walk(hider bool, target sim.Point) sim.Order {
	order := sim.Order{Intent: sim.Hide, Target: target, Crate: sim.NoCrate}
	if !hider {
		order.Intent, order.Aim = sim.Sweep, sim.AimSweep
	}
	return order.Repaired(hider, target, nil)
}
