package lantern

import (
	"cogarena/game"
	"cogarena/games/lantern/bots"
	"cogarena/games/lantern/bots/shade"
	"cogarena/games/lantern/sim"
)

// botMemory is what each bot remembers in each seat.
type botMemory struct {
	wardens [sim.Seats]bots.Warden
	shades  [sim.Seats]shade.Bot
}

func (b *botMemory) clone() botMemory {
	clone := botMemory{wardens: b.wardens}
	for seat := range b.shades {
		clone.shades[seat] = b.shades[seat].Clone()
	}
	return clone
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
		cog, memory := &w.Cogs[seat], &m.bots.shades[seat]
		if cog.Hider {
			return memory.Hide(m.views.Hider(w, seat)).Repaired(true, cog.Pos, w.Crates())
		}
		return memory.Seek(m.views.Seeker(w, seat)).Repaired(false, cog.Pos, w.Crates())
	}
	panic(game.Unknown("bot", bot, info.BotNames()))
}
