package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/usage"
)

// wholeMatch stands for the part in a game that has none.
const wholeMatch = -1

// study is the work of reviewing one side in one replay.
type study struct {
	info    *game.Info
	terms   game.Terms
	options Options
	// replay holds no plans, which would steer the bots that watch.
	replay   game.Replay
	repeated *repetition
	outcome  game.Outcome

	side []int
	// bots plays each seat in roll-outs.
	bots   []string
	others []Other
	// advised lists the side's seats that give plans, and ownPlans has those that they gave. ownBots has the bots that
	// really made the side's actions, where they are known.
	advised  []int
	ownPlans map[int][]game.Decision
	ownBots  map[int]string
	// otherController says that some seat's plans were not carried out by our fallback bot.
	otherController bool
	// stretches has each part that is looked at, in the order of play.
	stretches []*stretch
	// played counts the turns of roll-outs, and spent adds what a game.Meter says that their bots cost.
	played, spent int
	// To be a mistake, a loss must exceed least, and strictness times its standard error.
	least, strictness float64
}

// stretch is the turns of one part, or of a whole match that has no parts. Its values are the part's score.
type stretch struct {
	part  int
	turns []*turn
	// end is the position after the last turn.
	end *node
}

// turn is one turn of the replay.
type turn struct {
	number, tick int
	// before and after are the positions around it, as it was played.
	before, after *node
	// unlike lists the side's seats that did not play as the champion would have.
	unlike []int
	// surprising says that another side did not play as its bot does in roll-outs.
	surprising bool
	// branches holds the positions after the turn with the champion in some seats, by a list of those seats.
	branches map[string]*node
	// next is nil at the end of a stretch.
	next *turn

	// guess is the turn's loss by the coarse pass. shares, by seat, are set once it has proved a mistake.
	guess    float64
	shares   map[int]float64
	together bool
}

type withoutPlans struct{ game.Replay }

func (r withoutPlans) Recorded(request game.Request) (game.Decision, bool) {
	if request.Kind == game.KindPlan {
		return game.Decision{}, false
	}
	return r.Replay.Recorded(request)
}

func newStudy(g game.Game, replay game.Replay, options Options) (*study, error) {
	s := &study{info: g.Info(), terms: replay.Config().Terms(), options: options, replay: withoutPlans{replay}}
	if seats := s.terms.Seats(); options.Seat < 0 || options.Seat >= seats {
		return nil, usage.Errorf("there is no seat %d: the seats are 0 to %d", options.Seat, seats-1)
	}
	if options.Part != "" && len(s.info.Parts) == 0 {
		return nil, usage.Errorf("%s has no parts, and so none called %q", s.info.Title, options.Part)
	}
	if options.Part != "" && !slices.Contains(s.info.Parts, options.Part) {
		return nil, usage.Wrap(game.Unknown(s.info.Name+" part", options.Part, s.info.Parts))
	}
	record, err := replay.Verify()
	if err != nil {
		return nil, fmt.Errorf("only a replay that verifies can be reviewed, and this one %w", err)
	}
	s.outcome = record.Outcome()
	if s.repeated, err = repeat(g, replay); err != nil {
		return nil, err
	}
	end := s.repeated.end
	if s.outcome.Complete && (!end.Over() || !slices.Equal(end.Outcome().Scores, s.outcome.Scores)) {
		return nil, errors.New("the replay cannot be reviewed: its orders alone do not lead to its score")
	}
	if options.Policies == nil {
		options.Policies = game.PoliciesOf(s.info, replay)
	}
	s.chooseBots(options.Policies)
	if err := s.chooseActors(g, replay, options.Policies); err != nil {
		return nil, err
	}
	return s, s.watch(g, replay)
}

