package lantern

import (
	"slices"
	"time"

	"cogarena/game"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// Match implements game.Match.
type Match struct {
	position
	// recording is nil in a roll-out.
	recording *replay.Recording
	bots      botMemory
	// trials is about how many orders the bots have simulated on this copy of the match.
	trials int

	// These are kept only to spare allocations.
	requests [sim.Seats]game.Request
	views    view.Builder
}

// position is the world, with the little else that play depends on.
type position struct {
	world   *sim.World
	seed    int64
	sources [sim.Seats]string
	endRule replay.EndRule
}

// Start sets up a match.
func (Game) Start(config game.Config) game.Match {
	setup := setupOf(config.(*Config).published())
	return &Match{
		position:  position{world: setup.NewWorld(), seed: setup.Seed},
		recording: replay.New(setup), bots: newBotMemory(setup.Seed),
	}
}

// Clone copies the world, the recording and the bots' memory.
func (m *Match) Clone() game.Match {
	clone := m.Rollout().(*Match)
	if m.recording != nil {
		// The events so far belong to the recording, though the world holds them.
		clone.recording, clone.world.Events = m.recording.Clone(), slices.Clip(m.world.Events)
	}
	return clone
}

// Rollout copies the world and the bots' memory.
func (m *Match) Rollout() game.Match {
	rollout := &Match{position: m.position, bots: m.bots}
	rollout.world = m.world.Clone()
	return rollout
}

// World is the true state, for reading.
func (m *Match) World() *sim.World { return m.world }

// Source says who gave a seat its standing order.
func (m *Match) Source(seat int) string { return m.sources[seat] }

// Seat says who plays a seat.
func (m *Match) Seat(seat int, policy game.Policy) {
	if m.recording != nil {
		m.recording.Seat(seat, policy)
	}
}

// Alias is the seat's team and rank.
func (m *Match) Alias(seat int) string { return sim.Aliases[seat] }

// Tick is the number of ticks that have run.
func (m *Match) Tick() int { return m.world.Tick }

// Open begins the coming tick. A turn asks every seat that can act.
func (m *Match) Open() (requests []game.Request, turn bool) {
	w := m.world
	if w.Tick%w.TurnTicks != 0 {
		return nil, false
	}
	w.Begin()
	if m.recording != nil {
		m.recording.AddTurn(w)
	} else {
		w.Events = w.Events[:0]
	}
	requests = m.requests[:0]
	for seat := range sim.Seats {
		if w.Asks(seat) {
			requests = append(requests, game.Request{Seat: seat, Kind: game.KindOrder, Turn: w.Turn(), Tick: w.Tick})
		}
	}
	return requests, true
}

// Part is 0 while a seat's team hides, and 1 while it seeks.
func (m *Match) Part(seat int) int { return (seat + m.world.Half) % len(sim.Teams) }

// Guard records that model calls stop.
func (m *Match) Guard(remaining time.Duration) {
	if m.recording != nil {
		m.recording.AddGuard(m.world, remaining)
	}
}

// Answer installs the turn's orders, each a sim.Order.
func (m *Match) Answer(decisions []game.Decision) {
	for i := range decisions {
		decision := &decisions[i]
		m.world.Command(decision.Seat, decision.Order.(sim.Order))
		m.sources[decision.Seat] = replay.SourceOf(decision)
		if m.recording != nil {
			m.recording.AddDecision(decision)
		}
	}
}

// Advance runs ticks, up to the next turn.
func (m *Match) Advance(limit int) {
	w, recording := m.world, m.recording
	for range min(limit, w.TurnTicks-w.Tick%w.TurnTicks) {
		if recording != nil && w.Tick%sim.KeyframeTicks == 0 {
			recording.AddKeyframe(w)
		}
		var controls sim.Controls
		w.Steer(&controls)
		w.Step(&controls)
		if recording != nil {
			recording.AddTick(&controls)
		}
		if w.Tick%sim.KeyframeTicks == 0 && !w.Intact() {
			m.end(replay.SimFault)
			return
		}
	}
	if w.Tick == w.Ticks() {
		m.end(replay.FullTime)
	}
}

// Stop ends the match at once.
func (m *Match) Stop(ending game.Ending) {
	switch {
	case m.Over():
	case ending == game.EndDeadline:
		m.end(replay.WallClock)
	default:
		m.end(replay.HostError)
	}
}

func (m *Match) end(rule replay.EndRule) {
	m.endRule = rule
	if m.recording != nil {
		m.recording.End(rule)
	}
}

// Over reports whether the match has ended.
func (m *Match) Over() bool { return m.endRule != "" }

// Reason says why a match that is over ended: "complete", "deadline" or "fault".
func (m *Match) Reason() string { return m.endRule.Reason() }

// Outcome gives the scores and the measures.
func (m *Match) Outcome() game.Outcome { return replay.Outcome(m.world, m.endRule) }

// Results serialises the results document.
func (m *Match) Results() []byte { return m.recording.Report(m.world).Results() }

// Story tells each half, and then the result.
func (m *Match) Story() []string { return m.recording.Report(m.world).Story() }

// Events serialises the events as JSON lines.
func (m *Match) Events() []byte { return m.recording.Report(m.world).Events() }

// Replay serialises the replay file.
func (m *Match) Replay() []byte { return m.recording.Report(m.world).Replay() }

// SoFar returns the recording up to now, which another goroutine may walk while the match goes on.
func (m *Match) SoFar() game.Replay { return m.recording.SoFar() }
