// Package frames derives what the viewer draws of a Lantern match.
package frames

import (
	"fmt"
	"slices"

	"cogarena/game/frames"
	"cogarena/games/lantern"
	"cogarena/games/lantern/replay"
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
	buildSpeedUp = 3
	emptySpeedUp = 12
)

var (
	colours   = [2]string{"#f2c14e", "#4ecdc4"}
	halfNames = [sim.Halves]string{"First half", "Second half"}
)

// Renderer implements frames.Renderer.
type Renderer struct {
	walker *replay.Walker
	world  *sim.World
	labels bool

	events   []frames.Event
	orders   [sim.Seats]frames.LatestOrder
	finds    frames.Fading[find]
	nextSpot [sim.Seats]int
	// sweptAt is the tick on which this half's last hider was found.
	sweptAt int
	// toldHidden is the first half's time hidden, in ticks, as of the last view that seats were sent in it.
	toldHidden int
}

// New starts at the beginning of a replay.
func New(recorded *replay.Replay) *Renderer {
	walker := recorded.Walk()
	return &Renderer{walker: walker, world: walker.World, labels: recorded.Config().(*lantern.Config).ShowLabels}
}

// Setup introduces the vault and the teams.
func (r *Renderer) Setup(int) frames.Setup {
	p := frames.Setup{Subtitle: "Hide and seek", TicksPerSecond: second, Layout: r.layout()}
	p.Scoring = fmt.Sprintf("The scoreboard adds up the seconds for which a team's hiders stay unfound, of %[1]d. "+
		"Its score is 0.5 + (its seconds − the other team's) / %[2]d.", r.mostSeconds(), 2*r.mostSeconds())
	for seat, alias := range sim.Aliases {
		badge := alias[:1] + alias[len(alias)-1:]
		p.Seats = append(p.Seats, frames.Seat{Alias: alias, Colour: colours[seat%2], Badge: badge})
	}
	for team, name := range sim.Teams {
		p.Series = append(p.Series, frames.Series{Label: name + " time hidden", Colour: colours[team]})
	}
	return p
}

// Step runs one tick.
func (r *Renderer) Step() bool {
	// The walker has a turn's orders a tick before they act, which is too soon to show them.
	decisions := r.walker.Decisions
	if !r.walker.Step() {
		return false
	}
	r.events = r.events[:0]
	if r.world.Tick == 1 {
		r.announceHalf()
	}
	for i := range decisions {
		r.noteDecision(&decisions[i])
	}
	for _, event := range r.walker.Events {
		r.noteEvent(event)
	}
	if r.world.Tick < r.world.HalfTicks() && r.SendsView() {
		r.toldHidden = r.world.HiddenTicks(0)
	}
	return true
}

func (r *Renderer) noteDecision(d *replay.Decision) {
	r.orders[d.Seat] = frames.LatestOrder{
		Order: &d.Order, Note: d.Order.Note, Say: d.Order.Say, SayUntil: r.world.Tick + sayTicks,
	}
	if d.Source == replay.SourceFallback {
		cause := ""
		if len(d.Failures) > 0 {
			cause = string(d.Failures[len(d.Failures)-1].Cause)
		}
		r.events = append(r.events, frames.FellBack(d.Seat, sim.Aliases[d.Seat], cause))
	}
	if d.Order.Say != "" {
		r.events = append(r.events, frames.Said(d.Seat, d.Order.Say, frames.Only(d.Seat)))
	}
}

func (r *Renderer) noteEvent(e sim.Event) {
	seat, alias := int(e.Seat), sim.Aliases[e.Seat]
	switch e.Kind {
	case sim.HalfStarted:
		r.orders, r.finds = [sim.Seats]frames.LatestOrder{}, frames.Fading[find]{}
		r.announceHalf()
	case sim.ActStarted:
		if e.Hunt {
			r.events = append(r.events, frames.NewPhase("Lights out: "+sim.Teams[1-e.Half]+" leaves the pen"))
		}
	case sim.CrateLocked:
		r.report(frames.Plain, seat, alias+" locks "+sim.CrateNames[e.Crate], frames.Only(seat))
	case sim.CrateBroken:
		r.report(frames.Good, seat, alias+" breaks "+sim.CrateNames[e.Crate]+" open", frames.Only(seat))
	case sim.Spotted:
		if e.Tick >= r.nextSpot[e.Hider] {
			r.nextSpot[e.Hider] = e.Tick + spotTicks
			r.report(frames.Plain, seat, alias+" glimpses "+sim.Aliases[e.Hider], 0)
		}
	case sim.HiderFound:
		r.noteFind(e)
	}
}

func (r *Renderer) noteFind(e sim.Event) {
	hider, seeker := int(e.Hider), int(e.Seat)
	r.finds.Add(find{Point: point(e.Pos), Seat: hider}, r.world.Tick, findTicks)
	r.orders[hider], r.sweptAt = frames.LatestOrder{}, r.world.Tick
	how := "%s holds %s in its beam"
	if e.Tagged {
		how = "%s tags %s"
	}
	var seekers frames.Audience
	for _, seat := range sim.TeamSeats(seeker % 2) {
		seekers |= frames.Only(seat)
	}
	out := fmt.Sprintf("%s is found after %.0f s", sim.Aliases[hider], float64(r.world.Totals[hider].Hidden)/second)
	r.report(frames.Plain, seeker, fmt.Sprintf(how, sim.Aliases[seeker], sim.Aliases[hider]), seekers)
	r.report(frames.Bad, hider, out, frames.Everyone)
}

