package workbench

import (
	"context"
	"slices"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/model"
)

// Rehearse visits the decisions that an episode would ask of its models, each
// with its prompt. It calls no model and starts no program: the fallback bot plays for them.
func Rehearse(ctx context.Context, games protocol.Games, e Episode, visit func(episode.Entry)) (game.Terms, error) {
	p, config, err := e.Resolve(games)
	if err != nil {
		return game.Terms{}, err
	}
	e.HostedTiming, e.Seats = false, slices.Clone(e.Seats)
	for seat, policy := range e.Seats {
		if !policy.IsPrompt() && !policy.IsBuiltIn() {
			e.Seats[seat] = BotPolicy(p.Game().Info().Fallback)
		}
	}
	silent := func(string) (model.Client, error) { return SilentModel{}, nil }
	_, err = Play(ctx, games, e, Options{Client: silent, Log: func(entry episode.Entry) {
		if len(entry.Attempts) > 0 {
			visit(entry)
		}
	}})
	return config.Terms(), err
}

// SilentModel answers every request with nothing.
type SilentModel struct{}

// Complete gives an empty response.
func (SilentModel) Complete(context.Context, model.Request) (model.Response, error) {
	return model.Response{}, nil
}

// Identity is empty.
func (SilentModel) Identity() model.Identity { return model.Identity{} }
