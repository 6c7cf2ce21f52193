package env

import (
	"strconv"

	"cogarena/game/env"
	"cogarena/games/cooking/sim"
)

var _ env.StateWriter = (*codec)(nil)

// WriteState gives the clock, the cogs, the stations, the tickets and what lies on each counter.
func (c *codec) WriteState(row *env.Row) {
	w := c.world
	row.Put("tick", float64(w.Tick), float64(w.MaxSteps))
	row.Put("dishes", float64(w.Dishes()), float64(w.TicketsDue()))
	for seat, cog := range &w.Cogs {
		row.Group("cog" + strconv.Itoa(seat))
		row.Put("x", float64(cog.Cell.X()), float64(w.Kitchen.Width))
		row.Put("y", float64(cog.Cell.Y()), float64(w.Kitchen.Height))
		putItem(row, cog.Holding)
	}
	row.Group(sim.ChopStation.String())
	row.Put("progress", float64(w.Chop.Progress), float64(w.ChopTicks))
	putItem(row, w.Chop.Item)
	row.Group(sim.Sink.String())
	row.Put("progress", float64(w.Wash), float64(w.WashTicks))
	putCooker(row, sim.Pot, w.Pot, w.SoupCookTicks, w.SoupBurnTicks)
	putCooker(row, sim.Fryer, w.Fryer, w.FriesCookTicks, w.FriesBurnTicks)

	ticksLeft := func(slot int) (int, bool) {
		if w.Tickets&(1<<slot) == 0 {
			return 0, false
		}
		_, expires := w.TicketIn(slot, w.Tick)
		return expires - w.Tick, true
	}
	env.List(row, "ticket", w.TicketSlots(), ticksLeft, func(ticks int, _ bool) {
		row.Put("ticks_left", float64(ticks), float64(w.TicketDeadline))
	})
	for index, cell := range w.Kitchen.Counters {
		row.Group("counter" + strconv.Itoa(index))
		putItem(row, w.Counters[cell])
	}
}

func putItem(row *env.Row, held sim.Item) {
	for item := sim.Veg; item < sim.Items; item++ {
		row.Flag(item.String(), item == held)
	}
}

func putCooker(row *env.Row, station sim.Tile, cooker sim.Cooker, cookTicks, burnTicks int) {
	row.Group(station.String())
	for phase := sim.Loaded; phase <= sim.Burned; phase++ {
		row.Flag(phase.String(), cooker.Phase == phase)
	}
	row.Put("timer", float64(cooker.Timer), float64(cookTicks))
	row.Put("ready_age", float64(cooker.Age), float64(burnTicks))
	putItem(row, cooker.Item)
}
