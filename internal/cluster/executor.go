package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/runner"
	"cogarena/internal/store"
	"cogarena/internal/version"
)

const (
	// maxBatch is enough episodes of bots to dwarf what a workflow costs.
	maxBatch = 200
	// A batch that keeps coming back unplayed waits one more step each time, up to the most, before it goes out again.
	resendStep, maxResendDelay = 20 * time.Millisecond, time.Second
)

// Executor hands a run's batches to workers.
type Executor struct {
	temporal *connection
	roster   *roster
	store    *store.Store
	run      *store.Run
	meter    *spend.Meter
	// A batch is granted at least one call's worth, and at most its share of what is left.
	least, share spend.Amount
	batchSize    int
	// scripts is task.Scripts.
	scripts map[string]string
}

// Connect returns an executor that keeps a run within what it has left to spend, with jobs batches in play.
func Connect(
	ctx context.Context, address Address, s *store.Store, run *store.Run, meter *spend.Meter, oneCall spend.Amount,
	jobs int, stderr io.Writer,
) (_ *Executor, err error) {
	left := meter.Left()
	r := &roster{
		notify:    func(line string) { fmt.Fprintln(stderr, game.PrintableLine(line)) },
		endpoints: map[string]string{}, failures: map[string]failure{},
		committed: run.Played > 0 || left != run.Limit,
	}
	if r.committed {
		maps.Copy(r.endpoints, run.Sources.Endpoints)
	}
	if r.temporal, err = address.dial(ctx, stderr); err != nil {
		return nil, err
	}
	workers, err := r.temporal.workers(ctx)
	if err != nil {
		r.temporal.Close()
		return nil, err
	}
	if len(workers) == 0 {
		r.notify(fmt.Sprintf("No worker is on queue %s yet. The run waits for one: cogarena worker %s",
			address.Queue, r.temporal.Flags()))
	}
	// Other files, such as an interpreter, may rightly differ from one machine to the next.
	scripts := maps.Clone(run.Sources.Files)
	maps.DeleteFunc(scripts, func(path, _ string) bool { return !workbench.IsScript(path) })
	return &Executor{
		temporal: r.temporal, roster: r, store: s, run: run, meter: meter, least: oneCall,
		share: spend.Amount{
			Calls: max(left.Calls/int64(jobs), oneCall.Calls),
			Cost:  max(left.Cost/float64(jobs), oneCall.Cost),
		},
		batchSize: min(max(run.Planned/jobs, 1), maxBatch), scripts: scripts,
	}, nil
}

// Close disconnects.
func (e *Executor) Close() { e.temporal.Close() }

// SaveEndpoints stores with the run where its workers call their models. It must come before their episodes are
// stored, and from the goroutine that owns the run.
func (e *Executor) SaveEndpoints(ctx context.Context) error {
	return saveEndpoints(ctx, e.store, e.run, e.roster.committedEndpoints())
}

func saveEndpoints(ctx context.Context, s *store.Store, run *store.Run, endpoints map[string]string) error {
	all := map[string]string{}
	maps.Copy(all, run.Sources.Endpoints)
	maps.Copy(all, endpoints)
	if maps.Equal(all, run.Sources.Endpoints) {
		return nil
	}
	run.Sources.Endpoints = all
	return s.Update(ctx, run)
}

// BatchSize spreads a small run over the workers, and keeps a large one's overhead down.
func (e *Executor) BatchSize() int { return e.batchSize }

// Execute sends out what is left of a batch until it is played, the money runs out, or no worker can play it.
func (e *Executor) Execute(
	ctx context.Context, batch []runner.Assignment, _ func(int, episode.Entry),
) (played []store.Episode, err error) {
	var delay time.Duration
	for len(batch) > 0 && ctx.Err() == nil {
		done, err := e.dispatch(ctx, batch)
		if err != nil {
			return played, err
		}
		played, batch = append(played, done.Played...), batch[len(done.Played):]
		if len(batch) > 0 {
			batch[0].Known = append(batch[0].Known, done.Replies...)
		}
		switch {
		case done.OverGrant && !done.madeProgress():
			return played, spend.ErrLimit
		case done.Failure != "" && ctx.Err() == nil:
			if err := e.roster.checkAnyLeft(ctx); err != nil {
				return played, err
			}
			sleep(ctx, delay)
			delay = min(delay+resendStep, maxResendDelay)
		}
	}
	return played, ctx.Err()
}

// dispatch sends a batch to one worker, within a grant.
func (e *Executor) dispatch(ctx context.Context, batch []runner.Assignment) (done outcome, err error) {
	grant, err := e.meter.Reserve(ctx, e.least, e.share)
	if errors.Is(err, spend.ErrLimit) {
		// An episode may need nothing but the replies that it has.
		grant, err = e.meter.Reserve(ctx, spend.Amount{}, spend.Amount{})
	}
	if err != nil {
		return done, err
	}
	defer func() { e.meter.Settle(grant, store.Total(done.Replies)) }()
	t := task{
		Version: version.Build(), Payer: e.run.UID, Prices: e.run.Schedule.Prices, Grant: grant, Scripts: e.scripts,
		Batch: batch,
	}
	e.roster.restrict(&t)
	if done, err = e.send(ctx, &t); err != nil {
		return done, err
	}
	e.roster.review(&t, &done)
	return done, nil
}

// send has a task played. Until its replies are stored, so is its workflow's address, for Collect.
func (e *Executor) send(ctx context.Context, t *task) (done outcome, err error) {
	packed, err := pack(t)
	if err != nil {
		return done, err
	}
	id := fmt.Sprintf("cogarena-%s-%d-%s", e.run.UID, t.Batch[0].Index, rand.Text())
	if e.run.Schedule.OnlyBots() {
		return e.temporal.play(ctx, id, packed)
	}
	storing := context.WithoutCancel(ctx)
	if err := e.store.OpenBatch(storing, e.run, id, store.Cluster(e.temporal.Address)); err != nil {
		return done, err
	}
	if done, err = e.temporal.play(ctx, id, packed); err != nil {
		return done, err
	}
	if err := e.store.Keep(storing, done.Replies...); err != nil {
		return done, err
	}
	return done, e.store.CloseBatch(storing, id)
}

// play starts a batch's workflow and waits for it. If ctx ends first, it stops the batch and returns what that did.
func (c *connection) play(ctx context.Context, id string, packedTask []byte) (done outcome, err error) {
	// A start that was cut short could leave a batch running that nobody stops.
	starting, cancel := context.WithTimeout(context.WithoutCancel(ctx), callTimeout)
	defer cancel()
	options := client.StartWorkflowOptions{ID: id, TaskQueue: c.Queue}
	workflow, err := c.ExecuteWorkflow(starting, options, workflowName, packedTask)
	if err != nil {
		return done, fmt.Errorf("handing episodes to Temporal: %w", err)
	}
	var packed []byte
	err = workflow.Get(ctx, &packed)
	activity, _ := errors.AsType[*temporal.ActivityError](err)
	refusal, _ := errors.AsType[*temporal.ApplicationError](err)
	switch {
	case err == nil:
		err = unpack(packed, &done)
		return done, err
	case ctx.Err() != nil:
		return c.stop(context.WithoutCancel(ctx), id)
	case activity != nil && refusal != nil:
		// A worker of release 0.1.0 refuses with an error, and any worker's panic becomes one.
		return outcome{Worker: activity.Identity(), Failure: refusal.Message()}, nil
	}
	return done, fmt.Errorf("waiting for a worker: %w", err)
}

func sleep(ctx context.Context, duration time.Duration) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
}
