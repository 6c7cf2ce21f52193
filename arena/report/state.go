package report

import (
	"cmp"
	"fmt"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/store"
)

// Next is what to do about a run, as it stands.
type Next struct {
	Words string `json:"words"`
	// Command does it, if one does. It lacks the program's name and any --store.
	Command string `json:"command,omitempty"`
}

// StateName is the run's state as people read it.
func (r *Report) StateName() string {
	return store.Heading{State: r.State, Waiting: r.Waiting}.StateName()
}

// Played counts the episodes that were played to their end, in an improvement's steps too.
func (r *Report) Played() int {
	if r.Improvement != nil {
		return r.run.Played
	}
	return len(r.Results)
}

// Limit is the most that the run may spend.
func (r *Report) Limit() spend.Amount { return r.run.Limit }

// ProgressInWords says how far a run has come, unless it is finished.
func (r *Report) ProgressInWords() string {
	switch {
	case r.Finished:
		return ""
	case r.Improvement != nil && len(r.Steps) > 0:
		return fmt.Sprintf("%s played; at the step %q", Count(r.Played(), "episode"), r.Steps[len(r.Steps)-1].Name)
	case r.Improvement != nil:
		return "nothing played"
	case r.Kind == schedule.Compare:
		return fmt.Sprintf("%d of at most %s played", r.Played(), Count(r.Planned, r.Schedule.Unit()))
	}
	return fmt.Sprintf("%d of %s played", r.Played(), Count(r.Planned, r.Schedule.Unit()))
}

// StateInWords gives the run's state and progress in one clause.
func (r *Report) StateInWords() string {
	if r.Finished {
		return r.StateName()
	}
	return r.StateName() + ", with " + r.ProgressInWords()
}

// ReasonInWords is why the run ended as it did, or what it is waiting for. It may be empty.
func (r *Report) ReasonInWords() string { return cmp.Or(r.Waiting, r.Reason) }

// Caveats are the notes, less the one that only repeats the state and its reason.
func (r *Report) Caveats() []string {
	if len(r.Notes) > 0 && r.Notes[0] == r.stateNote {
		return r.Notes[1:]
	}
	return r.Notes
}

// Resumable reports whether `resume` could go on with this run itself.
func (r *Report) Resumable() bool {
	return !r.Finished && r.State != store.Running && r.Schedule.Step == nil && !r.Schedule.HasPerson() &&
		!r.begunElsewhere
}

// SetBegunElsewhere notes that only the build that began the run can go on with it.
func (r *Report) SetBegunElsewhere() {
	r.begunElsewhere = true
	r.Next = &Next{Words: "Another build of this program began it. Resume it with that one, or start a new run."}
}

// Reviewable reports whether `review` would find a seed of this run to review.
func (r *Report) Reviewable() bool {
	hasOwnEpisodes := r.Drill == nil && r.Improvement == nil && r.Kind != schedule.Coach
	return hasOwnEpisodes && r.Episodes > 0 && (r.Withheld() == "" || r.Kind == schedule.Tournament)
}

func (r *Report) next() *Next {
	resume := fmt.Sprint("resume ", r.Run)
	switch step := r.Schedule.Step; {
	case step != nil:
		return &Next{"Go on from the improvement that this is a step of.", fmt.Sprint("report ", step.Parent)}
	case r.State == store.Running:
		return &Next{"Follow it on its page.", fmt.Sprint("view ", r.Run)}
	case r.State == store.Withheld:
		return &Next{Words: r.WithheldIn().remedyInWords() + " Then start a new run."}
	case r.Finished:
		return r.nextAfterFinish()
	case !r.Resumable():
		return &Next{Words: "Play it again: an episode with a person in it cannot be resumed."}
	case r.State == store.AtLimit:
		return &Next{"Raise the limit to go on.", resume + r.limitFlags()}
	case r.State == store.Failed && r.Schedule.HasProgram():
		return &Next{"Put the cause right, and go on. If that changes a program, start a new run instead.", resume}
	case r.State == store.Failed:
		return &Next{"Put the cause right, and go on.", resume}
	}
	return &Next{"Go on from where it stopped.", resume}
}

// limitFlags names the limits that the run has.
func (r *Report) limitFlags() (flags string) {
	if r.Limit().Cost < spend.Unlimited.Cost {
		flags += " --max-cost DOLLARS"
	}
	if r.Limit().Calls < spend.Unlimited.Calls || flags == "" {
		flags += " --max-calls N"
	}
	return flags
}

func (r *Report) remedyInWords() string {
	const general = "Make its replies usable."
	for index, policy := range r.Policies {
		if _, withdrawn := r.run.Withdrawn[index]; withdrawn || policy.Withheld {
			return cmp.Or(remedy(policy.tally()), general)
		}
	}
	return general
}

func (r *Report) nextAfterFinish() *Next {
	switch {
	case r.Improvement != nil && r.Verdict == BBetter:
		return &Next{"Save the confirmed prompt.", fmt.Sprintf("report %d --candidate %d", r.Run, *r.Best)}
	case r.Improvement != nil:
		return &Next{Words: "Keep the start, or improve it again with a higher limit or another coach."}
	case r.Drill != nil:
		return &Next{Words: "Confirm any gain with a comparison."}
	case !r.Reviewable():
		return nil
	case r.Kind == schedule.Compare:
		return &Next{"Find where A and B differ.", fmt.Sprint("review ", r.Run)}
	}
	return &Next{"Find where the points went.", fmt.Sprint("review ", r.Run)}
}
