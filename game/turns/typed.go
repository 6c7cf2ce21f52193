package turns

import (
	"fmt"
	"reflect"

	"cogarena/game"
)

// logic is a game's Rules with the type parameters erased, so that the rest of the kit need not be generic.
// Settings are a *C, a view is a V and a move is an O. Every call of an author's function is in this file.
type logic interface {
	newSettings() any
	validate(settings any, seats int) error
	limits(settings any, seats int) Limits
	explain(settings any, seats int) string
	start(c *Context, settings any) world

	// check returns the repaired move, or why it is refused.
	check(view, move any) (any, error)
	// legal returns a []O.
	legal(view any) any
	phase(view any) string
	play(bot int, c *BotContext, view any) any
}

// world is a game's state, with each seat's standing move.
type world interface {
	// state returns the *S itself.
	state() any
	clone() world
	acts(seat Seat) bool
	// view returns a copy that shares nothing with the state.
	view(seat Seat) any
	hears(move any, from, to Seat) bool
	install(seat Seat, move any)
	step(c *Context)
	score(seat Seat) float64
	// results returns the game's own keys, as a struct.
	results() any
	// spectate returns what spectators are shown. It may share memory with the state.
	spectate() any
}

type typedLogic[C, S, V, O any] struct{ Rules[C, S, V, O] }

func (l *typedLogic[C, S, V, O]) newSettings() any { return new(copyOf(l.Settings)) }

func (l *typedLogic[C, S, V, O]) validate(settings any, seats int) error {
	if l.Validate == nil {
		return nil
	}
	defer blame("Validate")
	return l.Validate(*settings.(*C), seats)
}

func (l *typedLogic[C, S, V, O]) limits(settings any, seats int) Limits {
	defer blame("Limits")
	return l.Limits(*settings.(*C), seats)
}

func (l *typedLogic[C, S, V, O]) explain(settings any, seats int) string {
	defer blame("Explain")
	return l.Explain(*settings.(*C), seats)
}

func (l *typedLogic[C, S, V, O]) start(c *Context, settings any) world {
	defer blame("Start")
	// The state is copied in case it holds a slice of a global table, which Step would then change for every match.
	return &typedWorld[C, S, V, O]{&l.Rules, copyOf(l.Start(c, copyOf(*settings.(*C)))), make([]O, c.Seats)}
}

func (l *typedLogic[C, S, V, O]) check(view, move any) (any, error) {
	order := filledCopyOf(move.(O))
	if err := l.repair(view.(V), &order); err != nil {
		return nil, err
	}
	if l.Legal == nil {
		return order, nil
	}
	legal := l.legal(view).([]O)
	for i := range legal {
		if reflect.DeepEqual(&legal[i], &order) {
			return order, nil
		}
	}
	if len(legal) > 0 {
		return nil, illegal{fmt.Errorf("%s is not one of the legal orders", encode(order))}
	}
	return order, nil
}

func (l *typedLogic[C, S, V, O]) repair(view V, order *O) error {
	if l.Check == nil {
		return nil
	}
	defer blame("Check")
	if err := l.Check(view, order); err != nil {
		return illegal{err}
	}
	*order = filledCopyOf(*order)
	return nil
}

// illegal is a refusal by the rules. It is a game.ErrIllegal, and reads as the author wrote it.
type illegal struct{ error }

func (illegal) Is(target error) bool { return target == game.ErrIllegal }

func (l *typedLogic[C, S, V, O]) legal(view any) any {
	if l.Legal == nil {
		return []O{}
	}
	defer blame("Legal")
	return filledCopyOf(l.Legal(view.(V)))
}

func (l *typedLogic[C, S, V, O]) phase(view any) string {
	if l.Phase == nil {
		return "turn"
	}
	defer blame("Phase")
	return l.Phase(view.(V))
}

func (l *typedLogic[C, S, V, O]) play(bot int, c *BotContext, view any) any {
	defer blame("bot " + l.Bots[bot].Name)
	// The bot may scribble on its copy of the view; its order is checked against the original.
	return l.Bots[bot].Play(c, copyOf(view.(V)))
}

type typedWorld[C, S, V, O any] struct {
	rules   *Rules[C, S, V, O]
	current S
	moves   []O
}

func (w *typedWorld[C, S, V, O]) state() any { return &w.current }

func (w *typedWorld[C, S, V, O]) clone() world {
	return &typedWorld[C, S, V, O]{w.rules, copyOf(w.current), copyOf(w.moves)}
}

func (w *typedWorld[C, S, V, O]) acts(seat Seat) bool {
	defer blame("Acts")
	return w.rules.Acts == nil || w.rules.Acts(&w.current, seat)
}

func (w *typedWorld[C, S, V, O]) view(seat Seat) any {
	defer blame("View")
	return copyOf(w.rules.View(&w.current, seat))
}

func (w *typedWorld[C, S, V, O]) hears(move any, from, to Seat) bool {
	defer blame("Talk.Hears")
	return w.rules.Talk.Hears == nil || w.rules.Talk.Hears(&w.current, move.(O), from, to)
}

func (w *typedWorld[C, S, V, O]) install(seat Seat, move any) { w.moves[seat] = copyOf(move.(O)) }

func (w *typedWorld[C, S, V, O]) step(c *Context) {
	defer blame("Step")
	w.rules.Step(c, &w.current, w.moves)
}

func (w *typedWorld[C, S, V, O]) score(seat Seat) float64 {
	defer blame("Score")
	return w.rules.Score(&w.current, seat)
}

func (w *typedWorld[C, S, V, O]) results() any {
	if w.rules.Results == nil {
		return struct{}{}
	}
	defer blame("Results")
	return w.rules.Results(&w.current)
}

func (w *typedWorld[C, S, V, O]) spectate() any {
	if w.rules.Spectate == nil {
		return &w.current
	}
	defer blame("Spectate")
	return w.rules.Spectate(&w.current)
}
