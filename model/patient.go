package model

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"
)

const (
	// callLimit allows for a slow local server with a queue.
	callLimit = 10 * time.Minute

	firstPause, longestPause = 500 * time.Millisecond, time.Minute

	// How long one call keeps trying depends on what the server has shown so far.
	patienceIfSilent  = 3 * time.Second // nothing: the address is probably wrong
	patienceIfFailing = 2 * time.Minute // only errors: it may be loading its model
	patienceIfProven  = 30 * time.Minute
)

// ErrUnsent is joined to the context's error when a call ends while it waits for its turn or its next try, and so costs nothing.
var ErrUnsent = errors.New("the request had not been sent")

// Wait is a pause before a failed call is tried again.
type Wait struct {
	Until time.Time
	Cause string
}

// Patient makes a client outlast outages and rate limits, so that neither is
// taken for a model's answer. Its callers share one limit on concurrent calls,
// which appears at the first rate limit and then follows what the provider bears.
// OnWait may be nil; it is called from the goroutine that is about to wait.
func Patient(client Client, onWait func(Wait)) Client {
	return &patient{Client: client, onWait: onWait}
}

type patient struct {
	Client
	onWait           func(Wait)
	crowd            crowd
	answered, proven atomic.Bool
}

func (p *patient) Complete(ctx context.Context, request Request) (Response, error) {
	var spent time.Duration // not counting the queue, where a call learns nothing
	for tries, pause := 1, firstPause; ; tries, pause = tries+1, min(2*pause, longestPause) {
		round, err := p.crowd.enter(ctx)
		if err != nil {
			return Response{}, errors.Join(err, ErrUnsent)
		}
		began := time.Now()
		response, err := p.try(ctx, request, round)
		failure, ok := errors.AsType[*Error](err)
		if !ok || failure.Kind != Unavailable && failure.Kind != Throttled {
			p.crowd.leave()
			return response, err
		}
		wait := failure.RetryAfter + pause/2 + rand.N(pause/2)
		if spent += time.Since(began) + wait; spent > p.patience() {
			p.crowd.leave()
			return Response{}, p.giveUp(failure, tries)
		}
		if p.onWait != nil {
			p.onWait(Wait{Until: time.Now().Add(wait), Cause: failure.Public})
		}
		// The call keeps its place while it waits, or the queue would rush in and be refused in turn.
		err = sleep(ctx, wait)
		p.crowd.leave()
		if err != nil {
			return Response{}, errors.Join(err, ErrUnsent)
		}
	}
}

func (p *patient) try(caller context.Context, request Request, round int) (Response, error) {
	ctx, cancel := context.WithTimeout(caller, callLimit)
	defer cancel()
	response, err := p.Client.Complete(ctx, request)
	failure, failed := errors.AsType[*Error](err)
	switch {
	case err == nil:
		p.proven.Store(true)
		p.crowd.widen()
	case failed && failure.Kind == Throttled:
		p.proven.Store(true)
		p.crowd.narrow(round)
	case failed && failure.Status >= http.StatusBadRequest:
		p.answered.Store(true)
	case !failed && caller.Err() == nil:
		err = &Error{Public: fmt.Sprintf("the model server gave no reply in %v", callLimit)}
	}
	return response, err
}

func (p *patient) patience() time.Duration {
	switch {
	case p.proven.Load():
		return patienceIfProven
	case p.answered.Load():
		return patienceIfFailing
	}
	return patienceIfSilent
}

func (p *patient) giveUp(last *Error, tries int) *Error {
	failure := *last
	failure.Public = fmt.Sprintf("giving up on %s at try %d: %s", p.Identity().Endpoint, tries, last.Public)
	if last.RetryAfter > 0 {
		failure.Public += fmt.Sprintf(" and asked for a wait of %v", last.RetryAfter.Round(time.Second))
	}
	return &failure
}
