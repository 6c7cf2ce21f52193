package turns

import (
	"cmp"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/game/frames"
)

const (
	// A turn of many ticks plays in about secondsPerTurn, up to maxTicksPerSecond.
	secondsPerTurn    = 2
	maxTicksPerSecond = 24
	// The scoreboard has room for maxScoreboardSides. Any more have their scores on their cards alone.
	maxScoreboardSides = 2
)

// colours are the seats', or the teams'. The first ones differ most.
var colours = [len(aliases)]string{
	"#ffc857", "#6cb8ff", "#ff8fb1", "#9be27a", "#ff8a5c", "#4ecdc4", "#c9a2ff", "#d9b38c",
	"#8c9bff", "#4fd18b", "#c5cf5a", "#f2e394", "#8fb996", "#e58ce0", "#a9b4c4", "#f5e6e8",
	"#f7b2ad", "#f0606f", "#7fa6bd", "#ffa630", "#c48b66", "#b07cf0", "#b8f2e6", "#5ce1ff",
}

// isBoard reports whether the page would find anything to use among some files.
func isBoard(files fs.FS) bool {
	return slices.ContainsFunc([]string{"board.js", "controls.js"}, func(name string) bool {
		_, err := fs.Stat(files, name)
		return err == nil
	})
}

var _ frames.Viewable = (*kit)(nil)

func (k *kit) PageFiles() fs.FS { return k.board }

func (k *kit) Renderer(recorded game.Replay) frames.Renderer {
	r := &renderer{walker: recorded.(*replay).walk()}
	r.orderTurns = make([]int, r.config.Seats)
	r.noteStep(0, 0)
	return r
}

// renderer implements frames.Renderer. A seat's frame holds only its observation: scores,
// roles, orders and even whose turn it is may all be secrets of the game.
type renderer struct {
	*walker
	events []frames.Event
	// orderTurns is the turn of each seat's latest order, and lastTurn that of the last step.
	orderTurns []int
	lastTurn   int
	// delivered is how many of the match's messages have reached their audience.
	delivered int
	// complete says that the last step ended the match.
	complete bool
}

func (r *renderer) Setup(observer int) frames.Setup {
	setup := frames.Setup{
		Subtitle:       fmt.Sprintf("%d seats", r.config.Seats),
		TicksPerSecond: float64(min(max(r.limits.Ticks/secondsPerTurn, 1), maxTicksPerSecond)),
		Turns:          r.limits.Ticks == 1, ListsBoard: true, SecretStart: true,
	}
	setup.BySeat = keysBySeat(r.kit.viewType)
	if observer == frames.Spectator {
		// Rules that cannot show this position have Frame say so.
		_ = attempt(func() { setup.BySeat = append(setup.BySeat, keysBySeat(reflect.TypeOf(r.world.spectate()))...) })
	}
	if r.config.Seats == 1 {
		setup.Subtitle = "Solo"
	}
	for seat, alias := range aliases[:r.config.Seats] {
		colour := colours[seat]
		if len(r.kit.info.Teams) > 0 {
			colour = colours[r.kit.info.Side(seat)]
		}
		setup.Seats = append(setup.Seats, frames.Seat{Alias: alias, Colour: colour, Badge: alias[:1]})
	}
	for side, name := range r.sides() {
		setup.Series = append(setup.Series, frames.Series{Label: name, Colour: colours[side]})
	}
	return setup
}

// keysBySeat finds the fields of a struct that are tagged as having an entry for each seat.
// Length alone would not do: a hand may hold as many cards as there are seats.
func keysBySeat(t reflect.Type) (keys []string) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if strings.Contains(game.Fold(field.Tag.Get("help")), "each seat") || field.Tag.Get("secret") == "others" {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			keys = append(keys, cmp.Or(key, field.Name))
		}
	}
	return keys
}

// sides names the groups of seats that share a score. Side s has seat s as its first.
func (r *renderer) sides() []string {
	switch info := &r.kit.info; {
	case info.FreeForAll:
		return aliases[:r.config.Seats]
	case len(info.Teams) > 0:
		return info.Teams[:min(len(info.Teams), r.config.Seats)]
	}
	return []string{"Score"}
}

func (r *renderer) Step() bool {
	turn, rows, messages := r.turn, len(r.rows), len(r.talk)
	if !r.step() {
		return false
	}
	r.lastTurn, r.complete = turn, r.Over()
	r.noteStep(rows, messages)
	return true
}

