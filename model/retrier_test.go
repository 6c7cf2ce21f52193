package model

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// scripted stands in for a provider on the virtual clock, where sockets cannot.
type scripted func(context.Context) error

func (s scripted) Complete(ctx context.Context, _ Request) (Response, error) {
	return Response{}, s(ctx)
}

func (scripted) Identity() Identity { return Identity{Endpoint: "http://the-server"} }

func retrying(client Client, onWait func(Wait)) Client {
	return (&Retrier{OnWait: onWait}).Wrap(client)
}

func TestOtherErrorsPassThroughUnchanged(t *testing.T) {
	overBudget, calls := errors.New("over budget"), 0
	client := retrying(scripted(func(context.Context) error { calls++; return overBudget }), nil)
	if _, err := client.Complete(t.Context(), Request{}); !errors.Is(err, overBudget) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
}

func TestRetryTimeFollowsWhatTheServerHasShown(t *testing.T) {
	silent, failing := &Error{Public: "unreachable"}, &Error{Status: 503}
	for name, test := range map[string]struct {
		first, then error
		least, most time.Duration
	}{
		"a wrong address":  {silent, silent, time.Second, 3 * time.Second},
		"only errors":      {failing, failing, time.Minute, 2 * time.Minute},
		"an outage":        {nil, silent, 29 * time.Minute, 30 * time.Minute},
		"endless refusals": {&Error{Kind: Throttled}, &Error{Kind: Throttled}, 29 * time.Minute, 30 * time.Minute},
		"a lone overflow":  {nil, &Error{Kind: Throttled, ContextFull: true}, time.Second, 10 * time.Second},
		"an empty account": {nil, &Error{Kind: SpendLimit}, 0, 0},
		"a day's wait":     {nil, &Error{Kind: Throttled, RetryAfter: 24 * time.Hour}, 0, 0},
		"a refused key":    {nil, &Error{Kind: KeyRefused}, 0, 0},
		"a bad request":    {nil, &Error{Kind: Rejected}, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			next := test.first
			client := retrying(scripted(func(context.Context) error { return next }), nil)
			_, _ = client.Complete(t.Context(), Request{})
			next = test.then
			began := time.Now()
			_, err := client.Complete(t.Context(), Request{})
			if took := time.Since(began); err == nil || took < test.least || took > test.most {
				t.Errorf("%s: got %v after %v", name, err, took)
			}
		})
	}
}

func TestPlayGoesOnSoonAfterAnOutage(t *testing.T) {
	for _, outage := range []time.Duration{3 * time.Second, 20 * time.Second, 100 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			client := retrying(scripted(func(context.Context) error {
				if time.Since(began) < outage {
					return &Error{Status: 502}
				}
				return nil
			}), nil)
			client.(*retryingClient).working.Store(true)
			if _, err := client.Complete(t.Context(), Request{}); err != nil || time.Since(began) > outage*5/4 {
				t.Errorf("an outage of %v: got %v after %v", outage, err, time.Since(began))
			}
		})
	}
}

func TestAHungCallIsAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := retrying(scripted(func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }), nil)
		_, err := client.Complete(t.Context(), Request{})
		if !strings.Contains(err.Error(), "try 1: the model server gave no reply in 10m0s (called http://the-server)") {
			t.Errorf("got %v", err)
		}
	})
}

func TestWaitsAreAnnouncedAndKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var waits []Wait
		began := time.Now()
		client := retrying(scripted(func(context.Context) error {
			if waits == nil {
				return &Error{Kind: Throttled, Public: "slow down", RetryAfter: time.Minute}
			}
			return nil
		}), func(wait Wait) { waits = append(waits, wait) })
		_, err := client.Complete(t.Context(), Request{})
		if err != nil || len(waits) != 1 || waits[0].Cause != "slow down" ||
			!waits[0].Until.Equal(time.Now()) || time.Since(began) < time.Minute {
			t.Errorf("got %v after %v, with waits %v", err, time.Since(began), waits)
		}
	})
}

func TestConcurrencySettlesNearWhatTheProviderBears(t *testing.T) {
	const callers, turns, latency = 1200, 10, 2 * time.Second
	for _, capacity := range []int64{20, 200, callers} {
		synctest.Test(t, func(t *testing.T) {
			var inside, refused atomic.Int64
			client := retrying(scripted(func(context.Context) error {
				if inside.Add(1) > capacity {
					inside.Add(-1)
					refused.Add(1)
					time.Sleep(latency / 20)
					return &Error{Kind: Throttled}
				}
				defer inside.Add(-1)
				time.Sleep(latency)
				return nil
			}), nil)
			began := time.Now()
			var all sync.WaitGroup
			for range callers {
				all.Go(func() {
					for range turns {
						if _, err := client.Complete(t.Context(), Request{}); err != nil {
							t.Error(err)
						}
					}
				})
			}
			all.Wait()
			ideal := callers * turns * latency / time.Duration(capacity)
			took := time.Since(began)
			t.Logf("capacity %d: %v against an ideal of %v, with %d refusals", capacity, took, ideal, refused.Load())
			if took > 2*ideal || refused.Load() > callers*turns/4 || capacity == callers && took != ideal {
				t.Error("too slow, or too many refusals")
			}
		})
	}
}

func TestCancelledCallsGiveUpTheirPlaces(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var retrier Retrier
		client := retrier.Wrap(scripted(func(context.Context) error { return &Error{Kind: Throttled} }))
		var all sync.WaitGroup
		for i := range 50 {
			all.Go(func() {
				ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i)*time.Second)
				defer cancel()
				if _, err := client.Complete(ctx, Request{}); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("got %v", err)
				}
			})
		}
		all.Wait()
		if l := &retrier.limiter; l.active != 0 || len(l.queue) != 0 {
			t.Errorf("%d are active and %d queued", l.active, len(l.queue))
		}
	})
}

func TestFlexIsWaitedForWithoutNarrowingTheCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const calls = 8
		began := time.Now()
		client := retrying(scripted(func(ctx context.Context) error {
			if time.Since(began) < 2*time.Hour {
				return &Error{Kind: Throttled, NoCapacity: true}
			}
			select {
			case <-time.After(15 * time.Minute):
			case <-ctx.Done():
			}
			return ctx.Err()
		}), nil)
		var done sync.WaitGroup
		for range 2 {
			for range calls {
				done.Go(func() {
					if _, err := client.Complete(t.Context(), Request{Flex: true}); err != nil {
						t.Error(err)
					}
				})
			}
			done.Wait()
		}
		if took := time.Since(began); took > 2*time.Hour+31*time.Minute {
			t.Errorf("two rounds of calls took %v", took)
		}
	})
}
