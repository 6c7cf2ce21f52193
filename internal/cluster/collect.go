package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"go.temporal.io/api/common/v1"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/converter"
	"golang.org/x/sync/errgroup"

	"cogarena/internal/store"
)

const (
	// stallTimeout is how long a batch that was left running may go without a new reply before it is stopped.
	stallTimeout = 15 * time.Second
	// stopTimeout is how long a cancelled batch has to receive the replies that it has asked for.
	stopTimeout    = 8 * time.Second
	statusInterval = 250 * time.Millisecond
)

// Collect stores the replies and episodes of the batches that a killed command left on a cluster. It must come
// before the run goes on anywhere, since otherwise they would be bought again. It needs no worker.
func Collect(ctx context.Context, s *store.Store, run *store.Run, stderr io.Writer) error {
	open, err := s.OpenBatches(ctx, run)
	if err != nil {
		return err
	}
	for cluster, ids := range open {
		address := Address(cluster)
		fmt.Fprintf(stderr, "Collecting what run %d left on the cluster (%s).\n", run.ID, address.Flags())
		err := collectFrom(ctx, address, ids, s, run, stderr)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			return fmt.Errorf("run %d may have paid for replies that only its cluster holds: %w; resume once that "+
				"is mended, or add --abandon-batches to give them up and pay again", run.ID, err)
		}
	}
	return nil
}

func collectFrom(
	ctx context.Context, address Address, ids []string, s *store.Store, run *store.Run, stderr io.Writer,
) error {
	c, err := address.dial(ctx, stderr)
	if err != nil {
		return err
	}
	defer c.Close()
	outcomes := make([]outcome, len(ids))
	var missing atomic.Int32
	var group errgroup.Group
	for i, id := range ids {
		group.Go(func() (err error) {
			outcomes[i], err = c.finish(ctx, id)
			if _, gone := errors.AsType[*serviceerror.NotFound](err); gone {
				missing.Add(1)
				return nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if missing.Load() > 0 {
		fmt.Fprintf(stderr, "Temporal has no record of %d of %d batches: they never started, or have expired.\n",
			missing.Load(), len(ids))
	}
	return storeOutcomes(ctx, s, run, ids, outcomes)
}

// storeOutcomes can be repeated after an interruption.
func storeOutcomes(ctx context.Context, s *store.Store, run *store.Run, ids []string, outcomes []outcome) error {
	results, err := s.Results(ctx, run)
	if err != nil {
		return err
	}
	for i, done := range outcomes {
		played := slices.DeleteFunc(done.Played, func(e store.Episode) bool { return results[e.Index] != nil })
		if len(played) > 0 {
			if err := saveEndpoints(ctx, s, run, done.Endpoints); err != nil {
				return err
			}
		}
		if err := errors.Join(s.Keep(ctx, done.Replies...), s.Commit(ctx, run, played)); err != nil {
			return err
		}
		run.Played += len(played)
		if err := s.CloseBatch(ctx, ids[i]); err != nil {
			return err
		}
	}
	return nil
}

// finish lets a worker go on with a batch while replies keep coming, since a stop may lose the calls in flight.
func (c *connection) finish(ctx context.Context, id string) (outcome, error) {
	var previous batchStatus
	for deadline := time.Now().Add(stallTimeout); ; sleep(ctx, statusInterval) {
		status, err := c.status(ctx, id)
		if err != nil {
			return outcome{}, err
		}
		if !bytes.Equal(status.journal, previous.journal) {
			previous, deadline = status, time.Now().Add(stallTimeout)
		}
		if !status.inPlay || time.Now().After(deadline) {
			return c.stop(ctx, id)
		}
	}
}

// stop ends a batch and returns what it has done, whether or not any worker is there to hand that back.
func (c *connection) stop(ctx context.Context, id string) (done outcome, err error) {
	// Cancelling a batch that waits for its next worker would drop its journal, so that is read first.
	status, err := c.status(ctx, id)
	if err != nil {
		return done, err
	}
	journal := status.journal
	ctx, cancel := context.WithTimeout(ctx, stopTimeout+callTimeout)
	defer cancel()
	// The workflow may have ended already. Any other cause of failure shows in the requests that follow.
	_ = c.CancelWorkflow(ctx, id, "")
	for deadline := time.Now().Add(stopTimeout); status.inPlay && time.Now().Before(deadline); {
		sleep(ctx, statusInterval)
		if status, err = c.status(ctx, id); err != nil {
			return done, err
		}
		if status.journal != nil {
			journal = status.journal
		}
	}
	_ = c.TerminateWorkflow(ctx, id, "", "its run has stopped")
	return c.readOutcome(ctx, id, journal)
}

// readOutcome finds the activity's result in a workflow's history. Without one, the latest journal has the replies.
func (c *connection) readOutcome(ctx context.Context, id string, journal []byte) (done outcome, err error) {
	history := c.GetWorkflowHistory(ctx, id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for history.HasNext() {
		event, err := history.Next()
		if err != nil {
			return done, fmt.Errorf("reading a batch's history: %w", err)
		}
		if result := payloadBytes(event.GetActivityTaskCompletedEventAttributes().GetResult()); result != nil {
			err = unpack(result, &done)
			return done, err
		}
		timeout := event.GetActivityTaskTimedOutEventAttributes().GetFailure().GetTimeoutFailureInfo()
		if last := payloadBytes(timeout.GetLastHeartbeatDetails()); last != nil {
			journal = last
		}
	}
	if len(journal) > 0 {
		err = unpack(journal, &done.Replies)
	}
	return done, err
}

// batchStatus is what the server knows of a batch that has not ended.
type batchStatus struct {
	// inPlay says that a worker has it.
	inPlay  bool
	journal []byte
}

func (c *connection) status(ctx context.Context, id string) (status batchStatus, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	description, err := c.DescribeWorkflow(ctx, id, "")
	if err != nil {
		return status, fmt.Errorf("asking Temporal about a batch: %w", err)
	}
	workflow := description.RawResponse
	running := workflow.GetWorkflowExecutionInfo().GetStatus() == enums.WORKFLOW_EXECUTION_STATUS_RUNNING
	for _, activity := range workflow.GetPendingActivities() {
		status.inPlay = running && activity.GetState() != enums.PENDING_ACTIVITY_STATE_SCHEDULED
		status.journal = payloadBytes(activity.GetHeartbeatDetails())
	}
	return status, nil
}

// payloadBytes is nil if there is no payload.
func payloadBytes(payloads *common.Payloads) (data []byte) {
	_ = converter.GetDefaultDataConverter().FromPayloads(payloads, &data)
	return data
}
