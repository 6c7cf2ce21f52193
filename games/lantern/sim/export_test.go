package sim

// Internals returns a seat's private state as the reference's traces list it.
func (w *World) Internals(seat int) (lastStep int, detour [4]int) {
	pilot := &w.Pilots[seat]
	return w.Cogs[seat].lastStep, [4]int{int(pilot.detour), pilot.checkpoint.X, pilot.checkpoint.Y, pilot.checkTick}
}

func (w *World) Rand() Rand { return w.rand }

func (c *Crate) LastPush() int { return c.lastPush }
