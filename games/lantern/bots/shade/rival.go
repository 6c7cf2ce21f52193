package shade

import (
	"slices"
	"sync"

	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// Rival returns a team's rival for a seed, which decides its skill, hiding places, habits and routes.
func Rival(seed int64, team int) Bot {
	d := dice(seed).about(team)
	// The greater of two draws makes clumsy rivals commoner than expert ones.
	flaws := max(d.about(forSkill, 0).below(percent+1), d.about(forSkill, 1).below(percent+1))
	return Bot{style: style{rival: true, flaws: flaws, habits: d, whims: d, fans: d}}
}

// Skill runs from 0, for the clumsiest rival, to 100.
func (b *Bot) Skill() int { return percent - b.style.flaws }

// cover is a place where a rival may hide.
type cover struct {
	// exposure grows with the ground from which the place can be lit, and with its nearness to the pen.
	exposure int
	goal     func() *goal
	place    sim.Point
}

var loadCovers = sync.OnceValue(func() (covers []cover) {
	const viewpointStride, pixelsPerViewpoint, penRange = 7, 30, 300
	g, w := loadSearchMap(), sim.New(sim.Rules{CrateCount: sim.MaxCrates}, 0, nil)
	connected := g.toward(sim.HiderSpawns[0])
	for node, place := range g.nodes {
		touches := func(c sim.Crate) bool { return c.Contact().Contains(place) }
		byThePen := place.Dist(sim.SeekerSpawns[1]) <= penRange && sim.RoomAt(place) == nil
		if connected.distances[node] >= unreachable || byThePen ||
			slices.ContainsFunc(w.Crates(), touches) {
			continue
		}
		exposed := exposure(w, place, viewpointStride) - place.Dist(sim.SeekerSpawns[1])/pixelsPerViewpoint
		covers = append(covers, cover{exposed, sync.OnceValue(func() *goal { return g.toward(place) }), place})
	}
	return covers
})

// rivalGoal is the least exposed of some places drawn for a rank. The better the rival, the more it draws.
func (s *style) rivalGoal(rank int) *goal {
	const farthest = 700
	covers, skill := loadCovers(), percent-s.flaws
	var best *cover
	for draw, left := 0, 2+skill*skill*skill/20_000; left > 0; draw++ {
		c := &covers[s.habits.about(forPlace, rank, draw).below(len(covers))]
		if c.place.Dist(sim.HiderSpawns[rank]) > farthest {
			continue
		}
		left--
		if best == nil || c.exposure < best.exposure {
			best = c
		}
	}
	return best.goal()
}

// rivalHide walks to the rank's place, unless a habit or a blunder gets in the way.
func (b *Bot) rivalHide(v *view.Hider, last *leg) leg {
	const fleeRange, lockRange, habitShare = 200, 80, 35
	s, rank, pos := &b.style, seatOf(v.You.Alias)/2, sim.At(v.You.Pos)
	home := s.rivalGoal(rank)
	near := func(seeker view.SeenSeeker) bool { return seeker.Dist <= fleeRange }
	switch {
	case v.Clock.HuntLeft == 0 && slices.ContainsFunc(v.Seekers, near) && s.habits.about(forFleeing).chance(habitShare):
		return leg{order: sim.Order{Intent: sim.Flee, Target: pos, Crate: sim.NoCrate, Note: "running for it"}}
	case s.whims.about(forBlunder, v.Turn, rank).chance(s.between(0, restlessShare)):
		order := walk(true, s.whims.about(forTarget, v.Turn, rank).point())
		order.Note = "trying somewhere else"
		return leg{order: order}
	case v.Clock.HuntLeft > 0 && v.You.LocksLeft > 0 && pos.Dist(home.place) <= homeRange &&
		s.habits.about(forLocking, rank).chance(habitShare):
		for id, crate := range v.Crates {
			if at := sim.At(crate.Pos); crate.State == sim.CrateStateNames[sim.Loose] && at.Dist(pos) <= lockRange {
				return leg{order: sim.Order{Intent: sim.Lock, Target: at, Crate: sim.CrateID(id), Note: "locking up"}}
			}
		}
	}
	return b.approach(v, last, home, s.between(8, 2), 0)
}

// hunch is the weight that a rival gives to a part of the floor, which is what makes its routes its own.
func (s *style) hunch(place sim.Point) int {
	const block, strongest = 206, 12
	draw := s.habits.about(forHunch, place.X/block, place.Y/block).below(s.between(2, strongest))
	return percent * (1 + draw*draw) / strongest
}

// heedsHeartbeats reports whether the team reads its heartbeats in a turn.
func (s *style) heedsHeartbeats(turn int) bool {
	return s.whims.about(forHeartbeat, turn).chance(s.between(percent, 0))
}

// blunder sometimes replaces a seeker's order with a walk to anywhere.
func (s *style) blunder(order sim.Order, turn, rank int) sim.Order {
	if s.whims.about(forBlunder, turn, rank).chance(s.between(0, strayShare)) {
		order = walk(false, s.whims.about(forTarget, turn, rank).point())
		order.Aim, order.Note = sim.AimTarget, "following a hunch"
	}
	return order
}
