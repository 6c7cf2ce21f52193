// Package frames derives what the viewer draws of a Tandem carry.
package frames

import (
	"fmt"
	"strings"

	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/games/tandem/replay"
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
	// lobbySpeedUp is how many times faster a wait for players is shown.
	lobbySpeedUp = 12

	routeColour     = "#ffc857"
	conditionColour = "#5fdc9b"
)

var colours = [sim.Seats]string{"#5b9df0", "#f0714f"}

// Renderer implements frames.Renderer.
type Renderer struct {
	walker *replay.Walker
	world  *sim.World
	marks  marks

	events []frames.Event
	orders [sim.Seats]frames.LatestOrder
	// cause is why each seat's latest attempt failed.
	cause [sim.Seats]string
	// nextScrape and nextStrain are the ticks from which those may be reported again.
	nextScrape int
	nextStrain [sim.Seats]int
}

// New starts at the beginning of a replay.
func New(recorded *replay.Replay) *Renderer {
	walker := recorded.Walk()
	return &Renderer{walker: walker, world: walker.World}
}

// Setup introduces the warehouse and the carriers.
func (r *Renderer) Setup(int) frames.Setup {
	p := frames.Setup{
		Subtitle: "One couch, no talking", TicksPerSecond: second, Layout: newLayout(r.world.Course),
		Scoring: "A delivery scores 0.30, plus up to 0.35 for speed against par and 0.35 times the couch's " +
			"condition. Anything else scores 0.25 times the route covered times the condition.",
		Series: []frames.Series{{Label: "Route", Colour: routeColour}, {Label: "Condition", Colour: conditionColour}},
	}
	for seat, alias := range view.Aliases {
		p.Seats = append(p.Seats, frames.Seat{Alias: alias, Colour: colours[seat], Badge: alias[:1]})
	}
	return p
}

// Step runs one tick.
func (r *Renderer) Step() bool {
	if !r.walker.Step() {
		return false
	}
	r.events = r.events[:0]
	for _, entry := range r.walker.Entries {
		r.noteFact(entry.Fact)
	}
	for _, event := range r.walker.Events {
		r.noteEvent(event)
	}
	r.marks.follow(r.world, r.walker.Events)
	return true
}

func (r *Renderer) noteFact(fact any) {
	switch fact := fact.(type) {
	case *replay.Fallback:
		r.cause[fact.Seat] = string(fact.Cause)
	case *view.Record:
		order, standing := fact.Order(), &r.orders[fact.Seat]
		if fact.Source == string(game.FromFallback) {
			r.events = append(r.events, frames.FellBack(fact.Seat, view.Aliases[fact.Seat], r.cause[fact.Seat]))
		}
		// A bot says the same thing turn after turn.
		if order.Say != "" && order.Say != standing.Say {
			r.events = append(r.events, frames.Said(fact.Seat, order.Say, frames.Only(fact.Seat)))
			standing.SayUntil = r.world.Tick + sayTicks
		}
		standing.Order, standing.Note, standing.Say = order, order.Note, order.Say
	}
}

