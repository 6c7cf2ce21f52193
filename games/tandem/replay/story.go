package replay

import (
	"fmt"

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

func (r *Report) tellDamage() string {
	w := r.World
	if w.Damage == 0 {
		return "The couch took not a scratch."
	}
	var worst sim.Event
	var door int
	walker := r.recording.Walk()
	for walker.Step() {
		for _, event := range walker.Events {
			if event.Kind == sim.Impact && event.Amount > worst.Amount {
				worst, door = event, walker.World.DoorsCleared+1
			}
		}
	}
	line := fmt.Sprintf("The couch came out at %d%%", w.Condition()/10)
	if worst.Amount == 0 {
		return line + ", with no hard knock."
	}
	return line + fmt.Sprintf("; the worst knock was at %s's end, %.0f s in, at %.1f m/s on the way to doorway %d.",
		view.Aliases[worst.Seat], inSeconds(worst.Tick), float64(worst.Speed)/1000,
		min(door, len(w.Course.Doorways)))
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
	return fmt.Sprintf("%s at %.0f%% of the route, for a score of %.3f.", how, float64(w.Progress)/10, r.Score())
}
