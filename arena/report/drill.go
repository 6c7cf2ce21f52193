package report

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"cogarena/analysis"
	"cogarena/game"
	"cogarena/internal/stats"
)

// Drill is what a drill found. It never holds a verdict.
type Drill struct {
	Form Form   `json:"form"`
	From string `json:"from,omitempty"`
	// Trust holds a generated suite's figures, if they were measured, and Words says how far any drill can be trusted.
	Trust *game.Trust `json:"trust,omitempty"`
	Words string      `json:"words"`
	// Champion is the mean value of the champion's own answers.
	Champion  float64    `json:"champion"`
	Samples   int        `json:"samples"`
	Positions []Position `json:"positions"`
}

// Form says where a drill's positions came from.
type Form string

// The forms.
const (
	OnePosition Form = "position"
	Mistakes    Form = "mistakes"
	Suite       Form = "suite"
)

// Position is one of a drill's, with every answer to it.
type Position struct {
	// From is the episode that it was taken from, unless it was generated.
	From    string `json:"from,omitempty"`
	Seed    int64  `json:"seed"`
	Variant string `json:"variant"`
	analysis.Setting
	// Policies has an entry for each of the report's.
	Policies []Answers `json:"policies"`
}

// Answers are one policy's at one position.
type Answers struct {
	// Value is the mean of those that could be used, and null if none could.
	Value *float64 `json:"value"`
	// Status is set at a mistake.
	Status  Status   `json:"status,omitempty"`
	Answers []Answer `json:"answers"`
}

// Answer is one of them.
type Answer struct {
	// Episode names the stored episode that shows it. Answer is nil if it could not be used.
	Episode string `json:"episode"`
	Usable  bool   `json:"usable"`
	*analysis.Answer
}

// Status says what has become of a mistake.
type Status string

// The statuses.
const (
	Mended   Status = "mended" // the answers win back at least half of what it lost
	Remains  Status = "remains"
	Unusable Status = "unusable"
	Unclear  Status = "unclear" // the drill's roll-outs find nothing lost
)

// DrillFigures are a policy's own in a drill. Its mean is the champion's less its Loss.
type DrillFigures struct {
	// Loss is how much less its answers are worth than the champion's, on average.
	Loss *stats.Estimate `json:"loss,omitempty"`
	// Difference is its value less the first policy's, position by position.
	Difference *stats.Estimate `json:"difference,omitempty"`
	Unusable   int             `json:"unusable"`
	// Statuses counts the mistakes by what has become of them.
	Statuses map[Status]int `json:"mistakes,omitempty"`
}

// drill replaces the scores of episodes by the values of answers.
func (r *Report) drill() {
	plan := r.Schedule.Drills
	d := &Drill{Form: Suite, From: plan.From, Samples: plan.Samples, Positions: r.positions()}
	switch {
	case plan.Mistakes:
		d.Form = Mistakes
	case r.Schedule.Pinned():
		d.Form = OnePosition
	case plan.Trust != game.Trust{}:
		d.Trust = &plan.Trust
	}
	for _, position := range d.Positions {
		d.Champion += position.Champion.Value / float64(len(d.Positions))
	}
	r.Drill, r.Policies = d, r.Policies[:min(len(r.Policies), r.Schedule.Entrants)]
	d.Words = r.trustInWords()
	for index := range r.Policies {
		r.valuePolicy(index)
	}
}

func (r *Report) positions() []Position {
	s, positions := r.Schedule, []Position{}
	for _, round := range r.rounds {
		for _, result := range round.results {
			number := s.PositionOf(result.Index)
			if number == len(positions) {
				e := s.Episode(result.Index)
				positions = append(positions, Position{
					Seed: e.Seed, Variant: e.Variant, Setting: result.Drilled.Setting,
					Policies: make([]Answers, s.Entrants),
				})
			}
			if s.Pinned() {
				positions[number].From = s.Drills.Positions[number].Episode
			}
			own, answer := &positions[number].Policies[result.Index%s.Entrants], result.Drilled.Answer
			own.Answers = append(own.Answers, Answer{r.EpisodeName(result.Index), answer != nil, answer})
		}
	}
	for _, position := range positions {
		for index := range position.Policies {
			own := &position.Policies[index]
			if values := own.values(); len(values) > 0 {
				own.Value = new(stat.Mean(values, nil))
			}
			if s.Drills.Mistakes && own.Answers != nil {
				own.Status = position.status(own.Value)
			}
		}
	}
	return positions
}