func (r *Renderer) noteEvent(e sim.Event) {
	tell := func(tone frames.Tone, mark bool, format string, values ...any) {
		r.events = append(r.events, frames.Event{
			Tone: tone, Seat: frames.Spectator, Text: fmt.Sprintf(format, values...),
			Mark: mark, Known: frames.Everyone,
		})
	}
	tellSeat := func(format string) {
		text := fmt.Sprintf(format, view.Aliases[e.Seat], e.Amount/view.Newton)
		r.events = append(r.events, frames.Event{
			Tone: frames.Plain, Seat: e.Seat, Text: text, Known: frames.Only(e.Seat),
		})
	}
	switch e.Kind {
	case sim.PhaseChange:
		if sim.Phase(e.Amount) == sim.GameOver {
			tell(frames.Heading, true, "%s", endings[r.world.EndRule])
		} else if sim.Phase(e.Amount) == sim.Carrying && r.world.Drops() == 0 {
			length, doorways := view.Metres(r.world.Course.Length), len(r.world.Course.Doorways)
			tell(frames.Heading, true, "They lift: %.0f m and %d doorways to go", length, doorways)
		}
	case sim.DoorCleared:
		tell(frames.Good, true, "Through doorway %d, %.2f m wide", e.Amount, view.Metres(e.Speed))
	case sim.Impact:
		cost := float64(e.Amount) / 10
		tell(frames.Bad, e.Amount >= hardKnock, "A knock at %s's end costs %.1f%%", view.Aliases[e.Seat], cost)
	case sim.Scrape:
		if e.Tick >= r.nextScrape {
			r.nextScrape = e.Tick + quietTicks
			tell(frames.Plain, false, "Scraping at %s's end", view.Aliases[e.Seat])
		}
	case sim.StrainWarning:
		if e.Tick >= r.nextStrain[e.Seat] {
			r.nextStrain[e.Seat] = e.Tick + quietTicks
			tellSeat("%s is straining at %d N")
		}
	case sim.Drop:
		tellSeat("%s's grip gives out at %d N")
		tell(frames.Bad, true, "The couch hits the floor")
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

// Events lists what happened in the last step.
func (r *Renderer) Events() []frames.Event { return r.events }

// Plot gives the progress and the condition.
func (r *Renderer) Plot(values []float64) []float64 {
	return append(values, frames.Share(r.world.Progress, sim.Permille), frames.Share(r.world.Condition(), sim.Permille))
}

// SendsView is always true: a seat is sent the board, with its own force and strain, on every tick.
func (r *Renderer) SendsView() bool { return true }

// Result gives the ending and the score.
func (r *Renderer) Result() frames.Headline {
	if r.world.Phase == sim.GameOver && r.world.EndRule.Reason() == sim.Fault {
		return frames.CutShort(fmt.Sprintf("at %s of the route", percent(r.world.Progress)))
	}
	title := endings[r.world.EndRule]
	if r.world.Phase != sim.GameOver {
		title = "Unfinished"
	}
	return frames.Headline{Title: title, Detail: fmt.Sprintf("Score %.3f", r.walker.Score())}
}

// Frame describes the present.
func (r *Renderer) Frame(observer int) frames.Frame {
	w := r.world
	shares := r.Plot(nil)
	frame := frames.Frame{
		Clock: frames.Clock(r.clockTicks() / second),
		Phase: "Par " + frames.Clock(int(w.Course.Par)/second),
		Scores: []frames.Score{
			{
				Label: "Route", Value: percent(w.Progress), Fill: shares[0], Colour: routeColour,
				Detail: fmt.Sprintf("%d of %d doorways", w.DoorsCleared, len(w.Course.Doorways)),
			},
			{
				Label: "Couch", Value: percent(w.Condition()), Fill: shares[1], Colour: conditionColour,
				Detail: fmt.Sprintf("Knocks %d · drops %d", w.Impacts, w.Drops()),
			},
		},
		Board: r.board(observer),
	}
	for seat := range sim.Seats {
		frame.Cards = append(frame.Cards, r.card(seat, observer))
	}
	switch {
	case w.Phase == sim.Lobby && w.Countdown == 0 && w.Tick > 0:
		frame.Phase, frame.SpeedUp = "Waiting", lobbySpeedUp
	case w.Phase == sim.GameOver && w.Tick < r.walker.LastTick():
		frame.Banner = new(r.Result())
	}
	return frame
}

// clockTicks is the time that the score compares with par, which stops on delivery.
func (r *Renderer) clockTicks() int {
	if r.world.Delivered() {
		return r.world.DeliveryTick
	}
	return r.world.Tick
}

func (r *Renderer) card(seat, observer int) frames.Card {
	card := frames.Card{Status: [...]string{"Front", "Back"}[seat]}
	if observer != frames.Spectator && observer != seat {
		return card
	}
	strain, carrier := r.world.Strain[seat].Len(), &r.world.Carriers[seat]
	if carrier.Slip > 0 {
		card.Status = "Slipping"
	}
	// Spaces as wide as a digit keep the bar from shaking as the figure changes.
	newtons := strings.ReplaceAll(fmt.Sprintf("%4d", strain/view.Newton), " ", "\u2007")
	card.Meter = &frames.Meter{Label: newtons + " N strain", Fill: frames.Share(strain, carrier.GripLimit)}
	r.orders[seat].Fill(&card, r.world.Tick)
	return card
}

// percent rounds down, as the story does, so that 100% means all.
func percent(permille int64) string { return fmt.Sprintf("%d%%", permille/10) }
