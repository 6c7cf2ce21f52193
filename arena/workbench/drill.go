package workbench

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"sync"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
)

// keptPositions is how many positions a process keeps ready, with the roll-outs of their answers so far.
const keptPositions = 64

// Drill makes an episode a single question, whose answer is valued by roll-outs. With a Fork, the position is that
// turn of that replay. Without one, it is picked from the episode as bots play it.
type Drill struct {
	// Seats lists those that the policy may be asked in. With a Fork there is one.
	Seats []int `json:"seats"`
	// Sample tells apart the times that one question is asked.
	Sample int `json:"sample,omitempty"`
	// Policies says who played the Fork's replay, and Together is analysis.Position.Together.
	Policies []game.Policy `json:"policies,omitempty"`
	Together bool          `json:"together,omitempty"`
}

// Drilled is a question and its answer. It is part of the store's format.
type Drilled struct {
	analysis.Setting
	// Answer is nil if the policy gave none that could be used.
	Answer *analysis.Answer `json:"answer"`
}

// drill asks the question. The match that it gives holds the answer, or else the position's own order, and bots play
// on from there. An answer that cannot be used scores nothing.
func (t *table) drill(ctx context.Context, games protocol.Games) (*Played, error) {
	position, err := t.Position(ctx, games)
	if err != nil {
		return nil, err
	}
	seat, count := t.local[position.Request.Seat], len(t.Seats)
	played := &Played{
		Outcome: game.Outcome{Scores: make([]float64, count), Complete: true},
		Tallies: make([]episode.Tally, count), Drilled: &Drilled{},
	}
	choice := analysis.Choice{Bot: seat.Bot}
	if seat.Kind == game.Prompted {
		spec := episode.Spec{Rules: t.Rules, StrictReplies: t.StrictReplies, Effort: t.Effort, Flex: t.Flex, Log: t.Log}
		choice.Order, played.Tallies[position.Request.Seat], err = episode.Ask(
			ctx, t.protocol.Game().Info(), t.config.Terms(), position.Match(), position.Request, seat, spec)
		if err != nil {
			return nil, err
		}
	}
	if played.Drilled.Setting, err = position.Describe(ctx); err != nil {
		return nil, err
	}
	if choice.Order != nil || choice.Bot != "" {
		answer, err := position.Value(ctx, choice)
		if err != nil {
			return nil, err
		}
		played.Drilled.Answer, played.Outcome.Scores = &answer, slices.Repeat([]float64{answer.Value}, count)
	}
	played.Match, err = position.PlayOn(choice)
	return played, err
}

// Position is where a drill's question is asked. It is the same for every policy, and worked out once for them all.
func (e Episode) Position(ctx context.Context, games protocol.Games) (*analysis.Position, error) {
	p, err := games.Find(e.Game)
	if err != nil {
		return nil, err
	}
	g, source, seats := p.Game(), e, e.Drill.Seats
	source.Rules, source.Effort, source.Flex, source.Seats = "", "", false, slices.Clone(e.Seats)
	source.Drill = &Drill{Seats: seats, Policies: e.Drill.Policies, Together: e.Drill.Together}
	bots := make([]string, len(source.Seats))
	for seat := range bots {
		if e.Fork != nil || slices.Contains(seats, seat) {
			source.Seats[seat] = BotPolicy(analysis.SourceBot(g.Info(), e.Seed))
		}
		bots[seat] = source.Seats[seat].Bot
	}
	part := ""
	if e.Only != nil {
		part = g.Info().Parts[e.Only.Index]
	}
	key, _ := json.Marshal(source)
	return positions.find(positionKey{g.Info(), string(key)}, func() (*analysis.Position, error) {
		if e.Fork == nil {
			_, config, err := source.Resolve(games)
			if err != nil {
				return nil, err
			}
			return analysis.Generate(ctx, g, config, bots, seats, part)
		}
		file, err := games.ReadReplay(bytes.NewReader(e.Fork.Replay))
		if err != nil {
			return nil, err
		}
		options := analysis.Options{Seat: seats[0], Policies: e.Drill.Policies}
		return analysis.At(g, file.Replay, options, e.Fork.Turn, e.Drill.Together)
	})
}

type positionKey struct {
	game   *game.Info
	source string
}

// positionCache keeps the latest positions. It saves only time, since a position depends on nothing but its key.
type positionCache struct {
	mu      sync.Mutex
	entries []*cachedPosition
}

type cachedPosition struct {
	key      positionKey
	mu       sync.Mutex
	position *analysis.Position
}

var positions positionCache

// find keeps no error, which may be only the caller's being stopped.
func (c *positionCache) find(key positionKey, prepare func() (*analysis.Position, error)) (*analysis.Position, error) {
	c.mu.Lock()
	index := slices.IndexFunc(c.entries, func(entry *cachedPosition) bool { return entry.key == key })
	if index < 0 {
		c.entries = append(slices.Delete(c.entries, 0, len(c.entries)/keptPositions), &cachedPosition{key: key})
		index = len(c.entries) - 1
	}
	entry := c.entries[index]
	c.mu.Unlock()

	entry.mu.Lock()
	defer entry.mu.Unlock()
	if entry.position == nil {
		position, err := prepare()
		if err != nil {
			return nil, err
		}
		entry.position = position
	}
	return entry.position, nil
}
