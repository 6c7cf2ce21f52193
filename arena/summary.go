package arena

import (
	"context"
	"encoding/json"
	"strconv"

	"cogarena/arena/report"
	"cogarena/internal/store"
)

// Summary is a run's row in a list.
type Summary struct {
	Heading
	report.Brief
}

// keptBrief also has the state that the figures give, since a store of release 0.1.0 knows of no withheld run.
type keptBrief struct {
	report.Brief
	State  store.State `json:"state"`
	Reason string      `json:"reason"`
}

// Summaries lists every run with its outcome, models and cost, newest first. It reads the episodes only of the runs
// that are being played, or that have changed since their last report.
func (s *Service) Summaries(ctx context.Context) ([]Summary, error) {
	headings, err := s.Runs(ctx)
	if err != nil || len(headings) == 0 {
		return []Summary{}, err
	}
	db, err := s.openStore(ctx)
	if err != nil {
		return nil, err
	}
	kept, err := db.Briefs(ctx, headings...)
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(headings))
	for i, heading := range headings {
		var brief keptBrief
		if json.Unmarshal(kept[heading.ID], &brief) != nil {
			brief = s.readBrief(ctx, heading)
		}
		heading.State, heading.Reason = brief.State, brief.Reason
		summaries[i] = Summary{heading, brief.Brief}
	}
	return summaries, context.Cause(ctx)
}

func (s *Service) readBrief(ctx context.Context, run Heading) keptBrief {
	figures, err := s.Report(ctx, strconv.Itoa(run.ID))
	if err != nil {
		// One run must not hide the others, and its own report gives the cause.
		return keptBrief{report.Brief{Outcome: "cannot be read", Models: []string{}}, run.State, run.Reason}
	}
	return briefOf(figures)
}

func briefOf(r *report.Report) keptBrief { return keptBrief{r.Brief(), r.State, r.Reason} }

// keepBrief saves later lists from reading the run again. If it fails, they do just that.
func keepBrief(ctx context.Context, db *store.Store, run Heading, figures *report.Report) {
	kept, err := db.Briefs(ctx, run)
	if err != nil || kept[run.ID] != nil {
		return
	}
	if brief, err := json.Marshal(briefOf(figures)); err == nil {
		_ = db.KeepBrief(ctx, run, brief)
	}
}
