// Package improve searches for a better prompt. It shows a coach where a prompt loses its points, and races the coach's
// candidates by successive halving. What it finds is only a candidate: the caller confirms it on seeds of its own.
//
// The package plays nothing itself and keeps nothing. docs/improve.md has the method.
package improve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"cogarena/game"
)

// StartStep names the race of the start alone, on all the screening seeds.
const StartStep = "start"

// emptyGenerations is how many times the coach may have nothing new to offer.
const emptyGenerations = 2

// ErrNoMoney is the error of a step that would take what is set aside for the confirmation.
var ErrNoMoney = errors.New("the money for screening is spent")

// ErrStartWithheld is the error for a start that has no score to improve on.
var ErrStartWithheld = errors.New("the starting prompt decides too few of its turns for a score")

// Arena plays for a search. A step that has been done, by this process or an earlier one, must give the same answer
// again for nothing: a search is resumed by running it again on the state that it saved.
type Arena interface {
	// Race plays prompts on the screening seeds from first up to last, and returns each one's scores on them.
	// A prompt that decided too few of its turns has none.
	Race(ctx context.Context, step string, prompts []string, first, last int) ([][]float64, error)
	// Drill asks prompts at the screening's positions, and returns each one's mean value, or nil if it has none.
	Drill(ctx context.Context, step string, prompts []string) ([]*float64, error)
	// Review says how a prompt played in the races so far.
	Review(ctx context.Context, prompt string) (Evidence, error)
	// Ask puts questions to the coach.
	Ask(ctx context.Context, step string, questions []game.Prompt) ([]Reply, error)
	// Room is how many more episodes the money for screening would pay for.
	Room(ctx context.Context) (float64, error)
	// Save keeps the search's state.
	Save(ctx context.Context) error
}

// Reply is the coach's.
type Reply struct {
	Text string
	// CutOff marks one that reached the limit on its length.
	CutOff bool
}

// Search is the state of a search. It is stored as JSON, so its keys are part of the store's format.
type Search struct {
	Plan  Plan  `json:"plan"`
	Costs Costs `json:"costs"`
	// Groups names what each screening seed tests, such as a part of the game. The best in a group is kept as a parent.
	Groups []string `json:"groups"`
	// Candidates begins with the start.
	Candidates []Candidate `json:"candidates"`
	// Generations counts those that are over, and Empty those of them with nothing to race.
	Generations int `json:"generations"`
	Empty       int `json:"empty,omitempty"`
	// Underway marks a generation that has begun, and Done the end of the screening.
	Underway bool `json:"underway,omitempty"`
	Done     bool `json:"done,omitempty"`
	// Parents are those of the next generation, the best first.
	Parents []int `json:"parents"`
	// Best is the best candidate other than the start, or 0 if none has a score.
	Best int `json:"best"`
}

// Candidate is a prompt, and how it came about.
type Candidate struct {
	Parent     int    `json:"parent"`
	Generation int    `json:"generation"`
	Prompt     string `json:"prompt"`
	Reason     string `json:"reason,omitempty"`
	// Skipped says why it was not played, or was stopped.
	Skipped string `json:"skipped,omitempty"`
	// Drilled is its mean value in its generation's drill, if there was one.
	Drilled *float64 `json:"drilled,omitempty"`
	// Scores are on the screening seeds, from the first, for as long as it stayed in the race.
	Scores []float64 `json:"scores,omitempty"`
}

// Mean is its mean score on the first count seeds, all of which it has played.
func (c Candidate) Mean(count int) (mean float64) {
	for _, score := range c.Scores[:count] {
		mean += score / float64(count)
	}
	return mean
}

// Lead is how far a candidate is ahead of another, on the seeds that both played. Luck in being chosen is part of it.
func (s *Search) Lead(candidate, other int) float64 {
	a, b := s.Candidates[candidate], s.Candidates[other]
	common := min(len(a.Scores), len(b.Scores))
	return a.Mean(common) - b.Mean(common)
}

// Run screens candidates until the plan, the money or the coach's ideas are used up.
func (s *Search) Run(ctx context.Context, info *game.Info, arena Arena) error {
	r := &run{s, info, arena}
	for !s.Done {
		err := r.next(ctx)
		// With no candidate yet there is nothing to confirm, so the search waits for more money.
		if err != nil && (!errors.Is(err, ErrNoMoney) || s.Best == 0) {
			return err
		}
		s.Done = err != nil || s.Generations-s.Empty == s.Plan.Generations || s.Empty == emptyGenerations
		if err := arena.Save(ctx); err != nil {
			return err
		}
	}
	return nil
}

type run struct {
	*Search
	info  *game.Info
	arena Arena
}

