package env

import (
	"slices"

	"cogarena/game/env"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// The values, in the view's units, that an observation scales to 1.
const (
	longSeconds = 300
	longStreak  = 240
)

// sounds is how many sounds an observation has room for.
const sounds = 2 * sim.Seats

// observation is either role's view in one shape.
type observation struct {
	view.Moment
	hider, crawling, prying bool
	rank, locksLeft         int
	you                     cog
	// team and foes are by rank.
	team, foes [sim.TeamSize]cog
	crates     []view.Crate
	beams      []view.Beam
	sounds     []view.Sound
	lastOrder  *sim.OrderText
}

// cog is what is known of a body.
type cog struct {
	seen, aiming, found bool
	pos                 [2]int
	aim, streak         int
	heartbeat           string
}

func rank(alias string) int { return slices.Index(sim.Aliases[:], alias) / len(sim.Teams) }

func (o *observation) fromHider(v *view.Hider) {
	*o = observation{
		Moment: v.Moment, hider: true, crawling: v.You.Crawl, locksLeft: v.You.LocksLeft,
		you:    cog{seen: true, aiming: true, pos: v.You.Pos, aim: v.You.Aim},
		crates: v.Crates, beams: v.Beams, sounds: v.Sounds, lastOrder: v.LastOrder,
	}
	for _, mate := range v.Team {
		o.team[rank(mate.Alias)] = cog{seen: true, pos: mate.Pos, found: mate.Found}
	}
	for _, foe := range v.Seekers {
		o.foes[rank(foe.Alias)] = cog{seen: true, aiming: true, pos: foe.Pos, aim: foe.Aim}
	}
	o.rank = rank(v.You.Alias)
}

func (o *observation) fromSeeker(v *view.Seeker) {
	*o = observation{
		Moment: v.Moment, prying: v.You.Prying != nil, crates: v.Lit.Crates, sounds: v.Sounds, lastOrder: v.LastOrder,
	}
	for _, mate := range v.Team {
		o.team[rank(mate.Alias)] = cog{
			seen: true, aiming: true, pos: mate.Pos, aim: mate.Aim, heartbeat: mate.Heartbeat,
		}
	}
	for _, foe := range v.Lit.Hiders {
		o.foes[rank(foe.Alias)] = cog{seen: true, pos: foe.Pos, streak: foe.Streak}
	}
	for _, find := range v.Found {
		o.foes[rank(find.Alias)].found = true
	}
	o.rank = rank(v.You.Alias)
	o.you = o.team[o.rank]
}

func (o *observation) write(row *env.Row) {
	row.Flag("hider", o.hider)
	row.Flag("seeker", !o.hider)
	row.Flag("hunt", o.Act == sim.ActName(true))
	row.Flag("second_half", o.Half == sim.Halves)
	row.Put("act_left_s", o.Clock.ActLeft, longSeconds)

	row.Group("you")
	row.Put("rank", float64(o.rank), sim.TeamSize-1)
	row.Flag("crawling", o.crawling)
	row.Flag("prying", o.prying)
	row.Put("locks_left", float64(o.locksLeft), sim.MaxCrates)
	putCog := func(c cog, _ bool) {
		putPoint(row, c.pos)
		row.Angle(c.aiming, float64(c.aim)/sim.FullTurn)
		row.Flag("found", c.found)
		putBand(row, "heartbeat", sim.BandNames[:], c.heartbeat)
		row.Put("streak_ticks", float64(c.streak), longStreak)
	}
	putCog(o.you, true)
	env.List(row, "team", sim.TeamSize, func(i int) (cog, bool) { return o.team[i], o.team[i].seen }, putCog)
	env.List(row, "foe", sim.TeamSize, func(i int) (cog, bool) { return o.foes[i], o.foes[i].seen }, putCog)
	o.writeSurroundings(row)

	var last sim.OrderText
	if o.lastOrder != nil {
		last = *o.lastOrder
	}
	row.Group("last_order")
	putPoint(row, last.Target)
	for _, intent := range sim.IntentNames {
		row.Flag(intent, last.Intent == intent)
	}
}

func (o *observation) writeSurroundings(row *env.Row) {
	crate := func(id int) (view.Crate, bool) {
		if at := slices.IndexFunc(o.crates, func(c view.Crate) bool { return c.ID == sim.CrateNames[id] }); at >= 0 {
			return o.crates[at], true
		}
		return view.Crate{}, false
	}
	env.List(row, "crate", sim.MaxCrates, crate, func(c view.Crate, _ bool) {
		putPoint(row, c.Pos)
		for _, state := range sim.CrateStateNames {
			row.Flag(state, c.State == state)
		}
	})
	env.List(row, "beam", sim.TeamSize, env.InOrder(o.beams), func(beam view.Beam, present bool) {
		row.Angle(present, float64(beam.Bearing)/sim.FullTurn)
		putBand(row, "nearness", []string{"far", "mid", "near"}, beam.Band)
	})
	env.List(row, "sound", sounds, env.InOrder(o.sounds), func(sound view.Sound, _ bool) {
		putPoint(row, sound.Pos)
		row.Put("age_ticks", float64(sound.Age), sim.SoundTicks)
		for kind := range sim.BreakSound + 1 {
			row.Flag(kind.String(), sound.Kind == kind.String())
		}
	})
}

func putPoint(row *env.Row, p [2]int) {
	row.Put("x", float64(p[0]), sim.Width)
	row.Put("y", float64(p[1]), sim.Height)
}

// putBand counts the bands from 1, which leaves 0 for none.
func putBand(row *env.Row, name string, bands []string, band string) {
	row.Put(name, float64(slices.Index(bands, band)+1), float64(len(bands)))
}
