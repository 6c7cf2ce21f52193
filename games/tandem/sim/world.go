package sim

import "slices"

// Permille is the scale of progress and condition.
const Permille = 1000

// Rules are the settings that the simulation depends on.
type Rules struct {
	MinPlayers int
	// StartWaitTicks is the countdown once the roster is full.
	StartWaitTicks int
	// LobbyTimeoutTicks is how long a short roster is waited for; 0 is for ever.
	LobbyTimeoutTicks int
	GameOverTicks     int
	MaxTicks          int
	TurnTicks         int
	RegripTicks       int
	MaxForce          int64
	GripLimit         int64
	DamageCap         int64
}

// Turns is the number of turns in an episode that runs out of time.
func (r *Rules) Turns() int { return max(1, r.MaxTicks/r.TurnTicks) }

// Carrier is one seat's state.
type Carrier struct {
	Order Order
	// Turn is when the order was given, or None before the first.
	Turn int
	// Force is what the carrier applied during the last step.
	Force     Vec
	GripLimit int64
	// Slip builds up while the strain is over the grip limit.
	Slip       int64
	PeakStrain int64
	Blame      int64
	Drops      int

	stance Stance
	// A strain whose square is below calm is no peak, and causes no warning or slip.
	calm int64
}

// World is the whole state of an episode. Its fields are for reading.
type World struct {
	Rules  Rules
	Course *Course

	// Tick counts the steps taken, those of the lobby included.
	Tick  int
	Phase Phase
	// EndRule is valid once the phase is GameOver.
	EndRule EndRule
	// Done is set by the episode's last step.
	Done bool
	// StartTick and DeliveryTick are None until then.
	StartTick, DeliveryTick int
	RegripTick              int
	Countdown               int
	// Roster holds each present player's join number, which is also its seat.
	Roster []int

	Body
	Carriers [Seats]Carrier
	// Contacts are those of the last step; there are none while the couch rests.
	Contacts Contacts
	// Touched has a bit for each disc that met a wall when the couch last moved.
	Touched uint8
	// Hurt has a bit for each disc that took damage in the last step.
	Hurt uint8

	Damage int64
	// Arc is how far along the course's line the couch is; Progress is the best so far, in Permille.
	Arc, Progress        int64
	DoorsCleared         int
	Impacts, ScrapeTicks int

	obstacles *Obstacles
	tracker   tracker
	events    []Event
	waited    int
	joinMark  int
	overTimer int
	// A disc reports no further scrape until normalSteps, which stands still
	// while the couch rests, reaches its entry in quietUntil.
	normalSteps int
	quietUntil  [HullDiscs]int
}

// New puts the couch at the start of a course, in an empty lobby.
func New(rules Rules, course *Course) *World {
	w := &World{
		Rules: rules, Course: course, StartTick: None, DeliveryTick: None,
		Roster:    make([]int, 0, Seats),
		obstacles: NewObstacles(course.Walls),
		tracker:   newTracker(course.Line),
		events:    make([]Event, 0, usualEvents),
	}
	w.Pos, w.Heading = course.StartPose()
	w.Arc = w.tracker.arc(w.Pos)
	for seat := range Seats {
		w.Give(seat, None, Order{Drive: Vec{One, 0}, Yield: 64})
	}
	return w
}

// Clone returns an independent copy. It shares the course and the index of its walls, which never change.
func (w *World) Clone() *World {
	clone := *w
	clone.Roster = slices.Clone(w.Roster)
	clone.events = append(make([]Event, 0, usualEvents), w.events...)
	clone.tracker.segments = slices.Clone(w.tracker.segments)
	return &clone
}

// Join adds a player to the roster, which must have room.
func (w *World) Join() {
	w.Roster = append(w.Roster, len(w.Roster))
	w.joinMark = len(w.Roster)
}

// Leave removes an entry of the roster.
func (w *World) Leave(index int) { w.Roster = slices.Delete(w.Roster, index, index+1) }

// StartIfOverdue begins play, between steps, if the lobby has waited its longest for a short roster.
func (w *World) StartIfOverdue() {
	timeout := w.Rules.LobbyTimeoutTicks
	if w.Phase == Lobby && len(w.Roster) < w.Rules.MinPlayers && 0 < timeout && timeout <= w.waited {
		w.start()
	}
}

// Playing reports whether the carry is under way.
func (w *World) Playing() bool { return w.Phase == Carrying || w.Phase == Regripping }

// Elapsed is the number of ticks since play began, and 0 before.
func (w *World) Elapsed() int {
	if w.StartTick == None {
		return 0
	}
	return w.Tick - w.StartTick
}

// Turn is the number of the turn that the coming step belongs to.
func (w *World) Turn() int { return w.Elapsed() / w.Rules.TurnTicks }

// TurnDue reports whether both seats must give an order before the coming step.
func (w *World) TurnDue() bool {
	first := w.Carriers[Fore].Turn == None || w.Carriers[Aft].Turn == None
	return w.Playing() && (first || w.Elapsed()%w.Rules.TurnTicks == 0)
}

// Give installs a seat's order.
func (w *World) Give(seat, turn int, order Order) {
	carrier := &w.Carriers[seat]
	carrier.Order, carrier.Turn = order, turn
	carrier.stance = order.Stance(seat, w.Rules.MaxForce)
	carrier.GripLimit = w.Rules.GripLimit + BraceGrip*order.Brace/Full
	carrier.setCalm()
}

// Force is what a seat would apply in the coming step, under its present order.
func (w *World) Force(seat int) Vec {
	if w.Phase != Carrying {
		return Vec{}
	}
	return w.Carriers[seat].stance.Force(w.Axis(), w.Strain[seat])
}

// Drops is the number of times that the couch has been dropped.
func (w *World) Drops() int { return w.Carriers[Fore].Drops + w.Carriers[Aft].Drops }

// Delivered reports whether the couch reached the goal.
func (w *World) Delivered() bool { return w.DeliveryTick != None }

// Condition is what damage has left of the couch, in Permille.
func (w *World) Condition() int64 { return Permille - min(w.Damage, Permille) }

// Score is the seats' shared score so far, in millionths.
func (w *World) Score() int64 {
	if !w.Delivered() {
		return PartialScore(w.Progress, w.Condition())
	}
	return DeliveryScore + w.Course.SpeedScore(int64(w.DeliveryTick)) + ConditionScore(w.Condition())
}
