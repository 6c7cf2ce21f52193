// Package film derives what the viewer draws of a Lantern match.
package film

import (
	"fmt"
	"slices"

	"cogarena/game/film"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
)

const (
	second = sim.TicksPerSecond
	// How long a remark, a find and a banner stay on the board.
	sayTicks    = 4 * second
	findTicks   = 2 * second
	bannerTicks = 3 * second / 2
	// A hider who flickers in and out of a beam is reported once in spotTicks.
	spotTicks = 5 * second
	// How many times faster the build act plays, and a hunt with nobody left to find.
	buildHurry = 3
	emptyHurry = 12
)

var (
	colours   = [2]string{"#f2c14e", "#4ecdc4"}
	halfNames = [sim.Halves]string{"First half", "Second half"}
)

// Reel implements film.Reel.
type Reel struct {
	walker *lantern.Walker
	world  *sim.World
	labels bool

	cues     []film.Cue
	orders   [sim.Seats]film.Standing
	finds    film.Fading[find]
	nextSpot [sim.Seats]int
	// sweptAt is the tick on which this half's last hider was found.
	sweptAt int
}

// New starts at the beginning of a replay.
func New(replay *lantern.Replay) *Reel {
	walker := replay.Walk()
	return &Reel{walker: walker, world: walker.World, labels: replay.Config().(*lantern.Config).ShowLabels}
}

// Programme introduces the vault and the teams.
func (r *Reel) Programme() film.Programme {
	p := film.Programme{Subtitle: "Hide and seek", TicksPerSecond: second, Stage: r.stage()}
	for seat, alias := range sim.Aliases {
		p.Seats = append(p.Seats, film.Seat{Alias: alias, Colour: colours[seat%2], Badge: alias[:1] + alias[len(alias)-1:]})
	}
	for team, name := range sim.Teams {
		p.Series = append(p.Series, film.Series{Label: name + " time hidden", Colour: colours[team]})
	}
	return p
}

// Step runs one tick.
func (r *Reel) Step() bool {
	// The walker has a turn's orders a tick before they act, which is too soon to show them.
	decisions := r.walker.Decisions
	if !r.walker.Step() {
		return false
	}
	r.cues = r.cues[:0]
	if r.world.Tick == 1 {
		r.announceHalf()
	}
	for i := range decisions {
		r.noteDecision(&decisions[i])
	}
	for _, event := range r.walker.Events {
		r.noteEvent(event)
	}
	return true
}

func (r *Reel) noteDecision(d *lantern.Decision) {
	r.orders[d.Seat] = film.Standing{Order: &d.Order, Note: d.Order.Note, Say: d.Order.Say, SayUntil: r.world.Tick + sayTicks}
	if d.Source == lantern.SourceFallback {
		cause := ""
		if len(d.Fallbacks) > 0 {
			cause = d.Fallbacks[len(d.Fallbacks)-1].Cause
		}
		r.cues = append(r.cues, film.FellBack(d.Seat, sim.Aliases[d.Seat], cause))
	}
	if d.Order.Say != "" {
		r.cues = append(r.cues, film.Said(d.Seat, d.Order.Say, film.Only(d.Seat)))
	}
}

func (r *Reel) noteEvent(e sim.Event) {
	seat, alias := int(e.Seat), sim.Aliases[e.Seat]
	switch e.Kind {
	case sim.HalfStarted:
		r.orders, r.finds = [sim.Seats]film.Standing{}, film.Fading[find]{}
		r.announceHalf()
	case sim.ActStarted:
		if e.Hunt {
			r.chapter("Lights out: " + sim.Teams[1-e.Half] + " leaves the pen")
		}
	case sim.CrateLocked:
		r.cues = append(r.cues, film.Cue{Tone: film.Plain, Seat: seat, Text: alias + " locks " + sim.CrateNames[e.Crate], Known: film.Only(seat)})
	case sim.CrateBroken:
		r.cues = append(r.cues, film.Cue{Tone: film.Good, Seat: seat, Text: alias + " breaks " + sim.CrateNames[e.Crate] + " open", Mark: true, Known: film.Only(seat)})
	case sim.Spotted:
		if e.Tick >= r.nextSpot[e.Hider] {
			r.nextSpot[e.Hider] = e.Tick + spotTicks
			r.cues = append(r.cues, film.Cue{Tone: film.Plain, Seat: seat, Text: alias + " glimpses " + sim.Aliases[e.Hider]})
		}
	case sim.HiderFound:
		r.noteFind(e)
	}
}

