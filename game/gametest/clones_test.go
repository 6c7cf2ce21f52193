package gametest

import (
	"strings"
	"sync/atomic"
	"testing"

	"cogarena/game"
	"cogarena/games/lantern"
)

// flawed is Lantern with some more memory for its bots, which is copied as the test says.
type flawed struct {
	lantern.Game
	clone, rollout func(orders *atomic.Int32) *atomic.Int32
}

type flawedMatch struct {
	game.Match
	flawed
	orders *atomic.Int32
}

func (f flawed) Start(config game.Config) game.Match {
	return flawedMatch{f.Game.Start(config), f, new(atomic.Int32)}
}

func (m flawedMatch) Clone() game.Match {
	return flawedMatch{m.Match.Clone(), m.flawed, m.clone(m.orders)}
}

func (m flawedMatch) Rollout() game.Match {
	return flawedMatch{m.Match.Rollout(), m.flawed, m.rollout(m.orders)}
}

func (m flawedMatch) BotOrder(request game.Request, _ string) game.Order {
	if m.orders.Add(1) <= 30 {
		return m.Match.BotOrder(request, lantern.Moth)
	}
	return m.Match.BotOrder(request, lantern.Warden)
}

func TestTheCloneCheckFindsEachFlaw(t *testing.T) {
	copied := func(orders *atomic.Int32) *atomic.Int32 {
		c := new(atomic.Int32)
		c.Store(orders.Load())
		return c
	}
	shared := func(orders *atomic.Int32) *atomic.Int32 { return orders }
	lost := func(*atomic.Int32) *atomic.Int32 { return new(atomic.Int32) }
	if err := checkClones(t, flawed{clone: copied, rollout: copied}); err != nil {
		t.Error(err)
	}
	for want, g := range map[string]flawed{
		"share something":           {clone: shared, rollout: copied},
		"a clone plays differently": {clone: lost, rollout: copied},
		"a roll-out ends in":        {clone: copied, rollout: lost},
	} {
		if err := checkClones(t, g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, which does not say %q", err, want)
		}
	}
}
