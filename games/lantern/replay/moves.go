package replay

import (
	"slices"

	"cogarena/game/intmath"
	"cogarena/games/lantern/sim"
)

// Move is what one seat did in one turn, as a re-simulation shows it.
type Move struct {
	Decision
	Tick, Ticks    int
	Hider, Hunting bool
	// Path has the cog's place at the start, after each second in which it moved, and at the end or where it was found.
	Path []sim.Point
	// Events are the turn's events in which the seat had a part.
	Events []sim.Event
	// Obstacle is what the cog pressed against most, if it did so for long: "a wall", "crate C3" or another cog's
	// alias.
	Obstacle string
	// Driving says that the cog had not reached its goal by the end, and Moving that it covered ground in its last
	// second.
	Driving, Moving bool
	// Covered says that the cog ended in a room, or close to a crate or an inner wall.
	Covered bool
	// Warned says that a hider's view showed a beam.
	Warned bool
	// Heartbeats are a seeker's, at the start and at the end. Finds counts its whole team's finds.
	Heartbeats [2]sim.Band
	Finds      int
	// Crate is the one that the order names, at the start and at the end.
	Crate [2]sim.Crate
}

// Start is where the cog began.
func (m *Move) Start() sim.Point { return m.Path[0] }

// End is where the cog ended, or was found.
func (m *Move) End() sim.Point { return m.Path[len(m.Path)-1] }

// Event returns the move's last event of a kind, or nil.
func (m *Move) Event(kind sim.EventKind) *sim.Event {
	for i := range slices.Backward(m.Events) {
		if m.Events[i].Kind == kind {
			return &m.Events[i]
		}
	}
	return nil
}

// Stuck reports whether an obstacle kept the cog to under a third of the way that it could have gone.
func (m *Move) Stuck() bool {
	const slowest, crawling = 66, 26 // pixels a second
	reach := slowest * m.Ticks / sim.TicksPerSecond
	if m.Order.Crawl {
		reach = crawling * m.Ticks / sim.TicksPerSecond
	}
	progress := m.Start().Dist(m.End())
	if m.Order.Intent.Walks() {
		// Sliding along a wall is no progress toward a target that lies just behind it.
		if before := m.Start().Dist(m.Order.Target); before <= reach {
			reach, progress = before, before-m.End().Dist(m.Order.Target)
		}
	}
	worked := m.Crate[0].Pos != m.Crate[1].Pos || m.Crate[0].State != m.Crate[1].State
	return m.Obstacle != "" && m.Driving && !worked && 3*progress < reach
}

// Moves re-simulates the recording, and lists the moves that have been played, by turn and then by seat.
func (r *Recording) Moves() (moves []Move) {
	walker := (&Replay{Recording: *r}).Walk()
	for !walker.atEnd() {
		w, controls := walker.World, r.controls[walker.World.Tick:]
		var trackers []*tracker
		for _, decision := range walker.Decisions {
			trackers = append(trackers, newTracker(w, decision))
		}
		// The last tick of a half is followed at once by the reset, so a turn ends on a copy of the world.
		end := w
		for tick := range min(w.TurnTicks, len(controls)) {
			if w.Tick == w.HalfTicks()-1 {
				end = w.Clone()
				end.Step(&controls[tick])
			}
			walker.Step()
			for _, t := range trackers {
				t.follow(end, &controls[tick][t.Seat], walker.Events)
			}
		}
		for _, t := range trackers {
			moves = append(moves, t.finish(end))
		}
	}
	return moves
}

// What a cog can press against: the crates by number, then the cogs by seat, and then the walls.
const (
	firstCog  = sim.MaxCrates
	anyWall   = firstCog + sim.Seats
	obstacles = anyWall + 1
)

// tracker builds a move tick by tick.
type tracker struct {
	Move
	found bool
	// trail has the cog's place after each tick, and pressed counts the ticks against each obstacle.
	trail   []sim.Point
	pressed [obstacles]int
}

