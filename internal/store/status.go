package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"cogarena/analysis/improve"
	"cogarena/arena/spend"
	"cogarena/episode"
	"cogarena/game"
)

// State says whether a run is being played, or how it ended.
type State string

// The states.
const (
	Running     State = "running"
	Finished    State = "finished"
	AtLimit     State = "limit"
	Interrupted State = "interrupted"
	Failed      State = "failed"
	// Withheld is a run that ended with no score or verdict, because a policy decided too few of its turns.
	Withheld State = "withheld"
)

// Status is what is learnt about a run as it is played. It is stored as JSON, beside its state and reason.
type Status struct {
	// Sources says what the policies were made of when the run began. It is empty in a run of release 0.1.0.
	Sources Sources `json:"sources"`
	// Withdrawn holds, by policy, the tallies of those that were stopped for deciding too few of their turns.
	Withdrawn map[int]episode.Tally `json:"withdrawn,omitempty"`
	// Samples holds, by policy, one attempt that lost it a turn.
	Samples map[int]Sample `json:"samples,omitempty"`
	// Improvement is set for a run of that kind.
	Improvement *Improvement `json:"improvement,omitempty"`
}

// Improvement is how far an improve run has come. Its plan and seeds are fixed before it spends anything.
type Improvement struct {
	improve.Search
	// Seeds are the screening's, and Reserve is the money that is set aside for the confirmation.
	Seeds   []int64      `json:"seeds"`
	Reserve spend.Amount `json:"reserve"`
	// DrillSeeds give the positions of its drills, if it has any.
	DrillSeeds []int64 `json:"drill_seeds,omitempty"`
}

// Sources are the things outside a schedule that decide how its policies play.
type Sources struct {
	Build string `json:"build"`
	// Endpoints are by model, and Files holds the checksums of the exec: policies' files, by path.
	Endpoints map[string]string `json:"endpoints,omitempty"`
	Files     map[string]string `json:"files,omitempty"`
}

// Sample is a failed attempt. It quotes a reply, so it is private.
type Sample struct {
	Cause  game.Cause `json:"cause"`
	Detail string     `json:"detail"`
	Reply  string     `json:"reply"`
}

// Update stores a run's limit, state and status.
func (s *Store) Update(ctx context.Context, run *Run) error {
	status, err := json.Marshal(run.Status)
	if err != nil {
		return err
	}
	run.Finished = run.State == Finished || run.State == Withheld
	return s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "UPDATE runs SET finished = ?, max_calls = ?, max_cost = ? WHERE id = ?",
			run.Finished, run.Limit.Calls, run.Limit.Cost, run.ID)
		if err == nil {
			_, err = tx.ExecContext(ctx, "REPLACE INTO statuses VALUES (?, ?, ?, ?)",
				run.ID, run.State, run.Reason, string(status))
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM briefs WHERE run = ?", run.ID)
		}
		return err
	})
}

// claimWait outlasts another command's look at whether the run is being played.
const claimWait = 200 * time.Millisecond

func (s *Store) runLock(id int) *flock.Flock {
	return flock.New(filepath.Join(s.Dir, fmt.Sprintf("run-%d.lock", id)))
}

// Claim makes this process the only one that plays a run, until it calls release or dies.
func (s *Store) Claim(ctx context.Context, run *Run) (release func(), err error) {
	if s.readOnly != nil {
		return nil, s.readOnly
	}
	ctx, cancel := context.WithTimeout(ctx, claimWait)
	defer cancel()
	lock := s.runLock(run.ID)
	if _, err := lock.TryLockContext(ctx, claimWait/10); err != nil && ctx.Err() != nil {
		return nil, fmt.Errorf("run %d is being played by another command", run.ID)
	} else if err != nil {
		return nil, err
	}
	return func() {
		lock.Close() // first, since Windows removes no file that is open
		if run.Finished {
			// Nobody will play it again, so a rival that locks a new file does no harm.
			_ = os.Remove(lock.Path())
		}
	}, nil
}

const abandonedReason = "its command ended before it did"

// seemsAbandoned is true of a run that was read as running and then found unclaimed. It may only have ended between
// the two, which reading it again shows.
func (h Heading) seemsAbandoned() bool { return h.Reason == abandonedReason }

// settleState corrects the state of a run whose command could not store it, or whose release did not.
func (s *Store) settleState(h *Heading, cutShort bool) {
	switch {
	case h.State != "" && h.State != Running:
	case h.Finished && cutShort:
		h.State, h.Finished, h.Reason = Failed, false, "an error or Ctrl-C cut the episode short"
	case h.Finished:
		h.State = Finished
	case s.isClaimed(h.ID):
		h.State = Running
	default:
		h.State, h.Reason = Interrupted, abandonedReason
	}
}

func (s *Store) isClaimed(id int) bool {
	lock := s.runLock(id)
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// StateName is the state as people read it.
func (h Heading) StateName() string {
	switch {
	case h.Waiting != "":
		return "waiting"
	case h.State == AtLimit:
		return "at its limit"
	}
	return string(h.State)
}

// Extent counts the episodes played and, unless nothing is left, those that the run could play.
func (h Heading) Extent() string {
	if h.State == Finished || h.State == Withheld {
		return fmt.Sprint(h.Played)
	}
	return fmt.Sprintf("%d of %d", h.Played, h.Planned)
}
