package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// Story tells the course, the knocks, the strain and the ending.
func (r *Report) Story() []string {
	course, tight := r.World.Course, 0
	for _, door := range course.Doorways {
		if door.Width <= sim.NarrowestDoor {
			tight++
		}
	}
	return []string{
		fmt.Sprintf("Cobalt and Rust had %.0f m to go and %d doorways to pass, %d of them with only 15 cm to spare.",
			view.Metres(course.Length), len(course.Doorways), tight),
		r.tellDamage(),
		r.tellStrain(),
		r.tellEnding(),
	}
}

func inSeconds(ticks int) float64 { return float64(ticks) / sim.TicksPerSecond }

// tellDamage names the turns that did the most damage. One collision is often many events, as several parts of the
// couch strike, bounce and scrape, so single impacts would mislead.
func (r *Report) tellDamage() string {
	const mostNamed, leastNamed = 3, 8
	w := r.World
	if w.Damage == 0 {
		return "The couch took not a scratch."
	}
	legs := r.recording.Legs()
	slices.SortStableFunc(legs, func(a, b Leg) int { return cmp.Compare(b.Damage, a.Damage) })
	var knocks []string
	for _, leg := range legs[:min(len(legs), mostNamed)] {
		if leg.Damage < leastNamed {
			break
		}
		cause := "from a drop"
		if leg.Dropper == sim.None {
			cause = "on " + leg.Worst.Obstacle(w.Course).String()
		}
		knocks = append(knocks, fmt.Sprintf("%d in turn %d %s", leg.Damage, leg.Turn, cause))
	}
	line := fmt.Sprintf("The couch came out at %d%%, with %d damage", w.Condition()/10, w.Damage)
	if len(knocks) == 0 {
		return line + " and no hard knock."
	}
	return line + ". The worst of it: " + strings.Join(knocks, "; ") + "."
}

func (r *Report) tellStrain() string {
	w, seat := r.World, sim.Fore
	if w.Carriers[sim.Aft].PeakStrain > w.Carriers[seat].PeakStrain {
		seat = sim.Aft
	}
	line := fmt.Sprintf("%s felt the hardest pull, %d N, and ",
		view.Aliases[seat], w.Carriers[seat].PeakStrain/view.Newton)
	switch w.Drops() {
	case 0:
		return line + "nobody let go."
	case 1:
		return line + "the couch hit the floor once."
	}
	return line + fmt.Sprintf("the couch hit the floor %d times.", w.Drops())
}

func (r *Report) tellEnding() string {
	w := r.World
	if w.Delivered() {
		return fmt.Sprintf("Delivered in %.1f s against a par of %.1f s, for a score of %.3f.",
			inSeconds(w.DeliveryTick), inSeconds(int(w.Course.Par)), r.Score())
	}
	how := [...]string{
		sim.EndWrecked:   "The couch fell apart",
		sim.EndOutOfTime: "Time ran out",
		sim.EndWallClock: "The host's clock stopped play",
		sim.EndSimFault:  "The couch was forced out of the warehouse",
		sim.EndHostError: "The host failed",
	}[w.EndRule]
	if w.EndRule.Reason() == sim.Fault {
		return fmt.Sprintf("%s at %d%% of the route. Play was cut short, so there is no score.", how, w.Progress/10)
	}
	return fmt.Sprintf("%s at %d%% of the route, for a score of %.3f.", how, w.Progress/10, r.Score())
}
