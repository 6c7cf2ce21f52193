package gym

import (
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/env"
)

// slot is a place in a batch. It holds one episode after another, each stopped where a learner must act.
type slot struct {
	*lineUp
	config  game.Config
	seed    int64
	episode *episode.Episode
	codec   env.Codec
	// paid is the sum of each learner's rewards.
	paid []float64
}

func (s *slot) start(seed int64) (err error) {
	s.config.SetSeedAndNames(seed, s.names)
	s.seed = seed
	if s.episode, err = episode.New(s.game, s.config, s.seats); err != nil {
		return err
	}
	s.codec = s.game.Attach(s.episode.Match())
	clear(s.paid)
	return s.stepToLearner()
}

// stepToLearner plays through the turns that ask nothing of a learner.
func (s *slot) stepToLearner() error {
	for !s.episode.Over() {
		for _, request := range s.episode.Pending() {
			if s.asksLearner(request) {
				return nil
			}
		}
		if _, err := s.episode.Step(); err != nil {
			return err
		}
	}
	return nil
}

func (s *slot) asksLearner(request game.Request) bool { return s.learnerIn[request.Seat] != noLearner }

// step takes each learner's order from ready, or else makes it from its row of actions.
func (s *slot) step(actions []float64, ready []game.Order) error {
	width := len(s.spaces.Action)
	for _, request := range s.episode.Pending() {
		var order game.Order
		switch learner := s.learnerIn[request.Seat]; {
		case learner == noLearner:
			continue
		case ready != nil && ready[learner] != nil:
			order = ready[learner]
		default:
			order = s.codec.Order(request.Seat, actions[learner*width:][:width])
		}
		if err := s.episode.Give(request, order); err != nil {
			return err
		}
	}
	if _, err := s.episode.Step(); err != nil {
		return err
	}
	return s.stepToLearner()
}

// pay writes the rewards since the last payment, and their sums.
func (s *slot) pay(rewards, scores []float64) {
	earned := s.codec.Earned
	if s.episode.Over() {
		final := s.episode.Match().Outcome().Scores
		earned = func(seat int) float64 { return final[seat] }
	}
	for learner, seat := range s.learners {
		total := earned(seat)
		rewards[learner], scores[learner], s.paid[learner] = total-s.paid[learner], total, total
	}
}

func (s *slot) observe(observations []byte, asked []bool) {
	for learner, seat := range s.learners {
		s.codec.Observe(seat, observations[learner*s.observationBytes:][:s.observationBytes])
	}
	clear(asked[:len(s.learners)])
	for _, request := range s.episode.Pending() {
		if s.asksLearner(request) {
			asked[s.learnerIn[request.Seat]] = true
		}
	}
}

func (s *slot) requestOf(seat int) (game.Request, bool) {
	for _, request := range s.episode.Pending() {
		if request.Seat == seat {
			return request, true
		}
	}
	return game.Request{}, false
}
