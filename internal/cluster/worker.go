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
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game/protocol"
	"cogarena/internal/files"
	"cogarena/internal/runner"
	"cogarena/internal/store"
	"cogarena/internal/version"
	"cogarena/model"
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

	temporal *connection
	programs workbench.Programs
}

// Run works until ctx ends. The batches that it then has in play go to other workers, with their replies.
func (w *Worker) Run(ctx context.Context) (err error) {
	if w.temporal, err = w.dial(ctx, w.Stderr); err != nil {
		return err
	}
	defer w.temporal.Close()
	defer w.programs.Close()
	fatal := make(chan error, 1)
	pool := worker.New(w.temporal.Client, w.Queue, worker.Options{
		Identity:                           w.temporal.identity,
		MaxConcurrentActivityExecutionSize: w.Jobs,
		// Any worker may take any step, so none is lost with this one.
		DisableEagerActivities: true, StickyScheduleToStartTimeout: time.Second,
		OnFatalError: func(err error) { fatal <- err },
	})
	pool.RegisterWorkflowWithOptions(batchWorkflow, workflow.RegisterOptions{Name: workflowName})
	pool.RegisterActivityWithOptions(w.playBatch, activity.RegisterOptions{Name: activityName})
	if err := pool.Start(); err != nil {
		return fmt.Errorf("starting the worker: %w", err)
	}
	defer pool.Stop()
	fmt.Fprintf(w.Stderr, "Working on queue %s at %s, until Ctrl-C.\n", w.Queue, w.temporal.HostPort)
	select {
	case <-ctx.Done():
		return nil
	case err := <-fatal:
		return err
	}
}

// playBatch answers with an outcome even if it plays nothing, since it may hold the replies of a worker that died.
func (w *Worker) playBatch(ctx context.Context, packedTask []byte) ([]byte, error) {
	playing, stop := context.WithCancelCause(ctx)
	journal := openJournal(ctx, w.temporal, stop)
	var beating sync.WaitGroup
	beating.Go(func() { journal.keepAlive(playing) })
	var played []store.Episode
	t, err := w.admit(packedTask)
	if err == nil {
		played, err = w.play(playing, t, journal)
	}
	cancelled := temporal.IsCanceledError(context.Cause(playing))
	stop(nil)
	beating.Wait()
	if ctx.Err() != nil {
		// The worker is shutting down, so Temporal should try another.
		return nil, ctx.Err()
	}

	done := outcome{Played: played, Replies: journal.replies, Endpoints: t.Endpoints, Worker: w.temporal.identity}
	if err != nil && !cancelled {
		done.explain(err)
	}
	packed, err := pack(done)
	if err != nil {
		done.Played = nil
		done.explain(err)
		return pack(done)
	}
	return packed, nil
}

// explain records why play stopped.
func (o *outcome) explain(err error) {
	endpoint, isEndpoint := errors.AsType[*endpointError](err)
	switch {
	case errors.Is(err, spend.ErrLimit):
		o.OverGrant = true
	case isEndpoint && endpoint.runs == "":
		o.Proposed = map[string]string{endpoint.model: endpoint.workers}
	default:
		o.Failure, o.Detail, o.OtherEndpoint = runner.PublicMessage(err), err.Error(), isEndpoint
	}
}

// admit reads a task, unless this worker may not play it.
func (w *Worker) admit(packedTask []byte) (t task, err error) {
	// A field that another version shapes differently is an error, but leaves the others read.
	err = unpack(packedTask, &t)
	runsProgram := slices.ContainsFunc(t.Batch, func(a runner.Assignment) bool {
		return slices.ContainsFunc(a.Episode.Seats, func(p workbench.Policy) bool { return p.Command != "" })
	})
	switch {
	case t.Version != "" && t.Version != version.Build():
		return t, fmt.Errorf("it is cogarena %s and the command is %s, so their bots and prompts may differ",
			version.Build(), t.Version)
	case slices.Contains(t.Excluded, w.temporal.identity):
		return t, errors.New("it failed earlier in this run")
	case runsProgram && !w.AllowExec:
		return t, errors.New("it does not run exec: policies; start it with --allow-exec")
	case err != nil:
		return t, err
	}
	return t, t.checkScripts()
}

// checkScripts keeps two versions of a program from playing under one name. A script that this machine keeps
// somewhere else cannot be compared.
func (t *task) checkScripts() error {
	for path, want := range t.Scripts {
		if sum, err := files.Checksum(path); err == nil && sum != want {
			return fmt.Errorf("its copy of %s differs from the command's", path)
		}
	}
	return nil
}

// play stops early once the outcome has filled half a payload.
func (w *Worker) play(ctx context.Context, t task, journal *journal) (played []store.Episode, err error) {
	inherited := slices.Clone(journal.replies)
	player := runner.Player{
		Payer: t.Payer, Prices: t.Prices, Meter: spend.NewMeter(t.Grant.Minus(store.Total(inherited))),
		Games: w.Games, Models: w.Models, CheckModel: t.checkEndpoint, Ledger: journal, Stderr: w.Stderr,
		Programs: &w.programs,
	}
	size := 0
	for _, a := range t.Batch {
		a.Known = append(a.Known, inherited...)
		_, e, err := player.Play(ctx, a, workbench.Options{})
		if err != nil {
			return played, err
		}
		played = append(played, *e)
		size += len(e.Replay) + len(e.Decisions)
		if size > maxPayloadBytes/2 {
			break
		}
	}
	return played, nil
}

// checkEndpoint lets a worker call a model only where the run does, since one name may stand for two models.
func (t *task) checkEndpoint(name string, identity model.Identity) error {
	if identity.Endpoint != t.Endpoints[name] {
		return &endpointError{model: name, workers: identity.Endpoint, runs: t.Endpoints[name]}
	}
	return nil
}

// endpointError says that the worker's endpoint for a model is not the run's, which may have none yet.
type endpointError struct{ model, workers, runs string }

func (e *endpointError) Error() string {
	return fmt.Sprintf("it calls %s at %s, and the run calls it at %s", e.model, e.workers, e.runs)
}
