package model

import (
	"context"
	"slices"
	"sync"
)

// minGrowth is the least that a success adds to the limit, so that a large limit
// recovers by a tenth with each round of calls.
const minGrowth = 0.1

// limiter limits concurrent calls as TCP limits packets: the limit halves at a
// refusal and creeps back with each success. Its zero value has no limit.
type limiter struct {
	mu     sync.Mutex
	limit  float64
	active int
	// round counts the halvings. Calls that went out together are refused together, and count as one refusal.
	round int
	queue []chan int
}

// enter waits its turn and returns the round. Unless it fails, leave must follow.
func (l *limiter) enter(ctx context.Context) (round int, err error) {
	admitted := make(chan int, 1)
	l.change(func() { l.queue = append(l.queue, admitted) })
	select {
	case round = <-admitted:
		return round, nil
	case <-ctx.Done():
		l.change(func() {
			if place := slices.Index(l.queue, admitted); place >= 0 {
				l.queue = slices.Delete(l.queue, place, place+1)
			} else {
				l.active--
			}
		})
		return 0, ctx.Err()
	}
}

func (l *limiter) leave() { l.change(func() { l.active-- }) }

// alone reports whether the one call that is running is all that the limit allows.
func (l *limiter) alone() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.active == 1 && int(l.limit) == 1
}

func (l *limiter) grow() {
	l.change(func() {
		if l.limit > 0 && len(l.queue) > 0 {
			l.limit += max(1/l.limit, minGrowth)
		}
	})
}

func (l *limiter) halve(round int) {
	l.change(func() {
		if round != l.round {
			return
		}
		l.round++
		if l.limit == 0 || l.limit > float64(l.active) {
			l.limit = float64(l.active)
		}
		l.limit = max(l.limit/2, 1)
	})
}

// change applies an edit, then admits as many as there is room for.
func (l *limiter) change(edit func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	edit()
	for len(l.queue) > 0 && (l.limit == 0 || l.active < int(l.limit)) {
		l.queue[0] <- l.round
		l.queue = l.queue[1:]
		l.active++
	}
}
