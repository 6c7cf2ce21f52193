// Package replay is Tandem's recording and all that is made from it: the replay file, its verification, and the
// results, events and story.
package replay

import (
	"slices"

	"cogarena/game"
	"cogarena/game/recording"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// Setup is what a recording knows of its match's config. It never changes.
type Setup struct {
	Seed      int64
	Rules     sim.Rules
	Names     []string
	NumAgents int
	// Bots are the names of the game's bots.
	Bots []string
	// Settings and Seating each marshal to a JSON object: the keys with which a file's header begins, and ends.
	Settings, Seating any
	// NewConfig returns a copy of the recorded config, whose matches wait as long as the recorded one did.
	NewConfig func(Wait) game.Config
}

// Recording is what a match keeps as it goes. Everything else follows from it by simulation.
type Recording struct {
	setup   *Setup
	course  *sim.Course
	entries []Entry
	hashes  hashList
}

// Entry is something that happened between two steps.
type Entry struct {
	// Tick is the one that was about to be stepped.
	Tick int
	// Fact is a *view.Record of an order, a *Registration, a *Fallback, a *BudgetGuard, a Join, a Leave or a Halt.
	Fact any
}

// Registration says which policy holds a seat.
type Registration struct {
	Seat     int    `json:"seat"`
	Alias    string `json:"alias"`
	Policy   string `json:"policy"`
	Kind     string `json:"kind"`
	Baseline string `json:"baseline"`
}

// Fallback is a failed attempt at a decision.
type Fallback struct {
	Turn int `json:"turn"`
	Seat int `json:"seat"`
	recording.Failure
}

// BudgetGuard marks the turn from which no model is called.
type BudgetGuard struct {
	Turn      int `json:"turn"`
	Remaining int `json:"remaining_s"`
}

// Join appends a player to the roster, where it gets an index.
type Join struct {
	Index int
	Name  string
}

// Leave deletes the player at an index of the roster. Only the reference records one.
type Leave struct{ Index int }

// Halt is the host's ending of play. A file has no record of it but the results.
type Halt struct{ Rule sim.EndRule }

// New returns an empty recording, with room for a match of so many turns and ticks.
func New(setup *Setup, course *sim.Course, turns, ticks int) *Recording {
	const entriesBeforePlay = 2 // for each seat: its join and its registration
	return &Recording{
		setup: setup, course: course,
		entries: make([]Entry, 0, (turns+entriesBeforePlay)*sim.Seats),
		hashes:  hashList{values: make([]uint64, 0, ticks)},
	}
}

// Clone returns a copy that shares only what has been recorded so far.
func (r *Recording) Clone() *Recording {
	return &Recording{r.setup, r.course, slices.Clip(r.entries), r.hashes.clipped()}
}

// SoFar returns the recording up to now, which another goroutine may walk while this one grows.
func (r *Recording) SoFar() *Replay { return &Replay{Recording: *r.Clone()} }

// LastTick is the number of ticks that the recording covers.
func (r *Recording) LastTick() int {
	if r.hashes.count() == 0 {
		return 0
	}
	return r.hashes.at(r.hashes.count() - 1).Tick
}

// Add records a fact that comes before a tick.
func (r *Recording) Add(tick int, fact any) { r.entries = append(r.entries, Entry{tick, fact}) }

// AddHashes records the states that some steps have left.
func (r *Recording) AddHashes(hashes []sim.TickHash) {
	for _, hash := range hashes {
		r.hashes.add(hash)
	}
}

// AddFailures records a turn's failed attempts: both seats' first ones, and then their retries.
func (r *Recording) AddFailures(tick int, decisions []game.Decision) {
	most := 0
	for i := range decisions {
		most = max(most, len(decisions[i].Failures))
	}
	for attempt := range most {
		for _, decision := range decisions {
			if attempt < len(decision.Failures) {
				r.Add(tick, &Fallback{decision.Turn, decision.Seat, publicFailure(decision.Failures[attempt])})
			}
		}
	}
}

func publicFailure(failure game.Failure) recording.Failure {
	return recording.Failure{
		Attempt: max(1, failure.Attempt),
		Cause:   recording.BasicCause(failure.Cause),
		Detail:  game.Clip(failure.Detail, recording.MaxDetail),
	}
}

// OrderRecord is the fact for a decision, whose order is a view.Order.
func OrderRecord(decision *game.Decision) *view.Record {
	order := decision.Order.(view.Order)
	return &view.Record{
		Turn: decision.Turn, Seat: decision.Seat, Alias: view.Aliases[decision.Seat],
		Source: string(decision.Source), LatencyMS: recording.LatencyMS(decision),
		Note: view.Text(order.Note), Shares: view.SharesOf(order.Order), Say: view.Text(order.Say), Q: order.Numbers(),
	}
}

// Report is a recording with the position that it has led to, and implements game.Record. A match and a
// re-simulation both make one, so their results, events, story and file come from the same code.
type Report struct {
	*Position
	recording *Recording
}

// Report pairs the recording with the position that it has led to.
func (r *Recording) Report(p *Position) *Report { return &Report{p, r} }
