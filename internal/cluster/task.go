// Package cluster plays a run's episodes on Temporal workers that share no disk with it.
//
// Each batch is a workflow of its own with one activity, so no history or count
// of pending activities grows with the run. Everything that a worker needs goes
// in the task, and everything that it paid for comes back in the outcome.
package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"cogarena/arena/spend"
	"cogarena/internal/runner"
	"cogarena/internal/store"
)

const (
	workflowName = "cogarena.batch"
	activityName = "cogarena.play"

	// maxPayloadBytes leaves room for Temporal's own framing within its 2 MiB.
	maxPayloadBytes = 2_000_000

	dialTimeout = 10 * time.Second
	// A worker that is silent for heartbeatTimeout is taken for dead, and another gets its batch.
	heartbeatInterval, heartbeatTimeout = time.Second, 10 * time.Second
	queueTimeout, batchTimeout          = 24 * time.Hour, 24 * time.Hour
	maxAttempts                         = 10
)

// Address locates a cluster's queue of work.
type Address struct {
	HostPort, Namespace, Queue string
}

func (a Address) dial(ctx context.Context, stderr io.Writer) (client.Client, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	logger := log.NewStructuredLogger(slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelError})))
	c, err := client.DialContext(ctx, client.Options{HostPort: a.HostPort, Namespace: a.Namespace, Logger: logger})
	if err != nil {
		return nil, fmt.Errorf("connecting to Temporal at %s: %w", a.HostPort, err)
	}
	return c, nil
}

// task is a batch on its way to a worker.
type task struct {
	Version string
	Payer   string
	Prices  spend.Prices
	// Grant is the most that the batch may spend.
	Grant spend.Amount
	Batch []runner.Assignment
}

// outcome is what a worker got done: the first episodes of the batch, and the replies that it bought.
type outcome struct {
	Played  []store.Episode
	Replies []store.Reply
	// Failure says what stopped it, unless that was the grant, a cancellation or the size of a payload.
	Failure string
}

// The types of the errors with which a batch that got nothing done fails.
const (
	overGrant = "over grant"
	refused   = "refused"
)

func pack(value any) ([]byte, error) {
	document, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	packed := store.Pack(document)
	if len(packed) > maxPayloadBytes {
		return nil, fmt.Errorf("an episode's record packs to %d bytes, and Temporal carries at most %d: play it without --temporal", len(packed), maxPayloadBytes)
	}
	return packed, nil
}

func unpack(packed []byte, value any) error {
	document, err := store.Unpack(packed)
	if err != nil {
		return err
	}
	return json.Unmarshal(document, value)
}

func batchWorkflow(ctx workflow.Context, packedTask []byte) (packedOutcome []byte, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		ScheduleToStartTimeout: queueTimeout,
		StartToCloseTimeout:    batchTimeout,
		HeartbeatTimeout:       heartbeatTimeout,
		// A cancelled batch still hands back what it paid for.
		WaitForCancellation: true,
		RetryPolicy:         &temporal.RetryPolicy{MaximumAttempts: maxAttempts, BackoffCoefficient: 1},
	})
	err = workflow.ExecuteActivity(ctx, activityName, packedTask).Get(ctx, &packedOutcome)
	return packedOutcome, err
}
