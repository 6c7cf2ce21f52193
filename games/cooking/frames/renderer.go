// Package frames derives what the viewer draws of a Collab Cooking service.
package frames

import (
	"fmt"
	"strconv"
	"strings"

	"cogarena/game/frames"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

const (
	// A replay plays at the hosted game's usual pace, whatever its own was.
	second   = 5
	sayTicks = 5 * second
	popTicks = 3 * second / 2
	// One dish in milestone is marked on the timeline, after the first.
	milestone = 10

	servedColour = "#5fdc9b"
	lostColour   = "#ff7468"
)

var colours = [sim.Seats]string{"#ffc857", "#6cb8ff", "#ff8fb1", "#9be27a"}

// Renderer implements frames.Renderer.
type Renderer struct {
	walker *replay.Walker
	world  *sim.World
	seats  [sim.Seats]replay.SeatPolicy

	events []frames.Event
	plans  [sim.Seats]frames.LatestOrder
	pops   frames.Fading[pop]
	// before is the cogs as they were before the last step.
	before [sim.Seats]sim.Cog
	// jams counts, for each tile, the moves from it that another cog was in the way of.
	jams [sim.Cells]int
}

// New starts at the beginning of a replay.
func New(recorded *replay.Replay) *Renderer {
	walker := recorded.Walk()
	return &Renderer{walker: walker, world: walker.World, seats: recorded.Seats()}
}

// Setup introduces the kitchen and the cooks. A seat's tokens know the other cogs by
// slot and its plans know them by alias, and it is never told which is which.
func (r *Renderer) Setup(observer int) frames.Setup {
	setup := frames.Setup{
		Subtitle: r.world.Kitchen.Title, TicksPerSecond: second, Layout: newLayout(r.world.Kitchen),
		Scoring: "Each seat scores the team's dishes, and 0.01 more for each that it served itself. " +
			"Every countdown is in ticks, five to a second. A red cross is a move that was blocked.",
		Series: []frames.Series{{Label: "Served", Colour: servedColour}, {Label: "Lost", Colour: lostColour}},
	}
	for slot, seat := range r.seats {
		shown := frames.Seat{Alias: slotName(slot), Colour: colours[slot], Badge: strconv.Itoa(slot)}
		if observer == frames.Spectator || observer == slot {
			shown.Alias, shown.Badge = seat.Alias, strings.TrimPrefix(seat.Alias, "Cog-")
		}
		setup.Seats = append(setup.Seats, shown)
	}
	return setup
}

func slotName(slot int) string { return "Slot " + strconv.Itoa(slot) }

// Step runs one tick.
func (r *Renderer) Step() bool {
	r.before = r.world.Cogs
	if !r.walker.Step() {
		return false
	}
	r.events = r.events[:0]
	if r.world.Tick == 1 {
		r.events = append(r.events, frames.NewPhase("Service begins. "+r.world.Kitchen.Obstacle))
	}
	for _, event := range r.walker.Events {
		r.noteEvent(event)
	}
	for _, delivery := range r.walker.Deliveries {
		r.noteDelivery(delivery)
	}
	return true
}

func (r *Renderer) noteEvent(e sim.Event) {
	switch e.Kind {
	case sim.Serve:
		// Every observation says how many dishes each slot has served, but not which.
		r.events = append(r.events, frames.Event{
			Tone: frames.Good, Seat: frames.Spectator, Mark: e.Dish == 1 || e.Dish%milestone == 0,
			Text:     fmt.Sprintf("%s serves %s, dish %d", r.seats[e.Slot].Alias, e.Recipe, e.Dish),
			SeatText: fmt.Sprintf("%s serves dish %d", slotName(int(e.Slot)), e.Dish), Known: frames.Everyone,
		})
		r.pops.Add(pop{Point: point(e.Cell), Text: "+1 " + e.Recipe.String(), Good: true}, r.world.Tick, popTicks)
	case sim.OrderExpire:
		r.noteLoss(e.Cell, fmt.Sprintf("A ticket for %s runs out", e.Recipe))
		r.pops.Add(pop{Point: point(e.Cell), Text: "Too late"}, r.world.Tick, popTicks)
	case sim.PotBurn:
		r.noteLoss(e.Cell, "The soup burns")
	case sim.FryBurn:
		r.noteLoss(e.Cell, "The fries burn")
	case sim.Blocked:
		if e.ByCog {
			r.jams[e.Cell]++
		}
	}
}

// noteLoss tells the seats that saw the station both before the loss and after it.
func (r *Renderer) noteLoss(station sim.Cell, text string) {
	event := frames.Event{Tone: frames.Bad, Seat: frames.Spectator, Text: text, Mark: true}
	for seat := range sim.Seats {
		if view.Sees(r.before[seat].Cell, station) && r.sees(seat, station) {
			event.Known |= frames.Only(seat)
		}
	}
	r.events = append(r.events, event)
}

func (r *Renderer) noteDelivery(l replay.Delivery) {
	if l.Cause != "" {
		r.plans[l.Seat] = frames.LatestOrder{}
		r.events = append(r.events, frames.FellBack(l.Seat, r.seats[l.Seat].Alias, l.Cause))
		return
	}
	// A live recording has the plan's note too, which is for its seat alone.
	r.plans[l.Seat] = frames.LatestOrder{Order: l.Plan, Say: l.Plan.Say, SayUntil: r.world.Tick + sayTicks}
	if l.Plan.Say != "" {
		r.events = append(r.events, frames.Said(l.Seat, l.Plan.Say, frames.Only(l.Seat)))
	}
}

// Events lists what happened in the last step.
func (r *Renderer) Events() []frames.Event { return r.events }

// Plot gives the tickets served and lost, out of all that the episode has.
func (r *Renderer) Plot(values []float64) []float64 {
	due := r.world.TicketsDue()
	return append(values, frames.Share(r.world.Dishes(), due), frames.Share(r.walker.Totals.Expired, due))
}

// SendsView is always true: a seat is sent an observation on every tick.
func (r *Renderer) SendsView() bool { return true }

// Result counts the dishes.
func (r *Renderer) Result() frames.Headline {
	result := frames.Headline{
		Title:  fmt.Sprintf("%d served", r.world.Dishes()),
		Detail: fmt.Sprintf("of %d ordered in %s", r.walker.Totals.Arrived, r.world.Kitchen.Title),
	}
	if !r.world.Over() {
		result.Detail += fmt.Sprintf(", before play was cut short at tick %d", r.world.Tick)
	}
	return result
}

// Frame describes the present.
func (r *Renderer) Frame(observer int) frames.Frame {
	w, totals, shares := r.world, &r.walker.Totals, r.Plot(nil)
	served := frames.Score{
		Label: "Served", Value: strconv.Itoa(w.Dishes()), Fill: shares[0], Colour: servedColour,
		Detail: fmt.Sprintf("of %d tickets", w.TicketsDue()),
	}
	lost := frames.Score{Label: "Lost", Value: "?", Colour: lostColour, Detail: "Seats are not told"}
	if observer == frames.Spectator {
		lost.Value, lost.Fill = strconv.Itoa(totals.Expired), shares[1]
		lost.Detail = fmt.Sprintf("%d burnt", totals.PotBurns+totals.FryerBurns)
	}
	frame := frames.Frame{
		Clock:  frames.Clock((w.MaxSteps - w.Tick + second - 1) / second),
		Phase:  fmt.Sprintf("Tick %d of %d", w.Tick, w.MaxSteps),
		Scores: []frames.Score{served, lost},
		Board:  r.board(observer),
	}
	for seat := range sim.Seats {
		frame.Cards = append(frame.Cards, r.card(seat, observer))
	}
	return frame
}

// holdings are short enough for a card on a phone.
var holdings = [sim.Items]string{
	sim.Nothing: "Free", sim.Veg: "Veg", sim.Meat: "Meat",
	sim.ChoppedVeg: "Cut veg", sim.ChoppedMeat: "Cut meat",
	sim.CleanPlate: "Plate", sim.DirtyPlate: "Dirty plate",
	sim.SaladDish: "Salad", sim.SoupDish: "Soup", sim.FriesDish: "Fries",
}

func (r *Renderer) card(seat, observer int) frames.Card {
	c := &r.world.Cogs[seat]
	card := frames.Card{Meter: &frames.Meter{
		Label: fmt.Sprintf("%d served", c.Delivered), Fill: frames.Share(int(c.Delivered), r.world.Dishes()),
	}}
	if r.sees(observer, c.Cell) {
		card.Status = holdings[c.Holding]
	}
	if observer == frames.Spectator || observer == seat {
		r.plans[seat].Fill(&card, r.world.Tick)
		if r.walker.Away[seat] {
			card.Status, card.Out = "Not connected", true
		}
	}
	return card
}
