// Package env puts Tandem in numbers: the view, with places measured from the couch, and an order's six shares.
package env

import (
	"math"
	"slices"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/games/tandem"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// How many of each thing an observation has room for.
const (
	doorways = 3
	walls    = 24
	pillars  = 6
)

// The values, in the view's units, that an observation scales to 1.
const (
	farMetres   = 50
	nearMetres  = 20
	routeMetres = 200
	doorMetres  = 4
	fastMetres  = 8
	fastDegrees = 360
	longSeconds = 200
	hardNewtons = 4000
	muchDamage  = 1000
	manyThings  = 20
	percent     = 100
	fullDegrees = 360
)

// Game implements env.Game.
type Game struct{ tandem.Game }

// Spaces describes the arrays.
func (Game) Spaces(game.Config) env.Spaces {
	share := func(name string, low float64) env.Field { return env.Field{Name: name, Low: low, High: 1} }
	return env.Describe(func(row *env.Row) { write(row, new(view.View)) },
		share("drive_x", -1), share("drive_y", -1),
		share("effort", 0), share("yield", 0), share("twist", -1), share("brace", 0))
}

// Attach returns a match's codec.
func (Game) Attach(match game.Match) env.Codec { return codec{match.(*tandem.Match)} }

type codec struct{ match *tandem.Match }

func (c codec) Observe(seat int, into []byte) { write(env.RowIn(into), c.match.View(seat)) }

func (codec) Order(_ int, action []float64) game.Order {
	order := Rounded(action)
	order.Drive = order.Drive.Unit()
	return view.Order{Order: order}
}

// Rounded rounds an action as a reply is rounded. The drive gives only a direction, and keeps its length here.
// With none the carrier does not push, which the protocol can say only as some direction and no effort.
func Rounded(action []float64) sim.Order {
	var numbers [6]int64
	for i, scale := range [...]float64{sim.One, sim.One, sim.Full, sim.Full, sim.Full, sim.Full} {
		numbers[i] = int64(math.Round(action[i] * scale))
	}
	order := sim.OrderOf(numbers)
	if order.Drive == (sim.Vec{}) {
		order.Drive, order.Effort = order.Drive.Unit(), 0
	}
	return order
}

// Earned is what the carry would score if it ended now, which the view's progress and condition give away.
func (c codec) Earned(int) float64 { return float64(c.match.Score()) }

// Observe is the codec's Observe and Earned, for a view that a server sent.
func Observe(v *view.View, into []byte) (earned float64) {
	write(env.RowIn(into), v)
	permille := func(share view.Decimal) int64 { return int64(math.Round(float64(share) * sim.Permille / percent)) }
	return float64(sim.PartialScore(permille(v.Route.Progress), permille(v.Condition.Percent))) / 1e6
}

func write(row *env.Row, v *view.View) {
	row.Flag("fore", v.You.Handle == view.Handles[sim.Fore])
	row.Put("elapsed_s", float64(v.Clock.Elapsed), longSeconds)
	row.Put("par_s", float64(v.Clock.Par), longSeconds)
	row.Put("left_s", float64(v.Clock.Left), longSeconds)
	writeLoad(row, v)
	writeRoute(row, v)
	writeLastOrder(row, "last_order", v)
}

func writeLastOrder(row *env.Row, group string, v *view.View) {
	var last view.Shares
	if v.LastOrder != nil {
		last = v.LastOrder.Shares
	}
	row.Group(group)
	row.Put("drive_x", float64(last.Drive[0]), 1)
	row.Put("drive_y", float64(last.Drive[1]), 1)
	row.Put("effort", float64(last.Effort), 1)
	row.Put("yield", float64(last.Yield), 1)
	row.Put("twist", float64(last.Twist), 1)
	row.Put("brace", float64(last.Brace), 1)
}

func writeLoad(row *env.Row, v *view.View) {
	row.Group("couch")
	row.Put("x", float64(v.Couch.Pos[0]), farMetres)
	row.Put("y", float64(v.Couch.Pos[1]), farMetres)
	row.Angle(true, float64(v.Couch.Angle)/fullDegrees)
	row.Put("vx", float64(v.Couch.Vel[0]), fastMetres)
	row.Put("vy", float64(v.Couch.Vel[1]), fastMetres)
	row.Put("spin_deg_s", float64(v.Couch.Spin), fastDegrees)

	writeStrain(row, "strain", v)

	row.Group("condition")
	row.Put("pct", float64(v.Condition.Percent), percent)
	row.Put("damage_last_turn", float64(v.Condition.DamageLastTurn), muchDamage)
	row.Put("drops", float64(v.Condition.Drops), manyThings)
	row.Group("touching")
	for _, disc := range view.DiscNames {
		row.Flag(disc, slices.Contains(v.Condition.Touching, disc))
	}
}

func writeStrain(row *env.Row, group string, v *view.View) {
	row.Group(group)
	row.Put("x", float64(v.Strain.Vec[0]), hardNewtons)
	row.Put("y", float64(v.Strain.Vec[1]), hardNewtons)
	row.Put("headroom_pct", float64(v.Strain.Headroom), percent)
	row.Put("slip_pct", float64(v.Strain.Slip), percent)
}

func writeRoute(row *env.Row, v *view.View) {
	offset := func(x, y string, p view.Point, present bool, scale float64) {
		if !present {
			p = v.Couch.Pos
		}
		row.Put(x, float64(p[0]-v.Couch.Pos[0]), scale)
		row.Put(y, float64(p[1]-v.Couch.Pos[1]), scale)
	}
	row.Group("route")
	row.Put("progress_pct", float64(v.Route.Progress), percent)
	row.Put("doors_left", float64(v.Route.DoorsTotal-v.Route.DoorsCleared), manyThings)
	row.Group("goal")
	offset("dx", "dy", v.Route.Goal.Centre, true, farMetres)
	row.Put("along_route_m", float64(v.Route.Goal.Distance), routeMetres)
	env.List(row, "doorway", doorways, env.InOrder(v.Route.NextDoorways), func(door view.Doorway, present bool) {
		offset("dx", "dy", door.Centre, present, nearMetres)
		row.Put("width_m", float64(door.Width), doorMetres)
		row.Angle(present, float64(door.Through)/fullDegrees)
	})
	env.List(row, "wall", walls, env.InOrder(v.Room.Walls), func(wall view.Wall, present bool) {
		offset("low_dx", "low_dy", view.Point{wall.X[0], wall.Y[0]}, present, farMetres)
		offset("high_dx", "high_dy", view.Point{wall.X[1], wall.Y[1]}, present, farMetres)
	})
	env.List(row, "pillar", pillars, env.InOrder(v.Room.Pillars), func(pillar view.Pillar, present bool) {
		offset("dx", "dy", pillar.Centre, present, nearMetres)
	})
}
