package arena

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/internal/runner"
	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/model"
)

// Single is an episode that was played by itself.
type Single struct {
	// Played is nil if play did not begin.
	*workbench.Played
	// Run and Name are its run's number and its own name in the store, if it called a model or a person played.
	Run  int
	Name string
}

// Play plays a schedule of one episode, and waits for it. If a person plays, or from its first model call on, it
// is a stored run, so whatever ends it, nothing that was paid for is lost. OnWait may be nil.
func (s *Service) Play(
	ctx context.Context, planned *schedule.Schedule, options workbench.Options, onWait func(model.Wait),
) (single Single, err error) {
	if planned.OnlyBots() {
		single.Played, err = workbench.Play(ctx, s.Games, planned.Episode(0), options)
		return single, err
	}
	sources, err := s.sources(planned, false)
	if err != nil {
		return single, err
	}
	var db *store.Store
	var run *store.Run
	release := func() {}
	defer func() { release() }()
	player := &runner.Player{
		Games: s.Games, Prices: planned.Prices, Meter: spend.NewMeter(spend.Unlimited), Stderr: s.Stderr,
	}
	// Whether a program registers a prompt shows only once it is seated, which is before any call.
	begin := sync.OnceValue(func() (err error) {
		if db, err = s.openStore(ctx); err != nil {
			return usage.Wrap(err)
		}
		created, err := db.Create(ctx, planned, spend.Unlimited, store.Status{Sources: sources})
		if err != nil {
			return err
		}
		unlock, err := db.Claim(ctx, created)
		if err != nil {
			return err
		}
		run, release, player.Payer, player.Ledger = created, unlock, created.UID, db
		return nil
	})
	player.Models = &runner.Models{OnWait: onWait, Connect: func(name string) (model.Client, error) {
		client, err := s.connect(name)
		if err != nil {
			return nil, err
		}
		return client, begin()
	}}
	if planned.HasPerson() {
		if err := begin(); err != nil {
			return single, err
		}
	}

	var stored *store.Episode
	single.Played, stored, err = player.Play(ctx, runner.Assign(planned, 0), options)
	if run == nil {
		return single, err
	}
	if stored != nil {
		if lost := db.Commit(context.WithoutCancel(ctx), run, []store.Episode{*stored}); lost != nil {
			return single, errors.Join(err, lost)
		}
		single.Run, single.Name = run.ID, fmt.Sprint(run.ID, ".0")
	}
	return single, conclude(ctx, db, run, err)
}
