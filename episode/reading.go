package episode

import (
	"errors"
	"fmt"

	"cogarena/game"
	"cogarena/internal/reply"
	"cogarena/model"
)

// strict returns a query's question if its replies are to be read strictly, and otherwise nil.
func (r *run) strict(q *query) game.StrictQuestion {
	if !r.spec.StrictReplies && r.seats[q.Seat].Kind != game.Relayed {
		return nil
	}
	question, _ := q.question.(game.StrictQuestion)
	return question
}

func (r *run) prompt(q *query) game.Prompt {
	rules, strict := r.spec.Rules, r.strict(q)
	switch {
	case rules != "":
	case strict != nil:
		rules = strict.StrictRules()
	default:
		rules = q.question.Rules()
	}
	return q.question.Prompt(rules, r.seats[q.Seat].Prompt, q.rejected())
}

// read turns an attempt's reply into an order, or notes in the attempt why it is none.
func (r *run) read(q *query, attempt *Attempt) (game.Order, game.Object) {
	if attempt.Stop == model.StopTokenLimit {
		// Any order in it may be a draft: many models' reasoning has no opening mark.
		attempt.Cause = game.CauseTokenLimit
		attempt.Detail = fmt.Sprintf("the reply was cut off at the limit of %d output tokens", r.terms.MaxTokens)
		return nil, nil
	}
	extract := func(text string) (game.Object, error) { return reply.Extract(text, r.info.OrderKeys) }
	if strict := r.strict(q); strict != nil {
		extract = strict.ExtractStrictly
	}
	object, err := extract(attempt.Reply)
	if err == nil {
		var order game.Order
		order, err = q.question.Read(object)
		if err == nil {
			return order, object
		}
	}
	attempt.Cause, attempt.Detail = game.CauseParse, err.Error()
	if errors.Is(err, game.ErrIllegal) {
		attempt.Cause = game.CauseIllegal
	} else if errors.Is(err, game.ErrInvalid) {
		attempt.Cause = game.CauseInvalid
	}
	return nil, nil
}

// keepOrRepeat keeps the reply of a query that succeeded. One that failed gets the order of the last kept.
func (r *run) keepOrRepeat(q *query) {
	switch last := r.replies[q.Seat]; {
	case !r.spec.RepeatOrders || q.question == nil:
	case q.Order != nil:
		r.replies[q.Seat] = q.reply
	case last != nil:
		if order, err := q.question.Read(last); err == nil {
			q.Order, q.repeated = order, true
		}
	}
}
