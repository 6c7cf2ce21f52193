package env

import (
	"strconv"

	"cogarena/game/env"
	"cogarena/games/lantern/sim"
)

var _ env.StateWriter = (*codec)(nil)

// WriteState gives the clock, each team's time hidden, and every cog and crate, lit or not.
func (c *codec) WriteState(row *env.Row) {
	w := c.match.World()
	row.Flag("hunt", w.Hunting)
	row.Flag("second_half", w.Half == sim.Halves-1)
	row.Put("tick", float64(w.Tick), float64(w.Ticks()))
	for team := range sim.Teams {
		row.Group("team" + strconv.Itoa(team))
		row.Put("hidden_ticks", float64(w.HiddenTicks(team)), float64(sim.TeamSize*w.HuntTicks))
	}
	for seat := range w.Cogs {
		cog := &w.Cogs[seat]
		row.Group("cog" + strconv.Itoa(seat))
		putPoint(row, [2]int{cog.Pos.X, cog.Pos.Y})
		row.Angle(true, float64(cog.Aim)/sim.FullTurn)
		row.Flag("hider", cog.Hider)
		row.Flag("crawling", cog.Crawl)
		row.Flag("working", cog.WorkCrate != sim.NoCrate)
		row.Flag("found", cog.Found)
		row.Put("streak_ticks", float64(cog.Streak), longStreak)
		row.Put("locks", float64(cog.Locks), sim.MaxCrates)
	}
	env.List(row, "crate", sim.MaxCrates, env.InOrder(w.Crates()), func(crate sim.Crate, present bool) {
		putPoint(row, [2]int{crate.Pos.X, crate.Pos.Y})
		for state, name := range sim.CrateStateNames {
			row.Flag(name, present && crate.State == sim.CrateState(state))
		}
	})
}
