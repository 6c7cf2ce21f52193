package runner

import (
	"context"
	"slices"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
)

const (
	// botBacklog is how many episodes of bots are queued for each job, so that none idles during a commit.
	botBacklog = 64
	// botLookahead is how far a comparison of bots may play past its first open round, in multiples of its jobs.
	botLookahead = 2
	// sparePercent is how far any other comparison may play past the first round at which it could be settled.
	sparePercent = 15
)

// queue hands out a run's episodes in planned order, each only once it is likely to be counted.
type queue struct {
	*Runner
	schedule *schedule.Schedule
	// backlog bounds the batches in play, and batchSize the episodes in each.
	backlog, batchSize int
	// round holds what is left of the round being handed out, and unread is the first episode after it.
	round    []Assignment
	admitted bool
	unread   int
	// playing counts, by policy, the episodes in play.
	playing []int
}

func newQueue(r *Runner) *queue {
	s := r.Run.Schedule
	q := &queue{Runner: r, schedule: s, backlog: r.Jobs, batchSize: 1, playing: make([]int, len(s.Policies))}
	if s.OnlyBots() {
		q.backlog *= max(botBacklog/r.Executor.BatchSize(), 1)
	}
	if s.OnlyBots() && !s.Setup.HostedTiming {
		q.batchSize = r.Executor.BatchSize()
	}
	if s.Kind == schedule.Compare || s.Kind == schedule.Drill {
		// Large batches would play most of a comparison before the first pair came back, and take a drill minutes.
		q.batchSize = min(q.batchSize, s.RoundSize())
	}
	return q
}

// next returns the next batch, or none if it must wait, with the error if that is for want of money.
func (q *queue) next(ctx context.Context) (batch []Assignment, err error) {
	for len(batch) < q.batchSize {
		if err := q.readRound(ctx); err != nil || len(q.round) == 0 {
			return batch, err
		}
		if !q.admitted {
			// A policy that has earned no room may not have shown its price yet.
			if slices.ContainsFunc(q.round, q.atWidth) {
				break
			}
			if err := q.budget.admit(ctx, q.round); err != nil {
				return batch, err
			}
			q.admitted = true
		}
		a := q.round[0]
		if q.atWidth(a) {
			break
		}
		q.round, batch = q.round[1:], append(batch, a)
		q.count(a, 1)
		q.budget.started(a)
	}
	return batch, nil
}

func (q *queue) ended(batch []Assignment) {
	for _, a := range batch {
		q.count(a, -1)
		delete(q.budget.buying, a.Index)
	}
}

func (q *queue) count(a Assignment, change int) {
	for policy := range q.playing {
		if slices.Contains(a.Lineup, policy) {
			q.playing[policy] += change
		}
	}
}

// atWidth reports whether a prompt in the episode has as many in play as it has earned.
func (q *queue) atWidth(a Assignment) bool {
	return slices.ContainsFunc(a.Lineup, func(policy int) bool {
		return q.schedule.Policies[policy].IsPrompt() && q.playing[policy] >= q.monitor.width(policy)
	})
}

// readRound makes sure that q.round holds the next episodes to play, unless there are none within reach.
func (q *queue) readRound(ctx context.Context) error {
	q.round = slices.DeleteFunc(q.round, func(a Assignment) bool { return report.Skipped(q.Run, a.Index) })
	for len(q.round) == 0 && q.unread < q.reach() {
		q.admitted = false
		for range q.schedule.RoundSize() {
			index := q.unread
			q.unread++
			if q.results[index] != nil || report.Skipped(q.Run, index) {
				continue
			}
			a := Assign(q.schedule, index)
			if a.Key != "" {
				replies, err := q.Store.Replies(ctx, a.Key)
				if err != nil {
					return err
				}
				a.Known = reusable(q.Run, replies)
			}
			q.round = append(q.round, a)
		}
	}
	return nil
}

// reach is the first episode that may not start yet.
func (q *queue) reach() int {
	s := q.schedule
	switch {
	case s.Kind != schedule.Compare:
		return s.Size()
	case s.OnlyBots():
		return min(s.Size(), q.judged+s.RoundSize()+botLookahead*q.Jobs*q.batchSize)
	}
	return min(s.Size(), q.referee.LeastRounds()*(100+sparePercent)/100*s.RoundSize())
}
