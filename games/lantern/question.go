package lantern

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"cogarena/game/loose"

	"cogarena/game"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// The most runes in an order's two texts.
const (
	maxNote = 140
	maxSay  = 32
)

// viewBytes is room for nearly any view.
const viewBytes = 2560

// question implements game.Question.
type question struct {
	rules sim.Rules
	view  []byte
	hider bool
	pos   sim.Point
	// crates are the true ones: that a pry order may find an unlit crate is a rule.
	crates []sim.Crate
}

// Ask freezes a request.
func (m *Match) Ask(request game.Request) game.Question {
	w := m.world
	cog := &w.Cogs[request.Seat]
	text := game.AppendJSON(make([]byte, 0, viewBytes), m.views.Build(w, request.Seat))
	return &question{w.Rules, text, cog.Hider, cog.Pos, slices.Clone(w.Crates())}
}

func (q *question) View() []byte { return q.view }

func (q *question) Rules() string { return systemPrompt(q.rules, q.hider) }

func (q *question) Prompt(rules, strategy, rejected string) game.Prompt {
	brief, stable := view.Brief(q.view)
	changing := string(brief[stable:])
	strategy = strings.TrimSpace(strategy)
	if strategy != "" {
		strategy += "\n\n"
	}
	if rejected != "" {
		changing += "\n\n" + retryHint(q.hider)
	}
	return game.NewPrompt(rules, strategy+string(brief[:stable]), changing)
}

// Read needs only a known intent. Every other field is repaired or left at its default.
func (q *question) Read(object game.Object) (game.Order, error) {
	intent := slices.Index(sim.IntentNames[:], loose.Word(object["intent"]))
	if intent < 0 {
		return nil, errors.New(`"intent" must be one of ` + intentsOf(q.hider))
	}
	order := sim.Order{
		Intent: sim.Intent(intent),
		Target: readTarget(object["target"], q.pos),
		Crate:  readCrate(object["crate"]),
		Aim:    sim.AimMode(max(slices.Index(sim.AimNames[:], loose.Word(object["aim"])), 0)),
		Crawl:  loose.Bool(object["crawl"]),
		Note:   readText(object["note"], maxNote),
		Say:    readText(object["say"], maxSay),
	}
	return order.Repaired(q.hider, q.pos, q.crates), nil
}

// CheckOrder returns the error that reading an object would give, which depends on nothing but the seat's role.
func CheckOrder(object game.Object, hider bool) error {
	_, err := (&question{hider: hider}).Read(object)
	return err
}

func readText(value any, runes int) string {
	return game.CutLine(strings.ReplaceAll(loose.String(value), "\t", " "), runes)
}

func readCrate(value any) sim.CrateID {
	const longestName = 3
	digits := game.Fold(loose.Text(value))
	index, err := strconv.ParseUint(strings.TrimPrefix(digits, "c"), 10, 8)
	if err != nil || len(digits) > longestName || index >= sim.MaxCrates {
		return sim.NoCrate
	}
	return sim.CrateID(index)
}

func readTarget(value any, otherwise sim.Point) sim.Point {
	first, second := loose.Pair(value)
	x, hasX := readCoordinate(first)
	y, hasY := readCoordinate(second)
	if !hasX || !hasY {
		return otherwise
	}
	return sim.Point{X: x, Y: y}
}

// readCoordinate takes a number, or the first whole number in a string: "x=612px" is 612.
func readCoordinate(value any) (int, bool) {
	onMap := func(v float64) int { return int(min(max(v, 0), sim.Width)) }
	text := loose.Text(value)
	if number, ok := value.(json.Number); ok && strings.ContainsAny(text, ".eE") {
		fraction, _ := number.Float64() // too large a one reads as infinite
		return onMap(fraction), true
	}
	text, _, _ = strings.Cut(text, ".")
	start := strings.IndexAny(text, "-0123456789")
	if start < 0 {
		return 0, false
	}
	after := strings.TrimLeft(text[start+1:], "0123456789")
	whole, err := strconv.ParseInt(text[start:len(text)-len(after)], 10, 64)
	return onMap(float64(whole)), err == nil
}
