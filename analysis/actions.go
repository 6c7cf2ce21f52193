package analysis

import (
	"bytes"
	"maps"
	"slices"

	"cogarena/episode"
	"cogarena/game"
)

// This file is for games that ask for an action on every tick. They differ in two ways. A prompt's seat gives plans,
// and is measured against better plans, not against a bot whose actions no plan could ask for. And a seat's recorded
// actions make no sense once a team-mate has played otherwise, so whoever made them plays again, where that is known.

// leastAgreement is the share of a seat's actions that a bot must repeat to be taken for their maker. On a server, a
// few arrive too late.
const leastAgreement = 0.9

// chooseActors settles who plays the side's seats in such a game.
func (s *study) chooseActors(g game.Game, replay game.Replay, policies []game.Policy) (err error) {
	s.ownPlans = map[int][]game.Decision{}
	if s.ownBots, err = s.findOwnBots(g, replay, policies); err != nil {
		return err
	}
	s.chooseAdvised(policies)
	return nil
}

// chooseAdvised settles which of the side's seats are measured against the game's advised plan.
func (s *study) chooseAdvised(policies []game.Policy) {
	_, advises := s.repeated.end.(game.PlanAdviser)
	for _, seat := range s.side {
		if !advises || seat >= len(policies) || policies[seat].Kind != game.Prompted {
			continue
		}
		if s.ownBots[seat] == "" {
			s.otherController = true
		} else {
			s.advised, s.bots[seat] = append(s.advised, seat), s.info.Fallback
		}
	}
	if !slices.Contains(s.advised, s.options.Seat) {
		return
	}
	// A prompt's author cannot change the bots beside it, whose small losses would bury its own.
	for _, seat := range slices.Clone(s.side) {
		if bot := s.ownBots[seat]; bot != "" && !slices.Contains(s.advised, seat) {
			s.bots[seat] = bot
			s.others = append(s.others, Other{Seat: seat, Alias: s.repeated.end.Alias(seat), Bot: bot})
			s.side = slices.DeleteFunc(s.side, func(mate int) bool { return mate == seat })
		}
	}
}

// findOwnBots gives, by seat, the bot that is said to have made its actions and would indeed have. Another
// implementation's bot of the same name would not.
func (s *study) findOwnBots(g game.Game, replay game.Replay, policies []game.Policy) (map[int]string, error) {
	e, err := onlyWatched(g, replay)
	if err != nil || e.Over() || e.Pending()[0].Kind != game.KindAction {
		return nil, err
	}
	bots, agreed, ticks := map[int]string{}, map[int]int{}, 0
	for seat, policy := range policies {
		if policy.Kind == game.Prompted {
			bots[seat] = s.info.Fallback
		} else if policy.Kind == game.Scripted && s.info.HasBot(policy.Bot) {
			bots[seat] = policy.Bot
		}
	}
	for ; !e.Over() && s.repeated.openings[turnOf(e)] != nil; ticks++ {
		for _, request := range e.Pending() {
			if request.Kind != game.KindAction || bots[request.Seat] == "" {
				continue
			}
			recorded, _ := replay.Recorded(request)
			if sameOrder(recorded.Order, e.Match().BotOrder(request, bots[request.Seat])) {
				agreed[request.Seat]++
			}
		}
		if _, err := e.Step(); err != nil {
			return nil, err
		}
	}
	needed := leastAgreement * float64(ticks)
	maps.DeleteFunc(bots, func(seat int, _ string) bool { return float64(agreed[seat]) < needed })
	return bots, nil
}

// onlyWatched follows a replay and consults no bot. In a prompt's seat the fallback bot would otherwise look on, and
// share the seat's one memory with the bot that the caller asks.
func onlyWatched(g game.Game, replay game.Replay) (*episode.Episode, error) {
	e, err := episode.FromReplay(g, replay)
	if err != nil {
		return nil, err
	}
	for seat := range replay.Config().Terms().Seats() {
		must(e.TakeOver(seat, episode.Seat{Policy: game.Policy{Kind: game.External}}))
	}
	e.Follow(replay, episode.WholeReplay)
	return e, nil
}

func sameOrder(a, b game.Order) bool { return bytes.Equal(encodeOrder(a), encodeOrder(b)) }

// caveat is what must be said after the summary, if anything.
func (s *study) caveat() string {
	if !s.otherController {
		return ""
	}
	return " The plans were carried out by another controller than Cogarena's, so the loss includes that " +
		"controller's own, which better plans might not win back."
}

// championName says whose play the positions are valued by.
func (s *study) championName() string {
	if slices.Contains(s.advised, s.options.Seat) {
		return "the advised plan"
	}
	return s.info.Champion()
}

// planRequests lists the pending requests for the advised seats' plans.
func (s *study) planRequests(e *episode.Episode) []game.Request {
	if len(s.advised) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.Pending()), func(request game.Request) bool {
		return request.Kind != game.KindPlan || !slices.Contains(s.advised, request.Seat)
	})
}

// notePlans keeps the plans that were really given in the turn that has just opened.
func (s *study) notePlans(e *episode.Episode, replay game.Replay) {
	for _, request := range s.planRequests(e) {
		if plan, recorded := replay.Recorded(request); recorded {
			s.ownPlans[request.Seat] = append(s.ownPlans[request.Seat], plan)
		}
	}
}

// advise gives the advised seats the game's plan for the turn that has just opened. It stands at once, as if it had
// been given a turn before, unless no plan could have arrived so early.
func (s *study) advise(e *episode.Episode) {
	for _, request := range s.planRequests(e) {
		s.adviseSeat(e, request)
	}
}

func (s *study) adviseSeat(e *episode.Episode, request game.Request) {
	s.givePlan(e, request, e.Match().(game.PlanAdviser).AdvisePlan(request.Seat))
}

func (s *study) givePlan(e *episode.Episode, request game.Request, plan game.Order) {
	if request.Tick <= s.terms.Timing.PlanDelay {
		must(e.Give(request, plan))
		return
	}
	e.Match().(game.PlanReceiver).DeliverPlan(game.Decision{Request: request, Order: plan})
}

// replayActors has the side's seats play a turn that has been handed over: the changed ones at their best, and the
// others as they did, but by their own bots and plans. A seat whose policy is unknown repeats its actions.
func (s *study) replayActors(e *episode.Episode, t *turn, changed []int) {
	if e.Pending()[0].Kind != game.KindAction {
		return
	}
	for _, other := range s.others {
		if !other.StandIn {
			must(e.TakeOver(other.Seat, episode.Bot(other.Bot)))
		}
	}
	for _, seat := range s.side {
		if !slices.Contains(t.unlike, seat) {
			must(e.TakeOver(seat, episode.Bot(s.bots[seat])))
		} else if bot := s.ownBots[seat]; bot != "" && !slices.Contains(changed, seat) {
			must(e.TakeOver(seat, episode.Bot(bot)))
		}
	}
	for _, request := range s.planRequests(e) {
		if slices.Contains(changed, request.Seat) || !slices.Contains(t.unlike, request.Seat) {
			s.adviseSeat(e, request)
			continue
		}
		standing := game.Decision{Request: request}
		for _, plan := range s.ownPlans[request.Seat] {
			if plan.Request == request {
				must(e.Give(request, plan.Order))
			} else if plan.Due <= request.Tick {
				standing.Order = plan.Order
			}
		}
		e.Match().(game.PlanReceiver).DeliverPlan(standing)
	}
}
