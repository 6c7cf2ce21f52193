package bots

import (
	"cmp"
	"slices"

	"cogarena/games/cooking/sim"
)

// soupPolicy says how far soup is put behind the other dishes. It is the most work and worth no more, so it is the dish
// to miss when the kitchen cannot keep up.
type soupPolicy struct {
	// places is how far down the queue for ingredients and plates it goes.
	places int
	// handicap is added to the rank of its errands.
	handicap int
}

// The policies, which were chosen by trial. The harder it is to get about, the later soup comes.
var (
	usualSoup      = soupPolicy{0, 12}
	soupInTwoRooms = soupPolicy{3, 12}
	soupInLanes    = soupPolicy{3, 35}
	soupInCutLanes = soupPolicy{5, 60}
)

func (c *Cook) soupPolicy() soupPolicy {
	switch {
	case !c.putsSoupOff:
		return usualSoup
	case c.floor.split:
		return soupInTwoRooms
	case c.floor.allLanes && c.itemRoutes != c.floor.itemRoutes:
		return soupInCutLanes
	case c.floor.allLanes:
		return soupInLanes
	}
	return usualSoup
}

// putOff moves the soups down a queue of demands.
func (p soupPolicy) putOff(demands []demand) {
	if p.places == 0 {
		return
	}
	place := func(d demand) int {
		if d.recipe == sim.Soup {
			return d.place + p.places
		}
		return d.place
	}
	slices.SortStableFunc(demands, func(a, b demand) int { return cmp.Compare(place(a), place(b)) })
}
