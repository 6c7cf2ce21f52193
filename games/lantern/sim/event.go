package sim

// EventKind says what happened.
type EventKind uint8

// The kinds of event, with the fields of Event that each one sets.
const (
	HalfStarted EventKind = iota
	HalfEnded
	ActStarted  // Hunt
	ActEnded    // Hunt; Count, the hiders left
	CratePushed // Seat, Crate, From, Pos
	CrateLocked // Seat, Crate, Pos
	CratePried  // Seat, Crate; Count, the percentage done
	CrateBroken // Seat, Crate, Pos
	Sounded     // Sound, Pos
	Spotted     // Seat, Hider; Count, the distance
	HiderFound  // Seat, Hider, Tagged, Pos; Count, the hiders left
)

// Event is something that the simulation reports.
type Event struct {
	Kind              EventKind
	Half, Seat, Hider uint8
	Crate             CrateID
	Sound             SoundKind
	Hunt, Tagged      bool
	Tick, Count       int
	Pos, From         Point
}

func (w *World) emit(event Event) {
	event.Tick, event.Half = w.Tick, uint8(w.Half)
	w.Events = append(w.Events, event)
}
