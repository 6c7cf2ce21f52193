package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"cogarena/analysis"
	"cogarena/analysis/improve"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/store"
	"cogarena/model"
)

// reviewedEpisodes is how many of a prompt's episodes are reviewed for the coach.
const reviewedEpisodes = 8

// improver plays an improvement as a series of ordinary runs, its steps. It is the arena of an improve.Search.
type improver struct {
	*Service
	db      *store.Store
	run     *store.Run
	info    *game.Info
	options Options
	job     *job
	// evidence keeps each prompt's review, since a parent often stays one for several generations.
	evidence map[string]improve.Evidence
}

func (s *Service) improve(ctx context.Context, db *store.Store, run *store.Run, o Options, j *job) error {
	p, err := s.Games.Find(run.Schedule.Setup.Game)
	if err != nil {
		return err
	}
	m, search := &improver{s, db, run, p.Game().Info(), o, j, map[string]improve.Evidence{}}, &run.Improvement.Search
	switch err := search.Run(ctx, m.info, m); {
	case errors.Is(err, improve.ErrStartWithheld):
		return nil
	case err != nil:
		return err
	case search.Best == 0 || search.Lead(search.Best, 0) <= 0:
		// The screening flatters its best, so one that is not even ahead there is not worth confirming.
		return nil
	}
	entrants := []workbench.Policy{
		m.policy(search.Candidates[0].Prompt), m.policy(search.Candidates[search.Best].Prompt),
	}
	confirmation, err := run.Schedule.WithEntrants(schedule.Compare, m.info, entrants)
	if err == nil {
		_, err = m.step(ctx, report.ConfirmationStep, confirmation, spend.Amount{})
	}
	return err
}

// policy puts a candidate's text in the start's place.
func (m *improver) policy(prompt string) workbench.Policy {
	policy := m.run.Schedule.Policies[0]
	if prompt != policy.Prompt {
		number := slices.IndexFunc(m.run.Improvement.Candidates, func(c improve.Candidate) bool {
			return c.Prompt == prompt
		})
		policy.Name, policy.Prompt = fmt.Sprint("candidate ", number), prompt
	}
	return policy
}

// step plays a run to its end, or finds that it has been. It may spend all that is left but reserve.
func (m *improver) step(
	ctx context.Context, name string, planned *schedule.Schedule, reserve spend.Amount,
) (*report.Report, error) {
	steps, err := m.db.Steps(ctx, m.run)
	if err != nil {
		return nil, err
	}
	limit, err := m.left(ctx, reserve)
	if err != nil {
		return nil, err
	}
	var started Started
	if at := slices.IndexFunc(steps, func(step store.Step) bool { return step.Name == name }); at < 0 {
		planned.Step = &schedule.Step{Parent: m.run.ID, Name: name}
		started, err = m.Start(ctx, planned, m.limitedTo(limit))
	} else {
		started, err = m.resumeStep(ctx, steps[at].Run, limit)
	}
	if err != nil {
		return nil, err
	}
	m.job.change(func() { m.job.progress.Stage = name })
	// The step ends with ctx, and is followed until it has stored what it paid for.
	keeping := context.WithoutCancel(ctx)
	err = m.Watch(keeping, started.Run, func(p Progress) {
		m.job.change(func() {
			m.job.progress.Played, m.job.progress.Planned, m.job.progress.Wait = p.Played, p.Planned, p.Wait
		})
	})
	if errors.Is(err, spend.ErrLimit) && reserve != (spend.Amount{}) {
		return nil, fmt.Errorf("%w (%w)", err, improve.ErrNoMoney)
	} else if err != nil {
		return nil, err
	}
	return m.Report(keeping, strconv.Itoa(started.Run))
}

// resumeStep lets a step spend more on top of what it has.
func (m *improver) resumeStep(ctx context.Context, id int, more spend.Amount) (Started, error) {
	run, err := m.db.Run(ctx, strconv.Itoa(id))
	if err != nil {
		return Started{}, err
	}
	spent, err := m.db.Spent(ctx, run)
	if err != nil {
		return Started{}, err
	}
	return m.resume(ctx, m.db, run, m.limitedTo(more.Plus(spent.Total().Amount)))
}

