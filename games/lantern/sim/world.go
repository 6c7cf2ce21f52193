// Package sim holds Lantern's rules: the map, sight, one tick of motion and
// detection, and the control layer that turns standing orders into controls.
//
// All state is integers that fit 32 bits, and stepping allocates nothing beyond
// the event log, which the caller may empty at any time.
package sim

// Fixed sizes and units.
const (
	Seats          = 6
	TeamSize       = 3
	Halves         = 2
	MaxCrates      = 10
	TicksPerSecond = 24
	// Fine is the number of units to a pixel in a cog's exact position and speed.
	Fine     = 1 << fineBits
	fineBits = 8
	// Nobody stands for no seat.
	Nobody = -1
)

// Names by team and by seat. Seat s plays for team s%2 and has rank s/2.
var (
	Teams   = [2]string{"Moth", "Owl"}
	Aliases = [Seats]string{"Moth-1", "Owl-1", "Moth-2", "Owl-2", "Moth-3", "Owl-3"}
)

// Rules are the settings that the simulation depends on.
type Rules struct {
	PrepTicks, HuntTicks, TurnTicks int
	LanternRange, ConeBrads, Bubble int
	CrateCount, MaxLocks            int
	LockTicks, PryTicks             int
	LockOnTicks                     int
}

// HalfTicks is the length of a half.
func (r *Rules) HalfTicks() int { return r.PrepTicks + r.HuntTicks }

// Ticks is the length of a match.
func (r *Rules) Ticks() int { return Halves * r.HalfTicks() }

// Turns is the number of turns in a match.
func (r *Rules) Turns() int { return r.Ticks() / r.TurnTicks }

// Cog is a seat's body in the current half.
type Cog struct {
	Pos   Point // in pixels
	Exact Point // in fine units
	Vel   Point
	Aim   uint8
	Hider bool
	// Idle is true of a found hider, and of a seeker during the build act.
	Idle  bool
	Crawl bool

	// Lit says that some lantern is on this hider, and Streak for how many ticks.
	Lit    bool
	Found  bool
	Streak int
	Locks  int

	// Work counts the ticks spent locking or prying WorkCrate.
	Work      int
	WorkCrate CrateID

	// Sighting is where this seeker last had a hider in its light, if Sighted.
	Sighted  bool
	Sighting Point
	Capture  Capture

	moved    Point // by its own motion in this tick
	lastStep int
}

// Role is "hider" or "seeker".
func (c *Cog) Role() string {
	if c.Hider {
		return "hider"
	}
	return "seeker"
}

// Place puts the cog on an exact position.
func (c *Cog) Place(exact Point) { c.Exact, c.Pos = exact, pixel(exact) }

func pixel(exact Point) Point { return Point{exact.X >> fineBits, exact.Y >> fineBits} }

// Capture says how a hider was found.
type Capture struct {
	Tick, By int
	Tagged   bool
}

// Mode is "tag" or "beam".
func (c Capture) Mode() string {
	if c.Tagged {
		return "tag"
	}
	return "beam"
}

// Totals are a seat's figures for the whole match.
type Totals struct{ Hidden, Finds, Pushed, Locked, Broken int }

// World is a match at the start of a tick. A copy is independent but for Events.
type World struct {
	Rules
	Tick int
	// Half is 0 or 1, which is also the team that hides.
	Half int
	// Hunting is false during the build act, while the pen's door is shut.
	Hunting bool
	// HuntOver says that this half's hunt has been declared over.
	HuntOver bool

	Cogs       [Seats]Cog
	Pilots     [Seats]Pilot
	Totals     [Seats]Totals
	HuntPlayed [Halves]int
	Events     []Event

	crates     [MaxCrates]Crate
	opaque     bands                      // the cells that crates and the door make opaque
	touching   bands                      // the cells from which a cog may touch a crate
	sightlines [Seats][TeamSize]sightline // by viewer, and then by the rank of its opponent
	sounds     [maxSounds]Sound
	soundCount int
	rand       Rand
	due        pendingWork
	actEnd     int // the first tick after this act
	// The bounds of mayNotice: on the angle, and on the squared distance with any aim and with the right one.
	coneBound            int64
	closeBound, farBound int
}

