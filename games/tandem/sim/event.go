package sim

// Phase is the stage that an episode is in.
type Phase uint8

// The phases. Arrived never outlasts a step.
const (
	Lobby Phase = iota
	Carrying
	Regripping
	Arrived
	GameOver
)

func (p Phase) String() string {
	return [...]string{"lobby", "carrying", "regrip", "delivered", "gameover"}[p]
}

// EndRule says why an episode ended.
type EndRule uint8

// The end rules.
const (
	EndDelivered EndRule = iota
	EndWrecked
	EndOutOfTime
	EndWallClock
	EndSimFault
	EndHostError
)

func (r EndRule) String() string {
	return [...]string{"delivered", "wrecked", "out_of_time", "wall_clock", "sim_fault", "host_error"}[r]
}

// Reason is the class to which the rule belongs.
func (r EndRule) Reason() Reason {
	return [...]Reason{Complete, Complete, Complete, Deadline, Fault, Fault}[r]
}

// Reason says whether an episode was played out.
type Reason uint8

// The reasons.
const (
	Complete Reason = iota
	Deadline
	Fault
)

func (r Reason) String() string { return [...]string{"complete", "deadline", "fault"}[r] }

// EventKind says what an event reports.
type EventKind uint8

// The kinds of event, with the fields that each sets.
const (
	PhaseChange   EventKind = iota // Amount is the new Phase
	Impact                         // Disc, Seat blamed, Amount of damage, Pos, Speed in mm/s
	Scrape                         // as Impact
	StrainWarning                  // Seat, Amount of strain
	Drop                           // Seat, Amount of strain, Pos, Speed
	Regrip                         // Pos
	DoorCleared                    // Amount cleared so far, Pos of the doorway, its width as Speed
	Delivery                       // Amount is the tick, Pos
	Wreck                          // Pos
)

func (k EventKind) String() string {
	return [...]string{
		"phase", "impact", "scrape", "strain_warn", "drop", "regrip", "doorway", "delivered", "wrecked",
	}[k]
}

// None is the Disc or Seat of an event that has none.
const None = -1

// Event is something worth telling that happened during a step.
type Event struct {
	Tick       int
	Kind       EventKind
	Disc, Seat int
	Amount     int64
	Pos        Vec
	Speed      int64
}

// usualEvents is more than one step emits on any generated course.
const usualEvents = 16

func (w *World) emit(event Event) {
	if len(w.events) > 0 && w.events[0].Tick != w.Tick {
		w.events = w.events[:0]
	}
	event.Tick = w.Tick
	w.events = append(w.events, event)
}

func (w *World) emitPlain(kind EventKind, amount int64, pos Vec) {
	w.emit(Event{Kind: kind, Disc: None, Seat: None, Amount: amount, Pos: pos})
}

// EventsAt returns the events of the latest step, given the Tick at which that
// step began. They are valid until the world next changes.
func (w *World) EventsAt(tick int) []Event {
	if len(w.events) == 0 || w.events[0].Tick != tick {
		return nil
	}
	return w.events
}