func (s *study) chooseBots(policies []game.Policy) {
	s.bots, s.others = make([]string, s.terms.Seats()), []Other{}
	for seat := range s.bots {
		if s.info.Side(seat) == s.info.Side(s.options.Seat) && !slices.Contains(s.options.company, seat) {
			s.side, s.bots[seat] = append(s.side, seat), s.info.Champion()
			continue
		}
		known := ""
		if seat < len(policies) && policies[seat].Kind == game.Scripted {
			known = s.info.BotCalled(policies[seat].Bot)
		}
		s.bots[seat] = cmp.Or(known, s.info.StandIn())
		s.others = append(s.others, Other{seat, s.repeated.end.Alias(seat), s.bots[seat], known == ""})
	}
}

// watch repeats the replay with the roll-outs' bots looking on, so that they can take over at any turn.
func (s *study) watch(g game.Game, withPlans game.Replay) error {
	e, err := onlyWatched(g, s.replay)
	if err != nil {
		return err
	}
	var current *stretch
	for !e.Over() && s.repeated.openings[turnOf(e)] != nil {
		part := s.partOf(e)
		if current == nil || current.part != part {
			current = &stretch{part: part, end: &node{part: part, episode: e.Clone()}}
			if s.looksAt(part) {
				s.stretches = append(s.stretches, current)
			}
		}
		t := &turn{number: turnOf(e), tick: e.Match().Tick(), before: current.end, branches: map[string]*node{}}
		s.notePlans(e, withPlans)
		s.advise(e)
		if _, err := playTurn(e, func() ([]game.Decision, error) { return s.watchStep(e, t) }); err != nil {
			return err
		}
		slices.Sort(t.unlike)
		t.after = &node{part: part, episode: e.Clone()}
		if count := len(current.turns); count > 0 {
			current.turns[count-1].next = t
		}
		current.turns, current.end = append(current.turns, t), t.after
	}
	return nil
}

// watchStep steps as recorded, and notes which seats' bots would have done otherwise.
func (s *study) watchStep(e *episode.Episode, t *turn) ([]game.Decision, error) {
	wanted := make([]game.Order, len(s.bots))
	for _, request := range e.Pending() {
		if request.Kind != game.KindPlan {
			wanted[request.Seat] = e.Match().BotOrder(request, s.bots[request.Seat])
		}
		for _, bot := range s.options.onlookers {
			if request.Kind == game.KindOrder && bot != s.info.Champion() && slices.Contains(s.side, request.Seat) &&
				s.looksAt(t.before.part) {
				e.Match().BotOrder(request, bot)
			}
		}
	}
	decisions, err := e.Step()
	for _, decision := range decisions {
		switch seat := decision.Seat; {
		case slices.Contains(t.unlike, seat) || sameOrder(decision.Order, wanted[seat]):
		case slices.Contains(s.side, seat):
			t.unlike = append(t.unlike, seat)
		default:
			t.surprising = true
		}
	}
	return decisions, err
}

func (s *study) looksAt(part int) bool {
	return s.options.Part == "" || s.info.Parts[part] == s.options.Part
}

func (s *study) partOf(e *episode.Episode) int {
	if len(s.info.Parts) == 0 {
		return wholeMatch
	}
	return e.Match().(game.PartTeller).Part(s.options.Seat)
}

func (s *study) scoreIn(outcome game.Outcome, part int) float64 {
	if part == wholeMatch {
		return outcome.Scores[s.options.Seat]
	}
	return outcome.Parts[part][s.options.Seat]
}

// weight is what one stretch's score counts for in the review's.
func (s *study) weight() float64 {
	if s.options.Part != "" {
		return 1
	}
	return 1 / float64(max(len(s.info.Parts), 1))
}

// ofRange turns a share of the range of scores into a stretch's points.
func (s *study) ofRange(share float64) float64 {
	return share * math.Abs(s.terms.MaxScore-s.terms.MinScore) / s.weight()
}

func (s *study) allTurns() []*turn {
	var turns []*turn
	for _, stretch := range s.stretches {
		turns = append(turns, stretch.turns...)
	}
	return turns
}

// unlikeTurns lists those that the champion would have played otherwise.
func (s *study) unlikeTurns() []*turn {
	return slices.DeleteFunc(s.allTurns(), func(t *turn) bool { return len(t.unlike) == 0 })
}
