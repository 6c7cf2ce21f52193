package turns

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
)

// eventRunes caps the text of an event.
const eventRunes = 240

// Context is what the kit offers to Start and Step. It is valid only during the call.
type Context struct {
	// Seats is the number of seats.
	Seats int
	// Turn counts turns, and Tick the ticks within this turn. Both start at 0.
	Turn, Tick int

	match              *match
	endTurn, endsMatch bool
}

// Acted reports whether a seat gave an order in this turn.
func (c *Context) Acted(seat Seat) bool { return c.match.acting.has(seat) }

// EndTurn makes this tick the turn's last, so that seats can react to what has happened.
func (c *Context) EndTurn() { c.endTurn = true }

// EndMatch makes this tick the match's last.
func (c *Context) EndMatch() { c.endsMatch = true }

// Random returns the named stream of random numbers, which depends only on the seed and the name, and goes on from
// one call to the next. Draws from one stream never shift another, so two policies can be dealt the same cards.
func (c *Context) Random(name string) *rand.Rand {
	m := c.match
	index := slices.IndexFunc(m.streams, func(s stream) bool { return s.name == name })
	if index < 0 {
		index = len(m.streams)
		m.streams = append(m.streams, newStream(name, source{seeded(m.config.Seed, name), m.variation}))
	}
	return m.streams[index].random
}

// Deal shuffles roles, one for each seat, by the seed and returns them by seat. Each seat is told its own role, and
// the results and reports name them all. Call it once, in Start.
func (c *Context) Deal(roles ...string) []string {
	if len(roles) != c.Seats {
		panic(fmt.Sprintf("Deal needs one role for each of the %d seats, and was given %d", c.Seats, len(roles)))
	}
	roles = slices.Clone(roles)
	c.Random("turns.Deal").Shuffle(len(roles), func(i, j int) { roles[i], roles[j] = roles[j], roles[i] })
	c.match.roles = slices.Clone(roles)
	return roles
}

// Log records a public event: one short sentence, which every seat reads. seat is whom it is about, or Nobody,
// and kind is a word that groups events of one sort, such as "bid".
func (c *Context) Log(seat Seat, kind, format string, args ...any) {
	if c.match.recording {
		c.log(seat, row{Kind: kind, Text: fmt.Sprintf(format, args...)})
	}
}

// Highlight is Log for an event that also belongs in the episode's story and on the viewer's timeline.
func (c *Context) Highlight(seat Seat, kind, format string, args ...any) {
	if c.match.recording {
		c.log(seat, row{Kind: kind, Text: fmt.Sprintf(format, args...), Highlight: true})
	}
}

// Mistake is Highlight for an event that shows a seat's latest order to have gone wrong. Reviews add these up by kind.
func (c *Context) Mistake(seat Seat, kind, format string, args ...any) {
	if c.match.recording {
		c.log(seat, row{Kind: kind, Text: fmt.Sprintf(format, args...), Highlight: true, Mistake: true})
	}
}

func (c *Context) log(seat Seat, event row) {
	if seat < Nobody || int(seat) >= c.Seats {
		panic(fmt.Sprintf("an event is about seat %d, and there are %d seats", seat, c.Seats))
	}
	event.Type, event.Seat = rowEvent, int(seat)
	event.Kind, event.Text = clean(event.Kind, eventRunes), clean(event.Text, eventRunes)
	c.match.record(event)
}

// BotContext is what a bot has beside its view. It is valid only during the call.
type BotContext struct {
	Seat Seat
	Turn int
	// Random depends only on the seed, the seat and the turn.
	Random *rand.Rand
	// Heard holds the latest messages that have reached the seat, its own included, oldest first.
	Heard []Message
	// Notes are the seat's notes from its last order. What the bot leaves here comes back on its next turn.
	Notes string
	// Say and Aside are for the bot to set: its message, in a game with talk, and its line for spectators.
	Say, Aside string
}

// stream is one of a match's sources of random numbers.
type stream struct {
	name   string
	source *source
	random *rand.Rand
}

func newStream(name string, from source) stream { return stream{name, &from, rand.New(&from)} }

// source is a generator whose numbers a roll-out can vary.
type source struct {
	pcg       rand.PCG
	variation uint64
}

func (s *source) Uint64() uint64 {
	if s.variation == 0 {
		return s.pcg.Uint64()
	}
	return rand.NewPCG(s.pcg.Uint64(), s.variation).Uint64()
}

// botSource is a bot's source for one turn. It is seeded on the first draw, since many bots make none.
type botSource struct {
	source
	seed       int64
	seat, turn int
	ready      bool
}

func (s *botSource) Uint64() uint64 {
	if !s.ready {
		s.pcg, s.ready = seeded(s.seed, "turns.Bot", s.seat, s.turn), true
	}
	return s.source.Uint64()
}

// seeded hashes a seed with a name, so that neighbouring seeds and names give unrelated numbers.
func seeded(seed int64, name string, numbers ...int) rand.PCG {
	key := binary.LittleEndian.AppendUint64(make([]byte, 0, sha256.BlockSize), uint64(seed))
	for _, number := range numbers {
		key = binary.LittleEndian.AppendUint64(key, uint64(number))
	}
	sum := sha256.Sum256(append(key, name...))
	return *rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:]))
}
