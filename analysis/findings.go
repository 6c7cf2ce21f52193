package analysis

import (
	"cmp"
	"slices"

	"cogarena/game"
)

// leastSetback is the least share of the range of scores that is listed as bad luck.
const leastSetback = 0.04

// lastingTurns is how long a setback must last.
const lastingTurns = 3

// review writes up what the search found.
func (s *study) review() *Review {
	r := &Review{
		Game: s.info.Name, Seat: s.options.Seat, Side: s.sideName(), Seats: s.side, Part: s.options.Part,
		Champion: s.championName(), Others: s.others, Advised: s.advised,
		MinScore: s.terms.MinScore, MaxScore: s.terms.MaxScore,
		Score: s.scoreIn(s.outcome, slices.Index(s.info.Parts, s.options.Part)), Terms: s.scoreTerms(),
		Mistakes: []Mistake{}, Leaks: []Leak{}, BadLuck: []Setback{},
	}
	if outliner, ok := s.repeated.end.(game.Outliner); ok {
		r.Outline = new(outliner.Outline())
	}
	s.addStretches(r)
	r.Lost.Total = r.Curve[0].Value - r.Score
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.Loss, a.Loss) })
	slices.SortStableFunc(r.BadLuck, func(a, b Setback) int { return cmp.Compare(b.Loss, a.Loss) })
	slices.SortStableFunc(r.Leaks, func(a, b Leak) int { return cmp.Compare(b.Loss, a.Loss) })
	r.Leaks = slices.DeleteFunc(r.Leaks, func(leak Leak) bool { return leak.Loss < r.ofRange(leastMistake) })
	r.Effort = s.played
	r.Verdict = r.verdict()
	r.Summary = r.summary() + s.caveat()
	return r
}

// addStretches draws the curve, on which a stretch counts by its first value until it begins and its last once it ends.
func (s *study) addStretches(r *Review) {
	values, drops := make([][]float64, len(s.stretches)), make([][]drop, len(s.stretches))
	value := r.Score
	for i, st := range s.stretches {
		values[i], drops[i] = s.settle(st)
		unplayed := float64(s.weight() * (values[i][len(st.turns)] - s.scoreIn(s.outcome, st.part)))
		r.Lost.Unplayed += unplayed
		value += unplayed + float64(s.weight()*(values[i][0]-values[i][len(st.turns)]))
	}
	accounts := map[int][]game.Account{}
	for _, account := range s.repeated.accounts {
		if slices.Contains(s.side, account.Seat) {
			accounts[account.Turn] = append(accounts[account.Turn], account)
		}
	}
	last := Value{Value: r.Score}
	for i, st := range s.stretches {
		for index, t := range st.turns {
			r.Curve = append(r.Curve, Value{t.number, t.tick, min(max(value, r.MinScore), r.MaxScore)})
			value -= float64(s.weight() * (values[i][index] - values[i][index+1]))
			s.addTurn(r, t, drops[i][index], accounts[t.number])
			recovered := slices.Max(values[i][index+1 : min(index+1+lastingTurns, len(values[i]))])
			s.addSetback(r, t, min(drops[i][index].luck, values[i][index]-recovered), accounts[t.number])
		}
		last.Turn, last.Tick = st.turns[len(st.turns)-1].number+1, st.end.episode.Match().Tick()
	}
	r.Curve = append(r.Curve, last)
}

// addTurn lays a turn's drop on the side's seats.
func (s *study) addTurn(r *Review, t *turn, d drop, accounts []game.Account) {
	d = drop{d.mistake * s.weight(), d.leak * s.weight(), d.luck * s.weight()}
	r.Lost.Mistakes += d.mistake
	r.Lost.Leak += d.leak
	r.Lost.Luck += d.luck
	suspects := suspectsOf(t, accounts)
	for _, account := range accounts {
		mistake, leak := Turn{account, float64(d.mistake * t.shares[account.Seat])}, Turn{Account: account}
		if mistake.Loss > 0 {
			r.Mistakes = append(r.Mistakes, s.describe(t, mistake))
		}
		if slices.Contains(suspects, account.Seat) && d.leak != 0 {
			leak.Loss = d.leak / float64(len(suspects))
			r.addLeak(leak)
		}
		r.Turns = append(r.Turns, Turn{account, mistake.Loss + leak.Loss})
	}
}

