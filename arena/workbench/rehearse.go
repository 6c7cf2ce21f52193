package workbench

import (
	"context"
	"slices"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/model"
)

// Rehearse returns the decisions that an episode would ask of its models, each
// with its prompt. It calls no model and starts no program: the fallback bot plays for them.
func Rehearse(ctx context.Context, games protocol.Games, e Episode) ([]episode.Entry, game.Terms, error) {
	p, config, err := e.Resolve(games)
	if err != nil {
		return nil, game.Terms{}, err
	}
	e.HostedTiming, e.Seats = false, slices.Clone(e.Seats)
	for seat, policy := range e.Seats {
		if !policy.IsPrompt() && policy.Bot == "" {
			e.Seats[seat] = BotPolicy(p.Game().Info().Fallback)
		}
	}
	silent := func(string) (model.Client, error) { return silentModel{}, nil }
	played, err := Play(ctx, games, e, Options{KeepLog: true, Client: silent})
	if err != nil {
		return nil, game.Terms{}, err
	}
	asked := slices.DeleteFunc(played.Log, func(entry episode.Entry) bool { return len(entry.Attempts) == 0 })
	return asked, config.Terms(), nil
}

// silentModel answers every request with nothing.
type silentModel struct{}

func (silentModel) Complete(context.Context, model.Request) (model.Response, error) {
	return model.Response{}, nil
}

func (silentModel) Identity() model.Identity { return model.Identity{} }