// report adds an event that seats learn of from their next view. No view follows the last turn of a half.
func (r *Renderer) report(tone frames.Tone, seat int, text string, known frames.Audience) {
	w := r.world
	if (w.Tick-1)%w.HalfTicks() >= w.HalfTicks()-w.TurnTicks {
		known = 0
	}
	event := frames.Event{Tone: tone, Seat: seat, Text: text, Mark: tone != frames.Plain, Known: known}
	r.events = append(r.events, event)
}

func (r *Renderer) announceHalf() {
	r.events = append(r.events, frames.NewPhase(halfNames[r.world.Half]+": "+r.sides()))
}

func (r *Renderer) sides() string {
	return sim.Teams[r.world.Half] + " hides, " + sim.Teams[1-r.world.Half] + " seeks"
}

// Events lists what happened in the last step.
func (r *Renderer) Events() []frames.Event { return r.events }

// Plot gives each team's time hidden, out of all that a hunt allows.
func (r *Renderer) Plot(values []float64) []float64 { return append(values, r.hidden(0), r.hidden(1)) }

func (r *Renderer) hidden(team int) float64 {
	return frames.Share(r.world.HiddenTicks(team), sim.TeamSize*r.world.HuntTicks)
}

// SendsView reports whether a turn opens on this tick.
func (r *Renderer) SendsView() bool { return r.world.Tick%r.world.TurnTicks == 0 }

// Result names the winner, and the times that decided it.
func (r *Renderer) Result() frames.Headline {
	w := r.world
	if r.walker.Faulted() {
		return frames.CutShort(fmt.Sprintf("at tick %d", w.Tick))
	}
	scores := []int{w.Score(), sim.FullScore - w.Score()}
	winner := slices.Index(scores, slices.Max(scores))
	won, lost := float64(scores[winner])/sim.FullScore, float64(scores[1-winner])/sim.FullScore
	result := frames.Headline{Title: sim.Teams[winner] + " wins", Detail: fmt.Sprintf("%.3f to %.3f", won, lost)}
	if scores[0] == scores[1] {
		result = frames.Headline{Title: "A draw", Detail: "0.500 each"}
	}
	if w.Tick < w.Ticks() {
		result.Detail += ", as things stood when time ran out"
		return result
	}
	result.Detail += fmt.Sprintf(": hidden for %d s against %d s, of %d s",
		w.HiddenTicks(winner)/second, w.HiddenTicks(1-winner)/second, r.mostSeconds())
	return result
}

// mostSeconds is a team's time hidden if none of it is found.
func (r *Renderer) mostSeconds() int { return sim.TeamSize * r.world.HuntTicks / second }

// Frame describes the present.
func (r *Renderer) Frame(observer int) frames.Frame {
	w := r.world
	frame := frames.Frame{
		Clock:  frames.Clock((min(w.ActLeft(), w.Ticks()-w.Tick) + second - 1) / second),
		Phase:  fmt.Sprintf("Half %d · %s", w.Half+1, sim.ActName(w.Hunting)),
		Scores: []frames.Score{r.score(0, observer), r.score(1, observer)},
		Banner: r.banner(observer),
	}
	switch {
	case frame.Banner != nil || w.Tick == w.Ticks():
	case !w.Hunting:
		frame.SpeedUp = buildSpeedUp
	case w.HidersLeft() == 0 && w.Tick >= r.sweptAt+findTicks:
		frame.SpeedUp = emptySpeedUp
	}
	s := r.picture(observer)
	frame.Board, frame.Cards = s.board, s.cards[:]
	return frame
}

func (r *Renderer) score(team, observer int) frames.Score {
	w := r.world
	score := frames.Score{
		Label: sim.Teams[team], Colour: colours[team], Fill: r.hidden(team),
		Value:  fmt.Sprintf("%d s", w.HiddenTicks(team)/second),
		Detail: fmt.Sprintf("Seeking · %d found", sim.TeamSize-w.HidersLeft()),
	}
	if team == w.Half {
		score.Detail = fmt.Sprintf("Hiding · %d left", w.HidersLeft())
	}
	// No view gives the first half's total.
	if team < w.Half && observer != frames.Spectator {
		score.Value = fmt.Sprintf("%d+ s", r.toldHidden/second)
		score.Fill = frames.Share(r.toldHidden, sim.TeamSize*w.HuntTicks)
	}
	return score
}

// banner leaves the tick of a turn clear, since a player may be looking at it for as long as it likes.
func (r *Renderer) banner(observer int) *frames.Headline {
	w := r.world
	within := func(start int) bool { return start < w.Tick && w.Tick < start+bannerTicks && !r.SendsView() }
	switch {
	case within(0):
		return &frames.Headline{Title: halfNames[0], Detail: r.sides()}
	case within(w.HalfTicks()) && observer != frames.Spectator:
		return &frames.Headline{Title: "Half time", Detail: r.sides()}
	case within(w.HalfTicks()):
		target := fmt.Sprintf("%s must stay hidden for more than %d s", sim.Teams[1], w.HiddenTicks(0)/second)
		return &frames.Headline{Title: "Half time", Detail: target}
	case within(w.HuntStart()):
		return &frames.Headline{Title: "Lights out", Detail: sim.Teams[1-w.Half] + " is coming"}
	}
	return nil
}
