package env

import (
	"strconv"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

var _ env.Planner = Game{}

// planWords are the fields of a plan that are one of a few words, and mateKeys those that name a seat.
var (
	planWords = []env.Field{
		env.Choice("station", append(namesOf(sim.Stations[:]...), view.Hold)...),
		env.Choice("recipe", append([]string{view.Any}, namesOf(sim.Salad, sim.Soup, sim.Fries)...)...),
		env.Choice("zone", view.Any, view.ZoneLeft, view.ZoneRight, view.ZonePass),
	}
	mateKeys = []string{"handoff", "yield_to"}
)

func namesOf[T interface{ String() string }](things ...T) (names []string) {
	for _, thing := range things {
		names = append(names, thing.String())
	}
	return names
}

// PlanFields gives team-mates by seat, as tokens do, since the seed deals their aliases.
func (Game) PlanFields() []env.Field {
	mates := []string{view.None}
	for seat := range sim.Seats {
		mates = append(mates, "seat_"+strconv.Itoa(seat))
	}
	fields := append([]env.Field{}, planWords...)
	for _, key := range mateKeys {
		fields = append(fields, env.Choice(key, mates...))
	}
	return fields
}

// Plan spells a plan that says and notes nothing.
func (Game) Plan(match game.Match, plan []float64) game.Object {
	object := game.Object{}
	for i, field := range planWords {
		object[field.Name] = field.Labels[int(plan[i])]
	}
	for i, key := range mateKeys {
		if mate := int(plan[len(planWords)+i]); mate > 0 {
			object[key] = match.Alias(mate - 1)
		}
	}
	return object
}
