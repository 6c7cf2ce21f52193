package bots

import "cogarena/games/cooking/sim"

// piece is an item somewhere in the kitchen.
type piece struct {
	item sim.Item
	at   sim.Cell
	// holder is the cog that has it in hand, or nil.
	holder *cog
}

// errand is a piece to be taken to a station.
type errand struct {
	piece
	to sim.Tile
	// wait is the ticks until the station can take it, or never while that hangs on other work.
	wait int
	// rank is lower for more urgent errands, in the points that [Cook.cost] adds up.
	rank int
	// work holds the stations whose work it is.
	work stations
}

// never is more ticks, or points, than any real figure.
const never = 1 << 20

// recipes says where each dish is made and from what.
var recipes = [sim.Recipes]struct {
	station     sim.Tile
	ingredients []sim.Item
}{
	sim.Salad: {sim.ChopStation, []sim.Item{sim.ChoppedVeg}},
	sim.Soup:  {sim.Pot, []sim.Item{sim.ChoppedVeg, sim.ChoppedMeat}},
	sim.Fries: {sim.Fryer, []sim.Item{sim.ChoppedVeg}},
}

// items says where each item comes from and goes.
var items = [sim.Items]struct {
	// supply is the station that has no end of it, if any.
	supply sim.Tile
	// crude is the item that is chopped or washed into it, if any.
	crude sim.Item
	// next is the station at which it is most often wanted.
	next sim.Tile
}{
	sim.Veg:         {supply: sim.VegStation, next: sim.ChopStation},
	sim.Meat:        {supply: sim.MeatStation, next: sim.ChopStation},
	sim.ChoppedVeg:  {crude: sim.Veg, next: sim.Pot},
	sim.ChoppedMeat: {crude: sim.Meat, next: sim.Pot},
	sim.CleanPlate:  {supply: sim.PlateStation, crude: sim.DirtyPlate, next: sim.Pot},
	sim.DirtyPlate:  {next: sim.Sink},
	sim.SaladDish:   {next: sim.Pass},
	sim.SoupDish:    {next: sim.Pass},
	sim.FriesDish:   {next: sim.Pass},
}
