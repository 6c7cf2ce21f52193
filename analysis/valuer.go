package analysis

import (
	"maps"
	"slices"

	"cogarena/episode"
	"cogarena/game"
)

// Valuer gives a review's value of each position for one side, while the episode is still being played. It follows the
// episode on a match of its own, so that the bots that look on cannot change it. It is not safe for concurrent use.
type Valuer struct {
	study    study
	rollOuts int
	watched  *episode.Episode
	// values has each part's: its score once it has ended, and its opening value until it begins.
	values map[int]float64
	// valuedTurn is the turn in which values was last brought up to date.
	valuedTurn int
}

// NewValuer starts to follow an episode of some policies, for a seat's side. A value is the mean of rollOuts.
func NewValuer(g game.Game, config game.Config, policies []game.Policy, seat, rollOuts int) (*Valuer, error) {
	seats, ownBots := make([]episode.Seat, len(policies)), map[int]string{}
	for index, policy := range policies {
		seats[index].Policy, ownBots[index] = policy, policy.Bot
		if policy.Kind == game.Prompted {
			ownBots[index] = g.Info().Fallback
		}
	}
	e, err := episode.New(g, config, seats)
	if err != nil {
		return nil, err
	}
	v := &Valuer{rollOuts: rollOuts, watched: e.Rollout(), values: map[int]float64{}, valuedTurn: -1}
	s := &v.study
	*s = study{
		info: g.Info(), terms: config.Terms(), options: Options{Seat: seat},
		repeated: &repetition{end: e.Match()}, ownBots: ownBots,
	}
	s.chooseBots(policies)
	s.chooseAdvised(policies)
	s.seatBots(v.watched)
	return v, v.valueLaterParts()
}

// valueLaterParts has the bots play up to each part's opening. How they get there does not affect it.
func (v *Valuer) valueLaterParts() error {
	e := v.watched.Rollout()
	for part := v.study.partOf(e); len(v.values) < len(v.study.info.Parts)-1 && !e.Over(); {
		if opened := v.study.partOf(e); opened != part {
			part = opened
			v.values[part] = v.valueAt(e, part)
		} else if _, err := e.Step(); err != nil {
			return err
		}
	}
	return nil
}

func (v *Valuer) valueAt(e *episode.Episode, part int) float64 {
	n := &node{part: part, episode: e}
	v.study.coarse(n, v.rollOuts)
	return n.coarse.mean()
}

// Follow takes the decisions of each Step of the episode.
func (v *Valuer) Follow(decisions []game.Decision) error {
	e, s := v.watched, &v.study
	part := s.partOf(e)
	s.advise(e)
	for _, decision := range decisions {
		if err := e.Give(decision.Request, decision.Order); err != nil {
			return err
		}
	}
	if _, err := e.Step(); err != nil {
		return err
	}
	if s.ended(e, part) {
		v.values[part] = s.scoreIn(e.Match().Outcome(), part)
	}
	return nil
}

// Value is the score that the side can expect if the champion takes over. Where a turn is many ticks of actions, it
// changes only from one turn to the next.
func (v *Valuer) Value() float64 {
	if e := v.watched; !e.Over() && turnOf(e) != v.valuedTurn {
		part := v.study.partOf(e)
		v.values[part], v.valuedTurn = v.valueAt(e, part), turnOf(e)
	}
	total := 0.0
	for _, part := range slices.Sorted(maps.Keys(v.values)) {
		total += float64(v.study.weight() * v.values[part])
	}
	return total
}