// limitedTo passes on only the limits that the improvement has, since a cost cannot be limited without a price.
func (m *improver) limitedTo(limit spend.Amount) Options {
	o := m.options
	o.MaxCalls, o.MaxCost = &limit.Calls, nil
	if m.run.Limit.Cost < spend.Unlimited.Cost {
		o.MaxCost = &limit.Cost
	}
	return o
}

func (m *improver) left(ctx context.Context, reserve spend.Amount) (spend.Amount, error) {
	spent, err := m.db.Spent(ctx, m.run)
	left := m.run.Limit.Minus(spent.Total().Amount).Minus(reserve)
	return spend.Amount{Calls: max(left.Calls, 0), Cost: max(left.Cost, 0)}, err
}

func (m *improver) Save(ctx context.Context) error {
	return m.db.Update(context.WithoutCancel(ctx), m.run)
}

func (m *improver) Room(ctx context.Context) (float64, error) {
	left, err := m.left(ctx, m.run.Improvement.Reserve)
	if err != nil {
		return 0, err
	}
	start, err := m.stepReport(ctx, report.StartStep)
	if err != nil {
		return 0, err
	}
	// The start's episodes show what one really takes.
	each := spend.Amount{Calls: start.Calls, Cost: *cmp.Or(start.Cost, new(0.0))}
	return left.Buys(each) * float64(start.Episodes), nil
}

func (m *improver) stepReport(ctx context.Context, name string) (*report.Report, error) {
	return loadStep(ctx, m.db, m.run, name)
}

func (m *improver) policies(prompts []string) []workbench.Policy {
	policies := make([]workbench.Policy, len(prompts))
	for i, prompt := range prompts {
		policies[i] = m.policy(prompt)
	}
	return policies
}

func (m *improver) Drill(ctx context.Context, step string, prompts []string) ([]*float64, error) {
	drill, err := m.run.Schedule.WithEntrants(schedule.Drill, m.info, m.policies(prompts))
	if err != nil {
		return nil, err
	}
	drill.Seeds, drill.Measures = m.run.Improvement.DrillSeeds, []string{}
	drill.Drills = &schedule.Drills{Samples: 1, Trust: m.info.Drill.Of(drill.Part)}
	if err := drill.Check(m.Games); err != nil {
		return nil, err
	}
	figures, err := m.step(ctx, step, drill, m.run.Improvement.Reserve)
	if err != nil {
		return nil, err
	}
	values := make([]*float64, len(prompts))
	for entrant := range min(len(values), len(figures.Policies)) {
		if value := figures.Policies[entrant].Score(); value != nil {
			values[entrant] = &value.Mean
		}
	}
	return values, nil
}

func (m *improver) Race(ctx context.Context, step string, prompts []string, first, last int) ([][]float64, error) {
	race, err := m.run.Schedule.WithEntrants(schedule.Race, m.info, m.policies(prompts))
	if err != nil {
		return nil, err
	}
	race.Seeds = m.run.Improvement.Seeds[first:last]
	figures, err := m.step(ctx, step, race, m.run.Improvement.Reserve)
	if err != nil {
		return nil, err
	}
	scores := make([][]float64, len(prompts))
	for entrant := range scores {
		if own := figures.OwnScores(entrant); len(own) == last-first {
			scores[entrant] = own
		}
	}
	return scores, nil
}

func (m *improver) Ask(ctx context.Context, step string, prompts []game.Prompt) ([]improve.Reply, error) {
	questions := make([]workbench.Question, len(prompts))
	for i, prompt := range prompts {
		questions[i] = workbench.Question{System: prompt.System, User: prompt.User, MaxTokens: coachTokens}
	}
	figures, err := m.step(ctx, step, m.run.Schedule.Asking(questions), m.run.Improvement.Reserve)
	if err != nil {
		return nil, err
	}
	replies := make([]improve.Reply, len(prompts))
	for _, result := range figures.Results {
		replies[result.Index] = improve.Reply{
			Text: result.Reply.Text, CutOff: result.Reply.Stop == model.StopTokenLimit,
		}
	}
	return replies, nil
}