func (a Answers) values() (values []float64) {
	for _, answer := range a.Answers {
		if answer.Usable {
			values = append(values, answer.Value)
		}
	}
	return values
}

func (p Position) status(value *float64) Status {
	switch {
	case value == nil:
		return Unusable
	case p.Played == nil || p.Played.Value >= p.Champion.Value:
		return Unclear
	case *value >= (p.Played.Value+p.Champion.Value)/2:
		return Mended
	}
	return Remains
}

// valuePolicy measures every answer against the champion's at the same position, so that how good the positions are
// cancels, and an answer that is left out changes nothing else.
func (r *Report) valuePolicy(index int) {
	d, policy := r.Drill, &r.Policies[index]
	policy.DrillFigures, policy.botCredit = &DrillFigures{Statuses: map[Status]int{}}, 0
	policy.Unusable = policy.tally().Fallbacks()
	var losses, differences []float64
	for _, position := range d.Positions {
		own, first := position.Policies[index], position.Policies[0]
		if own.Status != "" {
			policy.Statuses[own.Status]++
		}
		if own.Value != nil {
			losses = append(losses, position.Champion.Value-*own.Value)
		}
		if own.Value != nil && first.Value != nil {
			differences = append(differences, *own.Value-*first.Value)
		}
	}
	if policy.Score() == nil {
		return
	}
	if len(losses) == 1 && len(d.Positions) == 1 {
		policy.Loss = new(d.Positions[0].lossOf(index))
	} else {
		policy.Loss = new(r.meanOf(losses))
	}
	if index > 0 && len(differences) > 1 && r.Policies[0].Score() != nil {
		policy.Difference = new(r.meanOf(differences))
	}
	value := func(loss float64) float64 { return min(max(d.Champion-loss, r.Schedule.MinScore), r.Schedule.MaxScore) }
	policy.Estimate = stats.Estimate{
		Mean: value(policy.Loss.Mean), Low: value(policy.Loss.High), High: value(policy.Loss.Low),
	}
}

// meanOf is for differences of scores. One alone rules out nothing.
func (r *Report) meanOf(differences []float64) stats.Estimate {
	if len(differences) < 2 {
		return stats.Estimate{Mean: stat.Mean(differences, nil), Low: -r.Schedule.Range(), High: r.Schedule.Range()}
	}
	return stats.Student(differences)
}

func (p Position) lossOf(policy int) stats.Estimate {
	own := p.Policies[policy]
	loss, margin := p.Champion.Value-*own.Value, own.Margin()
	return stats.Estimate{Mean: loss, Low: loss - margin, High: loss + margin}
}

// Exact reports whether all the usable answers have one and the same exact value.
func (a Answers) Exact() bool {
	values := a.values()
	noisy := slices.ContainsFunc(a.Answers, func(answer Answer) bool { return answer.Usable && !answer.Exact })
	return len(values) > 0 && !noisy && slices.Min(values) == slices.Max(values)
}

// Margin is the noise in Value. It allows for the spread of the answers, and for that of the roll-outs, which they
// share.
func (a Answers) Margin() float64 {
	values, spread, noise := a.values(), 0.0, 0.0
	if len(values) > 1 {
		spread = stats.Student(values).High - *a.Value
	}
	for _, answer := range slices.DeleteFunc(slices.Clone(a.Answers), func(a Answer) bool { return !a.Usable }) {
		noise += answer.Margin / float64(len(values))
	}
	return math.Hypot(spread, noise)
}
