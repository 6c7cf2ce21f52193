package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// Verify checks the header against the rules and the seed, every hash, every order, and the results.
func (r *Replay) Verify() (game.Record, error) {
	if what := r.checkHeader(); what != "" {
		return nil, recording.Mismatchf(0, "%s", what)
	}
	w := r.Walk()
	for elapsed := 0; !w.World.Done && w.Step(); elapsed = w.World.Elapsed() {
		for _, entry := range w.Entries {
			if err := checkEntry(entry, elapsed/r.setup.Rules.TurnTicks); err != nil {
				return nil, cmp.Or(checkStates(w), err)
			}
		}
	}
	if err := checkStates(w); err != nil {
		return nil, err
	}
	if what := r.checkEnding(w); what != "" {
		return nil, recording.Mismatchf(w.World.Tick, "%s", what)
	}
	var checker jsondoc.Checker
	if err := r.matchResults(w, &checker); err != nil {
		return nil, err
	}
	coverage := func() game.Coverage { return r.coverage(w, &checker) }
	return recording.Verified(r.Report(&w.Position), coverage), nil
}

func checkStates(w *Walker) error {
	if tick := w.Mismatch(); tick != sim.None {
		return recording.Mismatchf(tick, "the state is not what the orders lead to")
	}
	return nil
}

func checkEntry(entry Entry, turn int) error {
	switch fact := entry.Fact.(type) {
	case *view.Record:
		if what := checkOrder(fact, turn); what != "" {
			return recording.Mismatchf(entry.Tick, "%s's order %s", view.Aliases[fact.Seat], what)
		}
	case *Registration:
		if alias := view.Aliases[fact.Seat]; fact.Alias != alias {
			return recording.Mismatchf(entry.Tick, "%s is registered as %s", alias, recording.Quote(fact.Alias))
		}
	}
	return nil
}

// coverage says what Verify has left out, having looked through the file for anything unknown.
func (r *Replay) coverage(w *Walker, checker *jsondoc.Checker) game.Coverage {
	checker.Survey(r.appendHeader(nil), r.headerText)
	var ours []byte
	for _, record := range r.chats {
		if record.fact == nil {
			checker.Note("record", record.kind)
			continue
		}
		ours = AppendChat(ours[:0], record.fact)
		checker.Survey(ours, record.text)
	}
	coverage := game.Coverage{
		Checked: "the course, the orders, every tick and the results",
		Trusted: []string{"who played (the register records)", "free text, latencies and failed attempts"},
		Unknown: checker.Unknown(),
	}
	if r.hashes.count() < r.LastTick() {
		coverage.Checked = fmt.Sprintf("the course, the orders, %d of %d ticks and the results",
			r.hashes.count(), r.LastTick())
	}
	if rule := w.World.EndRule; rule == sim.EndWallClock || rule == sim.EndHostError {
		coverage.Trusted = append(coverage.Trusted, "why play stopped")
	}
	if r.moreFollows {
		coverage.Unknown = append(coverage.Unknown, "what follows the first game")
	}
	return coverage
}

// checkHeader says what is wrong with the header, if anything.
func (r *Replay) checkHeader() string {
	seed, h := r.setup.Seed, r.written
	switch {
	case !r.course.Equal(sim.Generate(seed)),
		h != nil && h.Course.isGiven() && !h.Course.addsUp(seed, r.course):
		return fmt.Sprintf("the course is not that of seed %d", seed)
	case r.setup.NumAgents != sim.Seats:
		return fmt.Sprintf("num_agents is %d, not %d", r.setup.NumAgents, sim.Seats)
	case h != nil && h.constants != physics:
		return "the header's sizes, mass or twist force are not the game's"
	}
	return ""
}

var sources = []game.Source{game.FromBot, game.FromModel, game.FromPlayer, game.FromFallback}

// checkOrder says what is wrong with an order that was given during a turn, if anything.
func checkOrder(order *view.Record, turn int) string {
	switch source := game.Source(order.Source); {
	case order.Shares != view.SharesOf(sim.OrderOf(order.Q)):
		return `does not match its "q"`
	case order.Turn != turn:
		return fmt.Sprintf("is for turn %d, but comes in turn %d", order.Turn, turn)
	case order.Alias != view.Aliases[order.Seat]:
		return "has the alias " + recording.Quote(order.Alias)
	case !slices.Contains(sources, source):
		return "has the unknown source " + recording.Quote(source)
	}
	return ""
}

// checkEnding says what is wrong with the end of a walk, if anything.
func (r *Replay) checkEnding(w *Walker) string {
	switch {
	case w.World.Tick < r.LastTick():
		return "the recording goes on after the episode's end"
	case !w.Over():
		return "the recording stops before the episode's end"
	case r.results == nil:
		return "the recording has no results"
	}
	return ""
}

func (r *Replay) matchResults(w *Walker, checker *jsondoc.Checker) error {
	record := AppendChat(nil, w.Standing())
	if bytes.Equal(record, slices.Concat([]byte(`{"k":"result","results":`), r.results, []byte("}"))) {
		return nil
	}
	var ours struct{ Results json.RawMessage }
	_ = json.Unmarshal(record, &ours) // with none, they differ
	return checker.Match("results", w.World.Tick, ours.Results, r.results, nil)
}
