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
	attempt.Cause, attempt.Detail = causeOf(err), err.Error()
	return nil, nil
}

// causeOf classifies the error from reading a reply.
func causeOf(err error) game.Cause {
	switch {
	case errors.Is(err, game.ErrIllegal):
		return game.CauseIllegal
	case errors.Is(err, game.ErrInvalid):
		return game.CauseInvalid
	}
	return game.CauseParse
}

// Read turns a model's reply to a pending request into an order, as Run does by default, or says why it is none.
func (e *Episode) Read(request game.Request, text string) (game.Order, error) {
	object, err := reply.Extract(text, e.info.OrderKeys)
	if err != nil {
		return nil, err
	}
	return e.match.Ask(request).Read(object)
}

// Unreadable is the public account of an attempt for which Read gave an error.
func Unreadable(attempt int, err error) game.Failure {
	cause := causeOf(err)
	return game.Failure{Attempt: attempt, Cause: cause, Detail: publicDetails[cause]}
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
