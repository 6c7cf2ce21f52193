package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"cogarena/arena/spend"
	"cogarena/episode"
	"cogarena/internal/runner"
	"cogarena/internal/store"
	"cogarena/internal/version"
)

const (
	// maxBatch is enough episodes of bots to dwarf what a workflow costs.
	maxBatch = 200
	// cancelTimeout is how long a cancelled batch has to hand back what it paid for.
	cancelTimeout = 8 * time.Second
)

// Executor hands a run's batches to workers.
type Executor struct {
	temporal client.Client
	queue    string
	store    *store.Store
	run      *store.Run
	meter    *spend.Meter
	// A batch is granted at least one call's worth, and at most its share of what is left.
	least, share spend.Amount
	batchSize    int
}

// Connect returns an executor that keeps a run within what it has left to spend, with jobs batches in play.
func Connect(ctx context.Context, address Address, s *store.Store, run *store.Run, meter *spend.Meter, oneCall spend.Amount, jobs int, stderr io.Writer) (*Executor, error) {
	c, err := address.dial(ctx, stderr)
	if err != nil {
		return nil, err
	}
	left := meter.Left()
	e := &Executor{
		temporal: c, queue: address.Queue, store: s, run: run, meter: meter, least: oneCall,
		share:     spend.Amount{Calls: max(left.Calls/int64(jobs), oneCall.Calls), Cost: max(left.Cost/float64(jobs), oneCall.Cost)},
		batchSize: min(max(run.Planned/jobs, 1), maxBatch),
	}
	workers, err := c.DescribeTaskQueue(ctx, address.Queue, enums.TASK_QUEUE_TYPE_ACTIVITY)
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("asking Temporal for its workers: %w", err)
	}
	if len(workers.GetPollers()) == 0 {
		fmt.Fprintf(stderr, "No worker is on queue %s yet. The run waits for one: cogarena worker --temporal %s --namespace %s --queue %[1]s\n",
			address.Queue, address.HostPort, address.Namespace)
	}
	return e, nil
}

// Close disconnects.
func (e *Executor) Close() { e.temporal.Close() }

// BatchSize spreads a small run over the workers, and keeps a large one's overhead down.
func (e *Executor) BatchSize() int { return e.batchSize }

// Execute sends out what is left of a batch for as long as workers make progress on it.
func (e *Executor) Execute(ctx context.Context, batch []runner.Assignment, _ func(int, episode.Entry)) (played []store.Episode, err error) {
	for len(batch) > 0 && ctx.Err() == nil {
		done, err := e.dispatch(ctx, batch)
		if err == nil {
			err = e.store.Keep(context.WithoutCancel(ctx), done.Replies...)
		}
		if err != nil {
			return played, err
		}
		if played, batch = append(played, done.Played...), batch[len(done.Played):]; len(batch) > 0 {
			batch[0].Known = append(batch[0].Known, done.Replies...)
		}
		if done.Failure != "" {
			return played, errors.New("on a worker: " + done.Failure)
		}
	}
	return played, ctx.Err()
}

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
	packed, err := pack(task{Version: version.Build(), Payer: e.run.UID, Prices: e.run.Schedule.Prices, Grant: grant, Batch: batch})
	if err != nil {
		return done, err
	}
	// A start that was cut short could leave a batch running that nobody cancels or collects.
	starting, cancel := context.WithTimeout(context.WithoutCancel(ctx), dialTimeout)
	defer cancel()
	// The id changes only with progress, so a command that resumes a killed one finds its batches, running or done.
	workflow, err := e.temporal.ExecuteWorkflow(starting, client.StartWorkflowOptions{
		ID:                       fmt.Sprintf("cogarena-%s-%v-%v-%d", e.run.UID, batch[0].Index, batch[len(batch)-1].Index, len(batch)+len(batch[0].Known)),
		TaskQueue:                e.queue,
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING,
		WorkflowIDReusePolicy:    enums.WORKFLOW_ID_REUSE_POLICY_ALLOW_DUPLICATE_FAILED_ONLY,
	}, workflowName, packed)
	if err != nil {
		return done, fmt.Errorf("handing episodes to Temporal: %w", err)
	}
	if packed, err = e.await(ctx, workflow); err != nil {
		return done, explain(err)
	}
	return done, unpack(packed, &done)
}

// await cancels the workflow when ctx ends, and then waits a little longer for what it has done.
func (e *Executor) await(ctx context.Context, workflow client.WorkflowRun) (packed []byte, err error) {
	if err = workflow.Get(ctx, &packed); ctx.Err() == nil {
		return packed, err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer cancel()
	// It may have ended already, and if the server is out of reach the next line says so.
	_ = e.temporal.CancelWorkflow(ctx, workflow.GetID(), workflow.GetRunID())
	err = workflow.Get(ctx, &packed)
	return packed, err
}

// explain strips Temporal's wrapping from a worker's own words.
func explain(err error) error {
	failure, ok := errors.AsType[*temporal.ApplicationError](err)
	switch {
	case !ok:
		return fmt.Errorf("waiting for a worker: %w", err)
	case failure.Type() == overGrant:
		return spend.ErrLimit
	}
	return errors.New("on a worker: " + failure.Message())
}
