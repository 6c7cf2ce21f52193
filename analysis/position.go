package analysis

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/usage"
)

// Each answer in a generated suite is valued on a few roll-outs, since most of the noise is that of the positions. One
// that is read by itself has more.
const suiteRollOuts, pinnedRollOuts = 6, 24

// Position is one seat's decision in one turn of a replay, at which other answers can be tried. It is safe for
// concurrent use.
type Position struct {
	// Request is what the seat is asked: an order, or a plan.
	Request game.Request

	// Each answer is valued on rollOuts, unless it is appraised by the game.
	rollOuts            int
	appraised, together bool

	// opening is the match as it was played, plans and all. before is the same with the roll-outs' bots looking on.
	opening game.Match
	before  *node
	// played is nil in a generated position, and if the replay holds nothing that can be played again.
	played *Choice

	mu    sync.Mutex
	study study
	// tried holds the position after each choice so far, by its key.
	tried map[string]*node
}

// Choice is an answer to a position: an order or a plan, or else whatever a bot does there.
type Choice struct {
	Order game.Order
	Bot   string
}

func (c Choice) key() string { return c.Bot + string(encodeOrder(c.Order)) }

// Answer is a choice, and what it is worth.
type Answer struct {
	// Order is the choice in words, Outcome what came of it in that turn, and Kind any mistake that the events show.
	Order   string `json:"order"`
	Outcome string `json:"outcome,omitempty"`
	Kind    string `json:"kind,omitempty"`
	Move    Move   `json:"move"`
	// Value is the score that the side can expect if the champion plays on from there. Margin is the noise, at about
	// 95%, in its difference from the value of the champion's own choice.
	Value  float64 `json:"value"`
	Margin float64 `json:"margin"`
	// Exact says that all its roll-outs came out alike, as did the champion's. They then show nothing of how the value
	// would move with a slightly different order or opponent.
	Exact bool `json:"exact,omitempty"`
}

// At finds the position in which the seat of the options is asked in a turn. The other seats do in that turn as they
// did, unless together is set: the champion then plays for the team-mates.
func At(g game.Game, replay game.Replay, options Options, turn int, together bool) (_ *Position, err error) {
	defer catchFault(&err)
	s, err := newDrillStudy(g, replay, options, []int{options.Seat})
	if err != nil {
		return nil, err
	}
	all := s.positions([]int{options.Seat})
	var turns []int
	for _, p := range all {
		if p.Request.Turn == turn {
			p.rollOuts, p.together, p.played = pinnedRollOuts, together, s.choiceIn(p.Request)
			return p, nil
		}
		turns = append(turns, p.Request.Turn)
	}
	if turns == nil {
		return nil, usage.Errorf("seat %d is never asked for an order or a plan in this episode", options.Seat)
	}
	return nil, usage.Errorf("seat %d is asked nothing in turn %d; choose from %s", options.Seat, turn, Spans(turns))
}

// newDrillStudy takes some seats for prompts', whoever played them. Every bot looks on, since any may be drilled.
func newDrillStudy(g game.Game, replay game.Replay, options Options, seats []int) (*study, error) {
	options.onlookers = g.Info().BotNames()
	options.Policies = slices.Clone(options.Policies)
	if options.Policies == nil {
		options.Policies = game.PoliciesOf(g.Info(), replay)
	}
	for seat := range options.Policies {
		if slices.Contains(seats, seat) {
			options.Policies[seat].Kind = game.Prompted
		}
	}
	return newStudy(g, replay, options)
}

// positions lists the decisions of some of the side's seats, in the order of play.
func (s *study) positions(seats []int) (all []*Position) {
	// A position may be kept for long, and needs none of the other turns.
	bare := *s
	bare.stretches, bare.repeated = nil, nil
	for _, t := range s.allTurns() {
		opening := s.repeated.openings[t.number]
		for _, request := range opening.Pending() {
			tooLate := request.Kind == game.KindPlan && request.Tick+s.terms.Timing.PlanDelay >= s.terms.Ticks
			if request.Kind == game.KindAction || tooLate || !slices.Contains(seats, request.Seat) {
				continue
			}
			all = append(all, &Position{
				Request: request, opening: opening.Match(), rollOuts: suiteRollOuts, before: t.before,
				study: bare, tried: map[string]*node{},
			})
		}
	}
	return all
}

