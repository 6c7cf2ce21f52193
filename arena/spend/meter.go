package spend

import (
	"context"
	"errors"
	"math"
	"sync"
)

// unlimited stands for no limit. It is finite, so that it survives JSON and arithmetic.
const unlimited = 1e15

// ErrLimit stops a run before a call, or an episode, that could take it past a limit.
var ErrLimit = errors.New("going on could pass the spending limit")

// Amount is model calls and what they cost, in dollars.
type Amount struct {
	Calls int64   `json:"calls"`
	Cost  float64 `json:"cost"`
}

// Unlimited is the limit of a run that has none.
var Unlimited = Amount{unlimited, unlimited}

// Plus adds two amounts.
func (a Amount) Plus(b Amount) Amount { return Amount{a.Calls + b.Calls, a.Cost + b.Cost} }

// Minus takes b from a.
func (a Amount) Minus(b Amount) Amount { return Amount{a.Calls - b.Calls, a.Cost - b.Cost} }

// Times scales an amount, rounding its calls up.
func (a Amount) Times(factor float64) Amount {
	return Amount{int64(math.Ceil(float64(a.Calls) * factor)), a.Cost * factor}
}

// Buys is how many times the amount would pay for another.
func (a Amount) Buys(each Amount) float64 {
	return min(float64(a.Calls)/float64(max(each.Calls, 1)), a.Cost/max(each.Cost, 1/unlimited))
}

// Within reports whether a is no more than limit in both calls and cost.
func (a Amount) Within(limit Amount) bool { return a.Calls <= limit.Calls && a.Cost <= limit.Cost }

// Meter keeps concurrent spenders within a limit: each first sets aside the most
// that it could spend, and afterwards says what it did.
type Meter struct {
	mu sync.Mutex
	// left is what has not been spent; of that, aside is promised to holders spenders.
	left, aside Amount
	spent       Amount
	holders     int
	settled     chan struct{}
}

// NewMeter returns a meter with that much to spend.
func NewMeter(left Amount) *Meter { return &Meter{left: left, settled: make(chan struct{})} }

// Left is what has not been spent, whether it is set aside or not.
func (m *Meter) Left() Amount {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.left
}

// Spent is what has been settled since the meter was made.
func (m *Meter) Spent() Amount {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.spent
}

// Reserve sets aside as much as is free up to most, waiting for others to settle
// while that is under least. If they all have, it fails with ErrLimit.
func (m *Meter) Reserve(ctx context.Context, least, most Amount) (Amount, error) {
	for {
		m.mu.Lock()
		free, hopeless, settled := m.left.Minus(m.aside), m.holders == 0, m.settled
		if least.Within(free) {
			granted := Amount{min(most.Calls, free.Calls), min(most.Cost, free.Cost)}
			m.aside, m.holders = m.aside.Plus(granted), m.holders+1
			m.mu.Unlock()
			return granted, nil
		}
		m.mu.Unlock()
		if hopeless {
			return Amount{}, ErrLimit
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return Amount{}, ctx.Err()
		}
	}
}

// Settle ends a reservation.
func (m *Meter) Settle(granted, spent Amount) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.left, m.aside, m.spent = m.left.Minus(spent), m.aside.Minus(granted), m.spent.Plus(spent)
	m.holders--
	if m.holders == 0 {
		m.aside = Amount{} // drops any rounding
	}
	close(m.settled)
	m.settled = make(chan struct{})
}
