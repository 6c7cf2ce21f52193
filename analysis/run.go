package analysis

import (
	"cmp"
	"slices"

	"cogarena/game"
)

// examples is how many episodes are named for each sum, and worstShown how many mistakes a policy's JSON lists.
const examples, worstShown = 2, 10

// Reviewed is the review of one side in one episode of a run.
type Reviewed struct {
	// Episode is its name. Round is the same for the episodes of one seed, which are set against each other.
	Episode string
	Round   int
	// Lineup gives each seat the index of its policy.
	Lineup []int
	*Review
}

// Run is the losses of a run's policies, added up. Every loss in it is a mean for one episode.
type Run struct {
	Run  int    `json:"run"`
	Game string `json:"game"`
	// Episodes were reviewed, of the run's Played.
	Episodes int      `json:"episodes"`
	Played   int      `json:"played"`
	Champion string   `json:"champion"`
	Policies []Policy `json:"policies"`
	// Comparison is nil unless two policies are set against each other.
	Comparison *Comparison `json:"comparison,omitempty"`

	// Reviews are those that were added up.
	Reviews []Reviewed `json:"-"`
}

// Policy is what one policy lost.
type Policy struct {
	Name     string `json:"name"`
	Episodes int    `json:"episodes"`
	// Expected is what the champion could expect in its place. Less the four losses that follow, that is Score.
	Expected  float64 `json:"expected"`
	Loss      float64 `json:"loss"`
	TeamMates float64 `json:"team_mates"`
	Luck      float64 `json:"luck"`
	Unplayed  float64 `json:"unplayed"`
	Score     float64 `json:"score"`
	// Verdicts counts its episodes by their verdicts.
	Verdicts map[Verdict]int `json:"verdicts"`

	// Each of these splits Loss, worst first. Kinds are split by phase too.
	Phases []Sum `json:"phases"`
	Kinds  []Sum `json:"kinds"`
	Places []Sum `json:"places"`

	// Mistakes holds all of them, worst first, and Worst the first few.
	Mistakes []EpisodeMistake `json:"-"`
	Worst    []EpisodeMistake `json:"mistakes"`
}

// EpisodeMistake is a mistake in one of a run's episodes.
type EpisodeMistake struct {
	Episode string `json:"episode"`
	Mistake
}

// Group is the turns that share a phase, a kind of mistake or a place. An empty Kind is the turns that show none.
type Group struct {
	Phase string `json:"phase,omitempty"`
	Kind  string `json:"kind,omitempty"`
	Place string `json:"place,omitempty"`
}

// Sum is what a policy lost in one group of turns.
type Sum struct {
	Group
	Loss float64 `json:"loss"`
	// Share is the group's part of the policy's turns, or for a kind, of its turns in that phase.
	Share float64 `json:"share"`
	// Examples are the episodes that lost most by it, each at its worst turn.
	Examples []Example `json:"examples"`

	turns int
	// byRound holds the loss in each round in which the group had a turn.
	byRound map[int]float64
}

// Example is a moment to look at.
type Example struct {
	Episode string `json:"episode"`
	Turn    int    `json:"turn"`
	Tick    int    `json:"tick"`
	Seat    int    `json:"seat"`
	// Loss is the whole episode's, in the group.
	Loss float64 `json:"loss"`
}

// AddUp sums reviews for each of the named policies, which line-ups number from 0. There must be a review.
func AddUp(names []string, reviews []Reviewed) *Run {
	run := &Run{Game: reviews[0].Game, Champion: reviews[0].Champion, Reviews: reviews}
	episodes := map[string]bool{}
	for _, review := range reviews {
		episodes[review.Episode] = true
		if review.Champion != run.Champion {
			run.Champion = "the best play"
		}
	}
	run.Episodes = len(episodes)
	for index, name := range names {
		run.Policies = append(run.Policies, addUpPolicy(name, index, reviews))
	}
	// Where a run plays one part, only the first side is reviewed.
	for len(run.Policies) > 1 && run.Policies[len(run.Policies)-1].Episodes == 0 {
		run.Policies = run.Policies[:len(run.Policies)-1]
	}
	return run
}

// Points writes a score or a loss. A mean over episodes is worth a digit more than one episode's.
func (r *Run) Points(points float64) string { return formatPoints(points, r.span()/10) }

// Signed is Points with a sign.
func (r *Run) Signed(points float64) string { return withSign(r.Points(points)) }

