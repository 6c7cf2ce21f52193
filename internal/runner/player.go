// Package runner plays a run's episodes: in planned order, within its limits, and paying for no reply twice.
package runner

import (
	"context"
	"errors"
	"io"
	"slices"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/store"
	"cogarena/model"
)

// Assignment is one episode to play. It is plain data, so that a worker can be sent it.
type Assignment struct {
	Index   int
	Episode workbench.Episode
	// Lineup gives each seat its policy's place in the schedule.
	Lineup []int
	// RepeatOrders is workbench.Options.RepeatOrders.
	RepeatOrders bool
	// Key and Known are the episode's place in the reply cache, and what it may use from there.
	Key   string
	Known []store.Reply
}

// Assign returns an episode of a schedule, with no replies known.
func Assign(s *schedule.Schedule, index int) Assignment {
	a := Assignment{Index: index, Episode: s.Episode(index), Lineup: s.Lineup(index)}
	if !workbench.OnlyBots(a.Episode.Seats) {
		// A single episode, and any by the hosted clock, shows what a league would do.
		a.Key, a.RepeatOrders = s.Key(index), s.Kind != schedule.Play && !s.Setup.HostedTiming
	}
	return a
}

// Player plays the episodes of one run, wherever it is. It is safe for concurrent use.
type Player struct {
	Games protocol.Games
	// Payer is the run's UID.
	Payer  string
	Prices spend.Prices
	Meter  *spend.Meter
	Models *Models
	Ledger Ledger
	// CheckModel, if set, can refuse a model before it is called.
	CheckModel func(name string, identity model.Identity) error
	// Stderr takes the output of exec: players.
	Stderr io.Writer
	// Programs, if set, keeps those that can stay up between episodes.
	Programs *workbench.Programs
}

var errFault = errors.New("a fault in the game ended the episode, so it has no score")

// Play plays one episode, paying only for the replies that are not known, and prepares it for the store.
// If play had begun, an error comes with the part that was played, marked as failed.
func (p *Player) Play(
	ctx context.Context, a Assignment, options workbench.Options,
) (played *workbench.Played, stored *store.Episode, err error) {
	if a.Episode.Question != nil {
		stored, err = p.ask(ctx, a)
		return nil, stored, err
	}
	var log packedLog
	var dealings *account
	if !workbench.OnlyBots(a.Episode.Seats) {
		dealings = p.openAccount(a)
		options.Client, options.Log = dealings.client, log.adding(options.Log)
	}
	options.Stderr, options.RepeatOrders = p.Stderr, a.RepeatOrders
	options.Programs, options.Run = p.Programs, p.Payer
	if played, err = workbench.Play(ctx, p.Games, a.Episode, options); played == nil {
		return nil, nil, err
	}
	outcome := played.Outcome
	if err == nil && !outcome.Complete && !a.Episode.HostedTiming {
		err = errFault
	}
	stored = &store.Episode{Result: schedule.Result{
		Index: a.Index, Scores: outcome.Scores, Measures: outcome.Measures, Roles: outcome.Roles,
		Cut: !outcome.Complete, Failed: err != nil, Drilled: played.Drilled,
	}}
	if !IsReproducible(p.Games, a.Episode) {
		stored.Replay = store.Pack(played.Match.Replay())
	}
	if dealings != nil {
		for seat := range played.Tallies {
			played.Tallies[seat].Cost = dealings.costs[seat]
		}
		stored.Tallies, stored.Decisions = played.Tallies, log.bytes()
	}
	if slices.ContainsFunc(played.Bots, func(bot string) bool { return bot != "" }) {
		stored.Bots = played.Bots
	}
	return played, stored, err
}

// BatchSize is small, since handing episodes to a Player costs little.
func (*Player) BatchSize() int { return 1 }

// Execute plays a batch in order.
func (p *Player) Execute(
	ctx context.Context, batch []Assignment, decided func(index int, entry episode.Entry),
) (played []store.Episode, err error) {
	for _, a := range batch {
		var options workbench.Options
		if decided != nil && !workbench.OnlyBots(a.Episode.Seats) {
			options.Log = func(entry episode.Entry) { decided(a.Index, entry) }
		}
		_, stored, err := p.Play(ctx, a, options)
		if stored != nil {
			played = append(played, *stored)
		}
		if err != nil {
			return played, err
		}
	}
	return played, nil
}

// IsReproducible reports whether every release plays an episode the same, so that its seed is as good as its replay.
func IsReproducible(games protocol.Games, e workbench.Episode) bool {
	p, err := games.Find(e.Game)
	if err != nil || e.HostedTiming || e.Fork != nil || e.Drill != nil {
		return false
	}
	return !slices.ContainsFunc(e.Seats, func(policy workbench.Policy) bool {
		frozen := func(bot game.Bot) bool { return bot.Name == policy.Bot && bot.Frozen }
		return !slices.ContainsFunc(p.Game().Info().Bots, frozen)
	})
}
