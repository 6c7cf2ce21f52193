package frames

import (
	"math"
	"slices"
	"strings"

	"cogarena/game/frames"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// duskTicks is how long the work lights take to fade before a hunt.
const duskTicks = 3 * second

// picture is one observer's board and cards, while they are put together.
type picture struct {
	board board
	cards [sim.Seats]frames.Card
	rules sim.Rules
	// shades are the things in the picture that cast a shadow.
	shades []sim.Rect
}

// picture takes a spectator's picture from the world, and a seat's from its view alone.
func (r *Renderer) picture(observer int) *picture {
	w := r.world
	s := &picture{rules: w.Rules, shades: slices.Clone(sim.Walls)}
	s.board = board{Hunting: w.Hunting, Dark: 1 - frames.Share(w.HuntStart()-w.Tick, duskTicks)}
	if !w.Hunting {
		s.shades = append(s.shades, sim.Door)
	}
	switch {
	case observer == frames.Spectator:
		s.showAll(w)
		for f, age := range r.finds.At(w.Tick) {
			f.Age = age
			s.board.Finds = append(s.board.Finds, f)
		}
	case w.Cogs[observer].Hider:
		s.showHider(new(view.Builder).Hider(w, observer))
	default:
		s.showSeeker(new(view.Builder).Seeker(w, observer))
	}
	for i := range s.board.Cogs {
		if c := &s.board.Cogs[i]; observer == frames.Spectator || observer == c.Seat {
			r.orders[c.Seat].Fill(&s.cards[c.Seat], w.Tick)
			order, ok := r.orders[c.Seat].Order.(*sim.Order)
			if ok && order.Intent != sim.Wait && order.Intent != sim.Flee {
				c.Goal = new(point(order.Target))
			}
		}
	}
	return s
}

func (s *picture) showAll(w *sim.World) {
	s.addCrates(view.AppendCrates(nil, w))
	for _, noise := range w.Sounds() {
		s.addSounds(view.SoundAt(noise, w.Tick))
	}
	for seat := range w.Cogs {
		c := &w.Cogs[seat]
		if c.Hider {
			s.addHider(seat, c.Pos, c.Found, c.Crawl, c.Streak)
			s.addHiddenTime(seat, float64(w.Totals[seat].Hidden)/second)
		} else {
			s.addSeeker(seat, c.Pos, int(c.Aim))
			s.addHeartbeat(seat, w.Heartbeat(seat))
		}
		if c.WorkCrate == sim.NoCrate {
			continue
		}
		needed, doing := w.PryTicks, "Prying"
		if c.Hider {
			needed, doing = w.LockTicks, "Locking"
		}
		worked := &s.board.Crates[c.WorkCrate]
		worked.Work, s.cards[seat].Status = max(worked.Work, frames.Share(c.Work, needed)), doing
	}
}

func (s *picture) showHider(v *view.Hider) {
	s.addCrates(v.Crates)
	s.addSounds(v.Sounds...)
	for _, mate := range v.Team {
		self := mate.Alias == v.You.Alias
		c := s.addHider(seatOf(mate.Alias), sim.At(mate.Pos), mate.Found, self && v.You.Crawl, 0)
		s.addHiddenTime(c.Seat, mate.Hidden)
		if self {
			c.Sight = s.cast(sim.At(mate.Pos), 0, sim.FullTurn/2, sim.HiderSight)
		}
	}
	for _, seeker := range v.Seekers {
		s.addSeeker(seatOf(seeker.Alias), sim.At(seeker.Pos), seeker.Aim)
	}
	for _, beam := range v.Beams {
		s.board.Glints = append(s.board.Glints, glint{radians(beam.Bearing), beam.Band})
	}
}

func (s *picture) showSeeker(v *view.Seeker) {
	s.addCrates(v.Lit.Crates)
	s.addSounds(v.Sounds...)
	for _, mate := range v.Team {
		s.addSeeker(seatOf(mate.Alias), sim.At(mate.Pos), mate.Aim)
		s.addHeartbeat(seatOf(mate.Alias), sim.Band(slices.Index(sim.BandNames[:], mate.Heartbeat)))
	}
	for _, hider := range v.Lit.Hiders {
		s.addHider(seatOf(hider.Alias), sim.At(hider.Pos), false, false, hider.Streak)
	}
	for _, hider := range v.Found {
		s.cards[seatOf(hider.Alias)] = frames.Card{Status: "Found", Out: true}
		s.addHiddenTime(seatOf(hider.Alias), hider.At)
	}
}

func seatOf(alias string) int { return slices.Index(sim.Aliases[:], alias) }

// addCrates comes before any light is cast.
func (s *picture) addCrates(crates []view.Crate) {
	for _, c := range crates {
		s.board.Crates = append(s.board.Crates, crate{Point: point(sim.At(c.Pos)), ID: c.ID, State: c.State})
		if c.State != sim.CrateStateNames[sim.Broken] {
			s.shades = append(s.shades, (&sim.Crate{Pos: sim.At(c.Pos)}).Box())
		}
	}
}

func (s *picture) addSounds(sounds ...view.Sound) {
	for _, heard := range sounds {
		kind := sim.StepSound
		for kind.String() != heard.Kind {
			kind++
		}
		age := frames.Share(heard.Age, sim.SoundTicks)
		s.board.Sounds = append(s.board.Sounds, sound{point(sim.At(heard.Pos)), heard.Kind, kind.Radius(), age})
	}
}

func (s *picture) addHider(seat int, pos sim.Point, isFound, isCrawling bool, streak int) *cog {
	c := cog{Point: point(pos), Seat: seat, Hider: true, Exposure: frames.Share(streak, s.rules.LockOnTicks)}
	status := "Hiding"
	switch {
	case isFound:
		c.State, status = found, "Found"
	case streak > 0:
		status = "In the light"
	case isCrawling:
		c.State, status = crawling, "Crawling"
	}
	s.cards[seat] = frames.Card{Status: status, Out: isFound}
	s.board.Cogs = append(s.board.Cogs, c)
	return &s.board.Cogs[len(s.board.Cogs)-1]
}

func (s *picture) addHiddenTime(seat int, seconds float64) {
	s.cards[seat].Meter = &frames.Meter{
		Label: frames.Clock(int(math.RoundToEven(seconds))) + " hidden",
		Fill:  frames.Share(int(seconds*second), s.rules.HuntTicks),
	}
}

func (s *picture) addSeeker(seat int, pos sim.Point, aim int) {
	c := cog{Point: point(pos), Seat: seat, Aim: radians(aim), State: waiting}
	s.cards[seat] = frames.Card{Status: "In the pen", Out: true}
	if s.board.Hunting {
		// The extra width lets the page turn the beam smoothly toward the next tick's aim.
		c.Beam = s.cast(pos, aim, min(s.rules.ConeBrads+sim.MaxTurn, sim.FullTurn/2), s.rules.LanternRange)
		c.Halo = s.cast(pos, 0, sim.FullTurn/2, s.rules.Bubble)
		c.State, s.cards[seat] = "", frames.Card{Status: "Seeking"}
	}
	s.board.Cogs = append(s.board.Cogs, c)
}

// addHeartbeat follows the addSeeker of its seat.
func (s *picture) addHeartbeat(seat int, band sim.Band) {
	if !s.board.Hunting {
		return
	}
	bars, name := int(band)+1, sim.BandNames[band]
	s.board.Cogs[len(s.board.Cogs)-1].Heartbeat = bars
	s.cards[seat].Meter = &frames.Meter{
		Label: "♥ " + strings.ToUpper(name[:1]) + name[1:], Fill: frames.Share(bars, len(sim.BandNames)),
	}
}
