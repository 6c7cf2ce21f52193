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

// Levels are those at which the scores of Graded policies were measured.
var Levels = []float64{0, 0.1, 0.2, 0.4, 0.7, 1}

// measured holds their mean scores on 160 episodes each, in each game's first variant. The standard errors are about
// 2% of a game's best. To measure them again, run TestMeasureScores with -episodes.
var measured = map[string][]float64{
	"lantern": {0.613, 0.579, 0.538, 0.450, 0.308, 0.192},
	"tandem":  {0.809, 0.749, 0.571, 0.187, 0.026, 0.008},
	"cooking": {46.6, 39.6, 34.4, 24.4, 11.9, 0},
}

// Scoring returns the Graded policy whose true score is about as given, or as near as any comes. Two of them make a
// gain of a chosen size.
func Scoring(game string, score float64) Flaws {
	scores := measured[game]
	for i := 1; i < len(scores); i++ {
		if score >= scores[i] {
			share := max(scores[i-1]-score, 0) / (scores[i-1] - scores[i])
			return Graded(game, Levels[i-1]+share*(Levels[i]-Levels[i-1]))
		}
	}
	return Graded(game, 1)
}
