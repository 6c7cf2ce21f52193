package route

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"cogarena/model"
)

const (
	// callsPerWindow is the platform's limit for each slot.
	callsPerWindow = 30
	// window is the platform's minute, and a little for the network's jitter.
	window = time.Minute + 250*time.Millisecond
	// paceBurst lets a call and its retry go together.
	paceBurst = 2
)

// seats is the gate of a hosted episode. It keeps each seat to its rate, and to what its failures have said.
type seats struct {
	paced bool

	mu     sync.Mutex
	bySlot map[int]*seat
}

type seat struct {
	starts    []time.Time // of the latest calls, at most callsPerWindow
	pace      *rate.Limiter
	notBefore time.Time
	spent     *model.Error
	rejected  map[[sha256.Size]byte]*model.Error
}

// Admit waits until a request may be sent, or says at once why it may not.
func (s *seats) Admit(ctx context.Context, request model.Request) error {
	wait, failure := s.book(ctx, request)
	if failure != nil {
		return failure
	}
	return sleep(ctx, wait)
}

func (s *seats) book(ctx context.Context, request model.Request) (time.Duration, *model.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	seat, now := s.seat(request.Seat), time.Now()
	if seat.spent != nil {
		return 0, seat.spent
	}
	if earlier := seat.rejected[fingerprint(request)]; earlier != nil {
		return 0, earlier
	}
	wait := max(seat.notBefore.Sub(now), 0)
	if len(seat.starts) == callsPerWindow {
		wait = max(wait, seat.starts[0].Add(window).Sub(now))
	}
	allowed := window
	if deadline, ok := ctx.Deadline(); ok {
		allowed = deadline.Sub(now)
		if wait > 0 && wait >= allowed {
			const public = "the seat's rate limit allows no call in time"
			return 0, &model.Error{Kind: model.Throttled, Public: public, RetryAfter: wait}
		}
	}
	if s.paced {
		// Spreading calls out keeps a fast episode from using up its minute and then
		// going without. It is only a precaution, so the model keeps half the time.
		wait = max(wait, min(seat.pace.ReserveN(now, 1).DelayFrom(now), allowed/2))
		seat.starts = append(seat.starts, now.Add(wait))
		slices.SortFunc(seat.starts, time.Time.Compare)
		seat.starts = seat.starts[max(len(seat.starts)-callsPerWindow, 0):]
	}
	return wait, nil
}

// Note remembers what a failure means for the seat's later calls.
func (s *seats) Note(request model.Request, failure *model.Error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch seat := s.seat(request.Seat); failure.Kind {
	case model.SpendLimit:
		seat.spent = failure
	case model.Rejected:
		seat.rejected[fingerprint(request)] = failure
	case model.Throttled, model.Unavailable:
		if until := time.Now().Add(failure.RetryAfter); until.After(seat.notBefore) {
			seat.notBefore = until
		}
	}
}

func (s *seats) seat(slot int) *seat {
	if s.bySlot == nil {
		s.bySlot = map[int]*seat{}
	}
	if s.bySlot[slot] == nil {
		s.bySlot[slot] = &seat{
			pace:     rate.NewLimiter(rate.Every(window/(callsPerWindow-paceBurst)), paceBurst),
			rejected: map[[sha256.Size]byte]*model.Error{},
		}
	}
	return s.bySlot[slot]
}

// fingerprint tells apart the requests of one episode, which differ only in their text.
func fingerprint(request model.Request) [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "%d %s%s", len(request.System), request.System, request.User))
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
	return ctx.Err()
}
