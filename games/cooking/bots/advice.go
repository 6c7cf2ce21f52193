package bots

import (
	"slices"

	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Advise gives a good plan for a seat, from the map alone. A plan arrives too late to answer what is cooking, so it
// names a lasting job: the one that did best in trials of every working station in each half of the kitchen, both for
// one seat among brigades and for all four.
func Advise(kitchen *sim.Kitchen, slot int) view.Plan {
	plan, reachable := view.NoPlan, kitchen.Reachable(kitchen.Starts[slot])
	switch {
	case !slices.Contains(reachable, sim.ChopStation):
		plan.Station, plan.Zone = sim.Fryer.String(), view.ZoneRight
	case !slices.Contains(reachable, sim.Pot):
		plan.Station, plan.Recipe = sim.ChopStation.String(), sim.Salad.String()
	default:
		plan.Station, plan.Zone = sim.ChopStation.String(), view.ZoneRight
	}
	return plan
}
