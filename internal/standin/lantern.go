package standin

import (
	"fmt"
	"slices"

	"cogarena/games/lantern/sim"
)

type lanternCog struct {
	Alias     string `json:"alias"`
	Pos       [2]int `json:"pos"`
	Heartbeat string `json:"heartbeat"`
}

type lanternView struct {
	Act    string       `json:"act"`
	Half   int          `json:"half"`
	You    lanternCog   `json:"you"`
	Team   []lanternCog `json:"team"`
	Beams  []struct{}   `json:"beams"`
	Seen   []struct{}   `json:"seekers_seen"`
	Sounds []struct{}   `json:"sounds"`
	Lit    struct {
		Hiders []lanternCog `json:"hiders"`
	} `json:"lit"`
	LastOrder struct {
		Note string `json:"note"`
	} `json:"your_last_order"`
}

// goalNote carries a goal from one turn to the next, within a half.
const goalNote = "half %d: making for %d,%d"

// hidingPlaces has a corner inside a room for each rank.
var hidingPlaces = [sim.TeamSize]sim.Point{{X: 214, Y: 402}, {X: 740, Y: 202}, {X: 1020, Y: 256}}

// heartbeats gives the least and greatest distance to the nearest hider.
var heartbeats = map[string][2]int{"burning": {0, 120}, "hot": {120, 260}, "warm": {260, 450}, "cool": {450, 750}}

func (p player) hideOrSeek(v *lanternView) object {
	if v.You.Alias == "" {
		return nil
	}
	decide := p.seek
	if v.You.Heartbeat == "" {
		decide = p.hide
	}
	order, goal := decide(v)
	order["note"] = fmt.Sprintf(goalNote, v.Half, goal.X, goal.Y)
	return order
}

func (v *lanternView) pos() sim.Point { return sim.At(v.You.Pos) }

func (v *lanternView) rank() int { return int(v.You.Alias[len(v.You.Alias)-1]-'1') % sim.TeamSize }

func (v *lanternView) goal() (goal sim.Point, ok bool) {
	var half int
	_, err := fmt.Sscanf(v.LastOrder.Note, goalNote, &half, &goal.X, &goal.Y)
	return goal, err == nil && half == v.Half
}

// anywhere draws a place within some distance.
func (p player) anywhere(near sim.Point, within int) sim.Point {
	for {
		if place := pick(p, loadFloor().places); place.Dist(near) <= within && !sim.Pen.Contains(place) {
			return place
		}
	}
}

// roughly is a target as a model would estimate it.
func (p player) roughly(target sim.Point) [2]int {
	return [2]int{target.X + p.random.IntN(5) - 2, target.Y + p.random.IntN(5) - 2}
}

func (p player) hide(v *lanternView) (object, sim.Point) {
	const arrived = 14
	goal, decided := v.goal()
	if !decided {
		goal = hidingPlaces[v.rank()]
		if p.slips(Exposed) {
			goal = p.anywhere(v.pos(), 2*stride)
		}
	}
	switch {
	case len(v.Beams)+len(v.Seen)+len(v.Sounds) > 0 && p.slips(Nervous):
		return object{"intent": "flee"}, goal
	case p.slips(Restless) && p.random.IntN(2) == 0:
		return object{"intent": "scout", "target": p.anywhere(v.pos(), stride).Pair()}, goal
	case v.pos().Dist(goal) <= arrived:
		return object{"intent": "wait"}, goal
	}
	return object{"intent": "hide", "target": p.roughly(loadFloor().leg(v.pos(), goal)), "crawl": p.slips(Slow)}, goal
}

func (p player) seek(v *lanternView) (object, sim.Point) {
	const arrived = 40
	goal, decided := v.goal()
	deaf := p.slips(Deaf)
	switch {
	case deaf:
		goal = p.anywhere(v.pos(), sim.Width)
	case !decided || v.pos().Dist(goal) <= arrived || v.likelihood(goal) < 0:
		goal = p.guess(v)
	}
	order := object{"intent": "sweep", "aim": "sweep", "target": p.roughly(loadFloor().leg(v.pos(), goal))}
	switch {
	case p.slips(Idle):
		order["intent"] = "wait"
	case len(v.Lit.Hiders) > 0:
		order["intent"], order["target"] = "chase", v.Lit.Hiders[0].Pos
	case p.slips(Lost):
		order["target"] = p.roughly(goal)
	}
	if p.slips(Staring) {
		order["aim"] = "hold"
	}
	return order, goal
}

// guess draws some places, and takes the one that best fits the heartbeats and the seeker's third of the floor.
func (p player) guess(v *lanternView) sim.Point {
	const draws, tooNear = 60, 60
	third := sim.Point{X: sim.Width * (2*v.rank() + 1) / 6, Y: sim.Height / 3}
	rate := func(place sim.Point) int {
		if place.Dist(v.pos()) < tooNear {
			return -sim.Width * 10
		}
		return sim.Width*v.likelihood(place) - place.Dist(third)
	}
	best := p.anywhere(third, sim.Width)
	for range draws {
		if place := p.anywhere(third, sim.Width); rate(place) > rate(best) {
			best = place
		}
	}
	return best
}

// likelihood is negative for a place that the heartbeats rule out, and grows with the number that it would explain.
func (v *lanternView) likelihood(place sim.Point) int {
	total := 0
	for _, cog := range slices.Concat(v.Team, []lanternCog{v.You}) {
		band, felt := heartbeats[cog.Heartbeat]
		switch distance := place.Dist(sim.At(cog.Pos)); {
		case !felt:
		case distance < band[0], cog.Alias == v.You.Alias && distance > band[1] && band[1] <= heartbeats["hot"][1]:
			return -1
		case distance <= band[1] && cog.Alias == v.You.Alias:
			total++
		}
	}
	return total
}
