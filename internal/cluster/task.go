// Package cluster plays a run's episodes on Temporal workers that share no disk with it.
//
// Each batch is a workflow of its own with one activity, so no history or count
// of pending activities grows with the run. Everything that a worker needs goes
// in the task, and everything that it paid for comes back in the outcome.
// Temporal moves the batch of a worker that dies. One that cannot play says so
// in its outcome, and the command sends the batch out again.
package cluster

import (
	"encoding/json"
	"fmt"
	"time"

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

	// A worker that is silent for heartbeatTimeout is taken for dead, and another gets its batch.
	heartbeatInterval, heartbeatTimeout = time.Second, 10 * time.Second
	queueTimeout, batchTimeout          = 24 * time.Hour, 24 * time.Hour
	maxAttempts                         = 10
)

// task is a batch on its way to a worker.
type task struct {
	// Version is the command's. Workers of every release read it, so it keeps its name.
	Version string
	Payer   string
	Prices  spend.Prices
	// Grant is the most that the batch may spend.
	Grant spend.Amount
	// Endpoints holds, by a model's name, where the run calls it.
	Endpoints map[string]string
	// Scripts holds, by path, the checksums of the command's copies of the exec: policies' scripts.
	Scripts map[string]string
	// Excluded holds the identities of the workers that have failed in this run.
	Excluded []string
	Batch    []runner.Assignment
}

// outcome is what a worker got done: the first episodes of the batch, and the replies that it bought.
type outcome struct {
	Played  []store.Episode
	Replies []store.Reply
	// Endpoints repeats the task's.
	Endpoints map[string]string

	// Worker is the identity of its author.
	Worker string
	// Failure says why that worker cannot play. Detail is the same with a provider's own words, which are private.
	Failure, Detail string
	// OtherEndpoint marks a failure that lies only in the worker's endpoint.
	OtherEndpoint bool
	// Proposed holds the worker's endpoint for a model that has none in the task. It has not called that model.
	Proposed map[string]string
	// OverGrant says that the next call could have passed the grant.
	OverGrant bool
}

func (o *outcome) madeProgress() bool { return len(o.Played)+len(o.Replies) > 0 }

func pack(value any) ([]byte, error) {
	document, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	packed := store.Pack(document)
	if len(packed) > maxPayloadBytes {
		const advice = "an episode's record packs to %d bytes, and Temporal carries at most %d: " +
			"play it without --temporal"
		return nil, fmt.Errorf(advice, len(packed), maxPayloadBytes)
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

// batchWorkflow may be run in part by a worker of any release on the queue, so its steps must stay the same.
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
