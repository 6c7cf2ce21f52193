package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// This file decides which roll-outs to play. A coarse pass draws the curve, and a fine one tests its drops.

const (
	defaultBudget = 4000
	// coarseShare of the budget may go on the coarse pass, in at most mostSweeps roll-outs of each position.
	coarseShare = 0.4
	mostSweeps  = 32
	// A turn is tested on between so many pairs of roll-outs, or on up to closestTrials while no mistake is known.
	fewestTrials, mostTrials, closestTrials = 4, 32, 128
	// What is left of the budget brings each mistake up to surerTrials.
	surerTrials = 16
)

// These are shares of the range of scores.
const (
	// leastMistake is a loss that is always worth a mention, and tiniestMistake one that may be.
	leastMistake, tiniestMistake = 0.01, 0.001
	// smoothEnough is the error in the curve at which the coarse pass stops.
	smoothEnough = 0.006
	// assumedNoise is the noise in one pair of roll-outs, until it has been measured.
	assumedNoise = 0.04
)

// budget gives one part its share of the game's.
func (s *study) budget() int {
	whole := cmp.Or(s.info.Review.Budget, defaultBudget)
	if s.options.Part != "" {
		return whole / len(s.info.Parts)
	}
	return whole
}

func (s *study) search(ctx context.Context) error {
	limit := int(coarseShare * float64(s.budget()))
	s.firstSweep(ctx, limit)
	cost := s.spent
	// The fewer turns there are to choose among, the less a smoother curve helps the fine pass.
	limit = limit * (len(s.allTurns()) + len(s.unlikeTurns())) / max(2*len(s.allTurns()), 1)
	for sweep := 2; sweep <= mostSweeps && s.spent+cost <= limit && ctx.Err() == nil; sweep++ {
		for _, t := range s.allTurns() {
			s.sweepTurn(t, sweep)
		}
		if sweep > 2 && s.noise()/math.Sqrt(float64(sweep)) < s.ofRange(smoothEnough) {
			break
		}
	}
	s.testDrops(ctx)
	s.retestMistakes(ctx)
	s.lookCloser(ctx)
	return context.Cause(ctx)
}

// sweepTurn values the positions around a turn. Where another side surprised, the drop between them may be its doing,
// so the champion's own turn is valued too.
func (s *study) sweepTurn(t *turn, count int) {
	s.coarse(t.before, count)
	s.coarse(t.after, count)
	if t.surprising {
		s.coarse(s.best(t), count)
	}
}

// firstSweep values each position once. In case the budget does not reach, it starts from the ends and keeps halving
// whichever gap hides most.
func (s *study) firstSweep(ctx context.Context, limit int) {
	var open [][]*turn
	for _, stretch := range s.stretches {
		s.coarse(stretch.turns[0].before, 1)
		s.coarse(stretch.end, 1)
		open = append(open, stretch.turns)
	}
	for len(open) > 0 && s.spent < limit && ctx.Err() == nil {
		index := indexOfMost(open, s.hidden)
		turns := open[index]
		open = slices.Delete(open, index, index+1)
		if len(turns) == 1 {
			s.sweepTurn(turns[0], 1)
			continue
		}
		middle := middleOf(turns)
		s.coarse(turns[middle].before, 1)
		open = append(open, turns[:middle], turns[middle:])
	}
}

// hidden rates how much there is to learn about a run of turns of which only the ends have a value.
func (s *study) hidden(turns []*turn) float64 {
	change := math.Abs(turns[0].before.coarse.mean() - turns[len(turns)-1].after.coarse.mean())
	return (change + s.ofRange(leastMistake)) * math.Sqrt(interestOf(turns))
}

// interest weighs a turn by how likely the value is to change in it.
func (t *turn) interest() float64 {
	switch {
	case len(t.unlike) > 0:
		return 1
	case t.surprising:
		return 0.5
	}
	return 0.05
}

func interestOf(turns []*turn) float64 {
	total := 0.0
	for _, t := range turns {
		total += t.interest()
	}
	return total
}

// middleOf is where to cut two or more turns into halves of like interest.
func middleOf(turns []*turn) int {
	left := interestOf(turns) / 2
	for index, t := range turns[:len(turns)-1] {
		left -= t.interest()
		if left <= turns[index+1].interest()/2 {
			return index + 1
		}
	}
	return len(turns) - 1
}

// indexOfMost gives the first of equals.
func indexOfMost[T any](items []T, rate func(T) float64) int {
	best, most := 0, math.Inf(-1)
	for index, item := range items {
		if rating := rate(item); rating > most {
			best, most = index, rating
		}
	}
	return best
}

// noise is the usual spread in the difference between one pair of roll-outs.
func (s *study) noise() float64 {
	var variances sample
	for _, t := range s.allTurns() {
		if pairs := gaps(t.before, t.after); len(pairs) > 1 {
			variances = append(variances, pairs.variance())
		}
	}
	return s.deviation(variances)
}

