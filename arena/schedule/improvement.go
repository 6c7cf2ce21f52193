package schedule

import (
	"maps"
	"slices"
	"strconv"

	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game"
)

// The kinds of run that make up an improvement.
const (
	// Improve has the schedule of a comparison of its start with itself, from which it makes those of its steps.
	Improve Kind = "improve"
	// Race plays any number of entrants from the same places on the same seeds, and gives no verdict.
	Race Kind = "race"
	// Coach plays nothing: each of its episodes is one question to a model.
	Coach Kind = "coach"
)

// Improvement is what an Improve run needs beyond a comparison's schedule.
type Improvement struct {
	// Coach is the model that writes candidates.
	Coach string `json:"coach"`
	// Out is the file for a confirmed prompt, if any. Force lets it replace one.
	Out   string `json:"out,omitempty"`
	Force bool   `json:"force,omitempty"`
}

// Step places a run within another.
type Step struct {
	Parent int    `json:"parent"`
	Name   string `json:"name"`
}

// WithEntrants returns a comparison's schedule as one of another kind, with other entrants in the same company.
func (s *Schedule) WithEntrants(kind Kind, info *game.Info, entrants []workbench.Policy) (*Schedule, error) {
	other := *s
	other.Kind, other.Improvement, other.Lineups = kind, nil, nil
	err := other.SeatCompare(info, len(s.Lineups[0]), entrants, s.Policies[s.Entrants:], s.Seating)
	return other.withOwnPrices(), err
}

// Asking returns the schedule of an improvement's questions to its coach.
func (s *Schedule) Asking(questions []workbench.Question) *Schedule {
	coach := workbench.Policy{Name: "@" + s.Improvement.Coach, Model: s.Improvement.Coach}
	asking := &Schedule{
		Kind: Coach, Setup: workbench.Episode{Game: s.Setup.Game, Effort: s.Setup.Effort}, Variants: s.Variants[:1],
		Questions: questions, Prices: s.Prices, Fresh: true, Title: s.Title, MaxScore: 1, MaxTurns: 1,
	}
	asking.Setup.Flex = s.Setup.Flex && spend.CheckFlex(coach.Model) == nil
	asking.SeatAs([]workbench.Policy{coach})
	for index := range questions {
		asking.Seeds = append(asking.Seeds, int64(index))
	}
	return asking.withOwnPrices()
}

func (s *Schedule) withOwnPrices() *Schedule {
	models, _ := s.Models()
	s.Prices = maps.Clone(s.Prices)
	maps.DeleteFunc(s.Prices, func(name string, _ spend.Price) bool { return !slices.Contains(models, name) })
	return s
}

// DrawBalancedSeeds returns new seeds that pick each part of the game in turn, so that even the first few test them
// all. It names what each one tests: its part, or else its variant, or else just itself.
func (s *Schedule) DrawBalancedSeeds(count int) (seeds []int64, groups []string) {
	trial := *s
	for len(seeds) < count {
		trial.Seeds = nil
		trial.DrawSeeds(1)
		fixture := trial.Fixture(0)
		unbalanced := s.DrawsPart() && fixture.Part != s.Parts[len(seeds)%len(s.Parts)]
		if unbalanced || slices.Contains(seeds, fixture.Seed) || slices.Contains(s.Seeds, fixture.Seed) {
			continue
		}
		group := strconv.Itoa(len(seeds))
		if s.DrawsPart() {
			group = fixture.Part
		} else if len(s.Variants) > 1 {
			group = fixture.Variant
		}
		seeds, groups = append(seeds, fixture.Seed), append(groups, group)
	}
	return seeds, groups
}
