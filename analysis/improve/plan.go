package improve

import (
	"math"

	"cogarena/internal/stats"
)

const (
	// confirmShare of the budget is set aside for the confirmation.
	confirmShare = 0.45
	// leastConfirmed is the gain, as a share of the range of scores, that even the smallest budget must be able to
	// confirm.
	leastConfirmed = 0.25
	// wantedError is the standard error, as a share of the range, that a candidate's first seeds should give it.
	wantedError = 0.06

	fewCandidates, manyCandidates = 4, 8
	leastSeeds, mostSeeds         = 2, 16
	mostGenerations               = 6
	// rungs is how many times a generation is raced. Each rung halves the field and doubles the seeds.
	rungs = 3
)

// Plan divides a budget, which it counts in episodes.
type Plan struct {
	// Width is the number of candidates in each of Generations, and FirstSeeds the seeds that they all play.
	Generations int `json:"generations"`
	Width       int `json:"width"`
	FirstSeeds  int `json:"first_seeds"`
	// Positions, if not 0, is the size of a drill that takes the place of each generation's first race.
	Positions int `json:"positions,omitempty"`
	// ConfirmPairs is what is set aside for the confirmation, and Detectable the least gain that it is likely to
	// confirm.
	ConfirmPairs int     `json:"confirm_pairs"`
	Detectable   float64 `json:"detectable"`
}

// Costs are what a plan is made from.
type Costs struct {
	// Range is that of the scores, and Noise the deviation of the difference of two prompts on one seed.
	Range, Noise float64
	// Coach is the cost of one candidate's call to the coach, in episodes.
	Coach float64
	// Calls is how many an episode takes, if the game has a proven suite of drills, and otherwise 0.
	Calls float64
}

// Seeds is how many a candidate plays if it reaches the last rung.
func (p Plan) Seeds() int { return p.seedsAt(rungs - 1) }

func (p Plan) seedsAt(rung int) int { return p.FirstSeeds << rung }

// generation is the episodes that one takes: all play the first seeds, half as many again, and a quarter twice that.
func (p Plan) generation(c Costs) float64 {
	return float64(p.Width) * (2*float64(p.FirstSeeds) + c.Coach)
}

// Screening is the episodes that the start and all the generations take.
func (p Plan) Screening(c Costs) float64 {
	return float64(p.Seeds()) + float64(p.Generations)*p.generation(c)
}

func (c Costs) leastPairs() int {
	return stats.NewSequential(c.Range).Forecast(leastConfirmed*c.Range, c.Noise)
}

// Least is the smallest budget that can try several candidates and confirm one.
func (c Costs) Least() float64 {
	return Plan{Generations: 1, Width: fewCandidates, FirstSeeds: leastSeeds}.Screening(c) + 2*float64(c.leastPairs())
}

// NewPlan divides a budget of at least c.Least(). More of it goes first on enough seeds to tell candidates apart, then
// on more candidates, then on more generations, and then on more seeds again. What is left goes to the confirmation.
func NewPlan(c Costs, budget float64, mostPairs int) Plan {
	screening := budget - max(confirmShare*budget, 2*float64(c.leastPairs()))
	ratio := c.Noise / c.Range / wantedError
	wanted := min(max(int(math.Ceil(ratio*ratio/2)), leastSeeds), mostSeeds/2)
	p := Plan{Generations: 1, Width: fewCandidates, FirstSeeds: leastSeeds}
	grow := func(field *int, most int) {
		for *field < most {
			*field++
			if p.Screening(c) > screening {
				*field--
				return
			}
		}
	}
	grow(&p.FirstSeeds, min(wanted, 3))
	grow(&p.Width, manyCandidates)
	grow(&p.FirstSeeds, wanted)
	grow(&p.Generations, mostGenerations)
	grow(&p.FirstSeeds, 2*wanted)
	// A drill gets half the calls of the race that it replaces, and the rest goes on its winners' first seeds.
	p.Positions = int(c.Calls * float64(p.FirstSeeds) / 2)
	p.ConfirmPairs = min(int((budget-p.Screening(c))/2), mostPairs)
	p.Detectable = stats.Detectable(c.Range, c.Noise, p.ConfirmPairs)
	return p
}