func (r *Reel) noteFind(e sim.Event) {
	hider, seeker := int(e.Hider), int(e.Seat)
	r.finds.Add(find{Point: point(e.Pos), Seat: hider}, r.world.Tick, findTicks)
	r.orders[hider], r.sweptAt = film.Standing{}, r.world.Tick
	how := "%s holds %s in its beam"
	if e.Tagged {
		how = "%s tags %s"
	}
	var seekers uint
	for _, seat := range sim.TeamSeats(seeker % 2) {
		seekers |= film.Only(seat)
	}
	out := fmt.Sprintf("%s is found after %.0f s", sim.Aliases[hider], float64(r.world.Totals[hider].Hidden)/second)
	r.cues = append(r.cues,
		film.Cue{Tone: film.Plain, Seat: seeker, Text: fmt.Sprintf(how, sim.Aliases[seeker], sim.Aliases[hider]), Known: seekers},
		film.Cue{Tone: film.Bad, Seat: hider, Text: out, Mark: true, Known: film.Everyone})
}

func (r *Reel) announceHalf() { r.chapter(halfNames[r.world.Half] + ": " + r.sides()) }

func (r *Reel) chapter(text string) {
	r.cues = append(r.cues, film.Cue{Tone: film.Chapter, Seat: film.Spectator, Text: text, Mark: true, Known: film.Everyone})
}

func (r *Reel) sides() string {
	return sim.Teams[r.world.Half] + " hides, " + sim.Teams[1-r.world.Half] + " seeks"
}

// Cues lists what happened in the last step.
func (r *Reel) Cues() []film.Cue { return r.cues }

// Plot gives each team's time hidden, out of all that a hunt allows.
func (r *Reel) Plot(values []float64) []float64 { return append(values, r.hidden(0), r.hidden(1)) }

func (r *Reel) hidden(team int) float64 {
	return film.Share(r.world.HiddenTicks(team), sim.TeamSize*r.world.HuntTicks)
}

// Told reports whether a turn opens on this tick.
func (r *Reel) Told() bool { return r.world.Tick%r.world.TurnTicks == 0 }

// Verdict names the winner.
func (r *Reel) Verdict() film.Verdict {
	scores := []int{r.world.Score(), sim.FullScore - r.world.Score()}
	if r.walker.Faulted() || scores[0] == scores[1] {
		return film.Verdict{Title: "A draw", Detail: "0.500 each"}
	}
	winner := slices.Index(scores, slices.Max(scores))
	return film.Verdict{
		Title:  sim.Teams[winner] + " wins",
		Detail: fmt.Sprintf("%.3f to %.3f", float64(scores[winner])/sim.FullScore, float64(scores[1-winner])/sim.FullScore),
	}
}

// Frame pictures the present.
func (r *Reel) Frame(eye int) film.Frame {
	w := r.world
	frame := film.Frame{
		Clock:  film.Clock((min(w.ActLeft(), w.Ticks()-w.Tick) + second - 1) / second),
		Phase:  fmt.Sprintf("Half %d · %s", w.Half+1, sim.ActName(w.Hunting)),
		Scores: [2]film.Score{r.score(0), r.score(1)},
		Banner: r.banner(),
	}
	switch {
	case frame.Banner != nil || w.Tick == w.Ticks():
	case !w.Hunting:
		frame.Hurry = buildHurry
	case w.HidersLeft() == 0 && w.Tick >= r.sweptAt+findTicks:
		frame.Hurry = emptyHurry
	}
	s := r.shoot(eye)
	frame.Board, frame.Cards = s.board, s.cards[:]
	return frame
}

func (r *Reel) score(team int) film.Score {
	w := r.world
	score := film.Score{
		Label: sim.Teams[team], Colour: colours[team], Fill: r.hidden(team),
		Value:  fmt.Sprintf("%d s", w.HiddenTicks(team)/second),
		Detail: fmt.Sprintf("Seeking · %d found", sim.TeamSize-w.HidersLeft()),
	}
	if team == w.Half {
		score.Detail = fmt.Sprintf("Hiding · %d left", w.HidersLeft())
	}
	return score
}

// banner leaves the tick of a turn clear, since a player may be looking at it for as long as it likes.
func (r *Reel) banner() *film.Verdict {
	w := r.world
	within := func(start int) bool { return start < w.Tick && w.Tick < start+bannerTicks && !r.Told() }
	switch {
	case within(0):
		return &film.Verdict{Title: halfNames[0], Detail: r.sides()}
	case within(w.HalfTicks()):
		return &film.Verdict{Title: "Half time", Detail: fmt.Sprintf("%s must stay hidden for more than %d s", sim.Teams[1], w.HiddenTicks(0)/second)}
	case within(w.HuntStart()):
		return &film.Verdict{Title: "Lights out", Detail: sim.Teams[1-w.Half] + " is coming"}
	}
	return nil
}
