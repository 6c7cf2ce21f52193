package workbench

import (
	"context"
	"slices"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/model"
)

// Rehearse returns the decisions that an episode would ask of its models, each
// with its prompt. It calls no model and starts no program: the fallback bot plays for them.
func Rehearse(ctx context.Context, e Episode) ([]episode.Entry, game.Terms, error) {
	p, config, err := e.Resolve()
	if err != nil {
		return nil, game.Terms{}, err
	}
	e.HostedTiming, e.Seats = false, slices.Clone(e.Seats)
	for seat, policy := range e.Seats {
		if !policy.IsPrompt() && policy.Bot == "" {
			e.Seats[seat] = BotPolicy(p.Game().Info().Fallback)
		}
	}
	played, err := Play(ctx, e, Options{KeepLog: true, Client: func(string) (model.Client, error) { return silentModel{}, nil }})
	if err != nil {
		return nil, game.Terms{}, err
	}
	return slices.DeleteFunc(played.Log, func(entry episode.Entry) bool { return len(entry.Attempts) == 0 }), config.Terms(), nil
}

// silentModel answers every request with nothing.
type silentModel struct{}

func (silentModel) Complete(context.Context, model.Request) (model.Response, error) {
	return model.Response{}, nil
}

func (silentModel) Identity() model.Identity { return model.Identity{} }
