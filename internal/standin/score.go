package standin

import (
	"context"
	"slices"

	"cogarena/episode"
	"cogarena/game"
)

// Play plays one episode, with the model in every seat of one side and the game's company in the rest. The mean of
// many, on different seeds and luck, is a policy's true score.
func Play(ctx context.Context, g game.Game, config game.Config, side int, flaws Flaws, luck uint64) (Played, error) {
	info, model := g.Info(), &Model{Seed: luck}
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
	if _, err := e.Run(ctx, episode.Spec{Strict: true, RepeatOrders: true}); err != nil {
		return Played{}, err
	}
	outcome := e.Outcome()
	seat := slices.IndexFunc(seats, func(seat episode.Seat) bool { return seat.Model != nil })
	played := Played{Score: outcome.Scores[seat], Calls: model.Calls()}
	for _, part := range outcome.Parts {
		played.Parts = append(played.Parts, part[seat])
	}
	return played, nil
}

// Played is how a side did in one episode.
type Played struct {
	Score float64
	// Parts has its score in each of the game's Info.Parts.
	Parts []float64
	Calls int
}
