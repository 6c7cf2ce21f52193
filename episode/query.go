package episode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/model"
)

// query is one request on its way to a model or a remote player and back.
type query struct {
	game.Decision
	question game.Question // nil for an action
	attempts []Attempt
	reply    game.Object // that gave the order
	repeated bool
	place    int        // among the turn's decisions
	settled  chan error // for a plan
}

// publicDetails are the only words about a failure that reach a replay, apart from a model error's own public part.
var publicDetails = map[game.Cause]string{
	game.CauseTimeout:       "no answer in time",
	game.CauseParse:         "the reply held no usable order",
	game.CauseIllegal:       "the reply made a choice that is not legal",
	game.CauseInvalid:       "the reply gave a field a value that is not valid",
	game.CauseTokenLimit:    "the reply was cut off at the output token limit",
	game.CauseRefusal:       "the model refused to answer",
	game.CauseTransport:     "the player could not answer",
	game.CauseRateBudget:    "this minute's model calls are used up",
	game.CauseNoCredentials: "there are no model credentials",
	game.CauseKeyRefused:    "the model credentials were refused earlier",
	game.CauseBudgetGuard:   "too little time is left to ask",
}

// newQuery freezes a request. If the seat cannot be asked at all, the query has already failed.
func (r *run) newQuery(request game.Request) *query {
	q := &query{Decision: game.Decision{Request: request, Source: game.FromPlayer}}
	if request.Kind == game.KindAction {
		return q
	}
	q.Source, q.question = game.FromFallback, r.match.Ask(request)
	seat := &r.seats[request.Seat]
	switch {
	case r.guarded:
		q.record(Attempt{Cause: game.CauseBudgetGuard})
	case seat.Kind == game.External || seat.Kind == game.Relayed:
	case seat.Model == nil:
		q.record(Attempt{Cause: game.CauseNoCredentials})
	case r.keyRefused.Load():
		q.record(Attempt{Cause: game.CauseKeyRefused})
	}
	return q
}

// willCall reports whether a new query for an order will go to a model or a player.
func (q *query) willCall() bool { return q.Kind == game.KindOrder && len(q.Failures) == 0 }

// metOutage reports whether the query was lost to an outage or a rate limit.
func (q *query) metOutage() bool { return len(q.attempts) > 0 && q.attempts[len(q.attempts)-1].outage }

func (q *query) record(attempt Attempt) {
	if attempt.Cause != "" {
		if attempt.public == "" {
			attempt.public = publicDetails[attempt.Cause]
		}
		if attempt.Detail == "" {
			attempt.Detail = attempt.public
		}
		failure := game.Failure{Attempt: attempt.Number, Cause: attempt.Cause, Detail: attempt.public}
		q.Failures = append(q.Failures, failure)
	}
	q.attempts = append(q.attempts, attempt)
}

// rejected says why the latest attempt failed, for the seat to read on its retry. It never quotes a provider.
func (q *query) rejected() string {
	if len(q.attempts) == 0 {
		return ""
	}
	last := q.attempts[len(q.attempts)-1]
	if last.Cause == game.CauseParse || last.Cause == game.CauseIllegal || last.Cause == game.CauseInvalid {
		return last.Detail
	}
	return cmp.Or(publicDetails[last.Cause], "the attempt failed")
}

// ask makes attempts until one yields an order. It does not touch the match.
func (r *run) ask(ctx context.Context, q *query) (err error) {
	defer catchFault(&err, func() int { return q.Tick })
	if q.Kind == game.KindAction {
		return r.askAction(ctx, q)
	}
	if len(q.Failures) > 0 {
		return nil
	}
	turnEnd := time.Now().Add(r.timing.Turn)
	for index, limit := range r.timing.Attempts {
		limit = min(limit, time.Until(turnEnd))
		if r.clocked() && limit <= 0 {
			break
		}
		attempt := Attempt{Number: index + 1}
		if err := r.try(ctx, q, &attempt, limit); err != nil {
			return err
		}
		q.record(attempt)
		if q.Order != nil || attempt.final || r.keyRefused.Load() && attempt.Model != "" || ctx.Err() != nil {
			break
		}
	}
	return nil
}

