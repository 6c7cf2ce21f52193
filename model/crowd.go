package model

import (
	"context"
	"slices"
	"sync"
)

// minGrowth is the least that a success adds to the limit, so that a large one recovers by a tenth each round of calls.
const minGrowth = 0.1

// crowd limits concurrent calls as TCP limits packets: the limit halves at a
// refusal and creeps back with each success. Its zero value has no limit.
type crowd struct {
	mu     sync.Mutex
	limit  float64
	inside int
	// round counts the halvings. Calls that went out together are refused together, and count as one refusal.
	round int
	queue []chan int
}

// enter waits its turn and returns the round. Unless it fails, leave must follow.
func (c *crowd) enter(ctx context.Context) (round int, err error) {
	admitted := make(chan int, 1)
	c.change(func() { c.queue = append(c.queue, admitted) })
	select {
	case round = <-admitted:
		return round, nil
	case <-ctx.Done():
		c.change(func() {
			if place := slices.Index(c.queue, admitted); place >= 0 {
				c.queue = slices.Delete(c.queue, place, place+1)
			} else {
				c.inside--
			}
		})
		return 0, ctx.Err()
	}
}

func (c *crowd) leave() { c.change(func() { c.inside-- }) }

func (c *crowd) widen() {
	c.change(func() {
		if c.limit > 0 && len(c.queue) > 0 {
			c.limit += max(1/c.limit, minGrowth)
		}
	})
}

func (c *crowd) narrow(round int) {
	c.change(func() {
		if round != c.round {
			return
		}
		c.round++
		if c.limit == 0 || c.limit > float64(c.inside) {
			c.limit = float64(c.inside)
		}
		c.limit = max(c.limit/2, 1)
	})
}

// change applies an edit, then admits as many as there is room for.
func (c *crowd) change(edit func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	edit()
	for len(c.queue) > 0 && (c.limit == 0 || c.inside < int(c.limit)) {
		c.queue[0] <- c.round
		c.queue = c.queue[1:]
		c.inside++
	}
}
