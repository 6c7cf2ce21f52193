// Package bots holds the built-in cooks. All but the champion, [chef], are one executor, [Cook], in different
// styles.
//
// On every tick a cook updates its memory from its tokens (memory.go), lists the errands that the whole kitchen needs
// done (worklist.go), picks its own (choice.go), and takes one step of it (carry.go and walk.go). Cooks share nothing:
// they agree because they apply the same rules to what they have all seen.
package bots

import (
	"maps"
	"slices"

	"cogarena/game"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Roster lists the bots that [New] knows.
var Roster = []game.Bot{
	{
		Name:    "brigade",
		Summary: "A prep cook, a cook, a server and an all-rounder, by seat. It stands in when a model fails.",
	},
	{Name: "runner", Summary: "Takes whichever errand is nearest and most urgent."},
	{Name: "passer", Summary: "A brigade that hands items over counters when it can."},
	{Name: "courier", Summary: "Puts plating, serving and washing first."},
	{Name: "chef", Summary: "The champion: cooks for tickets before they arrive."},
}

// Seat is what a player is told when it joins.
type Seat struct {
	Slot           int
	Alias, Kitchen string
	MaxSteps       int
}

// stations is a set of stations.
type stations uint16

// setOf leaves out Outside, which stands for no station.
func setOf(tiles ...sim.Tile) (set stations) {
	for _, tile := range tiles {
		set |= 1 << tile
	}
	return set &^ (1 << sim.Outside)
}

// The roles, as the stations whose errands they put first.
var (
	prep       = setOf(sim.VegStation, sim.MeatStation, sim.ChopStation)
	stoves     = setOf(sim.Pot, sim.Fryer)
	server     = setOf(sim.PlateStation, sim.Pass, sim.Sink)
	allRounder = setOf()
)

// style is all that tells one bot from another.
type style struct {
	roles [sim.Seats]stations
	// handsOver makes it pass items to team-mates where it could carry them.
	handsOver bool
	// champion leaves every decision to a [chef], which follows no plan.
	champion bool
}

var brigade = [sim.Seats]stations{prep, stoves, server, allRounder}

var styles = map[string]style{
	"brigade": {roles: brigade},
	"runner":  {},
	"passer":  {roles: brigade, handsOver: true},
	"courier": {roles: [sim.Seats]stations{server, server, server, server}},
	"chef":    {champion: true},
}

// New seats a bot for one episode. The name must be in [Roster], and the seat's kitchen in [sim.Kitchens].
func New(name string, seat Seat) *Cook {
	floor := floorplans[sim.FindKitchen(seat.Kitchen).Index]()
	c := &Cook{memory: newMemory(floor, seat), routes: newRoutes(floor)}
	c.worklist.memory = &c.memory
	c.takeStyle(name)
	return c
}

// Name is the bot that is playing.
func (c *Cook) Name() string { return c.name }

// PlayAs hands the seat to the bot of that name, unless it is playing already.
// The new bot keeps what the seat has seen, but not the standing plan.
func (c *Cook) PlayAs(name string) {
	if name != c.name {
		c.takeStyle(name)
	}
}

func (c *Cook) takeStyle(name string) {
	style, known := styles[name]
	if !known {
		panic(game.Unknown("bot", name, slices.Sorted(maps.Keys(styles))))
	}
	c.name, c.style, c.chef = name, style, nil
	if style.champion {
		c.chef = newChef(c)
	}
	c.Follow(view.NoPlan)
}
