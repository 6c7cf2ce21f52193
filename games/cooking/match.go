package cooking

import (
	"cmp"

	"cogarena/game"
	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// Match implements game.Match.
type Match struct {
	config *Public
	setup  *replay.Setup
	position
	// recording is nil in a roll-out. So is report, which follows it.
	recording *replay.Recording
	report    *replay.Report
	// cooks are the bots' memory, for the seats that a bot has played.
	cooks [sim.Seats]*bots.Cook

	pars *pars

	// The rest follows from the world and the recording, and is kept only to spare work.
	observer *view.Observer
	// observations holds each seat's tokens, as of the step before observedUpTo.
	observations [sim.Seats]view.Observation
	observedUpTo [sim.Seats]int
	memories     [sim.Seats]*view.Memory // of the seats that have been asked a question
	requests     [2 * sim.Seats]game.Request
}

// position is the world, with the little else that play depends on.
type position struct {
	world    *sim.World
	next     replay.Input
	prompted [sim.Seats]bool
	// planLead is how many ticks sooner each request for plans comes: 1 if any player calls its own model.
	planLead  int
	lastPlans [sim.Seats]*view.Plan // the last accepted; a fallback leaves it
	reason    string                // why play stopped
	// varied marks one of a review's many roll-outs, which cannot afford a chef's own roll-outs within it.
	varied bool
}

// Start sets up a match.
func (Game) Start(config game.Config) game.Match {
	c := config.(*Config)
	m := &Match{config: new(c.Public)}
	m.setup = setupOf(m.config)
	m.world, m.recording = m.setup.NewWorld(), replay.New(m.setup, c.names())
	m.observer, m.report = view.NewObserver(m.world), m.recording.Report()
	m.pars = &pars{measured: map[lineUp]*par{}}
	return m
}

// Clone copies the world, the recording and the bots' memory.
func (m *Match) Clone() game.Match {
	clone := m.Rollout().(*Match)
	if m.recording != nil {
		clone.recording = m.recording.Clone()
		clone.report = clone.recording.Report()
	}
	return clone
}

// Rollout copies the world and the bots' memory.
func (m *Match) Rollout() game.Match {
	rollout := &Match{config: m.config, setup: m.setup, position: m.position, pars: m.pars}
	rollout.world = new(*m.world)
	rollout.observer = m.observer.Clone(rollout.world)
	for seat, cook := range m.cooks {
		if cook != nil {
			rollout.cooks[seat] = cook.Clone()
		}
	}
	return rollout
}

// World is the true state, for reading.
func (m *Match) World() *sim.World { return m.world }

// Seat says who plays a seat.
func (m *Match) Seat(seat int, policy game.Policy) {
	m.next.Away[seat] = policy.Absent
	m.prompted[seat] = m.prompted[seat] || policy.Kind.HasPrompt()
	if policy.Kind == game.Relayed {
		m.planLead = 1
	}
	if m.recording != nil {
		m.recording.Seat(seat, policy)
	}
}

// SetConnected says whether a seat has a player. One that has none is not asked for plans.
func (m *Match) SetConnected(seat int, connected bool) {
	if m.Over() {
		return
	}
	m.next.Away[seat] = !connected
	if connected && m.recording != nil {
		m.recording.Connect(seat)
	}
}

// Alias is the cog's public name.
func (m *Match) Alias(seat int) string { return m.setup.Aliases[seat] }

// Tick is the number of ticks that have run.
func (m *Match) Tick() int { return m.world.Tick }

// Open asks every seat for an action and, at the start of a plan interval, the prompt seats for plans.
func (m *Match) Open() (requests []game.Request, turn bool) {
	request := game.Request{Kind: game.KindAction, Tick: m.world.Tick, Turn: m.setup.Pacing.TurnAt(m.world.Tick)}
	requests = m.requests[:0]
	for request.Seat = range sim.Seats {
		requests = append(requests, request)
	}
	step := request.Tick + m.planLead
	if step == 0 || (step-1)%m.config.PlanInterval != 0 {
		return requests, true
	}
	request.Kind, request.Turn = game.KindPlan, m.setup.Pacing.TurnAt(step)
	for request.Seat = range sim.Seats {
		if m.prompted[request.Seat] && !m.next.Away[request.Seat] {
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
		told := bots.Seat{Slot: seat, Alias: m.Alias(seat), Kitchen: m.config.Layout, MaxSteps: m.config.MaxSteps}
		m.cooks[seat] = bots.New(bot, told)
		if plan := m.lastPlans[seat]; plan != nil && m.world.Tick == 0 {
			m.cooks[seat].Follow(*plan) // which came before play
		}
	}
	m.cooks[seat].PlayAs(bot)
	if m.varied {
		m.cooks[seat].StopSearching()
	}
	return m.cooks[seat].Act(m.world.Tick, m.Observe(seat))
}

// Answer installs the tick's actions, each a sim.Action or nil.
func (m *Match) Answer(decisions []game.Decision) {
	for i := range decisions {
		m.next.Actions[decisions[i].Seat], _ = decisions[i].Order.(sim.Action)
	}
	for seat, cook := range &m.cooks {
		if cook != nil {
			cook.Did(m.next.Actions[seat])
		}
	}
}

// DeliverPlan delivers a view.Plan, or a failure, which clears the seat's plan. A plan that is repeated after
// a failure is recorded as both.
func (m *Match) DeliverPlan(decision game.Decision) {
	if decision.Source == game.FromFallback && decision.Order != nil {
		m.DeliverPlan(game.Decision{Request: decision.Request, Failures: decision.Failures})
	}
	delivery := replay.DeliveryOf(&decision, m.world.Tick)
	if delivery.Cause == "" {
		m.lastPlans[decision.Seat] = new(delivery.Plan)
	}
	if m.recording != nil {
		m.recording.AddDelivery(delivery, &decision)
	}
	if cook := m.cooks[decision.Seat]; cook != nil && delivery.Cause != replay.CauseDisabled {
		cook.Follow(delivery.Plan)
	}
}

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
	m.world.Step(m.next.Actions)
	if m.recording != nil {
		m.recording.AddTick(m.next)
	}
	m.next.Actions = [sim.Seats]sim.Action{}
	if m.world.Over() {
		m.end(replay.ReasonComplete)
	}
}

// Stop ends the match at once. The formats have one reason for any early end.
func (m *Match) Stop(game.Ending) { m.end(cmp.Or(m.reason, replay.ReasonDeadline)) }

// Abandon ends a match for which nobody came, before its first tick.
func (m *Match) Abandon() { m.end(replay.ReasonNoPlayers) }

func (m *Match) end(reason string) {
	m.reason = reason
	if m.recording != nil {
		m.recording.End(reason)
	}
}

// Over reports whether the match has ended.
func (m *Match) Over() bool { return m.reason != "" }

// Reason says why the match ended: "complete", "deadline" or "no_players". It is empty until then.
func (m *Match) Reason() string { return m.reason }

// Outcome gives the scores and the measures.
func (m *Match) Outcome() game.Outcome { return replay.Outcome(m.world, m.reason) }

// Report gives what can be read from the recording so far.
func (m *Match) Report() *replay.Report { return m.report }

// Results serialises the results document.
func (m *Match) Results() []byte { return m.report.Results() }

// Story tells what was served, by whom, and what went wrong.
func (m *Match) Story() []string { return m.report.Story() }

// Events serialises the events as JSON lines.
func (m *Match) Events() []byte { return m.report.Events() }

// Replay serialises the replay file.
func (m *Match) Replay() []byte { return m.report.Replay() }

// SoFar returns the recording up to now, which another goroutine may walk while the match goes on.
func (m *Match) SoFar() game.Replay { return m.recording.SoFar() }
