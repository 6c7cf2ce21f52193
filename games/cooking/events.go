package cooking

import (
	"fmt"

	"cogarena/game"
	"cogarena/games/cooking/sim"
)

// event has the keys of every event in a replay. Each kind sets only its own.
type event struct {
	Name   string `json:"ev"`
	Slot   *int   `json:"slot,omitempty"`
	Alias  string `json:"alias,omitempty"`
	Ticket string `json:"ticket,omitempty"`
	Item   string `json:"item,omitempty"`
	What   string `json:"what,omitempty"`
	State  string `json:"state,omitempty"`

	Turn    int     `json:"turn,omitempty"`
	Station string  `json:"station,omitempty"`
	Recipe  string  `json:"recipe,omitempty"`
	Zone    string  `json:"zone,omitempty"`
	Handoff string  `json:"handoff,omitempty"`
	YieldTo string  `json:"yield_to,omitempty"`
	Say     *string `json:"say,omitempty"`
	Source  string  `json:"src,omitempty"`
	Cause   string  `json:"cause,omitempty"`

	Dish int    `json:"dish,omitempty"`
	X    *int   `json:"x,omitempty"`
	Y    *int   `json:"y,omitempty"`
	By   string `json:"by,omitempty"`

	Layout string `json:"layout,omitempty"`
	Step   int    `json:"step,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// The events that come from the host.
const (
	planEvent     = "plan"
	fallbackEvent = "fallback"
)

// coordinates gives events something to point at.
var coordinates = [sim.RowStride]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// appendEvents appends all the events of the last Step, in the order of a replay.
func (w *Walker) appendEvents(events []event) []event {
	t, tick := w.tape, w.World.Tick
	if tick == 1 {
		events = append(events, event{Name: "episode_start", Layout: t.config.Layout})
	}
	for _, e := range w.Events {
		events = append(events, t.spell(e))
	}
	for i := range w.Landings {
		events = append(events, t.spellLanding(&w.Landings[i]))
	}
	if tick == len(t.ticks) {
		if t.reason == reasonDeadline {
			events = append(events, event{Name: "deadline", Step: tick})
		}
		events = append(events, event{Name: "episode_end", Reason: t.reason})
	}
	return events
}

func (t *tape) spell(e sim.Event) event {
	spelled := event{Name: e.Kind.String(), X: &coordinates[e.Cell.X()], Y: &coordinates[e.Cell.Y()]}
	switch e.Kind {
	case sim.OrderArrive, sim.OrderExpire:
		spelled.Ticket, spelled.Recipe = (sim.FirstTicket + sim.Resource(e.Slot)).String(), e.Recipe.String()
		return spelled
	case sim.ChopStart, sim.ChopDone:
		spelled.What = e.Item.String()
		return spelled
	case sim.WashStart, sim.WashDone:
		return spelled
	case sim.Pickup, sim.Deposit:
		spelled.Item = e.Item.String()
	case sim.PlateUp, sim.Serve:
		spelled.Recipe, spelled.Dish = e.Recipe.String(), int(e.Dish)
	case sim.Blocked:
		if spelled.By = "wall"; e.ByCog {
			spelled.By = "cog"
		}
	default:
		spelled.State = e.Phase.String()
		return spelled
	}
	spelled.Slot, spelled.Alias = &t.seats[e.Slot].Slot, t.seats[e.Slot].Alias
	return spelled
}

// spellLanding leaves out the plan's note, which is private.
func (t *tape) spellLanding(l *Landing) event {
	seat, plan := &t.seats[l.Seat], &l.Plan
	if l.Cause != "" {
		return event{Name: fallbackEvent, Slot: &seat.Slot, Alias: seat.Alias, Cause: l.Cause}
	}
	return event{
		Name: planEvent, Slot: &seat.Slot, Alias: seat.Alias, Turn: l.Turn, Source: l.Source(),
		Station: plan.Station, Recipe: plan.Recipe, Zone: plan.Zone, Handoff: plan.Handoff, YieldTo: plan.YieldTo, Say: &plan.Say,
	}
}

// Events lists the replay's events, one a line, each with the keys by which the platform charts it.
func (r *record) Events() (lines []byte) {
	var events []event
	var text []byte
	for w := r.Walk(); w.Step(); {
		events = w.appendEvents(events[:0])
		for i := range events {
			lines = fmt.Appendf(lines, `{"tick":%d,"kind":%q,`, w.World.Tick, events[i].Name)
			if slot := events[i].Slot; slot != nil {
				lines = fmt.Appendf(lines, `"agent":%d,`, *slot)
			}
			text = game.AppendJSON(text[:0], &events[i])
			lines = append(append(lines, text[1:]...), '\n')
		}
	}
	return lines
}
