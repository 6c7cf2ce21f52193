package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
)

// The keys of the results that differ between the reference's servers.
const (
	fallbacksKey     = "fallbacks"
	rejectionsKey    = "plan_rejections" // a later name for the same
	missedActionsKey = "action_fallbacks"
)

// verified is a replay that agrees with its re-simulation.
type verified struct {
	*Report
	results  []byte
	coverage game.Coverage
}

// Results is the file's own document, in whichever form its server wrote.
func (v *verified) Results() []byte { return v.results }

// Coverage says what the check left out.
func (v *verified) Coverage() game.Coverage { return v.coverage }

// check is one verification of a replay, of any server's form.
type check struct {
	*Replay
	jsondoc.Checker
	countsMissedActions bool
}

// Verify re-simulates the replay from its actions, and checks every tick record, the results and the heading.
func (r *Replay) Verify() (game.Record, error) {
	c := check{Replay: r, Checker: jsondoc.Checker{Optional: []string{"st", "ev"}}}
	writer := tickWriter{Walker: r.Walk()}
	var text []byte
	for _, recorded := range r.records {
		writer.Step()
		text = writer.appendTick(text[:0])
		if err := c.Match("its record", writer.World.Tick, text, recorded, c.adaptTick); err != nil {
			return nil, err
		}
	}
	last := writer.World.Tick
	if r.reason == ReasonComplete && !writer.World.Over() || r.reason == ReasonNoPlayers && last > 0 {
		return nil, recording.Mismatchf(last, "the episode cannot end here as %s", r.reason)
	}
	if err := c.matchHeading(r.heading(writer.Walker), last); err != nil {
		return nil, err
	}
	var results bytes.Buffer
	err := json.Compact(&results, bytes.ToValidUTF8(r.file.Results, []byte("\ufffd")))
	return &verified{&Report{&r.Recording, writer.Walker}, results.Bytes(), c.coverage()}, err
}

func (c *check) matchHeading(ours *document, lastTick int) error {
	file := &c.file
	if ours.Seed != file.Seed || ours.Layout != file.Layout || ours.Coworld != file.Coworld {
		return recording.Mismatchf(0, "seed, layout or coworld contradicts the config")
	}
	for _, key := range file.Unknown() {
		c.Note("key", key)
	}
	c.Survey(ours.Config, file.Config)
	return cmp.Or(
		c.Match("kitchen", 0, ours.Kitchen, file.Kitchen, nil),
		c.Match("seats", 0, ours.Seats, file.Seats, nil),
		c.Match("heat", lastTick, ours.Heat, file.Heat, nil),
		c.Match("results", lastTick, ours.Results, file.Results, c.adaptResults),
	)
}

// adaptTick gives a record's events our names, and takes out those that we do not write.
func (c *check) adaptTick(record game.Object) {
	events, isList := record["ev"].([]any)
	if !isList {
		return
	}
	var kept []any
	for _, entry := range events {
		e, _ := entry.(game.Object)
		switch name, _ := e["ev"].(string); {
		case name == missedActionEvent:
			c.countsMissedActions = true
		case name == rejectionEvent:
			e["ev"] = fallbackEvent
			kept = append(kept, e)
		case name == "" || isOurEvent(name):
			kept = append(kept, entry)
		default:
			c.Note("event", name)
		}
	}
	record["ev"] = kept
	if kept == nil {
		delete(record, "ev")
	}
}

func (c *check) adaptResults(results game.Object) {
	if _, named := results[fallbacksKey]; !named {
		results[fallbacksKey] = results[rejectionsKey]
		delete(results, rejectionsKey)
	}
	if _, counted := results[missedActionsKey]; counted {
		c.countsMissedActions = true
		delete(results, missedActionsKey)
	}
	// What a server makes of a kind of seat that we do not know is its own affair.
	kinds, _ := results["seat_kinds"].([]any)
	for slot, seat := range c.seats {
		if slot < len(kinds) && !slices.Contains([]string{KindPrompt, KindScripted, KindExternal}, seat.Kind) {
			c.Note("seat kind", seat.Kind)
			kinds[slot], results["cross_play"] = seat.Kind, c.crossPlay()
		}
	}
}

func (c *check) coverage() game.Coverage {
	trusted := []string{"who played"}
	if len(c.deliveries) > 0 || c.calls > 0 {
		trusted = append(trusted, "the plans and model calls")
	}
	if c.countsMissedActions {
		trusted = append(trusted, "the missed actions")
	}
	if c.reason == ReasonDeadline {
		trusted = append(trusted, "why play stopped")
	}
	for _, delivery := range c.deliveries {
		if delivery.Cause != "" && causes[delivery.Cause] == nil {
			c.Note("cause", delivery.Cause)
		}
	}
	return game.Coverage{Checked: "every tick and the results", Trusted: trusted, Unknown: c.Unknown()}
}