// choiceIn is what the replay says that a seat chose.
func (s *study) choiceIn(request game.Request) *Choice {
	if decision, ok := s.replay.(withoutPlans).Replay.Recorded(request); ok && decision.Order != nil {
		return &Choice{Order: decision.Order}
	}
	if policies := s.options.Policies; request.Seat < len(policies) && s.info.HasBot(policies[request.Seat].Bot) {
		return &Choice{Bot: policies[request.Seat].Bot}
	}
	return nil
}

// Match returns a copy of the match, in which Request is open.
func (p *Position) Match() game.Match { return p.opening.Clone() }

// Setting is what is the same for every answer at a position.
type Setting struct {
	Turn  int    `json:"turn"`
	Tick  int    `json:"tick"`
	Seat  int    `json:"seat"`
	Alias string `json:"alias"`
	// Part is the one whose score the values are, in a game that has parts.
	Part string `json:"part,omitempty"`
	// Appraised says that the values are the game's own judgement, and not from roll-outs.
	Appraised bool `json:"appraised,omitempty"`
	// Knew sums up the seat's view.
	Knew string `json:"knew,omitempty"`
	// ChampionName says by whose play positions are valued. Champion is its answer, and Played the one in the replay,
	// if that can be played again.
	ChampionName string  `json:"champion_name"`
	Champion     Answer  `json:"champion"`
	Played       *Answer `json:"played,omitempty"`
}

// Describe gives the position, and the answers to measure others against.
func (p *Position) Describe(ctx context.Context) (_ Setting, err error) {
	r, match := p.Request, p.Match()
	setting := Setting{Turn: r.Turn, Tick: r.Tick, Seat: r.Seat, Alias: match.Alias(r.Seat)}
	setting.ChampionName, setting.Appraised = p.study.championName(), p.appraised
	if p.before.part != wholeMatch {
		setting.Part = p.study.info.Parts[p.before.part]
	}
	if teller, ok := match.(game.KnowledgeTeller); ok {
		setting.Knew = teller.Knows(r.Seat)
	}
	if p.played != nil {
		setting.Played = new(Answer)
		if *setting.Played, err = p.Value(ctx, *p.played); err != nil {
			return setting, err
		}
	}
	setting.Champion, err = p.Value(ctx, p.champion())
	return setting, err
}

// InheritsMistake reports whether the seat's plan here lost nothing. Whatever went wrong in the turn is then due to the
// plan before it, which stands until this one arrives.
func (p *Position) InheritsMistake(ctx context.Context) bool {
	if p.Request.Kind != game.KindPlan || p.played == nil {
		return false
	}
	setting, err := p.Describe(ctx)
	return err == nil && setting.Played.Value >= setting.Champion.Value
}

// champion is the advised plan, where a review would measure the seat against that.
func (p *Position) champion() Choice {
	if slices.Contains(p.study.advised, p.Request.Seat) {
		return Choice{Order: p.before.episode.Match().(game.PlanAdviser).AdvisePlan(p.Request.Seat)}
	}
	return Choice{Bot: p.study.info.Champion()}
}

// Value plays a choice, and then roll-outs. Every choice meets the same luck in them.
func (p *Position) Value(ctx context.Context, choice Choice) (_ Answer, err error) {
	defer catchFault(&err)
	p.mu.Lock()
	defer p.mu.Unlock()
	choice = p.settle(choice)
	answer := p.account(choice)
	if p.appraised {
		answer.Value = p.appraise(choice)
		return answer, nil
	}
	own, best := p.after(choice), p.after(p.settle(p.champion()))
	var scores, gaps sample
	for count := 1; count <= p.rollOuts && ctx.Err() == nil; count++ {
		scores = p.study.fine(own, count)
		gaps = scores.minus(p.study.fine(best, count))
	}
	answer.Value, answer.Margin = scores.mean(), gaps.margin()
	if scores.isConstant() && gaps.isConstant() {
		answer.Margin, answer.Exact = 0, true
	}
	return answer, context.Cause(ctx)
}

