package shade

import "cogarena/games/lantern/sim"

// style is how a team plays. The zero value is shade's.
type style struct {
	// rival is false for shade.
	rival bool
	// flaws runs from 0, which is nearly shade, to 100, which is clumsy.
	flaws int
	// habits fixes what holds for a whole match, and whims what is drawn anew each turn.
	habits, whims dice
	// fans turns the directions that a seeker tries, which changes only close choices. It is 0 for shade as it plays.
	fans dice
}

// dice are random numbers with no state, so a bot may be asked at any turn, and twice.
type dice uint64

// What dice are thrown for.
const (
	forSkill = iota
	forPlace
	forLocking
	forFleeing
	forHunch
	forBlunder
	forTarget
	forHeartbeat
	forFan
	forPrying
	forVariation
)

// about gives the dice for one purpose, turn or seat. The mixing is SplitMix64's.
func (d dice) about(keys ...int) dice {
	for _, key := range keys {
		d += dice(key+1) * 0x9e3779b97f4a7c15
		d = (d ^ d>>30) * 0xbf58476d1ce4e5b9
		d = (d ^ d>>27) * 0x94d049bb133111eb
		d ^= d >> 31
	}
	return d
}

func (d dice) below(n int) int { return int(uint64(d) % uint64(n)) }

func (d dice) chance(share int) bool { return d.below(percent) < share }

func (d dice) point() sim.Point {
	return sim.Point{X: d.about(0).below(sim.Width), Y: d.about(1).below(sim.Height)}
}

// between is a figure that runs from best with no flaws to worst with all.
func (s *style) between(best, worst int) int { return best + (worst-best)*s.flaws/percent }

// effort is how many candidates a plan considers.
type effort struct {
	samples, fan, destinations int
	pry                        bool
}

func (s *style) effort(turn int) effort {
	if !s.rival {
		return effort{sampleCount, seekFan, destinationCount, true}
	}
	return effort{
		samples: s.between(40, 8), fan: s.between(8, 2), destinations: s.between(3, 1),
		pry: s.whims.about(forPrying, turn).chance(s.between(percent, 20)),
	}
}

// firstDirection is where a seeker's fan of directions begins.
func (s *style) firstDirection(turn, rank int) uint8 {
	if s.fans == 0 {
		return 0
	}
	return uint8(s.fans.about(forFan, turn, rank))
}
