package gym

import (
	"math"

	"cogarena/game"
	"cogarena/game/env"
)

// episode is one of a batch's matches, stopped where a learner must act.
type episode struct {
	*lineUp
	config game.Config
	seed   int64
	match  game.Match
	codec  env.Codec

	// requests are the open turn's, and empty once the match is over.
	requests  []game.Request
	decisions []game.Decision
	// paid is the sum of each learner's rewards.
	paid []float64
}

func (e *episode) start(seed int64) {
	e.config.SetSeedAndNames(seed, e.names)
	e.seed, e.match = seed, e.game.Start(e.config)
	e.codec = e.game.Attach(e.match)
	for seat, bot := range e.bots {
		entrant := game.Policy{Kind: game.Scripted, Bot: bot, Label: e.names[seat]}
		if bot == "" {
			entrant.Kind = game.External
		}
		e.match.Seat(seat, entrant)
	}
	clear(e.paid)
	e.runToLearner()
}

// runToLearner plays through the ticks and turns that ask nothing of a learner.
func (e *episode) runToLearner() {
	for !e.match.Over() {
		requests, turn := e.match.Open()
		e.requests = requests
		for _, request := range requests {
			if e.bots[request.Seat] == "" {
				return
			}
		}
		if turn {
			e.answer(nil, nil)
		}
		e.match.Advance(math.MaxInt32)
	}
	e.requests = nil
}

// answer takes each learner's order from ready, or else makes it from its row of actions.
func (e *episode) answer(actions []float64, ready []game.Order) {
	width := len(e.spaces.Action)
	e.decisions = e.decisions[:0]
	for _, request := range e.requests {
		decision := game.Decision{Request: request, Source: game.FromPlayer}
		switch bot, learner := e.bots[request.Seat], e.learnerIn[request.Seat]; {
		case bot != "":
			decision.Source, decision.Order = game.FromBot, e.match.BotOrder(request, bot)
		case ready != nil && ready[learner] != nil:
			decision.Order = ready[learner]
		default:
			decision.Order = e.codec.Order(request.Seat, actions[learner*width:][:width])
		}
		e.decisions = append(e.decisions, decision)
	}
	e.match.Answer(e.decisions)
}

func (e *episode) step(actions []float64, ready []game.Order) {
	e.answer(actions, ready)
	e.match.Advance(math.MaxInt32)
	e.runToLearner()
}

// pay writes the rewards since the last payment, and their sums.
func (e *episode) pay(rewards, scores []float64) {
	earned := e.codec.Earned
	if e.match.Over() {
		final := e.match.Outcome().Scores
		earned = func(seat int) float64 { return final[seat] }
	}
	for learner, seat := range e.learners {
		total := earned(seat)
		rewards[learner], scores[learner], e.paid[learner] = total-e.paid[learner], total, total
	}
}

func (e *episode) observe(observations []byte, asked []bool) {
	for learner, seat := range e.learners {
		e.codec.Observe(seat, observations[learner*e.observationBytes:][:e.observationBytes])
		_, asked[learner] = e.requestOf(seat)
	}
}

func (e *episode) requestOf(seat int) (game.Request, bool) {
	for _, request := range e.requests {
		if request.Seat == seat {
			return request, true
		}
	}
	return game.Request{}, false
}
