package cooking

import (
	"cmp"
	"fmt"
	"strings"

	"cogarena/game"
	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
)

const (
	// champion is the bot by whose play a review values positions.
	champion = "chef"
	// reviewBudget is the turns of roll-outs in one review.
	reviewBudget = 2500
	// horizon is the ticks after which a roll-out is estimated. By then the champions have used up or made good
	// whatever they were left.
	horizon = 150
)

// Accounts says what each seat did in the turns from first on, and what came of it.
func (m *Match) Accounts(first int) []game.Account { return m.recording.Accounts(first) }

// SplitScore splits a seat's score into the team's dishes, by recipe, and its own bonus for serving.
func (m *Match) SplitScore(seat int) []game.ScoreTerm { return m.recording.SplitScore(seat) }

// Outline sketches the kitchen.
func (m *Match) Outline() game.Outline { return replay.Outline(m.setup.Kitchen) }

// Knows sums up what a seat's model would be told.
func (m *Match) Knows(seat int) string {
	b := m.briefing(game.Request{Seat: seat})
	facts := []string{fmt.Sprintf("at %s, holding %s", b.You.At, cmp.Or(b.You.Holding, "nothing"))}
	for _, station := range b.Stations {
		if station.Name != sim.Sink.String() {
			facts = append(facts, station.Name+seenAgo(station.Ago)+": "+station.State)
		}
	}
	var held []string
	for _, mate := range b.Teammates {
		if mate.Seen != nil && mate.Seen.Ago == 0 {
			held = append(held, mate.Alias+" holds "+cmp.Or(mate.Seen.Holding, "nothing"))
		}
	}
	if len(held) > 0 {
		facts = append(facts, "in sight, "+strings.Join(held, ", "))
	}
	return strings.NewReplacer("dish_", "", "_", " ").Replace(strings.Join(facts, "; "))
}

// AdvisePlan gives the plan that a prompt's seat is measured against.
func (m *Match) AdvisePlan(seat int) game.Order { return bots.Advise(m.setup.Kitchen, seat) }

// Vary draws the acting order of the ticks to come afresh. From then on, chefs do not search.
func (m *Match) Vary(variation int) {
	m.world.Redraw(uint32(m.setup.Seed), uint32(variation))
	m.varied = true
}

// Estimate stops a roll-out at the horizon, and adds what its team usually serves from that tick on.
func (m *Match) Estimate(seat, turnsPlayed int) (float64, bool) {
	w := m.world
	if turnsPlayed*m.config.PlanInterval < horizon || w.MaxSteps-w.Tick <= m.config.PlanInterval {
		return 0, false
	}
	par := m.parOf(m.lineUp())
	// Each dish to come is as likely to earn one seat the bonus as another.
	const dishWorth = 1 + 0.01/sim.Seats
	toCome := par.dishes[w.MaxSteps] - par.dishes[w.Tick] +
		float64(par.share*(float64(w.Tickets.Count())-par.live[w.Tick]))
	return w.Score(seat) + float64(dishWorth*max(toCome, 0)), true
}
