package standin

import (
	"context"
	"slices"
	"sync"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/model"
)

// Play plays one episode, with the model in every seat of one side and the game's company in the rest. The mean of
// many, on different seeds and luck, is a policy's true score.
func Play(ctx context.Context, g game.Game, config game.Config, side int, flaws Flaws, luck uint64) (Played, error) {
	info := g.Info()
	model := &counter{Model: &Model{Seed: luck}, byPart: make([]int, len(info.Parts))}
	seats := episode.Bots(config.Terms().Seats(), info.CompanyBot())
	for seat := range seats {
		if info.Side(seat) == side {
			seats[seat] = episode.Seat{Policy: game.Policy{Kind: game.Prompted}, Prompt: flaws.Strategy(), Model: model}
		}
	}
	e, err := episode.New(g, config, seats)
	if err != nil {
		return Played{}, err
	}
	model.teller, _ = e.Match().(game.PartTeller)
	if _, err := e.Run(ctx, episode.Spec{Strict: true, RepeatOrders: true}); err != nil {
		return Played{}, err
	}
	outcome := e.Outcome()
	seat := slices.IndexFunc(seats, func(seat episode.Seat) bool { return seat.Model != nil })
	played := Played{Score: outcome.Scores[seat], Calls: model.Calls(), PartCalls: model.byPart}
	for _, part := range outcome.Parts {
		played.Parts = append(played.Parts, part[seat])
	}
	return played, nil
}

// Played is how a side did in one episode.
type Played struct {
	Score float64
	Calls int
	// These have the same for each of the game's Info.Parts.
	Parts     []float64
	PartCalls []int
}

// counter counts a model's calls by part. A game with parts waits for its orders, so its match can be read meanwhile.
type counter struct {
	*Model
	teller game.PartTeller
	mu     sync.Mutex
	byPart []int
}

func (c *counter) Complete(ctx context.Context, request model.Request) (model.Response, error) {
	if len(c.byPart) > 0 {
		c.mu.Lock()
		c.byPart[c.teller.Part(request.Seat)]++
		c.mu.Unlock()
	}
	return c.Model.Complete(ctx, request)
}
