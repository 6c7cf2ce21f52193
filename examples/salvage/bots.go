package salvage

import (
	"fmt"

	"cogarena/game/turns"
)

// bots are listed weakest first. The first stands in when a model fails, and the last is the champion.
var bots = []turns.Bot[View, Order]{
	{Name: "hunch", Summary: "Bids as if every crate were like its own.", Play: hunch},
	{Name: "broker", Summary: "Reads the others' bids and passes, and shows a rich crate as it leaves.", Play: broker},
}

func hunch(_ *turns.BotContext, v View) Order {
	if v.Price+2 <= v.Crate {
		return Order{Raise: 2}
	}
	return Order{}
}

func broker(c *turns.BotContext, v View) Order {
	worth := v.Crate
	for seat := range turns.Seat(len(v.Bids)) {
		if seat != c.Seat {
			worth += guess(v, seat)
		}
	}
	c.Aside = fmt.Sprintf("I make the lot about %d.", worth)
	// The highest price that still pays leaves rivals no room, but the last to move need only be the highest.
	order := Order{}
	for _, raise := range raises[1:] {
		if (v.Price+raise)*len(v.Bids) < worth && (order.Raise == 0 || v.MovesLeft > 0) {
			order.Raise = raise
		}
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
		return 2
	case v.Bids[seat] > meanCrate:
		return 2 * meanCrate
	}
	return meanCrate
}