// try makes one attempt. Its error is one that ends the episode.
func (r *run) try(episode context.Context, q *query, attempt *Attempt, limit time.Duration) error {
	source := r.seats[q.Seat].source(q.Kind)
	began := time.Now()
	if r.clocked() && !r.calls.admit(r.timing.CallsPerMinute) {
		attempt.Cause, attempt.outage = game.CauseRateBudget, true
		attempt.final = r.seats[q.Seat].Kind == game.Relayed
		return nil
	}
	call := r.askModel
	if source == game.FromPlayer {
		call = r.askPlayer
	}
	ctx := episode
	if r.clocked() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	err := call(ctx, q, attempt, limit)
	if attempt.unsent {
		r.calls.refund(began)
	}
	if attempt.LatencyMS == 0 && !attempt.timed {
		attempt.LatencyMS = time.Since(began).Milliseconds()
	}
	switch {
	case r.spec.Strict && episode.Err() != nil:
		return context.Cause(episode)
	case err != nil && episode.Err() != nil:
		// The host is stopping, and the seat still had time.
		attempt.Cause = game.CauseBudgetGuard
	case err != nil && ctx.Err() != nil:
		attempt.Cause = game.CauseTimeout
	case err != nil && r.spec.Strict:
		return fmt.Errorf("asking for %s's %s in turn %d: %w", r.seats[q.Seat].Label, q.Kind, q.Turn, err)
	case err != nil:
		r.noteFailedCall(attempt, err)
	case attempt.Cause == "":
		q.Order, q.reply = r.read(q, attempt)
		if q.Order != nil {
			q.Source = source
		}
		if q.Order != nil && r.clocked() {
			q.Latency = time.Duration(attempt.LatencyMS) * time.Millisecond
		}
	}
	return nil
}

func (r *run) askModel(ctx context.Context, q *query, attempt *Attempt, _ time.Duration) error {
	seat, prompt := &r.seats[q.Seat], r.prompt(q)
	attempt.Model, attempt.Prompt = seat.Model.Identity().String(), &prompt
	q.Calls++
	response, err := seat.Model.Complete(ctx, model.Request{
		System: prompt.System, User: prompt.User, Stable: prompt.Stable,
		MaxTokens: r.terms.MaxTokens, Temperature: r.terms.Temperature, Effort: r.spec.Effort, Flex: r.spec.Flex,
		Seat: q.Seat, Turn: q.Turn, Attempt: attempt.Number,
	})
	attempt.Reply, attempt.Stop = response.Text, response.Stop
	attempt.CallID, attempt.Call, attempt.Cached = response.CallID, response.Call, response.Cached
	attempt.InputTokens, attempt.OutputTokens = response.InputTokens, response.OutputTokens
	attempt.CacheReadTokens, attempt.CacheWriteTokens = response.CacheReadTokens, response.CacheWriteTokens
	attempt.Flex = r.spec.Flex || response.Flex
	attempt.LatencyMS = response.Latency.Milliseconds()
	attempt.timed = response.Latency > 0 || response.Cached
	if response.Stop == model.StopRefusal {
		attempt.Cause = game.CauseRefusal
	}
	return err
}

func (r *run) askPlayer(ctx context.Context, q *query, attempt *Attempt, limit time.Duration) error {
	offer := protocol.Offer{
		Request: q.Request, Question: q.question, Attempt: attempt.Number, Rejected: q.rejected(), Limit: limit,
	}
	relayed := r.seats[q.Seat].Kind == game.Relayed
	if relayed {
		offer.Prompt = r.prompt(q)
		// Trimmed, so that a retry is the first message, a blank line and the reminder.
		offer.Prompt.User = strings.TrimSpace(offer.Prompt.User)
	}
	answer, err := r.offer(ctx, offer)
	if relayed && !answer.Unsent {
		attempt.Prompt = new(offer.Prompt)
		attempt.keepEvidence(answer.Evidence)
		q.Calls++
	}
	attempt.unsent = answer.Unsent
	attempt.Reply, attempt.Cause, attempt.final = answer.Text, answer.Cause, answer.GiveUp
	return err
}

// askAction leaves the action undone unless the player gives one in time. Its protocol sets the time.
func (r *run) askAction(ctx context.Context, q *query) error {
	answer, err := r.offer(ctx, protocol.Offer{Request: q.Request, Attempt: 1, Limit: r.timing.Turn})
	q.Order = answer.Order
	if r.spec.Strict && !r.clocked() {
		return err
	}
	return nil
}

func (r *run) offer(ctx context.Context, offer protocol.Offer) (protocol.Answer, error) {
	if !r.clocked() {
		offer.Limit = r.spec.PlayerTimeout
	}
	ctx, cancel := context.WithTimeoutCause(ctx, offer.Limit, silence{offer.Seat, offer.Limit})
	defer cancel()
	return r.seats[offer.Seat].Player.Decide(ctx, offer)
}

// silence is the error for a player that lets its time pass. One is made for every offer, so its words are put off.
type silence struct {
	seat  int
	limit time.Duration
}

func (s silence) Error() string {
	return fmt.Sprintf("seat %d's player gave no answer in %v: %v", s.seat, s.limit, s.Unwrap())
}

func (silence) Unwrap() error { return context.DeadlineExceeded }

func (r *run) noteFailedCall(attempt *Attempt, err error) {
	attempt.Cause, attempt.Detail, attempt.public = game.CauseTransport, err.Error(), "the call failed"
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		if errors.Is(err, context.DeadlineExceeded) {
			attempt.Cause, attempt.public = game.CauseTimeout, ""
		}
		return
	}
	attempt.public = failure.Public
	attempt.final = failure.Kind != model.Unavailable && failure.Kind != model.Throttled
	attempt.outage = !attempt.final
	if failure.Kind == model.KeyRefused {
		r.keyRefused.Store(true)
	}
}
