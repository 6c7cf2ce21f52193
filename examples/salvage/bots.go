package salvage

import (
	"fmt"

	"cogarena/game/turns"
)

// bots are listed weakest first. The last is the champion.
var bots = []turns.Bot[View, Order]{
	{Name: "hunch", Summary: "Bids as if every crate were like its own.", Play: hunch},
	{Name: "clerk", Summary: "Takes every other crate to be average, whatever it sees.", Play: clerk},
	{Name: "broker", Summary: "Reads the others' bids and passes, and shows a rich crate as it leaves.", Play: broker},
}

func hunch(_ *turns.BotContext, v View) Order { return bidUpTo(v, v.Crate) }

func clerk(_ *turns.BotContext, v View) Order {
	return bidUpTo(v, meanCrate+(v.Crate-meanCrate)/len(v.Bids))
}

// bidUpTo makes the largest raise that keeps the price within a limit, or passes.
func bidUpTo(v View, limit int) (order Order) {
	for _, raise := range raises {
		if v.Price+raise <= limit {
			order.Raise = raise
		}
	}
	return order
}

func broker(c *turns.BotContext, v View) Order {
	worth := v.Crate
	for seat := range turns.Seat(len(v.Bids)) {
		if seat != c.Seat {
			worth += guess(v, seat)
		}
	}
	c.Aside = fmt.Sprintf("I make the lot about %d.", worth)
	// Bidding up to the lot's worth gains nothing, so it jumps only to well below that, and then creeps.
	order := bidUpTo(v, worth/len(v.Bids)-2)
	if (order.Raise == 0 || v.MovesLeft == 0) && (v.Price+1)*len(v.Bids) < worth {
		order.Raise = 1
	}
	if order.Raise == 0 && v.Crate > meanCrate {
		order.Show, c.Say = true, "Too dear for me, but look what is in mine."
	}
	return order
}

// guess estimates another seat's crate. One that left without showing it probably had nothing to show.
func guess(v View, seat turns.Seat) int {
	switch {
	case v.Shown[seat] != hidden:
		return v.Shown[seat]
	case v.Passed[seat]:
		return 3
	case v.Bids[seat] > meanCrate:
		return 2 * meanCrate
	}
	return meanCrate
}
