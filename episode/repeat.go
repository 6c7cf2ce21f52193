package episode

import (
	"bytes"
	"encoding/json"

	"cogarena/game"
)

// RecordedPolicy labels the decisions that are taken from a replay: those before a fork, and those of a seat that
// repeats its own.
const RecordedPolicy = "recorded"

// Lapses counts the turns in which a seat could not repeat its recorded order, so that the fallback bot played.
type Lapses struct {
	// Missing turns have no order in the replay. In Illegal ones, the rules refuse it now that play has changed.
	Missing, Illegal int
	// FirstTurn is the turn of the first of them.
	FirstTurn int

	lastTurn int
}

// Count is the number of those turns.
func (l Lapses) Count() int { return l.Missing + l.Illegal }

// Repeat has a seat go on giving its recorded orders after the turn at which the others stop following the replay,
// whatever they then do. It comes after Follow, and not on a Rollout.
func (e *Episode) Repeat(seat int) {
	state := &e.seats[seat]
	// The fallback bot watches every turn, so that it can play any of them.
	state.Seat, state.repeats = Seat{Policy: game.Policy{Label: RecordedPolicy}}, true
}

// Lapses tells how a seat that repeats its orders has fared.
func (e *Episode) Lapses(seat int) Lapses { return e.seats[seat].lapses }

// repeated is the recorded decision if it can still be given, and otherwise one that is still to be made.
func (e *Episode) repeated(request game.Request) game.Decision {
	lapses := &e.seats[request.Seat].lapses
	decision, recorded := e.past.Recorded(request)
	if recorded && (request.Kind != game.KindOrder || isLegal(decision.Order, e.match.Ask(request))) {
		return decision
	}
	if lapses.Count() == 0 {
		lapses.FirstTurn = request.Turn
	}
	switch {
	case lapses.Count() > 0 && lapses.lastTurn == request.Turn: // a turn of actions counts once
	case recorded:
		lapses.Illegal++
	default:
		lapses.Missing++
	}
	lapses.lastTurn = request.Turn
	return game.Decision{Request: request}
}

func isLegal(order game.Order, question game.Question) bool {
	text, err := json.Marshal(order)
	if err != nil {
		return false
	}
	var object game.Object
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&object); err != nil {
		return false
	}
	_, err = question.Read(object)
	return err == nil
}
