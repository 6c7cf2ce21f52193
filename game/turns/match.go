package turns

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"cogarena/game"
)

// The reasons for which a match ends.
const (
	reasonComplete = "complete"
	reasonDeadline = "deadline"
	reasonFault    = "fault"
)

// match implements game.Match.
type match struct {
	kit    *kit
	config *config // never changed
	limits Limits

	world   world
	streams []stream
	// variation is 0, except in a roll-out that has been varied.
	variation uint64
	roles     []string // never changed once dealt
	// standing holds each seat's latest order, which is nil before its first.
	standing []*order
	talk     []sent

	tick, turn, tickOfTurn int
	// acting are the seats that give an order in this turn.
	acting seatSet
	// ending is nil until the match is over.
	ending *ending

	// recording is false in a roll-out, which keeps no rows.
	recording bool
	rows      []row
	policies  []seatPolicy
	// settled is the last point between two ticks, to which a fault goes back.
	settled    checkpoint
	unfinished bool

	// These are kept only to spare allocations.
	context   Context
	requests  []game.Request
	stateText bytes.Buffer
}

// usualTurns is the most turns for which a recording has room from the start.
const usualTurns = 64

type checkpoint struct{ tick, rows int }

func (k *kit) Start(c game.Config) game.Match { return c.(*config).published().start() }

func (c *config) start() *match {
	m := &match{kit: c.kit, config: c, limits: c.limits(), standing: make([]*order, c.Seats), recording: true}
	m.policies = slices.Repeat([]seatPolicy{{Kind: game.External.String()}}, c.Seats)
	m.rows = make([]row, 0, min(m.limits.Turns, usualTurns)*(c.Seats+1))
	m.world = c.kit.start(m.newContext(), c.own)
	m.findActing()
	if m.acting == 0 {
		panic(fault("no seat acts in the opening position: make Acts true for at least one"))
	}
	m.settle()
	return m
}

func (m *match) newContext() *Context {
	m.context = Context{Seats: m.config.Seats, Turn: m.turn, Tick: m.tickOfTurn, match: m}
	return &m.context
}

func (m *match) findActing() {
	m.acting = 0
	for seat := range Seat(m.config.Seats) {
		if m.world.acts(seat) {
			m.acting = m.acting.with(seat)
		}
	}
}

func (m *match) settle() { m.settled, m.unfinished = checkpoint{m.tick, len(m.rows)}, false }

func (m *match) Alias(seat int) string { return Seat(seat).String() }

func (m *match) Tick() int { return m.tick }

func (m *match) Over() bool { return m.ending != nil }

func (m *match) Open() (requests []game.Request, turn bool) {
	if m.tickOfTurn > 0 {
		return nil, false
	}
	m.requests = m.requests[:0]
	for seat := range m.config.Seats {
		if m.acting.has(Seat(seat)) {
			m.requests = append(m.requests, game.Request{Seat: seat, Kind: game.KindOrder, Turn: m.turn, Tick: m.tick})
		}
	}
	return m.requests, true
}

func (m *match) BotOrder(request game.Request, bot string) game.Order {
	k, seat := m.kit, Seat(request.Seat)
	index := slices.IndexFunc(k.info.Bots, func(b game.Bot) bool { return b.Name == bot })
	if index < 0 {
		panic(game.Unknown(k.info.Name+" bot", bot, k.info.BotNames()))
	}
	dice := &botSource{source: source{variation: m.variation}, seed: m.config.Seed, seat: request.Seat, turn: m.turn}
	c := &BotContext{Seat: seat, Turn: m.turn, Random: rand.New(dice), Heard: m.heard(seat), Notes: m.notes(seat)}
	view := m.world.view(seat)
	move, err := k.conformed(k.play(index, c, view), m.config.Seats)
	var checked *order
	if err == nil {
		checked, err = k.checkOrder(view, move, k.cleanTexts(c.Say, c.Notes, c.Aside), m.config.Seats)
	}
	if err != nil {
		panic(faultf("the game's bot %s gave %v an order that its rules refuse: %v", bot, seat, err))
	}
	return checked
}