func (m *improver) Review(ctx context.Context, prompt string) (improve.Evidence, error) {
	if evidence, known := m.evidence[prompt]; known {
		return evidence, nil
	}
	m.job.change(func() { m.job.progress = Progress{Stage: "reviewing"} })
	steps, err := m.db.Steps(ctx, m.run)
	if err != nil {
		return improve.Evidence{}, err
	}
	reviewed, count := make([]improve.Reviewed, reviewedEpisodes), 0
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, step := range steps {
		race, err := m.db.Run(ctx, strconv.Itoa(step.Run))
		if err != nil {
			return improve.Evidence{}, errors.Join(err, group.Wait())
		}
		entrant := slices.Index(race.Schedule.Policies[:race.Schedule.Entrants], m.policy(prompt))
		if race.Schedule.Kind != schedule.Race || entrant < 0 || !race.Finished {
			continue
		}
		for index := entrant; index < race.Planned && count < len(reviewed); index += race.Schedule.Entrants {
			into := &reviewed[count]
			count++
			group.Go(func() error { return m.reviewEpisode(groupCtx, race, index, into) })
		}
	}
	if err := group.Wait(); err != nil {
		return improve.Evidence{}, cmp.Or(context.Cause(ctx), err)
	}
	m.evidence[prompt] = improve.Gather(m.info, prompt, reviewed[:count])
	return m.evidence[prompt], nil
}

func (m *improver) reviewEpisode(ctx context.Context, race *store.Run, index int, into *improve.Reviewed) error {
	opened, err := m.openEpisode(ctx, m.db, race, index)
	if err != nil {
		return err
	}
	lineup, entrant := race.Schedule.Lineup(index), index%race.Schedule.Entrants
	if into.Review, err = opened.Review(ctx, strconv.Itoa(slices.Index(lineup, entrant))); err != nil {
		return err
	}
	// Partners on the same side have mistakes of their own, which are not the prompt's to mend.
	into.Review.Mistakes = slices.DeleteFunc(into.Review.Mistakes, func(mistake analysis.Mistake) bool {
		return lineup[mistake.Seat] != entrant
	})
	into.Review.Turns = slices.DeleteFunc(into.Review.Turns, func(turn analysis.Turn) bool {
		return lineup[turn.Seat] != entrant
	})
	return opened.ScanLog(func(entry episode.Entry) {
		if lineup[entry.Seat] == entrant && len(entry.Attempts) > 0 && entry.Attempts[0].Prompt != nil {
			into.Log = append(into.Log, entry)
		}
	})
}

// loadStep reports on a run's step of that name, and is nil if it has not begun.
func loadStep(ctx context.Context, db *store.Store, parent *store.Run, name string) (*report.Report, error) {
	steps, err := db.Steps(ctx, parent)
	at := slices.IndexFunc(steps, func(step store.Step) bool { return step.Name == name })
	if err != nil || at < 0 {
		return nil, err
	}
	run, err := db.Run(ctx, strconv.Itoa(steps[at].Run))
	if err != nil {
		return nil, err
	}
	return loadReport(ctx, db, run)
}

func loadImprovement(ctx context.Context, db *store.Store, run *store.Run) (*report.Report, error) {
	spent, spentErr := db.Spent(ctx, run)
	steps, stepsErr := db.Steps(ctx, run)
	start, startErr := loadStep(ctx, db, run, report.StartStep)
	confirmation, confirmationErr := loadStep(ctx, db, run, report.ConfirmationStep)
	if err := errors.Join(spentErr, stepsErr, startErr, confirmationErr); err != nil {
		return nil, err
	}
	return report.BuildImprovement(run, steps, start, confirmation, spent), nil
}
