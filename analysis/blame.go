package analysis

import "slices"

// Each seat of a mistake is tested on seatTrials pairs of roll-outs, and the seats that this picks on namedTrials.
const seatTrials, namedTrials = 4, 8

// layOnSeats shares a mistake out among the seats that played unlike the champion. It leaves some out only if
// roll-outs confirm that the better orders of the rest win back half of the loss.
func (s *study) layOnSeats(t *turn) {
	if len(t.unlike) == 1 {
		t.shares = map[int]float64{t.unlike[0]: 1}
		return
	}
	blame := s.blame(t)
	most := slices.Max(blame)
	var named []int
	for i, seat := range t.unlike {
		// A few roll-outs cannot tell a small share from none.
		if blame[i] >= most/2 {
			named = append(named, seat)
		}
	}
	if most == 0 || len(named) < len(t.unlike) && !s.winsBackHalf(t, named) {
		named, t.together = t.unlike, true
	}
	weights := make(sample, len(named))
	for i, seat := range named {
		weights[i] = 1
		if most > 0 {
			weights[i] = max(blame[slices.Index(t.unlike, seat)], most/2)
		}
	}
	t.shares = map[int]float64{}
	for i, seat := range named {
		t.shares[seat] = weights[i] / weights.sum()
	}
}

// blame is what the champion's order gains in each of t.unlike alone. Where that explains little, as when two carriers
// both go wrong, it adds what each seat's own order costs among champions.
func (s *study) blame(t *turn) sample {
	played, best := s.fine(t.after, seatTrials), s.fine(s.best(t), seatTrials)
	blame := make(sample, len(t.unlike))
	for i, seat := range t.unlike {
		blame[i] = max(s.fine(s.branch(t, []int{seat}), seatTrials).minus(played).mean(), 0)
	}
	t.together = blame.sum() < best.minus(played).mean()/2
	if t.together && s.spent < s.budget() {
		for i, seat := range t.unlike {
			rest := slices.DeleteFunc(slices.Clone(s.side), func(other int) bool { return other == seat })
			blame[i] += max(best.minus(s.fine(s.branch(t, rest), seatTrials)).mean(), 0)
		}
	}
	return blame
}

// winsBackHalf reports whether the champion's orders in some seats clearly gain half of what a turn lost.
func (s *study) winsBackHalf(t *turn, seats []int) bool {
	count := seatTrials
	if s.spent < s.budget() {
		count = namedTrials
	}
	gains := s.fine(s.branch(t, seats), count).minus(s.fine(t.after, count))
	return gains.mean() > max(s.trials(t).mean()/2, gains.margin())
}