func (m *match) Answer(decisions []game.Decision) {
	m.unfinished = true
	// Every order is checked before any message is sent, since a stand-in bot must not hear this turn's.
	checked := decisions
	if slices.ContainsFunc(decisions, func(d game.Decision) bool { return d.Order.(*order).unchecked }) {
		checked = make([]game.Decision, len(decisions))
		for i, decision := range decisions {
			checked[i] = m.checked(decision)
		}
	}
	for _, decision := range checked {
		seat, given := Seat(decision.Seat), decision.Order.(*order)
		m.standing[seat] = given
		m.world.install(seat, given.move)
		m.send(seat, given)
		m.recordOrder(decision)
	}
}

// checked puts an order from a replay to the rules. If play has taken another course and they now refuse it, the
// fallback bot stands in.
func (m *match) checked(decision game.Decision) game.Decision {
	given := decision.Order.(*order)
	if !given.unchecked {
		return decision
	}
	repaired, err := m.kit.checkOrder(m.world.view(Seat(decision.Seat)), given.move, given.texts, m.config.Seats)
	if err == nil {
		decision.Order = repaired
		return decision
	}
	decision.Order, decision.Source = m.BotOrder(decision.Request, m.kit.info.Fallback), game.FromFallback
	decision.Failures = []game.Failure{{Attempt: 1, Cause: game.CauseIllegal, Detail: "it is no longer legal"}}
	return decision
}

func (m *match) Advance(limit int) {
	for range max(limit, 1) {
		if m.Over() {
			return
		}
		m.runTick()
		if m.tickOfTurn == 0 {
			return
		}
	}
}

func (m *match) runTick() {
	m.unfinished = true
	c := m.newContext()
	m.world.step(c)
	m.tick++
	m.tickOfTurn++
	if c.endTurn || c.endsMatch || m.tickOfTurn == m.limits.Ticks {
		m.recordHash()
		m.turn, m.tickOfTurn, m.acting = m.turn+1, 0, 0
		if !c.endsMatch && m.turn < m.limits.Turns {
			m.findActing()
		}
		if m.acting == 0 {
			m.conclude(reasonComplete)
		}
	}
	m.settle()
}

func (m *match) Stop(why game.Ending) {
	switch {
	case m.Over():
	case why == game.EndDeadline:
		m.conclude(reasonDeadline)
	default:
		m.stopForFault()
	}
}

// stopForFault never panics, since it is how a host gets the artifacts of a match that did.
func (m *match) stopForFault() {
	if m.unfinished && m.recording {
		// Step may have left the state half changed. Repeating play up to the last whole tick mends it.
		past := newReplay(m.config, m.rows[:m.settled.rows], m.settled.tick)
		_ = attempt(func() {
			again := past.walk()
			for again.step() {
			}
			again.policies = m.policies
			*m = *again.match
		})
	}
	if attempt(func() { m.conclude(reasonFault) }) != nil {
		m.end(m.blankEnding())
	}
}

func (m *match) Clone() game.Match {
	copied := m.copyPosition()
	// Rows never change once recorded, and clipping makes the copy's next one go to an array of its own.
	copied.recording, copied.rows = m.recording, slices.Clip(m.rows)
	return copied
}

func (m *match) Rollout() game.Match { return m.copyPosition() }

func (m *match) copyPosition() *match {
	copied := *m
	copied.world, copied.standing, copied.talk = m.world.clone(), slices.Clone(m.standing), slices.Clip(m.talk)
	copied.recording, copied.rows, copied.context, copied.requests = false, nil, Context{}, nil
	copied.stateText = bytes.Buffer{}
	copied.policies = slices.Clone(m.policies)
	copied.streams = make([]stream, len(m.streams))
	for i, s := range m.streams {
		copied.streams[i] = newStream(s.name, *s.source)
	}
	return &copied
}