// next plays one generation.
func (r *run) next(ctx context.Context) error {
	if err := r.race(ctx, StartStep, []int{0}, 0, r.Plan.Seeds()); err != nil {
		return err
	}
	if r.Candidates[0].Skipped != "" {
		return ErrStartWithheld
	}
	if !r.Underway && r.Best != 0 {
		if room, err := r.arena.Room(ctx); err != nil || room < r.Plan.generation(r.Costs) {
			return cmp.Or(err, ErrNoMoney)
		}
	}
	if !r.Underway {
		if err := r.propose(ctx); err != nil {
			return err
		}
		r.Underway = true
		if err := r.arena.Save(ctx); err != nil {
			return err
		}
	}
	finalists, err := r.halve(ctx)
	if err != nil {
		return err
	}
	if len(finalists) == 0 {
		r.Empty++
	}
	r.Generations, r.Underway = r.Generations+1, false
	r.chooseParents()
	return nil
}

func (r *run) step(name string) string {
	return fmt.Sprintf("generation %d: %s", r.Generations+1, name)
}

// halve races the generation's candidates, and returns those that played every seed.
func (r *run) halve(ctx context.Context) (field []int, err error) {
	for index, c := range r.Candidates {
		if c.Generation == r.Generations+1 && (c.Skipped == "" || c.Skipped == tooFewTurns) {
			field = append(field, index)
		}
	}
	rung := 0
	if r.Plan.Positions > 0 && len(field) > r.Plan.Width/2 {
		if field, err = r.drill(ctx, field); err != nil {
			return nil, err
		}
		rung++
	}
	for played := 0; rung < rungs && len(field) > 0; rung++ {
		seeds := r.Plan.seedsAt(rung)
		if err := r.race(ctx, r.step(fmt.Sprint("race ", rung+1)), field, played, seeds); err != nil {
			return nil, err
		}
		field = slices.DeleteFunc(field, func(index int) bool { return len(r.Candidates[index].Scores) < seeds })
		r.rank(field, seeds)
		if r.Generations == r.Empty && len(field) > 0 {
			// Until a generation is over, this is the best that there is.
			r.Best = field[0]
		}
		if rung < rungs-1 {
			field, played = field[:min(len(field), max(r.Plan.Width>>(rung+1), 1))], seeds
		}
		if err := r.arena.Save(ctx); err != nil {
			return nil, err
		}
	}
	return field, nil
}

const tooFewTurns = "it decided too few of its turns"

// drill returns the better half of a generation.
func (r *run) drill(ctx context.Context, field []int) ([]int, error) {
	values, err := r.arena.Drill(ctx, r.step("drill"), r.prompts(field))
	if err != nil {
		return nil, err
	}
	for i, index := range field {
		r.Candidates[index].Drilled = values[i]
		if values[i] == nil {
			r.Candidates[index].Skipped = tooFewTurns
		}
	}
	field = slices.DeleteFunc(field, func(index int) bool { return r.Candidates[index].Drilled == nil })
	slices.SortStableFunc(field, func(a, b int) int {
		return cmp.Compare(*r.Candidates[b].Drilled, *r.Candidates[a].Drilled)
	})
	return field[:min(len(field), r.Plan.Width/2)], nil
}

func (r *run) prompts(field []int) []string {
	prompts := make([]string, len(field))
	for i, index := range field {
		prompts[i] = r.Candidates[index].Prompt
	}
	return prompts
}

func (r *run) race(ctx context.Context, step string, field []int, first, last int) error {
	scores, err := r.arena.Race(ctx, step, r.prompts(field), first, last)
	if err != nil {
		return err
	}
	for i, index := range field {
		c := &r.Candidates[index]
		if scores[i] == nil {
			c.Skipped = tooFewTurns
		} else if len(c.Scores) < last {
			c.Scores = append(c.Scores[:first], scores[i]...)
		}
	}
	return nil
}

// rank sorts candidates from the best down. Of equals, the earlier stays ahead.
func (r *run) rank(field []int, seeds int) {
	slices.SortFunc(field, func(a, b int) int {
		return cmp.Or(cmp.Compare(r.Candidates[b].Mean(seeds), r.Candidates[a].Mean(seeds)), a-b)
	})
}

// chooseParents keeps the best of those that played every seed, and up to two more that are best at something and no
// worse than the start.
func (r *run) chooseParents() {
	var field []int
	for index, c := range r.Candidates {
		if len(c.Scores) == r.Plan.Seeds() {
			field = append(field, index)
		}
	}
	r.rank(field, r.Plan.Seeds())
	challengers := slices.DeleteFunc(slices.Clone(field), func(index int) bool { return index == 0 })
	r.Best = append(challengers, 0)[0]

	groupsWon := map[int]int{}
	for _, group := range slices.Compact(slices.Sorted(slices.Values(r.Groups))) {
		groupsWon[slices.MaxFunc(field, func(a, b int) int {
			return cmp.Compare(r.total(a, group), r.total(b, group))
		})]++
	}
	others := slices.DeleteFunc(slices.Clone(field[1:]), func(index int) bool {
		return groupsWon[index] == 0 || r.Lead(index, 0) <= 0
	})
	slices.SortStableFunc(others, func(a, b int) int { return groupsWon[b] - groupsWon[a] })
	r.Parents = append([]int{field[0]}, others[:min(len(others), 2)]...)
}

func (r *run) total(candidate int, group string) (total float64) {
	for seed, score := range r.Candidates[candidate].Scores {
		if r.Groups[seed] == group {
			total += score
		}
	}
	return total
}
