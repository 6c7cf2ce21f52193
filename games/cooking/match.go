package cooking

import (
	"cmp"
	"slices"

	"cogarena/game"
	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Match implements game.Match.
type Match struct {
	record
	world    *sim.World
	observer *view.Observer
	next     tickInput
	requests [2 * sim.Seats]game.Request

	// observations holds each seat's tokens, as of the step before observedUpTo.
	observations [sim.Seats]view.Observation
	observedUpTo [sim.Seats]int
	cooks        [sim.Seats]*bots.Cook
	memories     [sim.Seats]*view.Memory // of the seats that have been asked a question
	lastPlans    [sim.Seats]*view.Plan   // the last accepted; a fallback leaves it
	// turnsStarted counts the steps whose plans have landed, and lastAsked is the latest of them.
	turnsStarted, lastAsked int
	rollout                 bool
}

// Start sets up a match.
func (Game) Start(config game.Config) game.Match {
	c := config.(*Config)
	m := &Match{world: c.NewWorld()}
	m.tape = tape{config: c.Public, ticks: make([]tickInput, 0, c.MaxSteps)}
	m.observer = view.NewObserver(m.world)
	names := c.names()
	for seat, alias := range sim.Aliases(uint32(c.Seed)) {
		m.seats[seat] = Seat{Slot: seat, Alias: alias, Name: names[seat], Kind: KindScripted, Baseline: c.FallbackBot, Color: seat}
	}
	return m
}

// Clone copies the match. The recording's lists only grow, so the copy shares what they hold so far.
func (m *Match) Clone() game.Match {
	c := m.Rollout().(*Match)
	c.rollout, c.ticks, c.landings, c.calls = m.rollout, slices.Clip(m.ticks), slices.Clip(m.landings), m.calls
	for seat, memory := range m.memories {
		if memory != nil {
			c.memories[seat] = new(*memory)
		}
	}
	return c
}

// Rollout copies the world and the bots' memory.
func (m *Match) Rollout() game.Match {
	c := &Match{world: new(*m.world), next: m.next, lastPlans: m.lastPlans, rollout: true}
	c.config, c.seats, c.reason = m.config, m.seats, m.reason
	c.turnsStarted, c.lastAsked = m.turnsStarted, m.lastAsked
	c.observer = m.observer.Clone(c.world)
	for seat, cook := range m.cooks {
		if cook != nil {
			c.cooks[seat] = cook.Clone()
		}
	}
	return c
}

// World is the true state, for reading.
func (m *Match) World() *sim.World { return m.world }

// SoFar returns the recording up to now, which another goroutine may walk while the match goes on.
func (m *Match) SoFar() game.Replay { return &Replay{tape: m.tape} }

// Seat says who plays a seat.
func (m *Match) Seat(seat int, entrant game.Policy) {
	s := &m.seats[seat]
	s.NeverCame, m.next.away[seat] = entrant.Absent, entrant.Absent
	switch entrant.Kind {
	case game.Prompted:
		s.Kind, s.Baseline = KindPrompt, ""
	case game.External:
		s.Baseline = string(game.FromPlayer)
	default:
		s.Baseline = cmp.Or(entrant.Bot, s.Baseline)
	}
}

// SetConnected says whether a seat has a player. One that has none is not asked for plans.
func (m *Match) SetConnected(seat int, connected bool) {
	if !m.Over() {
		m.next.away[seat] = !connected
		m.seats[seat].NeverCame = m.seats[seat].NeverCame && !connected
	}
}

// Abandon ends a match for which nobody came, before its first tick.
func (m *Match) Abandon() { m.reason = reasonNoPlayers }

// Alias is the cog's public name.
func (m *Match) Alias(seat int) string { return m.seats[seat].Alias }

// Tick is the number of ticks that have run.
func (m *Match) Tick() int { return m.world.Tick }

// Open asks every seat for an action and, at the start of a plan interval, the prompt seats for plans.
func (m *Match) Open() (requests []game.Request, turn bool) {
	request := game.Request{Kind: game.KindAction, Tick: m.world.Tick, Turn: m.config.turnAt(m.world.Tick)}
	requests = m.requests[:0]
	for request.Seat = range sim.Seats {
		requests = append(requests, request)
	}
	if request.Tick == 0 || (request.Tick-1)%m.config.PlanInterval != 0 {
		return requests, true
	}
	request.Kind = game.KindPlan
	for request.Seat = range sim.Seats {
		if m.seats[request.Seat].Kind == KindPrompt && !m.next.away[request.Seat] {
			requests = append(requests, request)
		}
	}
	return requests, true
}

// Observe returns a seat's tokens, which are valid until the next tick.
func (m *Match) Observe(seat int) *view.Observation {
	if m.observedUpTo[seat] <= m.world.Tick {
		m.observedUpTo[seat] = m.world.Tick + 1
		m.observer.Observe(seat, &m.observations[seat])
	}
	return &m.observations[seat]
}

// BotOrder has a bot act, on what a player would be sent and nothing else.
func (m *Match) BotOrder(request game.Request, bot string) game.Order {
	seat := request.Seat
	if m.cooks[seat] == nil {
		m.cooks[seat] = bots.New(bot, bots.Seat{Slot: seat, Alias: m.Alias(seat), Kitchen: m.config.Layout, MaxSteps: m.config.MaxSteps})
	}
	m.cooks[seat].PlayAs(bot)
	return m.cooks[seat].Act(m.world.Tick, m.Observe(seat))
}

// Answer installs the tick's actions, each a sim.Action or nil.
func (m *Match) Answer(decisions []game.Decision) {
	for i := range decisions {
		m.next.actions[decisions[i].Seat], _ = decisions[i].Order.(sim.Action)
	}
}

// DeliverPlan delivers a view.Plan, or a failure, which clears the seat's plan. A plan that is repeated after
// a failure is recorded as both.
func (m *Match) DeliverPlan(decision game.Decision) {
	if decision.Source == game.FromFallback && decision.Order != nil {
		m.DeliverPlan(game.Decision{Request: decision.Request, Failures: decision.Failures})
	}
	if decision.Tick != m.lastAsked {
		m.lastAsked = decision.Tick
		m.turnsStarted++
	}
	landing := Landing{Tick: m.world.Tick, Seat: decision.Seat, Turn: m.turnsStarted, Plan: view.NoPlan}
	if plan, accepted := decision.Order.(view.Plan); accepted {
		landing.Plan, m.lastPlans[decision.Seat] = plan, &plan
	} else {
		landing.Cause = publicCause(decision.Failures)
	}
	if !m.rollout {
		m.landings = append(m.landings, landing)
	}
	m.calls += decision.Calls
	if cook := m.cooks[decision.Seat]; cook != nil && landing.Cause != CauseDisabled {
		cook.Follow(landing.Plan)
	}
}

// publicCause names the last of the failures. With none, time ran out before the first attempt.
func publicCause(failures []game.Failure) string {
	for name, covered := range causes {
		if len(failures) > 0 && slices.Contains(covered, failures[len(failures)-1].Cause) {
			return name
		}
	}
	return string(game.CauseTimeout)
}

// Landed is the outcome that DeliverPlan was given last.
func (m *Match) Landed() Landing { return m.landings[len(m.landings)-1] }

// Say is what a seat said in its last accepted plan.
func (m *Match) Say(seat int) string {
	if m.lastPlans[seat] == nil {
		return ""
	}
	return m.lastPlans[seat].Say
}

// Advance runs one tick, since every tick is a turn.
func (m *Match) Advance(int) {
	for seat, memory := range &m.memories {
		if memory != nil {
			memory.Update(m.world.Tick, m.Observe(seat))
		}
	}
	m.world.Step(m.next.actions)
	if !m.rollout {
		m.ticks = append(m.ticks, m.next)
	}
	m.next.actions = [sim.Seats]sim.Action{}
	if m.world.Over() {
		m.reason = reasonComplete
	}
}

// Stop ends the match at once. The formats have one reason for any early end.
func (m *Match) Stop(game.Ending) { m.reason = cmp.Or(m.reason, reasonDeadline) }

// Over reports whether the match has ended.
func (m *Match) Over() bool { return m.reason != "" }

// Outcome reads the scores off the match, without walking its recording.
func (m *Match) Outcome() game.Outcome { return m.outcome(m.world) }
