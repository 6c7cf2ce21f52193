package lantern

import (
	"strings"
	"time"

	"cogarena/game"
	"cogarena/games/lantern/bots"
	"cogarena/games/lantern/bots/shade"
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
	lens      view.Lens
	wardens   [sim.Seats]bots.Warden
	shades    [sim.Seats]shade.Bot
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
	m.openTurn()
	m.turnsOpened++
	requests = m.requests[:0]
	for seat := range sim.Seats {
		if w.Asks(seat) {
			requests = append(requests, game.Request{Seat: seat, Kind: game.KindOrder, Turn: w.Turn(), Tick: w.Tick})
		}
	}
	return requests, true
}

// BotOrder has a bot decide.
func (m *Match) BotOrder(request game.Request, bot string) game.Order {
	w, seat := m.world, request.Seat
	switch cog := &w.Cogs[seat]; {
	case bot == Moth:
		return bots.Moth(w, seat, m.config.Seed)
	case bot == Shade && cog.Hider:
		return m.shades[seat].Hide(m.lens.Hider(w, seat)).Repaired(true, cog.Pos, w.Crates())
	case bot == Shade:
		return m.shades[seat].Seek(m.lens.Seeker(w, seat)).Repaired(false, cog.Pos, w.Crates())
	}
	return m.wardens[seat].Decide(w, seat)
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
		m.decisions = append(m.decisions, decision)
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
		if w.Tick%sim.KeyframeTicks == 0 {
			m.keyframes = m.keyframes[:len(m.keyframes)+1]
			m.keyframes[len(m.keyframes)-1].sample(w, m.crateRoom)
			m.crateRoom = m.crateRoom[w.CrateCount:]
		}
		controls := &m.controls[:w.Tick+1][w.Tick]
		w.Steer(controls)
		w.Step(controls)
		m.controls = m.controls[:w.Tick]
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
