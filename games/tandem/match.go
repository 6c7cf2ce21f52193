package tandem

import (
	"cmp"
	"slices"
	"time"

	"cogarena/game"
	"cogarena/games/tandem/bots"
	"cogarena/games/tandem/bots/mover"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const (
	// MaxLabel is the most runes in a policy's label.
	MaxLabel = 48
	// maxDetail is the most in the account of a failed attempt.
	maxDetail = 200
)

// Match implements game.Match.
type Match struct {
	episode
	requests [sim.Seats]game.Request
	movers   [sim.Seats]mover.Mover
	rollout  bool
}

// Start sets up a match. Both seats join before the first tick, whenever their
// players come, so that a slow connection changes neither hashes nor score.
func (Game) Start(config game.Config) game.Match {
	m := newMatch(config.(*Config))
	for seat, name := range m.config.names() {
		m.record(join{seat, name})
	}
	return m
}

func newMatch(config *Config) *Match {
	terms := config.Terms()
	return &Match{episode: newEpisode(&tape{
		config:  config.published(),
		course:  sim.Generate(config.Seed),
		entries: make([]Entry, 0, (terms.Turns+2)*sim.Seats),
		hashes:  make([]tickHash, 0, terms.Ticks),
	})}
}

func (m *Match) record(fact any) {
	if !m.rollout {
		m.entries = append(m.entries, Entry{m.World.Tick, fact})
	}
	m.apply(fact)
}

// Clone copies the match. The recording's lists only grow, so the copy shares what they hold so far.
func (m *Match) Clone() game.Match {
	c := m.Rollout().(*Match)
	c.rollout, c.entries, c.hashes = m.rollout, slices.Clip(m.entries), slices.Clip(m.hashes)
	return c
}

// Rollout copies the world and the bots' memory.
func (m *Match) Rollout() game.Match {
	c := &Match{episode: episode{&tape{config: m.config, course: m.course}, m.World.Clone(), m.seats}, rollout: true}
	for seat := range m.movers {
		c.movers[seat] = m.movers[seat].Clone()
	}
	return c
}

// SoFar returns the recording up to now, which another goroutine may walk while the match goes on.
func (m *Match) SoFar() game.Replay { return &Replay{tape: *m.tape} }

// Walk returns a walker that can follow the match as it goes, on the match's own goroutine.
func (m *Match) Walk() *Walker { return newWalker(m.tape) }

// Seat records a seat's policy, unless it never registered.
func (m *Match) Seat(seat int, entrant game.Policy) {
	if entrant.Kind == game.Scripted && entrant.Bot == "" {
		return
	}
	kind := string([...]game.Source{game.Scripted: game.FromBot, game.Prompted: game.FromModel, game.External: game.FromPlayer}[entrant.Kind])
	m.record(&Registration{seat, view.Aliases[seat], cmp.Or(game.Clip(entrant.Label, MaxLabel), kind), kind, entrant.Bot})
}

// Alias is Cobalt or Rust.
func (m *Match) Alias(seat int) string { return view.Aliases[seat] }

// Tick is the number of ticks that have run, the countdown included.
func (m *Match) Tick() int { return m.World.Tick }

// Open begins the coming tick. A turn asks both seats.
func (m *Match) Open() (requests []game.Request, turn bool) {
	if !m.World.TurnDue() {
		return nil, false
	}
	for seat := range m.requests {
		m.requests[seat] = game.Request{Seat: seat, Kind: game.KindOrder, Turn: m.World.Turn(), Tick: m.World.Tick}
	}
	return m.requests[:], true
}

// BotOrder has a bot decide.
func (m *Match) BotOrder(request game.Request, bot string) game.Order {
	switch bot {
	case Mule:
		return bots.Mule(m.World)
	case Mover:
		return m.movers[request.Seat].Decide(m.View(request.Seat))
	case Porter:
		return bots.Porter(m.World, request.Seat)
	}
	panic(game.Unknown("bot", bot, info.BotNames()))
}

// Guard records that model calls stop.
func (m *Match) Guard(remaining time.Duration) {
	m.record(&BudgetGuard{m.World.Turn(), int((remaining + time.Second - 1) / time.Second)})
}

// Answer installs the turn's orders, each a view.Order.
func (m *Match) Answer(decisions []game.Decision) {
	m.recordFailures(decisions)
	for i := range decisions {
		decision := &decisions[i]
		order := decision.Order.(view.Order)
		record := &view.Record{
			Turn: decision.Turn, Seat: decision.Seat, Alias: view.Aliases[decision.Seat], Source: string(decision.Source),
			Note: view.Text(order.Note), Shares: view.SharesOf(order.Order), Say: view.Text(order.Say), Q: order.Numbers(),
		}
		if decision.Source == game.FromModel || decision.Source == game.FromPlayer {
			record.LatencyMS = decision.Latency.Milliseconds()
		}
		m.record(record)
	}
}

// recordFailures lists both seats' first attempts, and then their retries.
func (m *Match) recordFailures(decisions []game.Decision) {
	for round, more := 0, true; more; round++ {
		more = false
		for i := range decisions {
			if decision := &decisions[i]; round < len(decision.Failures) {
				failure := decision.Failures[round]
				m.record(&Fallback{decision.Turn, decision.Seat, max(1, failure.Attempt), publicCause(failure.Cause), game.Clip(failure.Detail, maxDetail)})
				more = true
			}
		}
	}
}

// publicCause maps a cause onto the five that a replay knows.
func publicCause(cause game.Cause) string {
	switch cause {
	case game.CauseTimeout, game.CauseParse, game.CauseNoCredentials, game.CauseBudgetGuard:
		return string(cause)
	}
	return string(game.CauseTransport)
}

// Advance runs ticks, up to the next turn.
func (m *Match) Advance(limit int) {
	w := m.World
	for range limit {
		w.Step()
		if !m.rollout {
			m.hashes = append(m.hashes, tickHash{w.Tick, w.Hash()})
		}
		if w.Done || w.TurnDue() {
			return
		}
	}
}

// Stop ends the carry, unless it has ended by itself. After a deadline the host
// goes on to run the game-over ticks; after a fault it cannot be relied on to.
func (m *Match) Stop(ending game.Ending) {
	switch playing := m.World.Phase != sim.GameOver; {
	case playing && ending == game.EndDeadline:
		m.record(halt{sim.EndWallClock})
	case playing:
		m.record(halt{sim.EndHostError})
	case ending == game.EndFault && !m.Over():
		m.Advance(max(1, m.config.GameOverTicks))
	}
}
