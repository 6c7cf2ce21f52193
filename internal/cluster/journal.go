package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"cogarena/internal/store"
)

// journal keeps a batch's replies in its heartbeats, where the next attempt
// finds them if this worker dies. It goes around the SDK's own heartbeats, which
// are held back and merged, and so would lose the newest.
type journal struct {
	temporal client.Client
	token    []byte
	// stop ends play, when the batch is cancelled or has gone to another worker.
	stop context.CancelCauseFunc

	mu      sync.Mutex
	replies []store.Reply
	packed  []byte
}

func openJournal(ctx context.Context, c client.Client, stop context.CancelCauseFunc) *journal {
	j := &journal{temporal: c, token: activity.GetInfo(ctx).TaskToken, stop: stop}
	// A first attempt has no details.
	if activity.GetHeartbeatDetails(ctx, &j.packed) == nil {
		_ = unpack(j.packed, &j.replies)
	}
	return j
}

// Keep implements runner.Ledger.
func (j *journal) Keep(ctx context.Context, replies ...store.Reply) error {
	return j.Replace(ctx, store.Reply{}, replies...)
}

// Replace implements runner.Ledger.
func (j *journal) Replace(ctx context.Context, old store.Reply, replies ...store.Reply) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.replies = slices.DeleteFunc(j.replies, func(reply store.Reply) bool { return reply.Call == old.Call })
	j.replies = append(j.replies, replies...)
	packed, err := pack(j.replies)
	if err != nil {
		return err
	}
	j.packed = packed
	j.beat(ctx)
	return nil
}

func (j *journal) keepAlive(ctx context.Context) {
	for ticks := time.Tick(heartbeatInterval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			j.mu.Lock()
			j.beat(ctx)
			j.mu.Unlock()
		}
	}
}

// beat ignores a failure to reach the server: the next beat carries the same replies.
func (j *journal) beat(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, heartbeatTimeout/2)
	defer cancel()
	err := j.temporal.RecordActivityHeartbeat(ctx, j.token, j.packed)
	if _, gone := errors.AsType[*serviceerror.NotFound](err); gone || temporal.IsCanceledError(err) {
		j.stop(err)
	}
}