func (p *Position) appraise(choice Choice) float64 {
	return p.before.episode.Match().Rollout().(game.Appraiser).Appraise(p.Request, choice.Order)
}

// PlayOn gives the whole match with a choice in it, as one roll-out goes on. The fallback bot plays any later part.
// No choice stands for the one in the replay, or else the champion's.
func (p *Position) PlayOn(choice Choice) (_ game.Match, err error) {
	defer catchFault(&err)
	if choice.Order == nil && choice.Bot == "" {
		choice = *cmp.Or(p.played, new(p.champion()))
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	e, s := p.before.episode.Clone(), &p.study
	p.play(e, p.settle(choice))
	s.seatBots(e)
	for !s.ended(e, p.before.part) {
		s.advise(e)
		step(e)
	}
	for seat := range s.bots {
		must(e.TakeOver(seat, episode.Bot(s.info.Fallback)))
	}
	return e.Match(), e.Finish()
}

// settle turns a bot's choice into its order, where the game asks for one. Bots that agree then share their roll-outs.
func (p *Position) settle(choice Choice) Choice {
	if choice.Bot == "" || p.Request.Kind != game.KindOrder {
		return choice
	}
	e := p.before.episode.Rollout()
	// A bot may divide the work among a side's seats as it is asked for them.
	for _, request := range e.Pending() {
		if request.Seat <= p.Request.Seat && slices.Contains(p.study.side, request.Seat) {
			choice.Order = e.Match().BotOrder(request, choice.Bot)
		}
	}
	return Choice{Order: choice.Order}
}

func (p *Position) after(choice Choice) *node {
	key := choice.key()
	if p.tried[key] == nil {
		p.tried[key] = &node{part: p.before.part, episode: p.before.episode.Rollout()}
		p.play(p.tried[key].episode, choice)
	}
	return p.tried[key]
}

// play takes a copy of the position through a choice, and returns the turn's decisions.
func (p *Position) play(e *episode.Episode, choice Choice) []game.Decision {
	s := &p.study
	if p.Request.Kind == game.KindPlan {
		return p.playPlan(e, choice)
	}
	seats := []int{p.Request.Seat}
	if p.together {
		seats = s.side
	}
	s.handOver(e, &turn{}, seats)
	must(e.Give(p.Request, choice.Order))
	return s.playChanged(e)
}

// playPlan lets a plan stand for one turn, or a bot play it. Recorded actions would make no sense beside that, so the
// other seats play as in a roll-out.
func (p *Position) playPlan(e *episode.Episode, choice Choice) []game.Decision {
	s, seat := &p.study, p.Request.Seat
	s.seatBots(e)
	must(e.TakeOver(seat, episode.Bot(cmp.Or(choice.Bot, s.info.Fallback))))
	for _, request := range s.planRequests(e) {
		if request.Seat != seat {
			s.adviseSeat(e, request)
		}
	}
	s.givePlan(e, p.Request, choice.Order)
	decisions, err := playTurn(e, nil)
	must(err)
	if !slices.Contains(s.advised, seat) && !e.Over() {
		// No advice will replace the plan, so a failed one clears it.
		e.Match().(game.PlanReceiver).DeliverPlan(game.Decision{Request: p.Request})
	}
	return decisions
}

// account plays a choice on a match that records, to say what came of it.
func (p *Position) account(choice Choice) (answer Answer) {
	e := p.before.episode.Clone()
	decisions := p.play(e, choice)
	for _, account := range accountsOf(e.Match(), p.Request.Turn, decisions) {
		if account.Seat == p.Request.Seat {
			answer = Answer{Order: account.Order, Outcome: account.Outcome, Kind: account.Kind}
			answer.Move = Move{encodeOrder(choice.Order), account.Path, account.Target}
		}
	}
	if p.Request.Kind == game.KindPlan && choice.Order != nil {
		answer.Order = choice.Order.String()
	}
	return answer
}

func step(e *episode.Episode) {
	_, err := e.Step()
	must(err)
}