// Matters reports whether a sum is large enough to show.
func (r *Run) Matters(loss float64) bool { return max(loss, -loss) >= r.span()*leastMistake/10 }

func (r *Run) span() float64 { return r.Reviews[0].ofRange(1) }

// TurnsOf lists the turns of one policy's seats.
func (r Reviewed) TurnsOf(policy int) []Turn {
	return slices.DeleteFunc(slices.Clone(r.Turns), func(turn Turn) bool { return r.Lineup[turn.Seat] != policy })
}

func addUpPolicy(name string, index int, all []Reviewed) Policy {
	reviews := slices.DeleteFunc(slices.Clone(all), func(review Reviewed) bool {
		return !slices.ContainsFunc(review.Seats, func(seat int) bool { return review.Lineup[seat] == index })
	})
	p := Policy{Name: name, Episodes: len(reviews), Verdicts: map[Verdict]int{}, Mistakes: []EpisodeMistake{}}
	count := float64(len(reviews))
	for _, review := range reviews {
		p.Verdicts[review.Verdict]++
		p.Expected += review.Curve[0].Value / count
		p.Luck += review.Lost.Luck / count
		p.Unplayed += review.Lost.Unplayed / count
		p.Score += review.Score / count
		for _, turn := range review.Turns {
			if review.Lineup[turn.Seat] == index {
				p.Loss += turn.Loss / count
			} else {
				p.TeamMates += turn.Loss / count
			}
		}
		for _, mistake := range review.Mistakes {
			if review.Lineup[mistake.Seat] == index {
				p.Mistakes = append(p.Mistakes, EpisodeMistake{review.Episode, mistake})
			}
		}
	}
	slices.SortStableFunc(p.Mistakes, func(a, b EpisodeMistake) int { return cmp.Compare(b.Loss, a.Loss) })
	p.Worst = p.Mistakes[:min(len(p.Mistakes), worstShown)]

	p.Phases = sumBy(reviews, index, func(a game.Account) Group { return Group{Phase: a.Phase} })
	p.Kinds = sumBy(reviews, index, func(a game.Account) Group { return Group{Phase: a.Phase, Kind: a.Kind} })
	p.Places = sumBy(reviews, index, func(a game.Account) Group {
		return Group{Place: cmp.Or(a.Place, &game.Place{}).Name}
	})
	for i, kind := range p.Kinds {
		p.Kinds[i].Share = float64(kind.turns) / float64(Find(p.Phases, Group{Phase: kind.Phase}).turns)
	}
	return p
}

// Find gives a group's sum, which is empty if it had no turn.
func Find(sums []Sum, group Group) Sum {
	if index := slices.IndexFunc(sums, func(sum Sum) bool { return sum.Group == group }); index >= 0 {
		return sums[index]
	}
	return Sum{Group: group}
}

func sumBy(reviews []Reviewed, policy int, groupOf func(game.Account) Group) []Sum {
	sums, allTurns := []Sum{}, 0
	for _, review := range reviews {
		byGroup := map[Group][]Turn{}
		for _, turn := range review.TurnsOf(policy) {
			group := groupOf(turn.Account)
			if Find(sums, group).byRound == nil {
				sums = append(sums, Sum{Group: group, byRound: map[int]float64{}, Examples: []Example{}})
			}
			byGroup[group] = append(byGroup[group], turn)
			allTurns++
		}
		for i := range sums {
			sums[i].add(review, byGroup[sums[i].Group])
		}
	}
	for i := range sums {
		sum := &sums[i]
		sum.Loss, sum.Share = sum.Loss/float64(len(reviews)), float64(sum.turns)/float64(allTurns)
		slices.SortStableFunc(sum.Examples, func(a, b Example) int { return cmp.Compare(b.Loss, a.Loss) })
		sum.Examples = sum.Examples[:min(len(sum.Examples), examples)]
	}
	slices.SortStableFunc(sums, func(a, b Sum) int { return cmp.Compare(b.Loss, a.Loss) })
	return sums
}

func (s *Sum) add(review Reviewed, turns []Turn) {
	if len(turns) == 0 {
		return
	}
	loss := 0.0
	for _, turn := range turns {
		loss += turn.Loss
	}
	s.Loss += loss
	s.byRound[review.Round] += loss
	s.turns += len(turns)
	if loss > 0 {
		worst := turns[indexOfMost(turns, func(turn Turn) float64 { return turn.Loss })]
		s.Examples = append(s.Examples, Example{review.Episode, worst.Turn, worst.Tick, worst.Seat, loss})
	}
}