func newTracker(w *sim.World, decision Decision) *tracker {
	cog := &w.Cogs[decision.Seat]
	t := &tracker{trail: append(make([]sim.Point, 0, w.TurnTicks+1), cog.Pos)}
	t.Move = Move{Decision: decision, Tick: w.Tick, Hider: cog.Hider, Hunting: w.Hunting}
	t.Heartbeats[0] = w.Heartbeat(t.Seat)
	for _, seeker := range w.Seekers() {
		t.Warned = t.Warned || cog.Hider && w.BeamNear(&w.Cogs[seeker], cog.Pos)
	}
	if t.namesCrate(w) {
		t.Crate[0] = w.Crates()[t.Order.Crate]
	}
	return t
}

func (t *tracker) namesCrate(w *sim.World) bool {
	return t.Order.Crate != sim.NoCrate && int(t.Order.Crate) < w.CrateCount
}

// follow takes in a tick that has run.
func (t *tracker) follow(w *sim.World, control *sim.Control, events []sim.Event) {
	if t.found {
		return
	}
	pos := w.Cogs[t.Seat].Pos
	for _, event := range events {
		sighting := event.Kind == sim.Spotted || event.Kind == sim.HiderFound
		onCrate := event.Kind >= sim.CratePushed && event.Kind <= sim.CrateBroken
		if (sighting || onCrate) && int(event.Seat) == t.Seat || sighting && int(event.Hider) == t.Seat {
			t.Events = append(t.Events, event)
		}
		if event.Kind == sim.HiderFound {
			t.Finds++
			if int(event.Hider) == t.Seat {
				t.found, pos = true, event.Pos
			}
		}
	}
	t.Driving = control.ThrustX != 0 || control.ThrustY != 0
	if t.Driving && !t.found {
		if obstacle, pressing := pressedBy(w, t.Seat, control); pressing {
			t.pressed[obstacle]++
		}
	}
	t.trail = append(t.trail, pos)
}

// pressedBy finds what is just ahead of a cog's thrust.
func pressedBy(w *sim.World, seat int, control *sim.Control) (obstacle int, pressing bool) {
	const probe, cogReach, fullThrust = 5, 12, 100
	pos := w.Cogs[seat].Pos
	ahead := pos.Add(sim.Point{
		X: int(control.ThrustX) * probe / fullThrust, Y: int(control.ThrustY) * probe / fullThrust,
	})
	for id, crate := range w.Crates() {
		if crate.State != sim.Broken && crate.Contact().Contains(ahead) {
			return id, true
		}
	}
	for other := range w.Cogs {
		gap := w.Cogs[other].Pos.Sub(ahead)
		if other != seat && max(intmath.Abs(gap.X), intmath.Abs(gap.Y)) <= cogReach {
			return firstCog + other, true
		}
	}
	return anyWall, !sim.Free(ahead)
}

func (t *tracker) finish(w *sim.World) Move {
	const leastStep = 12
	t.Ticks = len(t.trail) - 1
	for tick := 0; tick < t.Ticks; tick += sim.TicksPerSecond {
		t.Path = append(t.Path, t.trail[tick])
	}
	t.Path = slices.Compact(append(t.Path, t.trail[t.Ticks]))
	t.Moving = t.End().Dist(t.trail[max(t.Ticks-sim.TicksPerSecond, 0)]) >= leastStep
	t.Covered, t.Heartbeats[1] = covered(w, t.End()), w.Heartbeat(t.Seat)
	if t.namesCrate(w) {
		t.Crate[1] = w.Crates()[t.Order.Crate]
	}
	most := slices.Index(t.pressed[:], slices.Max(t.pressed[:]))
	switch {
	case t.pressed[most] < max(t.Ticks/5, sim.TicksPerSecond/2):
	case most == anyWall:
		t.Obstacle = "a wall"
	case most >= firstCog:
		t.Obstacle = sim.Aliases[most-firstCog]
	default:
		t.Obstacle = "crate " + sim.CrateNames[most]
	}
	return t.Move
}

func covered(w *sim.World, p sim.Point) bool {
	const reach = 30
	byWall := func(wall sim.Rect) bool {
		return wall.W < sim.Width && wall.H < sim.Height && wall.Dist2(p) <= reach*reach
	}
	byCrate := func(crate sim.Crate) bool { return crate.State != sim.Broken && crate.Within(reach, p) }
	return sim.RoomAt(p) != nil || slices.ContainsFunc(sim.Walls, byWall) || slices.ContainsFunc(w.Crates(), byCrate)
}
