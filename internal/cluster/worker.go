package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game/protocol"
	"cogarena/internal/runner"
	"cogarena/internal/store"
	"cogarena/internal/version"
)

// Worker plays batches for any run on its queue, with its own keys.
type Worker struct {
	Address
	// Jobs bounds the batches that it plays at once.
	Jobs int
	// AllowExec lets whoever can reach the cluster run commands on this machine.
	AllowExec bool
	Games     protocol.Games
	Models    *runner.Models
	Stderr    io.Writer

	temporal client.Client
}

// Run works until ctx ends. The batches that it then has in play go to other workers, with their replies.
func (w *Worker) Run(ctx context.Context) (err error) {
	if w.temporal, err = w.dial(ctx, w.Stderr); err != nil {
		return err
	}
	defer w.temporal.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var fatal error
	pool := worker.New(w.temporal, w.Queue, worker.Options{
		MaxConcurrentActivityExecutionSize: w.Jobs,
		// Any worker may take any step, so none is lost with this one.
		DisableEagerActivities: true, StickyScheduleToStartTimeout: time.Second,
		OnFatalError: func(err error) {
			fatal = err
			fail(err)
		},
	})
	pool.RegisterWorkflowWithOptions(batchWorkflow, workflow.RegisterOptions{Name: workflowName})
	pool.RegisterActivityWithOptions(w.playBatch, activity.RegisterOptions{Name: activityName})
	if err := pool.Start(); err != nil {
		return fmt.Errorf("starting the worker: %w", err)
	}
	fmt.Fprintf(w.Stderr, "Working on queue %s at %s, until Ctrl-C.\n", w.Queue, w.HostPort)
	<-ctx.Done()
	pool.Stop()
	return fatal
}

func (w *Worker) playBatch(ctx context.Context, packedTask []byte) ([]byte, error) {
	var t task
	err := unpack(packedTask, &t)
	if err == nil {
		err = w.admit(t)
	}
	if err != nil {
		return nil, temporal.NewNonRetryableApplicationError(err.Error(), refused, nil)
	}
	playing, stop := context.WithCancelCause(ctx)
	journal := openJournal(ctx, w.temporal, stop)
	var beating sync.WaitGroup
	beating.Go(func() { journal.keepAlive(playing) })
	played, err := w.play(playing, t, journal)
	cancelled := temporal.IsCanceledError(context.Cause(playing))
	stop(nil)
	beating.Wait()
	if ctx.Err() != nil {
		// The worker is shutting down, so Temporal should try another.
		return nil, ctx.Err()
	}
	return conclude(outcome{Played: played, Replies: journal.replies}, err, cancelled)
}

// conclude fails a batch that got nothing done, which frees its workflow's id for another try.
func conclude(done outcome, err error, cancelled bool) ([]byte, error) {
	failureType := refused
	switch {
	case errors.Is(err, spend.ErrLimit):
		failureType = overGrant
	case err != nil && !cancelled:
		done.Failure = err.Error()
	}
	if len(done.Played)+len(done.Replies) > 0 {
		var packed []byte
		if packed, err = pack(done); err == nil {
			return packed, nil
		}
	}
	return nil, temporal.NewNonRetryableApplicationError(fmt.Sprint(err), failureType, nil)
}

func (w *Worker) admit(t task) error {
	if t.Version != version.Build() {
		return fmt.Errorf("the worker is cogarena %s and the run's command is %s, so their bots and prompts may differ", version.Build(), t.Version)
	}
	for _, a := range t.Batch {
		if !w.AllowExec && slices.ContainsFunc(a.Episode.Seats, func(p workbench.Policy) bool { return p.Command != "" }) {
			return errors.New("the worker does not run exec: policies; start it with --allow-exec")
		}
	}
	return nil
}

// play stops early once the outcome has filled half a payload.
func (w *Worker) play(ctx context.Context, t task, journal *journal) (played []store.Episode, err error) {
	inherited := slices.Clone(journal.replies)
	player := runner.Player{
		Games: w.Games, Payer: t.Payer, Prices: t.Prices, Meter: spend.NewMeter(t.Grant.Minus(store.Total(inherited))),
		Models: w.Models, Ledger: journal, Stderr: w.Stderr,
	}
	size := 0
	for _, a := range t.Batch {
		a.Known = append(a.Known, inherited...)
		_, e, err := player.Play(ctx, a, workbench.Options{})
		if err != nil {
			return played, err
		}
		played = append(played, *e)
		if size += len(e.Replay) + len(e.Decisions); size > maxPayloadBytes/2 {
			break
		}
	}
	return played, nil
}
