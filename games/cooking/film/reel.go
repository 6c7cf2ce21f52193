// Package film derives what the viewer draws of a Collab Cooking service.
package film

import (
	"fmt"
	"strconv"
	"strings"

	"cogarena/game/film"
	"cogarena/games/cooking"
	"cogarena/games/cooking/sim"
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

// Reel implements film.Reel.
type Reel struct {
	walker *cooking.Walker
	world  *sim.World
	seats  [sim.Seats]cooking.Seat

	cues  []film.Cue
	plans [sim.Seats]film.Standing
	pops  film.Fading[pop]
	// jams counts, for each tile, the moves from it that another cog was in the way of.
	jams [sim.Cells]int
}

// New starts at the beginning of a replay.
func New(replay *cooking.Replay) *Reel {
	walker := replay.Walk()
	return &Reel{walker: walker, world: walker.World, seats: replay.Seats()}
}

// Programme introduces the kitchen and the cooks.
func (r *Reel) Programme() film.Programme {
	p := film.Programme{
		Subtitle: r.world.Kitchen.Title, TicksPerSecond: second, Stage: newStage(r.world.Kitchen),
		Series: []film.Series{{Label: "Served", Colour: servedColour}, {Label: "Lost", Colour: lostColour}},
	}
	for slot, seat := range r.seats {
		p.Seats = append(p.Seats, film.Seat{Alias: seat.Alias, Colour: colours[slot], Badge: strings.TrimPrefix(seat.Alias, "Cog-")})
	}
	return p
}

// Step runs one tick.
func (r *Reel) Step() bool {
	if !r.walker.Step() {
		return false
	}
	r.cues = r.cues[:0]
	if r.world.Tick == 1 {
		text := "Service begins. " + r.world.Kitchen.Obstacle
		r.cues = append(r.cues, film.Cue{Tone: film.Chapter, Seat: film.Spectator, Text: text, Mark: true, Known: film.Everyone})
	}
	for _, event := range r.walker.Events {
		r.noteEvent(event)
	}
	for _, landing := range r.walker.Landings {
		r.noteLanding(landing)
	}
	return true
}

func (r *Reel) noteEvent(e sim.Event) {
	tell := func(tone film.Tone, mark bool, text string) {
		cue := film.Cue{Tone: tone, Seat: film.Spectator, Text: text, Mark: mark}
		for seat := range sim.Seats {
			if r.sees(seat, e.Cell) {
				cue.Known |= film.Only(seat)
			}
		}
		r.cues = append(r.cues, cue)
	}
	switch e.Kind {
	case sim.Serve:
		text := fmt.Sprintf("%s serves %s, dish %d", r.seats[e.Slot].Alias, e.Recipe, e.Dish)
		tell(film.Good, e.Dish == 1 || e.Dish%milestone == 0, text)
		r.pops.Add(pop{Point: point(e.Cell), Text: "+1 " + e.Recipe.String(), Good: true}, r.world.Tick, popTicks)
	case sim.OrderExpire:
		tell(film.Bad, true, fmt.Sprintf("A ticket for %s runs out", e.Recipe))
		r.pops.Add(pop{Point: point(e.Cell), Text: "Too late"}, r.world.Tick, popTicks)
	case sim.PotBurn:
		tell(film.Bad, true, "The soup burns")
	case sim.FryBurn:
		tell(film.Bad, true, "The fries burn")
	case sim.Blocked:
		if e.ByCog {
			r.jams[e.Cell]++
		}
	}
}

func (r *Reel) noteLanding(l cooking.Landing) {
	if l.Cause != "" {
		r.plans[l.Seat] = film.Standing{}
		r.cues = append(r.cues, film.FellBack(l.Seat, r.seats[l.Seat].Alias, l.Cause))
		return
	}
	// A live recording has the plan's note too, which is for its seat alone.
	r.plans[l.Seat] = film.Standing{Order: l.Plan, Say: l.Plan.Say, SayUntil: r.world.Tick + sayTicks}
	if l.Plan.Say != "" {
		r.cues = append(r.cues, film.Said(l.Seat, l.Plan.Say, film.Only(l.Seat)))
	}
}

// Cues lists what happened in the last step.
func (r *Reel) Cues() []film.Cue { return r.cues }

// Plot gives the tickets served and lost, out of all that the episode has.
func (r *Reel) Plot(values []float64) []float64 {
	due := r.world.TicketsDue()
	return append(values, film.Share(r.world.Dishes(), due), film.Share(r.walker.Totals.Expired, due))
}

// Told is always true: a seat is sent an observation on every tick.
func (r *Reel) Told() bool { return true }

// Verdict counts the dishes.
func (r *Reel) Verdict() film.Verdict {
	return film.Verdict{
		Title:  fmt.Sprintf("%d served", r.world.Dishes()),
		Detail: fmt.Sprintf("of %d ordered in %s", r.walker.Totals.Arrived, r.world.Kitchen.Title),
	}
}

// Frame pictures the present.
func (r *Reel) Frame(eye int) film.Frame {
	w, totals, shares := r.world, &r.walker.Totals, r.Plot(nil)
	served := film.Score{Label: "Served", Value: strconv.Itoa(w.Dishes()), Fill: shares[0], Colour: servedColour, Detail: fmt.Sprintf("of %d tickets", w.TicketsDue())}
	lost := film.Score{Label: "Lost", Value: "?", Colour: lostColour, Detail: "Seats are not told"}
	if eye == film.Spectator {
		lost.Value, lost.Fill, lost.Detail = strconv.Itoa(totals.Expired), shares[1], fmt.Sprintf("%d burnt", totals.PotBurns+totals.FryerBurns)
	}
	frame := film.Frame{
		Clock:  film.Clock((w.MaxSteps - w.Tick + second - 1) / second),
		Phase:  fmt.Sprintf("Tick %d of %d", w.Tick, w.MaxSteps),
		Scores: [2]film.Score{served, lost},
		Board:  r.board(eye),
	}
	for seat := range sim.Seats {
		frame.Cards = append(frame.Cards, r.card(seat, eye))
	}
	return frame
}

// holdings are short enough for a card on a phone.
var holdings = [sim.Items]string{
	sim.Nothing: "Free", sim.Veg: "Veg", sim.Meat: "Meat", sim.ChoppedVeg: "Cut veg", sim.ChoppedMeat: "Cut meat",
	sim.CleanPlate: "Plate", sim.DirtyPlate: "Dirty plate", sim.SaladDish: "Salad", sim.SoupDish: "Soup", sim.FriesDish: "Fries",
}

func (r *Reel) card(seat, eye int) film.Card {
	c := &r.world.Cogs[seat]
	card := film.Card{Meter: &film.Meter{Label: fmt.Sprintf("%d served", c.Delivered), Fill: film.Share(int(c.Delivered), r.world.Dishes())}}
	if r.sees(eye, c.Cell) {
		card.Status = holdings[c.Holding]
	}
	if eye == film.Spectator || eye == seat {
		r.plans[seat].Fill(&card, r.world.Tick)
		if r.walker.Away[seat] {
			card.Status, card.Out = "Not connected", true
		}
	}
	return card
}
