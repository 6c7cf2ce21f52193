package tandem

import (
	"errors"
	"math"
	"strings"
	"sync"

	"cogarena/game/loose"

	"cogarena/game"
	"cogarena/games/tandem/bots"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// The most runes in an order's two texts.
const (
	maxNote = 160
	maxSay  = 48
)

// What a reply gets for leaving out its effort or its yield.
const (
	usualEffort = 128
	usualYield  = 64
)

// viewBytes is room for nearly any view.
const viewBytes = 2560

// question implements game.Question.
type question struct {
	rules sim.Rules
	view  *view.View
	// drive is kept by a reply that has none.
	drive sim.Vec
	// text is the view in JSON, which a player and the decision log both want.
	text func() []byte
}

// Ask freezes a request.
func (m *Match) Ask(request game.Request) game.Question {
	carrier := &m.World.Carriers[request.Seat]
	q := &question{rules: m.World.Rules, view: m.View(request.Seat), drive: carrier.Order.Drive}
	q.text = sync.OnceValue(func() []byte { return game.AppendJSON(make([]byte, 0, viewBytes), q.view) })
	if carrier.Turn == sim.None {
		q.drive = bots.Porter(m.World, request.Seat).Drive
	}
	return q
}

func (q *question) View() []byte { return q.text() }

func (q *question) Rules() string { return systemPrompt(q.rules) }

func (q *question) Prompt(rules, strategy, rejected string) game.Prompt {
	user := "Your view:\n" + string(q.view.Brief())
	strategy = strings.TrimSpace(strategy)
	if strategy != "" {
		strategy = guidanceHeading + strategy + "\n\n"
	}
	if rejected != "" {
		user += retryHint
	}
	return game.NewPrompt(rules, strategy, user)
}

// Read needs one valid field. Every other is repaired or left at its default.
func (q *question) Read(object game.Object) (game.Order, error) {
	order := view.Order{
		Note: game.Clip(loose.String(object["note"]), maxNote),
		Say:  game.Clip(loose.String(object["say"]), maxSay),
	}
	usable := order.Note != "" || order.Say != ""

	order.Drive = q.drive
	if drive := readDrive(object["drive"]); drive != (sim.Vec{}) {
		order.Drive, usable = drive.Unit(), true
	}
	share := func(key string, least float64, otherwise int64) int64 {
		v, ok := loose.Number(object[key])
		if !ok {
			return otherwise
		}
		usable = true
		if math.Abs(v) > 1 {
			v /= 100
		}
		return int64(math.Round(min(max(v, least), 1) * sim.Full))
	}
	order.Effort, order.Yield = share("effort", 0, usualEffort), share("yield", 0, usualYield)
	order.Twist, order.Brace = share("twist", -1, 0), share("brace", 0, 0)
	if !usable {
		return nil, errors.New(`no usable "drive", "effort", "yield", "twist", "brace", "note" or "say"`)
	}
	return order, nil
}

// readDrive clamps each component by itself. It returns the zero vector for anything unusable.
func readDrive(value any) sim.Vec {
	x, y := loose.Pair(value)
	var scaled [2]int64
	for i, component := range [2]any{x, y} {
		v, ok := loose.Number(component)
		if !ok {
			return sim.Vec{}
		}
		scaled[i] = int64(math.Round(min(max(v, -1), 1) * sim.One))
	}
	return sim.Vec{X: scaled[0], Y: scaled[1]}
}

// CheckOrder returns the error that reading an object would give, which is the same in every position.
func CheckOrder(object game.Object) error {
	_, err := new(question).Read(object)
	return err
}