func (r *renderer) Events() []frames.Event { return r.events }

func (r *renderer) SendsView() bool { return r.tickOfTurn == 0 }

// scoresNow gives the least scores if the rules cannot give any.
func (r *renderer) scoresNow() []float64 {
	var scores []float64
	if attempt(func() { scores = r.scores() }) != nil {
		return r.blankEnding().scores
	}
	return scores
}

func (r *renderer) Plot(values []float64) []float64 {
	return append(values, r.scoresNow()[:len(r.sides())]...)
}

func (r *renderer) Result() frames.Headline {
	sides := r.sides()
	scores := r.scoresNow()[:len(sides)]
	best := slices.Max(scores)
	var winners []string
	for side, score := range scores {
		if score == best {
			winners = append(winners, sides[side])
		}
	}
	switch {
	case r.replay.reason == reasonFault:
		return frames.CutShort(fmt.Sprintf("in turn %d", r.turn))
	case len(sides) == 1:
		return frames.Headline{Title: "Score " + scoreText(best), Detail: "Out of " + scoreText(r.limits.MaxScore)}
	case len(winners) == 1:
		return frames.Headline{Title: winners[0] + " wins", Detail: "With a score of " + scoreText(best)}
	}
	return frames.Headline{Title: "A draw", Detail: strings.Join(winners, ", ") + " have " + scoreText(best) + " each"}
}

func (r *renderer) Frame(observer int) frames.Frame {
	frame := frames.Frame{
		Clock: fmt.Sprintf("Turn %d", r.turn), Phase: r.phase(observer), Cards: make([]frames.Card, r.config.Seats),
	}
	err := attempt(func() {
		if observer == frames.Spectator {
			frame.Board = encode(r.world.spectate())
		} else {
			frame.Board = encodeFilled(r.world.view(Seat(observer)))
		}
	})
	if err != nil {
		frame.Banner = &frames.Headline{Title: "The game cannot show this turn"}
	}
	for seat := range frame.Cards {
		if observer == frames.Spectator || observer == seat {
			frame.Cards[seat] = r.card(Seat(seat))
		}
	}
	if observer == frames.Spectator || r.complete {
		r.addScores(&frame)
	}
	return frame
}

// phase says whom the game is waiting for.
func (r *renderer) phase(observer int) string {
	var waiting []string
	for seat := range Seat(r.config.Seats) {
		if r.awaits(seat) {
			waiting = append(waiting, seat.String())
		}
	}
	switch {
	case r.complete:
		return "The end"
	case r.tickOfTurn > 0:
		return fmt.Sprintf("Tick %d of %d", r.tickOfTurn, r.limits.Ticks)
	case observer != frames.Spectator && !r.awaits(Seat(observer)):
		return "Waiting"
	case observer != frames.Spectator:
		return Seat(observer).String() + " to act"
	case len(waiting) == 1:
		return waiting[0] + " to act"
	}
	return fmt.Sprintf("%d to act", len(waiting))
}

func (r *renderer) awaits(seat Seat) bool { return r.tickOfTurn == 0 && r.acting.has(seat) }

func (r *renderer) card(seat Seat) frames.Card {
	card := frames.Card{Acting: r.awaits(seat)}
	if r.roles != nil {
		card.Status = r.roles[seat]
	}
	if latest := r.standing[seat]; latest != nil {
		card.Order, card.Note = latest.moveText(), latest.Notes
		if r.orderTurns[seat] == r.lastTurn {
			card.Say = latest.Say
		}
	}
	return card
}

func (r *renderer) addScores(frame *frames.Frame) {
	scores, sides := r.scoresNow(), r.sides()
	low, span := r.limits.MinScore, r.limits.MaxScore-r.limits.MinScore
	for seat, score := range scores {
		fill := 1.0
		if span > 0 {
			fill = frames.Round((score - low) / span)
		}
		if len(sides) > 1 {
			frame.Cards[seat].Score, frame.Cards[seat].Meter = scoreText(score), &frames.Meter{Fill: fill}
		}
		if seat < len(sides) && len(sides) <= maxScoreboardSides {
			frame.Scores = append(frame.Scores, frames.Score{
				Label: sides[seat], Value: scoreText(score), Colour: colours[seat], Fill: fill,
				Detail: "of at most " + scoreText(r.limits.MaxScore),
			})
		}
	}
}
