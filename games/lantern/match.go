package lantern

import (
	"slices"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

// maxDetail is the most runes in the account of a failed attempt.
const maxDetail = 200

// Match implements game.Match.
type Match struct {
	episode
	requests  [sim.Seats]game.Request
	sources   [sim.Seats]string
	crateRoom [][3]int16 // what is left of the room for the keyframes' crates
	views     view.Builder
	bots      botMemory
	rollout   bool
}

// Start sets up a match.
func (Game) Start(config game.Config) game.Match {
	public := config.(*Config).published()
	rules := public.Rules()
	keyframes := rules.Ticks()/sim.KeyframeTicks + 1
	m := &Match{crateRoom: make([][3]int16, keyframes*rules.CrateCount)}
	m.episode = newEpisode(tape{
		config:    public,
		controls:  make([]sim.Controls, 0, rules.Ticks()),
		keyframes: make([]Keyframe, 0, keyframes),
		decisions: make([]Decision, 0, rules.Turns()*sim.Seats),
	})
	for seat := range m.kinds {
		m.kinds[seat] = SourceBot
	}
	return m
}

// Clone copies the match. The recording's lists only grow, so the copy shares what they hold so far.
func (m *Match) Clone() game.Match {
	c := &Match{episode: m.episode, sources: m.sources, bots: m.bots.clone(), rollout: m.rollout}
	c.world = m.world.Clone(slices.Clone(m.world.Events))
	c.controls, c.keyframes = slices.Clip(c.controls), slices.Clip(c.keyframes)
	c.decisions, c.turns = slices.Clip(c.decisions), slices.Clip(c.turns)
	return c
}

// Rollout copies the world and the bots' memory.
func (m *Match) Rollout() game.Match {
	c := &Match{sources: m.sources, bots: m.bots.clone(), rollout: true}
	c.world, c.config, c.endRule = m.world.Clone(nil), m.config, m.endRule
	return c
}

// World is the true state, for reading.
func (m *Match) World() *sim.World { return m.world }

// Source says who gave a seat its standing order.
func (m *Match) Source(seat int) string { return m.sources[seat] }

// SoFar returns the recording up to now, which another goroutine may walk while the match goes on.
func (m *Match) SoFar() game.Replay { return &Replay{tape: m.tape} }

// Seat says who plays a seat.
func (m *Match) Seat(seat int, entrant game.Policy) {
	if entrant.Kind != game.Scripted {
		m.kinds[seat] = SourceModel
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
	if m.rollout {
		w.Events = w.Events[:0]
		w.Begin()
	} else {
		m.openTurn()
		m.turnsOpened++
	}
	requests = m.requests[:0]
	for seat := range sim.Seats {
		if w.Asks(seat) {
			requests = append(requests, game.Request{Seat: seat, Kind: game.KindOrder, Turn: w.Turn(), Tick: w.Tick})
		}
	}
	return requests, true
}

// Guard records that model calls stop.
func (m *Match) Guard(remaining time.Duration) {
	m.guard = &guardEvent{head{"budget_guard", m.Tick()}, m.world.Turn(), float64(remaining.Round(time.Second/10).Milliseconds()) / 1000}
}

// Answer installs the turn's orders, each a sim.Order.
func (m *Match) Answer(decisions []game.Decision) {
	for i := range decisions {
		given := &decisions[i]
		decision := Decision{Turn: given.Turn, Seat: given.Seat, Order: given.Order.(sim.Order), Source: string(given.Source)}
		if given.Source == game.FromModel || given.Source == game.FromPlayer {
			decision.Source, decision.LatencyMS = SourceModel, given.Latency.Milliseconds()
		}
		for _, failure := range given.Failures {
			detail := game.Cut(strings.TrimSpace(failure.Detail), maxDetail)
			decision.Fallbacks = append(decision.Fallbacks, Fallback{failure.Attempt, publicCause(failure.Cause), detail})
		}
		if !m.rollout {
			m.decisions = append(m.decisions, decision)
		}
		m.sources[given.Seat] = decision.Source
		m.world.Command(given.Seat, decision.Order)
	}
}

// publicCause maps a cause onto the five that results count.
func publicCause(cause game.Cause) string {
	switch cause {
	case game.CauseTimeout, game.CauseParse, game.CauseNoCredentials, game.CauseBudgetGuard:
		return string(cause)
	case game.CauseIllegal:
		return string(game.CauseParse)
	case game.CauseKeyRefused:
		return string(game.CauseNoCredentials)
	}
	return string(game.CauseTransport)
}

// Advance runs ticks, up to the next turn.
func (m *Match) Advance(limit int) {
	w := m.world
	for range min(limit, w.TurnTicks-w.Tick%w.TurnTicks) {
		if w.Tick%sim.KeyframeTicks == 0 && !m.rollout {
			if len(m.crateRoom) == 0 {
				m.crateRoom = make([][3]int16, (w.Ticks()/sim.KeyframeTicks+1)*w.CrateCount)
			}
			m.keyframes = append(m.keyframes, Keyframe{})
			m.keyframes[len(m.keyframes)-1].sample(w, m.crateRoom)
			m.crateRoom = m.crateRoom[w.CrateCount:]
		}
		var controls sim.Controls
		w.Steer(&controls)
		w.Step(&controls)
		if !m.rollout {
			m.controls = append(m.controls, controls)
		}
		if w.Tick%sim.KeyframeTicks == 0 && !w.Intact() {
			m.endRule = simFault
			return
		}
	}
	if w.Tick == w.Ticks() {
		m.endRule = fullTime
	}
}

// Stop ends the match at once.
func (m *Match) Stop(ending game.Ending) {
	switch {
	case m.Over():
	case ending == game.EndDeadline:
		m.endRule = wallClock
	default:
		m.endRule = hostError
	}
}

// Over reports whether the match has ended.
func (m *Match) Over() bool { return m.endRule != "" }

// Reason says why a match that is over ended: "complete", "deadline" or "fault".
func (m *Match) Reason() string { return reasons[m.endRule] }