func (s *study) deviation(variances sample) float64 {
	if len(variances) == 0 {
		return s.ofRange(assumedNoise)
	}
	return math.Sqrt(variances.mean())
}

// trials is what the champion's orders gained over the side's own, in each pair of the fine pass.
func (s *study) trials(t *turn) sample { return s.triedBest(t).fine.minus(t.after.fine) }

// testDrops keeps giving one more pair of roll-outs to the turn that may have lost most, until each is settled.
func (s *study) testDrops(ctx context.Context) {
	open, lost := s.unlikeTurns(), 0.0
	for _, stretch := range s.stretches {
		values := s.rawValues(stretch)
		lost += values[0] - values[len(stretch.turns)]
		for index, t := range stretch.turns {
			t.guess = values[index] - values[index+1]
			if pairs := gaps(s.triedBest(t), t.after); len(pairs) > 0 {
				t.guess = pairs.mean()
			}
		}
	}
	// Where little was lost, little is worth a mention.
	s.least = min(max(lost/20, s.ofRange(tiniestMistake)), s.ofRange(leastMistake))
	// The more turns are tested, the likelier that one looks bad by chance.
	s.strictness = max(2, math.Sqrt(2+2*math.Log(float64(max(len(open), 1)))))
	noise := s.noise()
	for len(open) > 0 && s.spent < s.budget() && ctx.Err() == nil {
		index := indexOfMost(open, func(t *turn) float64 { return s.hope(t, noise) })
		t := open[index]
		trials := s.addTrial(t)
		if !s.settled(trials) {
			continue
		}
		open = slices.Delete(open, index, index+1)
		if s.proves(trials) {
			s.layOnSeats(t)
			s.lookForRebound(t)
		}
	}
}

func (s *study) addTrial(t *turn) sample {
	count := len(s.trials(t)) + 1
	return s.fine(s.best(t), count).minus(s.fine(t.after, count))
}

// retestMistakes measures each again, worst first. A test that stops as soon as it is passed overstates a loss.
func (s *study) retestMistakes(ctx context.Context) {
	mistakes := slices.DeleteFunc(s.allTurns(), func(t *turn) bool { return t.shares == nil })
	slices.SortStableFunc(mistakes, func(a, b *turn) int { return cmp.Compare(s.trials(b).mean(), s.trials(a).mean()) })
	for _, t := range mistakes {
		trials := s.trials(t)
		for len(trials) < surerTrials && trials.margin() > trials.mean()/4 && s.spent < s.budget() && ctx.Err() == nil {
			trials = s.addTrial(t)
		}
		if trials.mean() <= trials.margin() {
			t.shares = nil
		}
	}
}

// lookCloser spends what is left of the budget on finding one mistake, if none is known. A few pairs of roll-outs
// often miss a loss that is small beside their noise, or that only one in ten of them meets.
func (s *study) lookCloser(ctx context.Context) {
	open, noise := s.unlikeTurns(), s.noise()
	if slices.ContainsFunc(open, func(t *turn) bool { return t.shares != nil }) {
		return
	}
	for len(open) > 0 && s.spent < s.budget() && ctx.Err() == nil {
		index := indexOfMost(open, func(t *turn) float64 { return s.hope(t, noise) })
		t := open[index]
		trials := s.addTrial(t)
		switch {
		case len(trials) < surerTrials:
		case s.proves(trials):
			s.layOnSeats(t)
			s.lookForRebound(t)
			return
		case len(trials) >= closestTrials || trials.mean()+trials.marginAt(1) <= s.least:
			open = slices.Delete(open, index, index+1)
		}
	}
}

// hope is a high estimate of a turn's loss. The coarse pass counts as one trial.
func (s *study) hope(t *turn, noise float64) float64 {
	trials := s.trials(t)
	count := float64(len(trials) + 1)
	spread := math.Sqrt((float64(noise*noise) + float64(trials.variance()*(count-1))) / count)
	return (t.guess+trials.sum())/count + spread/math.Sqrt(count)
}

// proves reports whether trials show a loss beyond their noise.
func (s *study) proves(trials sample) bool {
	return len(trials) >= fewestTrials && trials.mean() > max(trials.marginAt(s.strictness), s.least)
}

func (s *study) settled(trials sample) bool {
	// A turn is given up once even a hopeful view of its loss could not be proved in mostTrials.
	provable := max(s.least, s.strictness*math.Sqrt(trials.variance()/mostTrials))
	hopeless := len(trials) >= fewestTrials && trials.mean()+trials.marginAt(1) <= provable
	return hopeless || s.proves(trials) || len(trials) >= mostTrials
}

// lookForRebound values the position a turn after a mistake, which may show that the dip was the champion's own.
func (s *study) lookForRebound(t *turn) {
	if t.next != nil && len(t.next.unlike) > 0 {
		s.fine(t.next.after, fewestTrials)
	}
}
