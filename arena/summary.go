package arena

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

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

// restFactor keeps the reading of a large run that is being played to a small share of the time.
const restFactor = 10

// liveBrief is the brief of a run that is being played, which will do until a moment.
type liveBrief struct {
	keptBrief
	until time.Time
}

func (s *Service) readBrief(ctx context.Context, run Heading) keptBrief {
	latest, _ := s.liveBriefs.Load(run.ID)
	if live, _ := latest.(liveBrief); run.State == store.Running && time.Now().Before(live.until) {
		return live.keptBrief
	}
	began := time.Now()
	figures, err := s.Report(ctx, strconv.Itoa(run.ID))
	if err != nil {
		// One run must not hide the others, and its own report gives the cause.
		return keptBrief{report.Brief{Outcome: "cannot be read", Models: []string{}}, run.State, run.Reason}
	}
	brief := briefOf(figures)
	if brief.State == store.Running {
		s.liveBriefs.Store(run.ID, liveBrief{brief, time.Now().Add(restFactor * time.Since(began))})
	}
	return brief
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