// New sets up a match. Its events are appended to log.
func New(rules Rules, seed int64, log []Event) *World {
	w := &World{Rules: rules, rand: NewRand(seed), Events: log, coneBound: coneBound(rules.ConeBrads)}
	w.closeBound = max(rules.Bubble*rules.Bubble, TagRange*TagRange)
	w.farBound = max(w.closeBound, rules.LanternRange*rules.LanternRange)
	w.StartHalf(0)
	return w
}

// Clone returns an independent copy, with an empty event log.
func (w *World) Clone() *World {
	clone := *w
	clone.Events = nil
	return &clone
}

// Begin readies the coming tick, which at half time resets the floor.
func (w *World) Begin() {
	if w.Half == 0 && w.Tick == w.HalfTicks() {
		w.emit(Event{Kind: HalfEnded})
		w.StartHalf(1)
	}
}

// StartHalf puts everything in its place for the first tick of a half.
func (w *World) StartHalf(half int) {
	w.Half, w.Tick = half, half*w.HalfTicks()
	w.Hunting, w.HuntOver, w.actEnd, w.soundCount = false, false, w.HuntStart(), 0
	w.due = pendingWork{}
	for seat := range w.Cogs {
		cog := Cog{Hider: true, Aim: 3 * quarterTurn, WorkCrate: NoCrate, lastStep: -stepInterval}
		spawn := HiderSpawns[seat/2]
		if seat%2 != half {
			cog.Hider, cog.Idle, cog.Aim, spawn = false, true, quarterTurn, SeekerSpawns[seat/2]
		}
		cog.Place(spawn.Times(Fine))
		w.Cogs[seat], w.Pilots[seat] = cog, Pilot{checkpoint: spawn}
	}
	for id := range CrateID(w.CrateCount) {
		w.SetCrate(id, CrateStarts[id], Loose)
		w.crates[id].lastPush = -pushInterval
	}
	w.blockSight(doorID, Door)
	w.emit(Event{Kind: HalfStarted})
	w.emit(Event{Kind: ActStarted})
}

// OpenDoor starts the hunt.
func (w *World) OpenDoor() {
	w.Hunting, w.actEnd = true, w.HuntStart()+w.HuntTicks
	w.blockSight(doorID, Rect{})
	for seat := range w.Cogs {
		cog := &w.Cogs[seat]
		cog.Idle = cog.Found
		cog.Lit = cog.Hider && w.Lighter(cog.Pos) != Nobody
	}
}

// Hiders lists the seats that hide in this half.
func (w *World) Hiders() [TeamSize]int { return TeamSeats(w.Half) }

// Seekers lists the seats that seek in this half.
func (w *World) Seekers() [TeamSize]int { return TeamSeats(1 - w.Half) }

// TeamSeats lists a team's seats.
func TeamSeats(team int) [TeamSize]int { return [TeamSize]int{team, team + 2, team + 4} }

// HidersLeft counts the hiders who have not been found.
func (w *World) HidersLeft() int {
	left := 0
	for _, seat := range w.Hiders() {
		if !w.Cogs[seat].Found {
			left++
		}
	}
	return left
}

// HuntStart is the first tick of this half's hunt.
func (w *World) HuntStart() int { return w.Half*w.HalfTicks() + w.PrepTicks }

// Turn is the number of the current turn; after the end, of the last.
func (w *World) Turn() int { return min(w.Tick, w.Ticks()-1) / w.TurnTicks }

// ActLeft counts the ticks left in the act, the current one included.
func (w *World) ActLeft() int { return max(w.actEnd-w.Tick, 1) }

// ActName is "hunt" or "build".
func ActName(hunting bool) string {
	if hunting {
		return "hunt"
	}
	return "build"
}

// Asks reports whether a turn that opens now wants an order from a seat.
func (w *World) Asks(seat int) bool { return !w.Cogs[seat].Idle && !w.HuntOver }

// Intact reports whether the state is still one that the rules describe: every cog is on the map.
func (w *World) Intact() bool {
	for seat := range w.Cogs {
		if pos := w.Cogs[seat].Pos; pos != pos.Inset(0) {
			return false
		}
	}
	return true
}
