// Package film derives what the viewer draws of a Tandem carry.
package film

import (
	"fmt"
	"strings"

	"cogarena/game"
	"cogarena/game/film"
	"cogarena/games/tandem"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	second = sim.TicksPerSecond
	// A remark stays up for sayTicks. Scrapes, and a seat's strain, are reported once in quietTicks.
	sayTicks   = 2 * second
	quietTicks = 4 * second
	// hardKnock is the damage from which an impact is marked on the timeline.
	hardKnock = 20
	// lobbyHurry is how many times faster a wait for players is shown.
	lobbyHurry = 12

	routeColour     = "#ffc857"
	conditionColour = "#5fdc9b"
)

var colours = [sim.Seats]string{"#5b9df0", "#f0714f"}

// Reel implements film.Reel.
type Reel struct {
	walker *tandem.Walker
	world  *sim.World
	marks  marks

	cues   []film.Cue
	orders [sim.Seats]film.Standing
	// cause is why each seat's latest attempt failed.
	cause [sim.Seats]string
	// nextScrape and nextStrain are the ticks from which those may be reported again.
	nextScrape int
	nextStrain [sim.Seats]int
}

// New starts at the beginning of a replay.
func New(replay *tandem.Replay) *Reel {
	walker := replay.Walk()
	return &Reel{walker: walker, world: walker.World}
}

// Programme introduces the warehouse and the carriers.
func (r *Reel) Programme() film.Programme {
	p := film.Programme{
		Subtitle: "One couch, no talking", TicksPerSecond: second, Stage: newStage(r.world.Course),
		Series: []film.Series{{Label: "Route", Colour: routeColour}, {Label: "Condition", Colour: conditionColour}},
	}
	for seat, alias := range view.Aliases {
		p.Seats = append(p.Seats, film.Seat{Alias: alias, Colour: colours[seat], Badge: alias[:1]})
	}
	return p
}

// Step runs one tick.
func (r *Reel) Step() bool {
	if !r.walker.Step() {
		return false
	}
	r.cues = r.cues[:0]
	for _, entry := range r.walker.Entries {
		r.noteFact(entry.Fact)
	}
	for _, event := range r.walker.Events {
		r.noteEvent(event)
	}
	r.marks.follow(r.world, r.walker.Events)
	return true
}

func (r *Reel) noteFact(fact any) {
	switch fact := fact.(type) {
	case *tandem.Fallback:
		r.cause[fact.Seat] = fact.Cause
	case *view.Record:
		order, standing := fact.Order(), &r.orders[fact.Seat]
		if fact.Source == string(game.FromFallback) {
			r.cues = append(r.cues, film.FellBack(fact.Seat, view.Aliases[fact.Seat], r.cause[fact.Seat]))
		}
		// A bot says the same thing turn after turn.
		if order.Say != "" && order.Say != standing.Say {
			r.cues = append(r.cues, film.Said(fact.Seat, order.Say, film.Only(fact.Seat)))
			standing.SayUntil = r.world.Tick + sayTicks
		}
		standing.Order, standing.Note, standing.Say = order, order.Note, order.Say
	}
}

func (r *Reel) noteEvent(e sim.Event) {
	tell := func(tone film.Tone, mark bool, format string, values ...any) {
		r.cues = append(r.cues, film.Cue{Tone: tone, Seat: e.Seat, Text: fmt.Sprintf(format, values...), Mark: mark, Known: film.Everyone})
	}
	confide := func(format string) {
		text := fmt.Sprintf(format, view.Aliases[e.Seat], e.Amount/view.Newton)
		r.cues = append(r.cues, film.Cue{Tone: film.Plain, Seat: e.Seat, Text: text, Known: film.Only(e.Seat)})
	}
	switch e.Kind {
	case sim.PhaseChange:
		if sim.Phase(e.Amount) == sim.GameOver {
			tell(film.Chapter, true, "%s", endings[r.world.EndRule])
		} else if sim.Phase(e.Amount) == sim.Carrying && r.world.Drops() == 0 {
			tell(film.Chapter, true, "They lift: %.0f m and %d doorways to go", view.Metres(r.world.Course.Length), len(r.world.Course.Doorways))
		}
	case sim.DoorCleared:
		tell(film.Good, true, "Through doorway %d, %.2f m wide", e.Amount, view.Metres(e.Speed))
	case sim.Impact:
		tell(film.Bad, e.Amount >= hardKnock, "A knock at %s's end costs %.1f%%", view.Aliases[e.Seat], float64(e.Amount)/10)
	case sim.Scrape:
		if e.Tick >= r.nextScrape {
			r.nextScrape = e.Tick + quietTicks
			tell(film.Plain, false, "Scraping at %s's end", view.Aliases[e.Seat])
		}
	case sim.StrainWarning:
		if e.Tick >= r.nextStrain[e.Seat] {
			r.nextStrain[e.Seat] = e.Tick + quietTicks
			confide("%s is straining at %d N")
		}
	case sim.Drop:
		confide("%s's grip gives out at %d N")
		tell(film.Bad, true, "The couch hits the floor")
	}
}

