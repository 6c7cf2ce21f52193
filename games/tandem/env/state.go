package env

import (
	"cogarena/game/env"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

var _ env.StateWriter = codec{}

// WriteState gives the fore seat's observation, then the aft seat's strain and order, then every doorway to come.
func (c codec) WriteState(row *env.Row) {
	fore, aft, w := c.match.View(sim.Fore), c.match.View(sim.Aft), c.match.World
	write(row, fore)
	writeStrain(row, "aft_strain", aft)
	writeLastOrder(row, "aft_last_order", aft)
	ahead := env.InOrder(w.Course.Doorways[w.DoorsCleared:])
	env.List(row, "ahead", sim.MaxRouteCells-1, ahead, func(door sim.Doorway, present bool) {
		var offset sim.Vec
		if present {
			offset = door.Centre.Sub(w.Pos).FlipY()
		}
		row.Put("dx", float64(view.Metres(offset.X)), farMetres)
		row.Put("dy", float64(view.Metres(offset.Y)), farMetres)
		row.Put("width_m", float64(view.Metres(door.Width)), doorMetres)
	})
}
