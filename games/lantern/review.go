package lantern

import (
	"slices"

	"cogarena/game"
	"cogarena/games/lantern/bots/shade"
	"cogarena/games/lantern/explain"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
)

// Accounts says what came of each order, from a turn on.
func (m *Match) Accounts(first int) []game.Account {
	return explain.Accounts(m.recording.Moves(), first)
}

// Knows sums up a seat's view.
func (m *Match) Knows(seat int) string {
	if m.world.Cogs[seat].Hider {
		return explain.HiderKnows(m.views.Hider(m.world, seat))
	}
	return explain.SeekerKnows(m.views.Seeker(m.world, seat))
}

// SplitScore gives the points for hiding and for seeking.
func (m *Match) SplitScore(seat int) []game.ScoreTerm { return explain.ScoreTerms(m.world, seat%2) }

// Outline sketches the vault.
func (m *Match) Outline() game.Outline { return explain.Outline() }

// Vary changes the close choices of shade and rival. The other two bots make none.
func (m *Match) Vary(variation int) {
	for team := range sim.Teams {
		m.bots.shades[team].Vary(m.seed, team, variation)
		m.bots.rivals[team].Vary(m.seed, team, variation)
	}
}

// BotWork counts the planning of shade and rival, next to which the other two bots take no time.
func (m *Match) BotWork() int {
	const trialsPerTurn = 7
	return m.trials / trialsPerTurn
}

// Appraise judges a hider's order by where it leaves the hiders a turn later, while the others keep to their orders.
// It judges a seeker's by how soon it would light the places where shade thinks that they are.
func (m *Match) Appraise(request game.Request, order game.Order) float64 {
	w, seat := m.world, request.Seat
	hiddenShare := func(toCome int) float64 {
		return float64(w.HiddenTicks(w.Half)+toCome) / float64(sim.TeamSize*w.HuntTicks)
	}
	if !w.Cogs[seat].Hider {
		m.BotOrder(request, Shade)
		return 1 - hiddenShare(m.bots.shades[seat%2].HiddenAfter(w, seat, order.(sim.Order)))
	}
	w.Command(seat, order.(sim.Order))
	m.Advance(w.TurnTicks)
	return hiddenShare(shade.HiddenToCome(w))
}

// scriptedBots finds out which bot played each seat of a replay, which the file does not say: the first that would have
// given every one of the seat's orders. It is empty for a seat that no bot fits.
func scriptedBots(r *replay.Replay) (found [sim.Seats]string) {
	var fitting [sim.Seats][]string
	for seat := range fitting {
		if r.Scripted(seat) {
			fitting[seat] = info.BotNames()
		}
	}
	m := Game{}.Start(r.Config()).Rollout().(*Match)
	for !m.Over() && m.Tick() < r.Ticks() {
		requests, _ := m.Open()
		var decisions []game.Decision
		for _, request := range requests {
			decision, recorded := r.Recorded(request)
			if !recorded {
				return found
			}
			fitting[request.Seat] = slices.DeleteFunc(fitting[request.Seat], func(bot string) bool {
				return !sameEffect(m.BotOrder(request, bot).(sim.Order), decision.Order.(sim.Order))
			})
			decisions = append(decisions, decision)
		}
		m.Answer(decisions)
		m.Advance(m.world.TurnTicks)
	}
	for seat, bots := range fitting {
		if len(bots) > 0 {
			found[seat] = bots[0]
		}
	}
	return found
}

func sameEffect(a, b sim.Order) bool {
	a.Note, a.Say = b.Note, b.Say
	return a == b
}