var endings = [...]string{
	sim.EndDelivered: "Delivered",
	sim.EndWrecked:   "Wrecked",
	sim.EndOutOfTime: "Out of time",
	sim.EndWallClock: "Stopped early",
	sim.EndSimFault:  "Out of bounds",
	sim.EndHostError: "The host failed",
}

// Cues lists what happened in the last step.
func (r *Reel) Cues() []film.Cue { return r.cues }

// Plot gives the progress and the condition.
func (r *Reel) Plot(values []float64) []float64 {
	return append(values, film.Share(r.world.Progress, sim.Permille), film.Share(r.world.Condition(), sim.Permille))
}

// Told is always true: a seat is sent the board, with its own force and strain, on every tick.
func (r *Reel) Told() bool { return true }

// Verdict gives the ending and the score.
func (r *Reel) Verdict() film.Verdict {
	title := endings[r.world.EndRule]
	if r.world.Phase != sim.GameOver {
		title = "Unfinished"
	}
	return film.Verdict{Title: title, Detail: fmt.Sprintf("Score %.3f", r.walker.Score())}
}

// Frame pictures the present.
func (r *Reel) Frame(eye int) film.Frame {
	w := r.world
	shares := r.Plot(nil)
	frame := film.Frame{
		Clock: film.Clock(r.clockTicks() / second),
		Phase: "Par " + film.Clock(int(w.Course.Par)/second),
		Scores: [2]film.Score{
			{Label: "Route", Value: percent(shares[0]), Fill: shares[0], Colour: routeColour, Detail: fmt.Sprintf("%d of %d doorways", w.DoorsCleared, len(w.Course.Doorways))},
			{Label: "Couch", Value: percent(shares[1]), Fill: shares[1], Colour: conditionColour, Detail: fmt.Sprintf("Knocks %d · drops %d", w.Impacts, w.Drops())},
		},
		Board: r.board(eye),
	}
	for seat := range sim.Seats {
		frame.Cards = append(frame.Cards, r.card(seat, eye))
	}
	switch {
	case w.Phase == sim.Lobby && w.Countdown == 0 && w.Tick > 0:
		frame.Phase, frame.Hurry = "Waiting", lobbyHurry
	case w.Phase == sim.GameOver && w.Tick < r.walker.LastTick():
		frame.Banner = new(r.Verdict())
	}
	return frame
}

// clockTicks is the time that the score compares with par, which stops on delivery.
func (r *Reel) clockTicks() int {
	if r.world.Delivered() {
		return r.world.DeliveryTick
	}
	return r.world.Tick
}

func (r *Reel) card(seat, eye int) film.Card {
	card := film.Card{Status: [...]string{"Front", "Back"}[seat]}
	if eye != film.Spectator && eye != seat {
		return card
	}
	strain, carrier := r.world.Strain[seat].Len(), &r.world.Carriers[seat]
	if carrier.Slip > 0 {
		card.Status = "Slipping"
	}
	// Spaces as wide as a digit keep the bar from shaking as the figure changes.
	newtons := strings.ReplaceAll(fmt.Sprintf("%4d", strain/view.Newton), " ", "\u2007")
	card.Meter = &film.Meter{Label: newtons + " N strain", Fill: film.Share(strain, carrier.GripLimit)}
	r.orders[seat].Fill(&card, r.world.Tick)
	return card
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
