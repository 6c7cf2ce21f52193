package lantern

import (
	"cogarena/game"
	"cogarena/games/lantern/bots"
	"cogarena/games/lantern/bots/shade"
	"cogarena/games/lantern/sim"
)

// botMemory is what each bot remembers in each seat. A copy is independent.
type botMemory struct {
	wardens [sim.Seats]bots.Warden
	// These are by team.
	shades, rivals [len(sim.Teams)]shade.Bot
}

func newBotMemory(seed int64) (memory botMemory) {
	memo := new(shade.Memo)
	for team := range memory.rivals {
		memory.rivals[team] = shade.Rival(seed, team)
		memory.rivals[team].Memo, memory.shades[team].Memo = memo, memo
	}
	return memory
}

// BotOrder has a bot decide.
func (m *Match) BotOrder(request game.Request, bot string) game.Order {
	w, seat := m.world, request.Seat
	switch bot {
	case Warden:
		return m.bots.wardens[seat].Decide(w, seat)
	case Moth:
		return bots.Moth(w, seat, m.seed)
	case Shade:
		return m.orderFromView(&m.bots.shades[seat%2], seat)
	case Rival:
		return m.orderFromView(&m.bots.rivals[seat%2], seat)
	}
	panic(game.Unknown("bot", bot, info.BotNames()))
}

func (m *Match) orderFromView(bot *shade.Bot, seat int) sim.Order {
	w := m.world
	cog := &w.Cogs[seat]
	if cog.Hider {
		order := bot.Hide(m.views.Hider(w, seat))
		m.trials += bot.HidingTrials(order)
		return order.Repaired(true, cog.Pos, w.Crates())
	}
	m.trials += bot.SeekingTrials()
	return bot.Seek(m.views.Seeker(w, seat)).Repaired(false, cog.Pos, w.Crates())
}
