package analysis

import (
	"math"
	"slices"
)

// drop is how a turn's fall in value came about. Its entries add up to that fall.
type drop struct{ mistake, leak, luck float64 }

// rawValues has the mean roll-out of each position of a stretch, its end included. One that has none lies between its
// neighbours.
func (s *study) rawValues(st *stretch) []float64 {
	values := make([]float64, len(st.turns)+1)
	known := 0
	for index := range values {
		scores := st.end.all()
		if index < len(st.turns) {
			scores = s.scoresBefore(st.turns[index])
		}
		if len(scores) == 0 {
			continue
		}
		values[index] = scores.mean()
		slope := (values[index] - values[known]) / interestOf(st.turns[known:index])
		for between := known + 1; between < index; between++ {
			values[between] = values[between-1] + float64(slope*st.turns[between-1].interest())
		}
		known = index
	}
	return values
}

// scoresBefore pools the roll-outs that value a turn's opening. Unless luck came into the turn, those that follow the
// champion's playing of it do too.
func (s *study) scoresBefore(t *turn) sample {
	if s.lucky(t) {
		return t.before.all()
	}
	return slices.Concat(t.before.all(), s.triedBest(t).all())
}

// lucky reports whether the value would have changed in a turn even with the champion's orders.
func (s *study) lucky(t *turn) bool {
	if t.surprising || s.info.Review.NoLuck {
		return t.surprising
	}
	change := t.before.all().mean() - s.triedBest(t).all().mean()
	return max(change, -change) > t.before.all().margin()+s.triedBest(t).all().margin()+s.ofRange(leastMistake)
}

// ownDrop is how much of a fall in value is the doing of the side's orders.
func (s *study) ownDrop(t *turn, fall float64) float64 {
	if len(t.unlike) == 0 {
		return 0
	}
	if pairs := gaps(s.triedBest(t), t.after); len(pairs) > 0 && s.lucky(t) {
		return pairs.mean()
	}
	return fall
}

// lifts says how far each position lies in a false dip. A position is worth at least what the side's own orders went
// on to make of it, beyond noise and luck aside, even if the champion cannot find them. No dip is filled past its rim.
func (s *study) lifts(st *stretch, raw []float64) []float64 {
	lifts, spread := make([]float64, len(raw)), s.spread(st)
	floor := math.Inf(-1)
	for index, t := range slices.Backward(st.turns) {
		if s.ended(t.after.episode, st.part) {
			floor = raw[index+1]
		} else if count := float64(len(t.after.all())); count > 0 {
			floor = max(floor, raw[index+1]-2*spread/math.Sqrt(count))
		}
		fall := raw[index] - raw[index+1]
		floor += min(fall-s.ownDrop(t, fall), 0)
		lifts[index] = max(min(floor, slices.Max(raw[:index+1]))-raw[index], 0)
	}
	return lifts
}

// spread is the usual deviation of one roll-out's score.
func (s *study) spread(st *stretch) float64 {
	var variances sample
	for _, t := range st.turns {
		if scores := t.before.all(); len(scores) > 1 {
			variances = append(variances, scores.variance())
		}
	}
	return s.deviation(variances)
}

// settle gives a stretch's final values, and splits each turn's drop. It works back from the end, which is known.
func (s *study) settle(st *stretch) (values []float64, drops []drop) {
	raw := s.rawValues(st)
	lifts := s.lifts(st, raw)
	values, drops = slices.Clone(raw), make([]drop, len(st.turns))
	for index, t := range slices.Backward(st.turns) {
		after, d := values[index+1], &drops[index]
		values[index] += lifts[index]
		loss := min(s.trials(t).mean()-lifts[index+1], s.terms.MaxScore-after)
		switch lucky := s.lucky(t); {
		case t.shares != nil && loss > s.least:
			d.mistake = loss
			if !lucky {
				values[index] = max(values[index], after+loss)
				d.leak = values[index] - (after + loss)
			}
		case len(t.unlike) == 0:
		case lucky:
			d.leak = s.ownDrop(t, raw[index]-raw[index+1]) + lifts[index] - lifts[index+1]
		default:
			d.leak = values[index] - after
		}
		d.luck = values[index] - after - d.mistake - d.leak
	}
	return values, drops
}
