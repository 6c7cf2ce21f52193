// Package arena plays runs: many episodes, kept in a store, on this machine or on a cluster.
package arena

import (
	"context"
	"io"
	"slices"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/games"
	"cogarena/internal/store"
	"cogarena/model"
)

// Assignment is one episode to play. It is plain data, so that a worker can be sent it.
type Assignment struct {
	Index   int
	Episode workbench.Episode
	// Key and Known are the episode's place in the reply cache, and what is there.
	Key   string
	Known []store.Reply
}

// Player plays the episodes of one run, wherever it is. It is safe for concurrent use.
type Player struct {
	// Payer is the run's UID.
	Payer  string
	Prices spend.Prices
	Meter  *spend.Meter
	// Client returns the client of a named model.
	Client func(name string) (model.Client, error)
	// Keep makes a reply that has been paid for safe, before it is used.
	Keep func(context.Context, store.Reply) error
	// Stderr takes the output of exec: players.
	Stderr io.Writer
}

// Play plays one episode, paying only for the replies that are not known.
func (p *Player) Play(ctx context.Context, a Assignment) (store.Episode, error) {
	var log packedLog
	options := workbench.Options{Stderr: p.Stderr}
	if !workbench.OnlyBots(a.Episode.Seats) {
		options.Log, options.Client = log.add, p.cachedClients(ctx, a)
	}
	played, err := workbench.Play(ctx, a.Episode, options)
	if err != nil {
		return store.Episode{}, err
	}
	return record(a.Index, a.Episode, played, &log), nil
}

// record prepares a played episode for the store.
func record(index int, e workbench.Episode, played *workbench.Played, log *packedLog) store.Episode {
	outcome := played.Match.Outcome()
	stored := store.Episode{Result: schedule.Result{Index: index, Scores: outcome.Scores, Measures: outcome.Measures, Cut: !outcome.Complete}}
	if !isReproducible(e) {
		stored.Replay = store.Pack(played.Match.Replay())
	}
	if !workbench.OnlyBots(e.Seats) {
		stored.Tallies, stored.Decisions = played.Tallies, log.bytes()
	}
	return stored
}

// isReproducible reports whether every release will play an episode the same, so that its seed is as good as its replay.
func isReproducible(e workbench.Episode) bool {
	p, err := games.All().Find(e.Game)
	return err == nil && !e.HostedTiming && !slices.ContainsFunc(e.Seats, func(policy workbench.Policy) bool {
		return !slices.ContainsFunc(p.Game().Info().Bots, func(bot game.Bot) bool { return bot.Name == policy.Bot && bot.Frozen })
	})
}
