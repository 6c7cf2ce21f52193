package cooking

import (
	"sync"

	"cogarena/game"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// parEpisodes is how many episodes a par rests on.
const parEpisodes = 8

// par is how a line-up usually fares under one config.
type par struct {
	// dishes and live are the mean dishes served and tickets live, by tick.
	dishes, live []float64
	// share is the part of all tickets that it serves, and so what one more live ticket is worth.
	share float64
}

// lineUp says who plays each seat: a bot, and whether it follows plans.
type lineUp [sim.Seats]struct {
	bot     string
	planned bool
}

// pars holds those that have been measured, for all the copies of a match.
type pars struct {
	mutex    sync.Mutex
	measured map[lineUp]*par
}

// lineUp takes a seat that no bot has played for the champion's.
func (m *Match) lineUp() (team lineUp) {
	for seat, cook := range m.cooks {
		team[seat].bot = champion
		if cook != nil {
			team[seat].bot, team[seat].planned = cook.Name(), cook.Name() == Brigade && m.lastPlans[seat] != nil
		}
	}
	return team
}

func (m *Match) parOf(team lineUp) *par {
	m.pars.mutex.Lock()
	defer m.pars.mutex.Unlock()
	if m.pars.measured[team] == nil {
		m.pars.measured[team] = m.measurePar(team)
	}
	return m.pars.measured[team]
}

// measurePar plays whole episodes, in which the seats that follow plans get the advised one as early as they could.
func (m *Match) measurePar(team lineUp) *par {
	ticks := m.config.MaxSteps
	p := &par{dishes: make([]float64, ticks+1), live: make([]float64, ticks+1)}
	for episode := range parEpisodes {
		w := m.setup.NewWorld()
		trial := &Match{config: m.config, setup: m.setup, position: position{world: w}, observer: view.NewObserver(w)}
		trial.Vary(-1 - episode)
		for !trial.Over() {
			for seat, player := range team {
				request := game.Request{Seat: seat}
				if player.planned && w.Tick == 1+planDelay {
					trial.DeliverPlan(game.Decision{Request: request, Order: m.AdvisePlan(seat)})
				}
				trial.next.Actions[seat] = trial.BotOrder(request, player.bot).(sim.Action)
			}
			trial.Advance(1)
			p.dishes[w.Tick] += float64(w.Dishes()) / parEpisodes
			p.live[w.Tick] += float64(w.Tickets.Count()) / parEpisodes
		}
	}
	p.share = p.dishes[ticks] / float64(m.config.TicketsDue())
	return p
}
