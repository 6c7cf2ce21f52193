package route

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"cogarena/model"
)

func admitWithin(s *seats, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return s.Admit(ctx, model.Request{})
}

func TestNoMinuteHoldsMoreThanThePlatformAllows(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		limits := rapid.SliceOfN(rapid.IntRange(1, 9000), 100, 200).Draw(r, "limits")
		latency := time.Duration(rapid.IntRange(0, 2500).Draw(r, "latency")) * time.Millisecond
		rapid.SyncTest(r, func(r *rapid.T) {
			s := &seats{paced: true}
			var starts []time.Time
			for _, limit := range limits {
				asked := time.Now()
				err := admitWithin(s, time.Duration(limit)*time.Millisecond)
				failure, ok := errors.AsType[*model.Error](err)
				if ok && failure.Kind == model.Throttled && time.Since(asked) == 0 {
					continue
				}
				if err != nil {
					r.Fatalf("got %v after %v", err, time.Since(asked))
				}
				starts = append(starts, time.Now())
				if len(starts) > 30 && time.Since(starts[len(starts)-31]) <= time.Minute {
					r.Fatalf("call %d is the 31st in a minute", len(starts))
				}
				time.Sleep(latency)
			}
		})
	})
}

func TestAnInstantModelLosesNoTurnToThePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &seats{paced: true}
		for turn := range 100 {
			err := errors.Join(admitWithin(s, 8500*time.Millisecond), admitWithin(s, 3500*time.Millisecond))
			if err != nil {
				t.Fatalf("turn %d: %v", turn, err)
			}
		}
	})
}

func TestRetryAfterIsWaitedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, began := &seats{}, time.Now()
		s.Note(model.Request{}, &model.Error{Kind: model.Throttled, RetryAfter: 3 * time.Second})
		if err := admitWithin(s, 4*time.Second); err != nil || time.Since(began) != 3*time.Second {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
	})
}
