package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"go.temporal.io/api/enums/v1"

	"cogarena/internal/store"
)

const (
	// workerWait is how long batches may come back unplayed before the command asks whether any worker is left.
	// Workers that are started together do not all arrive at once.
	workerWait = 5 * time.Second
	// pollerLifetime is how long after its last poll a worker counts as alive. A poll lasts a minute.
	pollerLifetime = 75 * time.Second
)

// roster keeps a run to the workers that can play it, and to one endpoint for each model. It is safe for
// concurrent use.
type roster struct {
	temporal *connection
	notify   func(line string)

	mu        sync.Mutex
	endpoints map[string]string
	// committed says that the run holds replies or episodes, so that its endpoints can no longer change.
	committed bool
	// failures holds the first failure of each excluded worker, by its identity.
	failures map[string]failure
	// failedBeforeRetry is how many workers stayed excluded when other endpoints were last tried.
	failedBeforeRetry int
	// nextCheck is when to look for a worker that has not failed.
	nextCheck time.Time
}

type failure struct {
	reason        string
	otherEndpoint bool
}

// restrict puts the endpoints and the excluded workers in a task.
func (r *roster) restrict(t *task) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t.Endpoints, t.Excluded = maps.Clone(r.endpoints), slices.Collect(maps.Keys(r.failures))
}

// review learns from a task's outcome. It drops episodes that were played at an endpoint which the run has given up.
func (r *roster) review(t *task, done *outcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for name, endpoint := range t.Endpoints {
		if r.endpoints[name] != endpoint {
			done.Played = nil
			return
		}
	}
	answered := slices.ContainsFunc(done.Replies, func(reply store.Reply) bool { return !reply.Unanswered })
	if answered || len(done.Played) > 0 {
		r.committed, r.nextCheck = true, time.Now().Add(workerWait)
	}
	_, excluded := r.failures[done.Worker]
	if done.Failure != "" && !excluded && !slices.Contains(t.Excluded, done.Worker) {
		r.failures[done.Worker] = failure{done.Failure, done.OtherEndpoint}
		r.nextCheck = time.Now().Add(workerWait)
		r.notify(fmt.Sprintf("Leaving out %s: %s", workerName(done.Worker), cmp.Or(done.Detail, done.Failure)))
	}
	for name, endpoint := range done.Proposed {
		if r.endpoints[name] == "" && !excluded {
			r.endpoints[name] = endpoint
		}
	}
}

// committedEndpoints returns the endpoints, or nil while they may still change.
func (r *roster) committedEndpoints() map[string]string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.committed {
		return nil
	}
	return maps.Clone(r.endpoints)
}

// checkAnyLeft is called while batches come back unplayed. It fails once every worker on the queue has.
func (r *roster) checkAnyLeft(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if time.Now().Before(r.nextCheck) {
		return nil
	}
	workers, err := r.temporal.workers(ctx)
	if err != nil {
		return err
	}
	untried := slices.ContainsFunc(workers, func(identity string) bool { return r.failures[identity] == failure{} })
	if untried || r.tryOtherEndpoints() {
		r.nextCheck = time.Now().Add(workerWait)
		return nil
	}
	var reasons []string
	for identity, failure := range r.failures {
		reasons = append(reasons, workerName(identity)+": "+failure.reason)
	}
	slices.Sort(reasons)
	return fmt.Errorf("no worker on queue %s can play the run: %s", r.temporal.Queue, strings.Join(reasons, "; "))
}

// tryOtherEndpoints takes back the workers at other endpoints, if nothing came of the first that were proposed.
func (r *roster) tryOtherEndpoints() bool {
	if r.committed {
		return false
	}
	others := map[string]failure{}
	for identity, failure := range r.failures {
		if !failure.otherEndpoint {
			others[identity] = failure
		}
	}
	// With no other kind of failure, the same endpoints would only be tried again.
	if len(others) == len(r.failures) || len(others) == r.failedBeforeRetry {
		return false
	}
	r.notify("No worker could play at the models' first endpoints, so those at others are tried again.")
	r.failures, r.failedBeforeRetry, r.endpoints = others, len(others), map[string]string{}
	return true
}

// workers lists the identities of the live workers on the queue.
func (c *connection) workers(ctx context.Context) (identities []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	// A worker whose jobs are all taken polls only for workflows.
	for _, kind := range []enums.TaskQueueType{enums.TASK_QUEUE_TYPE_ACTIVITY, enums.TASK_QUEUE_TYPE_WORKFLOW} {
		queue, err := c.DescribeTaskQueue(ctx, c.Queue, kind)
		if err != nil {
			return nil, fmt.Errorf("asking Temporal for its workers: %w", err)
		}
		for _, poller := range queue.GetPollers() {
			if time.Since(poller.GetLastAccessTime().AsTime()) < pollerLifetime {
				identities = append(identities, poller.GetIdentity())
			}
		}
	}
	return identities, nil
}
