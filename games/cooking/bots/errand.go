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
	// wait is the ticks until the station can take it, or never while that depends on other work.
	wait int
	// rank is lower for more urgent errands, in the points that [Cook.cost] adds up.
	rank int
	// work holds the stations that the errand belongs to, which roles and plans are matched against.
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
	// supply is the station that hands it out, if any.
	supply sim.Tile
	// source is the item that is chopped or washed into it, if any.
	source sim.Item
	// next is the station at which it is most often wanted.
	next sim.Tile
}{
	sim.Veg:         {supply: sim.VegStation, next: sim.ChopStation},
	sim.Meat:        {supply: sim.MeatStation, next: sim.ChopStation},
	sim.ChoppedVeg:  {source: sim.Veg, next: sim.Pot},
	sim.ChoppedMeat: {source: sim.Meat, next: sim.Pot},
	sim.CleanPlate:  {supply: sim.PlateStation, source: sim.DirtyPlate, next: sim.Pot},
	sim.DirtyPlate:  {next: sim.Sink},
	sim.SaladDish:   {next: sim.Pass},
	sim.SoupDish:    {next: sim.Pass},
	sim.FriesDish:   {next: sim.Pass},
}
