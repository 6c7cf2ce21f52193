package tandem

import (
	"cmp"
	"time"

	"cogarena/game"
	"cogarena/games/tandem/bots"
	"cogarena/games/tandem/bots/mover"
	"cogarena/games/tandem/replay"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// MaxLabel is the most runes in a policy's label.
const MaxLabel = 48

// Match implements game.Match.
type Match struct {
	// Position holds the world. Only the match may change it.
	replay.Position
	// recording is nil in a roll-out.
	recording *replay.Recording
	// movers are the bots' memory. The other bots have none.
	movers [sim.Seats]mover.Mover
	// joining names the players that join after the next tick, in a match that began without them.
	joining []string
	// lastDoorway is the number of cleared doorways at which a roll-out may end.
	lastDoorway int

	requests [sim.Seats]game.Request // kept only to spare allocations
}

// Start sets up a match. Both seats join before the first tick, whenever their
// players come, so that a slow connection changes neither hashes nor score.
func (Game) Start(config game.Config) game.Match {
	c := config.(*Config)
	m := newMatch(c)
	m.Advance(c.wait.Ticks)
	m.joining = c.names()
	if c.wait.Overdue {
		m.World.StartIfOverdue()
	} else {
		m.join()
	}
	return m
}

func (m *Match) join() {
	for seat, name := range m.joining {
		m.apply(replay.Join{Index: seat, Name: name})
	}
	m.joining = nil
}

// newMatch returns a match with an empty roster.
func newMatch(config *Config) *Match {
	terms := config.Terms()
	r := replay.New(setupOf(config), sim.Generate(config.Seed), terms.Turns, terms.Ticks)
	return &Match{Position: r.NewPosition(), recording: r}
}

// Clone copies the world, the recording and the bots' memory.
func (m *Match) Clone() game.Match {
	clone := m.Rollout().(*Match)
	if m.recording != nil {
		clone.recording = m.recording.Clone()
	}
	return clone
}

// Rollout copies the world and the bots' memory.
func (m *Match) Rollout() game.Match {
	rollout := &Match{Position: m.Copy(), joining: m.joining, lastDoorway: m.World.DoorsCleared + rolloutDoorways}
	for seat := range m.movers {
		rollout.movers[seat] = m.movers[seat].Clone()
	}
	return rollout
}

// apply records a fact and carries it out.
func (m *Match) apply(fact any) {
	if m.recording != nil {
		m.recording.Add(m.World.Tick, fact)
	}
	m.Apply(fact)
}

// kindNames are the kinds of policy, as a registration spells them.
var kindNames = [...]game.Source{
	game.Scripted: game.FromBot, game.Prompted: game.FromModel, game.External: game.FromPlayer,
}

// Seat records a seat's policy, unless it never registered.
func (m *Match) Seat(seat int, policy game.Policy) {
	if policy.Kind == game.Scripted && policy.Bot == "" {
		return
	}
	kind := string(kindNames[policy.Kind])
	label := cmp.Or(game.Clip(policy.Label, MaxLabel), kind)
	m.apply(&replay.Registration{Seat: seat, Alias: m.Alias(seat), Policy: label, Kind: kind, Baseline: policy.Bot})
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
	case Porter:
		return bots.Porter(m.World, request.Seat)
	case Mule:
		return bots.Mule(m.World)
	case Mover:
		return m.movers[request.Seat].DecideBeside(m.View(request.Seat), &m.movers[1-request.Seat])
	}
	panic(game.Unknown("bot", bot, info.BotNames()))
}

// Guard records that model calls stop.
func (m *Match) Guard(remaining time.Duration) {
	m.apply(&replay.BudgetGuard{Turn: m.World.Turn(), Remaining: int((remaining + time.Second - 1) / time.Second)})
}

// Answer installs the turn's orders, each a view.Order.
func (m *Match) Answer(decisions []game.Decision) {
	if m.recording != nil {
		m.recording.AddFailures(m.World.Tick, decisions)
	}
	for i := range decisions {
		m.apply(replay.OrderRecord(&decisions[i]))
	}
}

// Advance runs ticks, up to the next turn.
func (m *Match) Advance(limit int) {
	w := m.World
	var states sim.HashBatch
	if m.recording != nil {
		defer func() { m.recording.AddHashes(states.Flush()) }()
	}
	for range limit {
		w.Step()
		if m.recording != nil && states.Add(w) {
			m.recording.AddHashes(states.Flush())
		}
		if m.joining != nil {
			m.join()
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
		m.apply(replay.Halt{Rule: sim.EndWallClock})
	case playing:
		m.apply(replay.Halt{Rule: sim.EndHostError})
	case ending == game.EndFault && !m.Over():
		m.Advance(max(1, m.World.Rules.GameOverTicks))
	}
}

// Story tells the course, the knocks, the strain and the ending.
func (m *Match) Story() []string { return m.recording.Report(&m.Position).Story() }

// Events serialises the events as JSON lines.
func (m *Match) Events() []byte { return m.recording.Report(&m.Position).Events() }

// Replay serialises the replay file.
func (m *Match) Replay() []byte { return m.recording.Report(&m.Position).Replay() }

// SoFar returns the recording up to now, which another goroutine may walk while the match goes on.
func (m *Match) SoFar() game.Replay { return m.recording.SoFar() }

// Walk returns a walker that can follow the match as it goes, on the match's own goroutine.
func (m *Match) Walk() *replay.Walker { return m.recording.Walk() }
