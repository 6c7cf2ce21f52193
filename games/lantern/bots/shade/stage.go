package shade

import (
	"math"
	"slices"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// stage is an imagined world, in which one cog at a time tries out an order.
type stage struct {
	// empty has the crates as they are believed to be, and every cog out of play.
	empty sim.World
	trial sim.World
}

// actor is a cog as it is believed to be.
type actor struct {
	seat  int
	cog   sim.Cog
	pilot sim.Pilot
}

// newStage sets the clock from a view. No view gives the lantern's reach or the
// time that work takes, so those are taken to be the usual ones.
func newStage(now view.Moment, crateCount int) *stage {
	turns, turnTicks := now.Of/sim.Halves, turnLength(now)
	prep := 0
	if now.Clock.HuntLeft > 0 {
		prep = turns*turnTicks - ticks(now.Clock.HuntLeft)
	}
	s := &stage{empty: *sim.New(sim.Rules{
		PrepTicks: prep, HuntTicks: turns*turnTicks - prep, TurnTicks: turnTicks, CrateCount: crateCount,
		LanternRange: 420, ConeBrads: 18, Bubble: 60, MaxLocks: 3, LockTicks: 24, PryTicks: 72, LockOnTicks: 12,
	}, 0, nil)}
	w := &s.empty
	w.StartHalf(now.Half - 1)
	if w.Tick = now.Turn * turnTicks; prep == 0 {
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

// cast takes a seat's cog off the stage, as it stood at the start of the half.
func (s *stage) cast(seat int) actor {
	w := &s.empty
	return actor{seat, w.Cogs[seat], w.Pilots[seat]}
}

// clear parks every cog inside the outer wall, where it meets and sees nothing.
func (s *stage) clear() {
	for seat := range s.empty.Cogs {
		cog := &s.empty.Cogs[seat]
		cog.Idle, cog.Found = true, true
		cog.Place(sim.Point{X: seat * sim.CrateSize}.Times(sim.Fine))
	}
}

func (s *stage) note(crate view.Crate) sim.CrateID {
	id := sim.CrateID(slices.Index(sim.CrateNames[:], crate.ID))
	s.empty.SetCrate(id, sim.At(crate.Pos), sim.CrateState(slices.Index(sim.CrateStateNames[:], crate.State)))
	return id
}

// enter begins a trial of an order, and returns the cog that carries it out.
func (s *stage) enter(a *actor, order sim.Order) *sim.Cog {
	log := s.trial.Events[:0]
	s.trial = s.empty
	s.trial.Events, s.trial.Cogs[a.seat], s.trial.Pilots[a.seat] = log, a.cog, a.pilot
	s.trial.Command(a.seat, order)
	return &s.trial.Cogs[a.seat]
}

// run plays the trial on.
func (s *stage) run(ticks int) {
	var controls sim.Controls
	for range ticks {
		s.trial.Steer(&controls)
		s.trial.Step(&controls)
	}
}

// exit returns a seat's cog as the trial has left it.
func (s *stage) exit(seat int) actor { return actor{seat, s.trial.Cogs[seat], s.trial.Pilots[seat]} }

// walk is an order to go to a target, for either role.
func walk(hider bool, target sim.Point) sim.Order {
	order := sim.Order{Intent: sim.Hide, Target: target, Crate: sim.NoCrate}
	if !hider {
		order.Intent, order.Aim = sim.Sweep, sim.AimSweep
	}
	return order.Repaired(hider, target, nil)
}
