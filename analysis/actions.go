package analysis

import (
	"slices"

	"cogarena/episode"
	"cogarena/game"
)

// This file is for games that ask for an action on every tick. They differ in two ways. A prompt's seat gives plans,
// and is measured against better plans, not against a bot whose actions no plan could ask for. And a seat's recorded
// actions make no sense once a team-mate has played otherwise, so whoever made them plays again, where that is known.

// chooseActors settles who plays the side's seats in such a game.
func (s *study) chooseActors(policies []game.Policy) {
	_, advises := s.repeated.end.(game.PlanAdviser)
	s.ownBots, s.ownPlans = map[int]string{}, map[int][]game.Decision{}
	for _, seat := range s.side {
		switch {
		case seat >= len(policies):
		case policies[seat].Kind == game.Prompted && advises:
			s.advised = append(s.advised, seat)
			s.bots[seat], s.ownBots[seat] = s.info.Fallback, s.info.Fallback
		case policies[seat].Kind == game.Scripted && policies[seat].Bot != s.bots[seat]:
			s.ownBots[seat] = s.info.BotCalled(policies[seat].Bot)
		}
	}
	if !slices.Contains(s.advised, s.options.Seat) {
		return
	}
	// A prompt's author cannot change the bots beside it, whose small losses would bury its own.
	for _, seat := range slices.Clone(s.side) {
		if seat < len(policies) && policies[seat].Kind == game.Scripted && s.info.HasBot(policies[seat].Bot) {
			s.bots[seat] = policies[seat].Bot
			s.others = append(s.others, Other{Seat: seat, Alias: s.repeated.end.Alias(seat), Bot: s.bots[seat]})
			s.side = slices.DeleteFunc(s.side, func(mate int) bool { return mate == seat })
		}
	}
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
	plan := e.Match().(game.PlanAdviser).AdvisePlan(request.Seat)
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
