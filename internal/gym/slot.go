package gym

import (
	"errors"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/env"
)

// slot is a place in a batch. It holds one episode after another, each stopped where a learner must act.
type slot struct {
	*lineUp
	config  game.Config
	episode *episode.Episode
	codec   env.Codec
	// valuers is by side, and is empty unless the rewards are a review's.
	valuers map[int]*analysis.Valuer
	players []learner
}

// learner is one learner's part in an episode.
type learner struct {
	// request is open if asked.
	request game.Request
	asked   bool
	// failures are those of its replies to that request, and rejected says why the last of them could not be read.
	failures []game.Failure
	rejected string
	// value is where its rewards have brought it.
	value float64
}

func (s *slot) start(seed int64) (err error) {
	s.config.SetSeedAndNames(seed, s.names)
	if s.episode, err = episode.New(s.game, s.config, s.seats); err != nil {
		return err
	}
	s.codec = s.game.Attach(s.episode.Match())
	clear(s.players)
	if err := s.startValuers(); err != nil {
		return err
	}
	if err := s.stepToLearner(); err != nil {
		return err
	}
	if s.episode.Over() {
		return errors.New("the episode ends before it asks anything of your seats: give settings that make it longer")
	}
	if s.valuers != nil {
		for i, seat := range s.learners {
			s.players[i].value = s.valueOf(seat)
		}
	}
	return nil
}

func (s *slot) startValuers() (err error) {
	if s.rollOuts == 0 {
		return nil
	}
	policies := make([]game.Policy, len(s.seats))
	for seat := range policies {
		policies[seat] = s.seats[seat].Policy
	}
	s.valuers = map[int]*analysis.Valuer{}
	for _, seat := range s.learners {
		if side := s.game.Info().Side(seat); s.valuers[side] == nil && err == nil {
			s.valuers[side], err = analysis.NewValuer(s.game, s.config, policies, seat, s.rollOuts)
		}
	}
	return err
}

// stepToLearner plays through the turns that ask nothing of a learner.
func (s *slot) stepToLearner() error {
	for !s.episode.Over() && !s.askLearners() {
		if err := s.stepEpisode(); err != nil {
			return err
		}
	}
	return nil
}

// askLearners hands the learners their pending requests, and reports whether there were any.
func (s *slot) askLearners() (asked bool) {
	for _, request := range s.episode.Pending() {
		index, isPlan := s.learnerIn[request.Seat], request.Kind == game.KindPlan
		if index == noLearner || isPlan != (s.planner != nil) || isPlan && !s.episode.ReadyForPlans() {
			continue
		}
		l := &s.players[index]
		l.request, l.asked, l.failures, asked = request, true, nil, true
	}
	return asked
}

func (s *slot) stepEpisode() error {
	decisions, err := s.episode.Step()
	if s.valuers == nil {
		return err
	}
	for _, valuer := range s.valuers {
		if err == nil {
			err = valuer.Follow(decisions)
		}
	}
	return err
}

// step takes each learner's reply, or else its row of actions. The episode stays where it is if one is to try again.
func (s *slot) step(actions []float64, replies []*Reply) error {
	width, waiting := len(s.spaces.Action), false
	for i := range s.players {
		l := &s.players[i]
		l.rejected = ""
		if !l.asked {
			continue
		}
		if err := s.decide(l, actions[i*width:][:width], replies[i]); err != nil {
			return err
		}
		waiting = waiting || l.asked
	}
	if waiting || s.episode.Over() {
		return nil
	}
	if err := s.stepEpisode(); err != nil {
		return err
	}
	return s.stepToLearner()
}

func (s *slot) decide(l *learner, action []float64, reply *Reply) error {
	var order game.Order
	var unreadable error
	switch {
	case reply != nil:
		order, unreadable = s.episode.Read(l.request, reply.Text)
	case s.planner != nil:
		match := s.episode.Match()
		order, unreadable = match.Ask(l.request).Read(s.planner.Plan(match, action))
	default:
		order = s.codec.Order(l.request.Seat, action)
	}
	if unreadable != nil {
		l.failures = append(l.failures, episode.Unreadable(len(l.failures)+1, unreadable))
		l.rejected = unreadable.Error()
		if len(l.failures) < s.attempts {
			return nil
		}
	}
	l.asked = false
	if l.failures == nil {
		return s.episode.Give(l.request, order)
	}
	return s.episode.GiveAfter(l.request, order, l.failures)
}

// scoreOf is how much of its score a seat has been given so far.
func (s *slot) scoreOf(seat int) float64 {
	if s.episode.Over() {
		return s.episode.Match().Outcome().Scores[seat]
	}
	return s.codec.Earned(seat)
}

// valueOf is a review's value for a seat, which ends as its score.
func (s *slot) valueOf(seat int) float64 {
	if s.episode.Over() {
		return s.scoreOf(seat)
	}
	return s.valuers[s.game.Info().Side(seat)].Value()
}

// pay writes what came of the last step. The slot's first learner has the index first.
func (s *slot) pay(out *Frame, first int) {
	for i, seat := range s.learners {
		l, score := &s.players[i], s.scoreOf(seat)
		value := score
		if s.valuers != nil {
			value = s.valueOf(seat)
		}
		out.Rewards[first+i], out.Scores[first+i], out.Unreadable[first+i] = value-l.value, score, l.rejected != ""
		l.value = value
	}
}

// observe writes how things stand.
func (s *slot) observe(out *Frame, first int) {
	for i, seat := range s.learners {
		s.codec.Observe(seat, out.Observations[(first+i)*s.observationBytes:][:s.observationBytes])
		out.Asked[first+i], out.Values[first+i] = s.players[i].asked, s.players[i].value
	}
}
