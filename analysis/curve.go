package analysis

import "slices"

// dipTurns is the longest that a false dip is taken to last.
const dipTurns = 3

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
	if t.surprising {
		return true
	}
	change := t.before.all().mean() - s.triedBest(t).all().mean()
	return max(change, -change) > t.before.all().margin()+s.triedBest(t).all().margin()+s.ofRange(leastMistake)
}

// settle gives a stretch's final values, and splits each turn's drop. It works back from the end, which is known.
func (s *study) settle(st *stretch) (values []float64, drops []drop) {
	raw := s.rawValues(st)
	values, drops = slices.Clone(raw), make([]drop, len(st.turns))
	// lift is how far the position after the turn was raised out of a false dip.
	lift := 0.0
	for index, t := range slices.Backward(st.turns) {
		after, d := values[index+1], &drops[index]
		if loss := s.trials(t).mean() - lift; t.shares != nil && loss > s.ofRange(leastMistake) {
			d.mistake = min(loss, s.terms.MaxScore-after)
		}
		pairs, lucky := gaps(s.triedBest(t), t.after), s.lucky(t)
		lift = 0
		switch {
		case d.mistake > 0 && !lucky:
			values[index] = after + d.mistake
		case d.mistake > 0 || len(t.unlike) == 0:
		case lucky && len(pairs) > 0:
			d.leak = pairs.mean()
		default:
			if s.rebounds(t, after-raw[index]) {
				rim := slices.Max(raw[max(index-dipTurns, 0) : index+1])
				values[index] = max(raw[index], min(after, rim))
				lift = values[index] - raw[index]
			}
			d.leak = values[index] - after
		}
		d.luck = values[index] - after - d.mistake - d.leak
	}
	return values, drops
}

// rebounds reports whether the side's own orders raised the value by more than noise. The champion was then at a loss
// where the side was not, and the position was better than its roll-outs say.
func (s *study) rebounds(t *turn, rise float64) bool {
	pairs := gaps(t.after, t.before)
	if len(pairs) < 2 {
		return rise > s.ofRange(2*assumedNoise) && len(t.before.fine) == 0
	}
	return rise > max(pairs.margin(), s.ofRange(leastMistake))
}
