package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"
)

const (
	// tryLimit allows for a slow local server with a queue.
	tryLimit = 10 * time.Minute
	// flexTryLimit is a little over the 15 minutes that OpenAI says to allow.
	flexTryLimit = 16 * time.Minute

	firstPause, longestPause = 500 * time.Millisecond, time.Minute

	// How long one call keeps trying depends on what the server has sent so far.
	retryTimeIfSilent  = 3 * time.Second // nothing: the address is probably wrong
	retryTimeIfFailing = 2 * time.Minute // only errors: it may be loading its model
	retryTimeIfWorking = 30 * time.Minute
	retryTimeOnFlex    = 4 * time.Hour // the tier may be full for much of a busy day

	// maxLoneOverflows allows for another program that is using the same server.
	maxLoneOverflows = 4
)

// ErrUnsent is joined to the context's error when a call ends while it waits for
// its turn or its next try. No request was on its way, so stopping cost nothing.
var ErrUnsent = errors.New("the request had not been sent")

// Wait is a pause before a failed call is tried again.
type Wait struct {
	Until time.Time
	Cause string
}

// Retrier makes the clients of one model wait out outages and rate limits, so
// that neither is taken for the model's answer. All the clients that it wraps
// share one limit on concurrent calls, which appears at the first rate limit and
// then follows what the provider allows. The zero value is ready to use.
type Retrier struct {
	// OnWait, if set, is called from the goroutine that is about to wait.
	OnWait func(Wait)

	limiter           limiter
	answered, working atomic.Bool
	// loneOverflows counts the calls since the last reply that filled the server's context with no other call running.
	loneOverflows atomic.Int32
}

// Wrap returns a client that calls inner once for each try. It tries again after
// an *Error that is Unavailable or Throttled, and returns any other error unchanged.
func (r *Retrier) Wrap(inner Client) Client { return &retryingClient{inner, r} }

type retryingClient struct {
	Client
	*Retrier
}

func (c *retryingClient) Complete(ctx context.Context, request Request) (Response, error) {
	// Spent does not count time in the queue, which says nothing of the server.
	var spent, paused time.Duration
	for tries := 1; ; tries++ {
		round, err := c.limiter.enter(ctx)
		if err != nil {
			return Response{}, errors.Join(err, ErrUnsent)
		}
		began := time.Now()
		response, err := c.try(ctx, request, round)
		failure, ok := errors.AsType[*Error](err)
		if !ok || failure.Kind != Unavailable && failure.Kind != Throttled {
			c.limiter.leave()
			return response, err
		}
		spent += time.Since(began)
		pause := pauseAfter(failure, paused)
		wait := failure.RetryAfter + pause
		spent, paused = spent+wait, paused+pause
		if spent > c.retryTime(request) || failure.ContextFull && c.loneOverflows.Load() >= maxLoneOverflows {
			c.limiter.leave()
			return Response{}, c.giveUp(failure, tries)
		}
		if c.OnWait != nil {
			c.OnWait(Wait{Until: time.Now().Add(wait), Cause: failure.Public})
		}
		// The call keeps its place while it waits, or the queue would rush in and be refused in turn.
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
		c.limiter.leave()
		if ctx.Err() != nil {
			return Response{}, errors.Join(ctx.Err(), ErrUnsent)
		}
	}
}

// pauseAfter grows with the pauses so far. At a rate limit they about double. In an
// outage they grow more slowly, so that play goes on soon after the server is back.
func pauseAfter(failure *Error, paused time.Duration) time.Duration {
	pause := firstPause + paused
	if failure.Kind == Unavailable {
		pause = max(firstPause, paused/4)
	}
	pause = min(pause, longestPause)
	return pause/2 + rand.N(pause/2)
}

func (c *retryingClient) try(caller context.Context, request Request, round int) (Response, error) {
	limit := tryLimit
	if request.Flex {
		limit = flexTryLimit
	}
	ctx, cancel := context.WithTimeout(caller, limit)
	defer cancel()
	alone := c.limiter.alone()
	response, err := c.Client.Complete(ctx, request)
	failure, failed := errors.AsType[*Error](err)
	if failed && failure.ContextFull && alone {
		c.loneOverflows.Add(1)
	}
	switch {
	case err == nil:
		c.working.Store(true)
		c.loneOverflows.Store(0)
		c.limiter.grow()
	case failed && failure.NoCapacity:
		c.working.Store(true)
	case failed && failure.Kind == Throttled:
		c.working.Store(true)
		c.limiter.halve(round)
	case failed && failure.Status != 0:
		c.answered.Store(true)
	case !failed && ctx.Err() != nil && caller.Err() == nil:
		err = &Error{Public: fmt.Sprintf("the model server gave no reply in %v", limit)}
		if request.Flex {
			c.working.Store(true) // a long silence is how a busy flex tier behaves
		}
	}
	return response, err
}

func (r *Retrier) retryTime(request Request) time.Duration {
	switch {
	case r.working.Load() && request.Flex:
		return retryTimeOnFlex
	case r.working.Load():
		return retryTimeIfWorking
	case r.answered.Load():
		return retryTimeIfFailing
	}
	return retryTimeIfSilent
}

func (c *retryingClient) giveUp(last *Error, tries int) *Error {
	failure := *last
	failure.Public = fmt.Sprintf("giving up at try %d: %s", tries, last.Public)
	failure.Address = cmp.Or(last.Address, c.Identity().Endpoint)
	if last.RetryAfter > 0 {
		failure.Public += fmt.Sprintf(" and asked for a wait of %v", last.RetryAfter.Round(time.Second))
	}
	return &failure
}