// suspectsOf lists the seats that a small loss is laid on: those that played unlike the champion, and of them only
// those whose events show a mistake, if any do.
func suspectsOf(t *turn, accounts []game.Account) []int {
	var erred []int
	for _, account := range accounts {
		if account.Kind != "" && slices.Contains(t.unlike, account.Seat) {
			erred = append(erred, account.Seat)
		}
	}
	if erred == nil {
		return t.unlike
	}
	return erred
}

func (r *Review) addLeak(turn Turn) {
	index := slices.IndexFunc(r.Leaks, func(leak Leak) bool {
		return leak.Phase == turn.Phase && leak.Kind == turn.Kind
	})
	if index < 0 {
		index, r.Leaks = len(r.Leaks), append(r.Leaks, Leak{Phase: turn.Phase, Kind: turn.Kind})
	}
	r.Leaks[index].Loss += turn.Loss
	r.Leaks[index].Turns++
}

func (s *study) addSetback(r *Review, t *turn, loss float64, accounts []game.Account) {
	if loss < s.ofRange(leastSetback) || loss <= gaps(t.before, t.after).margin() {
		return
	}
	setback := Setback{Turn: t.number, Tick: t.tick, Seat: s.options.Seat, Loss: loss * s.weight()}
	// The seat whose events show most is the likeliest to have been hit.
	if index := slices.IndexFunc(accounts, func(a game.Account) bool { return a.Kind != "" }); index >= 0 {
		accounts = accounts[index : index+1]
	}
	switch {
	case len(accounts) == 1 && accounts[0].Outcome != "":
		setback.Seat = accounts[0].Seat
		setback.Why = s.repeated.end.Alias(setback.Seat) + " " + accounts[0].Outcome
	case t.surprising:
		setback.Why = "the other side played better than its bot does in roll-outs"
	default:
		setback.Why = "play took a worse course than it usually does from there"
	}
	r.BadLuck = append(r.BadLuck, setback)
}

// describe plays a mistake's turn again with the better order, to say what would have come of it.
func (s *study) describe(t *turn, played Turn) Mistake {
	seat := played.Seat
	m := Mistake{
		Turn: t.number, Tick: t.tick, Seat: seat, Alias: s.repeated.end.Alias(seat),
		Loss: played.Loss, Margin: s.trials(t).margin() * s.weight(), Together: t.together,
		Phase: played.Phase, Kind: played.Kind, Place: played.Place, Played: played.Order,
		Why:        cmp.Or(played.Outcome, "left a position that is worth less"),
		PlayedMove: Move{encodeOrder(s.repeated.orders[seatTurn{seat, t.number}]), played.Path, played.Target},
	}
	if teller, ok := s.repeated.openings[t.number].Match().(game.KnowledgeTeller); ok {
		m.Knew = teller.Knows(seat)
	}
	changed := []int{seat}
	if t.together {
		changed = s.side
	}
	e := t.before.episode.Clone()
	s.handOver(e, t, changed)
	decisions := s.playChanged(e)
	for i, better := range accountsOf(e.Match(), t.number, decisions) {
		if better.Seat != seat {
			continue
		}
		m.Better, m.Instead, m.BetterMove = better.Order, better.Outcome, Move{nil, better.Path, better.Target}
		if decisions[i].Kind == game.KindOrder {
			m.BetterMove.Order = encodeOrder(decisions[i].Order)
		} else if slices.Contains(s.advised, seat) {
			m.BetterMove.Order = encodeOrder(t.before.episode.Match().(game.PlanAdviser).AdvisePlan(seat))
		}
	}
	return m
}

func (s *study) sideName() string {
	switch {
	case len(s.info.Teams) > 1:
		return s.info.Teams[s.info.Side(s.options.Seat)]
	case len(s.side) == 1:
		return s.repeated.end.Alias(s.options.Seat)
	}
	return "the team"
}

// scoreTerms splits the score, unless the episode was cut short or only one part counts.
func (s *study) scoreTerms() []game.ScoreTerm {
	terms := []game.ScoreTerm{}
	if !s.outcome.Complete || s.options.Part != "" {
		return terms
	}
	if splitter, ok := s.repeated.end.(game.ScoreSplitter); ok {
		return append(terms, splitter.SplitScore(s.options.Seat)...)
	}
	for part, name := range s.info.Parts {
		terms = append(terms, game.ScoreTerm{Name: name, Points: s.weight() * s.scoreIn(s.outcome, part)})
	}
	return terms
}
