package analysis

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"cogarena/episode"
	"cogarena/game"
)

// The coarse pass numbers its variations from 1, and the fine pass from firstFine. A turn that is picked for looking
// bad is thus tested on luck that did not pick it.
const firstFine = 1001

// lapseOdds is how seldom, in a game that is no Varier, the fallback bot plays a turn of a roll-out: one in so many.
const lapseOdds = 6

// node is a position between two turns, with the scores of its roll-outs so far, by variation.
type node struct {
	part         int
	episode      *episode.Episode
	coarse, fine sample
}

// all pools the node's roll-outs.
func (n *node) all() sample { return slices.Concat(n.coarse, n.fine) }

// extend plays roll-outs of a node until it has count scores, whose variations are numbered from first.
func (s *study) extend(n *node, scores *sample, first, count int) {
	for len(*scores) < count {
		*scores = append(*scores, s.rollOut(n, first+len(*scores)))
	}
}

func (s *study) coarse(n *node, count int) { s.extend(n, &n.coarse, 1, count) }

func (s *study) fine(n *node, count int) sample {
	s.extend(n, &n.fine, firstFine, count)
	return n.fine[:count]
}

// ended reports whether there is nothing left to play of a part.
func (s *study) ended(e *episode.Episode, part int) bool { return e.Over() || s.partOf(e) != part }

// rollOut has the bots play on from a node, and returns the side's score.
func (s *study) rollOut(n *node, variation int) float64 {
	if s.ended(n.episode, n.part) {
		return s.scoreIn(n.episode.Match().Outcome(), n.part)
	}
	e := n.episode.Rollout()
	defer s.payForBots(e)
	s.seatBots(e)
	varier, varies := e.Match().(game.Varier)
	if varies {
		varier.Vary(variation)
	}
	estimator, estimates := e.Match().(game.Estimator)
	for played := 0; !s.ended(e, n.part); played++ {
		if estimates {
			if score, known := estimator.Estimate(s.options.Seat, played); known {
				return min(max(score, s.terms.MinScore), s.terms.MaxScore)
			}
		}
		turn := turnOf(e)
		s.advise(e)
		if !varies {
			s.lapse(e, variation, turn)
		}
		for !e.Over() && turnOf(e) == turn {
			_, err := e.Step()
			must(err)
		}
		s.played++
		s.spent++
	}
	return s.scoreIn(e.Match().Outcome(), n.part)
}

func (s *study) payForBots(e *episode.Episode) {
	if meter, ok := e.Match().(game.Meter); ok {
		s.spent += meter.BotWork()
	}
}

// lapse seats the bots for one turn, with now and then the fallback bot in one seat.
func (s *study) lapse(e *episode.Episode, variation, turn int) {
	s.seatBots(e)
	random := rand.New(rand.NewPCG(uint64(variation), uint64(turn)))
	if seat := random.IntN(lapseOdds * len(s.bots)); seat < len(s.bots) {
		must(e.TakeOver(seat, episode.Bot(s.info.Fallback)))
	}
}

func (s *study) seatBots(e *episode.Episode) {
	for seat, bot := range s.bots {
		must(e.TakeOver(seat, episode.Bot(bot)))
	}
}

// handOver makes a copy of a turn's opening play as recorded, but for the champion in the given seats.
func (s *study) handOver(e *episode.Episode, t *turn, seats []int) {
	s.seatBots(e)
	e.Follow(s.replay, episode.WholeReplay)
	for _, seat := range seats {
		must(e.TakeOver(seat, episode.Bot(s.bots[seat])))
	}
	s.replayActors(e, t, seats)
}

// playChanged plays a turn that has been handed over. If it now runs past the replay's end, bots play the rest of it.
func (s *study) playChanged(e *episode.Episode) []game.Decision {
	decisions, err := playTurn(e, func() ([]game.Decision, error) {
		decisions, err := e.Step()
		if err != nil {
			s.seatBots(e)
			return e.Step()
		}
		return decisions, nil
	})
	must(err)
	s.played++
	s.spent++
	return decisions
}

// branch is the position after a turn, had the champion played it in the given seats.
func (s *study) branch(t *turn, seats []int) *node {
	if len(seats) == 0 {
		return t.after
	}
	key := fmt.Sprint(seats)
	if t.branches[key] == nil {
		e := t.before.episode.Rollout()
		s.handOver(e, t, seats)
		s.playChanged(e)
		t.branches[key] = &node{part: t.before.part, episode: e}
	}
	return t.branches[key]
}

// best is the position after a turn, had the champion played it for the whole side.
func (s *study) best(t *turn) *node {
	if len(t.unlike) == 0 {
		return t.after
	}
	return s.branch(t, s.side)
}

// triedBest is best, or an empty node if that has not been played.
func (s *study) triedBest(t *turn) *node {
	if n := t.branches[fmt.Sprint(s.side)]; n != nil {
		return n
	}
	return &node{}
}

// must is for errors that the game's own bots, in seats that exist, cannot cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
