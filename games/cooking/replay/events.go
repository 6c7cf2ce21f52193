package replay

import (
	"slices"

	"cogarena/game/recording"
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
	startEvent    = "episode_start"
	planEvent     = "plan"
	fallbackEvent = "fallback"
	deadlineEvent = "deadline"
	endEvent      = "episode_end"
)

// The events that only the reference's later servers write.
const (
	rejectionEvent    = "plan_rejected" // another name for a fallback
	missedActionEvent = "action_fallback"
)

func isOurEvent(name string) bool {
	return slices.Contains(sim.EventNames[:], name) ||
		slices.Contains([]string{startEvent, planEvent, fallbackEvent, deadlineEvent, endEvent}, name)
}

// coordinates gives events something to point at.
var coordinates = [sim.RowStride]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// appendEvents appends all the events of the last Step, in the order of a replay.
func (w *Walker) appendEvents(events []event) []event {
	r, tick, deliveries := w.recording, w.World.Tick, w.Deliveries
	if tick == 1 {
		// No record is written for step 0, so the plans that came before play open the first.
		for ; len(deliveries) > 0 && deliveries[0].Tick == 0; deliveries = deliveries[1:] {
			events = append(events, r.deliveryEvent(&deliveries[0]))
		}
		events = append(events, event{Name: startEvent, Layout: r.setup.Kitchen.Name})
	}
	for _, e := range w.Events {
		events = append(events, r.simEvent(e))
	}
	for i := range deliveries {
		events = append(events, r.deliveryEvent(&deliveries[i]))
	}
	if tick == len(r.ticks) {
		if r.reason == ReasonDeadline {
			events = append(events, event{Name: deadlineEvent, Step: tick})
		}
		events = append(events, event{Name: endEvent, Reason: r.reason})
	}
	return events
}

func (r *Recording) simEvent(e sim.Event) event {
	public := event{Name: e.Kind.String(), X: &coordinates[e.Cell.X()], Y: &coordinates[e.Cell.Y()]}
	switch e.Kind {
	case sim.OrderArrive, sim.OrderExpire:
		public.Ticket, public.Recipe = (sim.FirstTicket + sim.Resource(e.Slot)).String(), e.Recipe.String()
		return public
	case sim.ChopStart, sim.ChopDone:
		public.What = e.Item.String()
		return public
	case sim.WashStart, sim.WashDone:
		return public
	case sim.Pickup, sim.Deposit:
		public.Item = e.Item.String()
	case sim.PlateUp, sim.Serve:
		public.Recipe, public.Dish = e.Recipe.String(), int(e.Dish)
	case sim.Blocked:
		public.By = "wall"
		if e.ByCog {
			public.By = "cog"
		}
	default:
		public.State = e.Phase.String()
		return public
	}
	public.Slot, public.Alias = &r.seats[e.Slot].Slot, r.seats[e.Slot].Alias
	return public
}

// deliveryEvent leaves out the plan's note, which is private.
func (r *Recording) deliveryEvent(l *Delivery) event {
	seat, plan := &r.seats[l.Seat], &l.Plan
	if l.Cause != "" {
		return event{Name: fallbackEvent, Slot: &seat.Slot, Alias: seat.Alias, Cause: l.Cause}
	}
	return event{
		Name: planEvent, Slot: &seat.Slot, Alias: seat.Alias, Turn: l.Turn, Source: l.Source(),
		Station: plan.Station, Recipe: plan.Recipe, Zone: plan.Zone,
		Handoff: plan.Handoff, YieldTo: plan.YieldTo, Say: &plan.Say,
	}
}

// eventLine is an event, after the keys by which the platform charts it.
type eventLine struct {
	Tick  int    `json:"tick"`
	Kind  string `json:"kind"`
	Agent *int   `json:"agent,omitempty"`
	event
}

// Events serialises the replay's events as JSON lines.
func (r *Report) Events() []byte { return recording.Lines(r.eventLines) }

func (r *Recording) eventLines(yield func(*eventLine) bool) {
	var events []event
	var line eventLine
	for w := r.Walk(); w.Step(); {
		events = w.appendEvents(events[:0])
		for _, e := range events {
			line = eventLine{w.World.Tick, e.Name, e.Slot, e}
			if !yield(&line) {
				return
			}
		}
	}
}
