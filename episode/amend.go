package episode

import (
	"fmt"

	"cogarena/game"
	"cogarena/internal/reply"
)

// amended is a replay with one decision changed.
type amended struct {
	game.Replay
	decision game.Decision
}

func (a *amended) Recorded(request game.Request) (game.Decision, bool) {
	if request == a.decision.Request {
		return a.decision, true
	}
	return a.Replay.Recorded(request)
}

// Amend follows a replay up to a turn, in which a seat gives the order or the plan in a reply. Beside an order, the
// other seats do in that turn as they did. Beside a plan, their policies play it.
func (e *Episode) Amend(g game.Game, replay game.Replay, seat, turn int, text string) error {
	opening, request, err := reach(g, replay, seat, turn)
	if err != nil {
		return err
	}
	decision := game.Decision{Request: request, Source: game.FromPlayer}
	if decision.Order, err = ReadReply(g.Info(), opening.Ask(request), text); err != nil {
		return err
	}
	if request.Kind == game.KindOrder {
		turn++
	} else if request.Tick > 0 {
		decision.Due = request.Tick + e.terms.Timing.PlanDelay
	}
	e.Follow(&amended{replay, decision}, turn)
	return nil
}

// isAmended reports whether Amend has decided a request.
func (e *Episode) isAmended(request game.Request) bool {
	past, ok := e.past.(*amended)
	return ok && past.decision.Request == request
}

// reach repeats a replay until a seat is asked for its order or plan of a turn.
func reach(g game.Game, replay game.Replay, seat, turn int) (game.Match, game.Request, error) {
	e, err := FromReplay(g, replay)
	for err == nil && !e.Over() {
		for _, request := range e.Pending() {
			if request.Seat == seat && request.Turn == turn && request.Kind != game.KindAction {
				return e.match, request, nil
			}
		}
		_, err = e.Step()
	}
	return nil, game.Request{}, fmt.Errorf("seat %d is asked for no order or plan in turn %d", seat, turn)
}

// ReadReply finds the order in a text, and repairs it as a model's would be.
func ReadReply(info *game.Info, question game.Question, text string) (game.Order, error) {
	object, err := reply.Extract(text, info.OrderKeys)
	if err != nil {
		return nil, err
	}
	return question.Read(object)
}
