package arena

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"strconv"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/internal/cluster"
	"cogarena/internal/runner"
	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/model"
)

const (
	// ModelJobs and clusterJobs are how many episodes are in play when they mostly wait.
	ModelJobs, clusterJobs = 16, 32
	maxJobs                = 2000
	// Bots and programs keep almost nothing alive, so by default the collector would never rest. Memory that is
	// never touched gives it that much slack, which unlike a higher GOGC does not grow with the run.
	botsBallastBytes = 48 << 20
)

// Cluster locates a Temporal cluster's queue of work.
type Cluster = cluster.Address

// Options say how a run is played. The zero value plays on this machine, within the limits that the run has.
type Options struct {
	// Jobs bounds the episodes in play.
	Jobs *int
	// MaxCalls and MaxCost replace the run's limits, which count all that it has spent.
	MaxCalls *int64
	MaxCost  *float64
	// Cluster, if it has an address, plays the run on that cluster's workers.
	Cluster Cluster
	// AbandonBatches lets Resume go on without what a killed process left on a cluster.
	AbandonBatches bool

	// afterwards, if set, is called once the run has ended and that is stored, with the error that ended it.
	afterwards func(ctx context.Context, run int, err error)
}

// Started is a run that has begun to play.
type Started struct {
	Run      int
	Schedule *schedule.Schedule
	// Estimate is zero if the run calls no model, or had nothing left to play.
	Estimate Estimate
}

// Start stores a new run, and plays it in the background until it is over, ctx ends or it is cancelled.
// A run that could not be played, or not be kept to its limits, is refused before it is stored.
func (s *Service) Start(ctx context.Context, planned *schedule.Schedule, o Options) (Started, error) {
	limit, err := o.limit(planned, spend.Unlimited)
	if err != nil {
		return Started{}, err
	}
	sources, err := s.sources(planned, o.onCluster())
	if err != nil {
		return Started{}, err
	}
	estimate, err := s.estimate(ctx, planned, limit)
	if err != nil {
		return Started{}, err
	}
	status := store.Status{Sources: sources}
	if estimate.Budget != nil {
		status.Improvement = estimate.Budget.begin(planned)
	}
	db, err := s.openStore(ctx)
	if err != nil {
		return Started{}, err
	}
	run, err := db.Create(ctx, planned, limit, status)
	if err != nil {
		return Started{}, err
	}
	release, err := db.Claim(ctx, run)
	if err != nil {
		return Started{}, err
	}
	return s.launch(ctx, db, run, o, estimate, release)
}

// Resume goes on with a run as Start does. It refuses if the run's policies would not play as they did before.
func (s *Service) Resume(ctx context.Context, name string, o Options) (Started, error) {
	db, run, err := s.find(ctx, name)
	if err != nil {
		return Started{}, err
	}
	if step := run.Schedule.Step; step != nil && !run.Finished {
		return Started{}, usage.Errorf("run %d is a step of run %d, which has the limits: resume that", run.ID,
			step.Parent)
	}
	return s.resume(ctx, db, run, o)
}

func (s *Service) resume(ctx context.Context, db *store.Store, run *store.Run, o Options) (Started, error) {
	if run.Finished {
		return Started{Run: run.ID, Schedule: run.Schedule}, nil
	}
	release, err := db.Claim(ctx, run)
	if err != nil {
		return Started{}, err
	}
	var estimate Estimate
	err = s.reopen(ctx, db, run, o)
	// An improvement keeps the plan that it began with.
	if err == nil && run.Improvement == nil {
		estimate, err = s.estimate(ctx, run.Schedule, run.Limit)
	}
	if err != nil {
		release()
		return Started{}, err
	}
	return s.launch(ctx, db, run, o, estimate, release)
}

// reopen reads a claimed run again, since another command may have played it meanwhile, and checks that it can go on.
func (s *Service) reopen(ctx context.Context, db *store.Store, run *store.Run, o Options) error {
	latest, err := db.Run(ctx, strconv.Itoa(run.ID))
	if err != nil {
		return err
	}
	*run = *latest
	if run.Schedule.HasPerson() {
		return usage.Errorf("a person played in run %d, so it cannot be resumed", run.ID)
	}
	if run.Limit, err = o.limit(run.Schedule, run.Limit); err != nil {
		return err
	}
	now, err := s.sources(run.Schedule, o.onCluster())
	if err != nil {
		return err
	}
	if o.AbandonBatches {
		err = db.AbandonBatches(ctx, run)
	} else {
		err = cluster.Collect(ctx, db, run, s.stderr())
	}
	if err != nil {
		return err
	}
	return s.adopt(run, now)
}

func (o Options) onCluster() bool { return o.Cluster.HostPort != "" }

// limit checks the options, and returns the limit that they make of the run's own.
func (o Options) limit(planned *schedule.Schedule, limit spend.Amount) (spend.Amount, error) {
	if o.Jobs != nil && (*o.Jobs < 1 || *o.Jobs > maxJobs) {
		return limit, usage.Errorf("--jobs is %d, but must be from 1 to %d", *o.Jobs, maxJobs)
	}
	limit.Calls = min(*cmp.Or(o.MaxCalls, &limit.Calls), spend.Unlimited.Calls)
	limit.Cost = min(*cmp.Or(o.MaxCost, &limit.Cost), spend.Unlimited.Cost)
	if limit.Calls < 0 || limit.Cost < 0 || math.IsNaN(limit.Cost) {
		return limit, usage.Errorf("--max-calls and --max-cost must be 0 or more")
	}
	models, _ := planned.Models()
	for _, name := range models {
		if _, priced := planned.Prices[name]; !priced && limit.Cost < spend.Unlimited.Cost {
			return limit, usage.Errorf("--max-cost cannot be kept, because the price of %s is unknown: start the run "+
				"with --price %[1]s=INPUT,OUTPUT in dollars a million tokens, or use --max-calls", name)
		}
	}
	return limit, nil
}

func (o Options) jobs(planned *schedule.Schedule) int {
	_, prompted := planned.Models()
	switch {
	case o.Jobs != nil:
		return *o.Jobs
	case o.onCluster():
		return clusterJobs
	case prompted, planned.Kind == schedule.Drill:
		return ModelJobs
	}
	return runtime.GOMAXPROCS(0)
}

// launch plays a claimed run in the background, and releases it at the end.
func (s *Service) launch(
	ctx context.Context, db *store.Store, run *store.Run, o Options, estimate Estimate, release func(),
) (Started, error) {
	run.State, run.Reason = store.Running, ""
	if err := db.Update(ctx, run); err != nil {
		release()
		return Started{}, err
	}
	started := Started{run.ID, run.Schedule, estimate}
	s.inBackground(ctx, run, func(ctx context.Context, j *job) error {
		defer release()
		afterwards := o.afterwards
		o.afterwards = nil // It is not for an improvement's steps.
		err := conclude(ctx, db, run, s.play(ctx, db, run, o, estimate, j))
		if afterwards != nil {
			afterwards(context.WithoutCancel(ctx), run.ID, err)
		}
		return err
	})
	return started, nil
}

func (s *Service) play(
	ctx context.Context, db *store.Store, run *store.Run, o Options, estimate Estimate, j *job,
) error {
	if run.Improvement != nil {
		return s.improve(ctx, db, run, o, j)
	}
	spent, err := db.Spent(ctx, run)
	if err != nil {
		return err
	}
	r := runner.Runner{
		Store: db, Run: run, Meter: spend.NewMeter(run.Limit.Minus(spent.Total().Amount)), Estimate: estimate.detail,
		Jobs: o.jobs(run.Schedule), Progress: j.reach, Check: watchFiles(ctx, db, run),
	}
	if o.onCluster() {
		executor, err := cluster.Connect(ctx, o.Cluster, db, run, r.Meter, estimate.detail.Call, r.Jobs, s.stderr())
		if err != nil {
			return err
		}
		defer executor.Close()
		checkFiles := r.Check
		r.Executor, r.Check = executor, func() error {
			return errors.Join(checkFiles(), executor.SaveEndpoints(context.WithoutCancel(ctx)))
		}
		return r.Play(ctx)
	}
	if _, prompted := run.Schedule.Models(); !prompted {
		defer runtime.KeepAlive(make([]byte, botsBallastBytes))
	}
	dearest := map[string]float64{}
	for index, policy := range run.Schedule.Policies {
		dearest[policy.Model] = max(dearest[policy.Model], spent[index].Dearest)
	}
	var programs workbench.Programs
	defer programs.Close()
	onWait := func(wait model.Wait) {
		if j.waiting(wait) {
			_ = db.NoteWait(ctx, run.ID, wait) // Without it, other commands only see the run as slow.
		}
	}
	r.Executor = &runner.Player{
		Games: s.Games, Payer: run.UID, Prices: run.Schedule.Prices, Meter: r.Meter, Ledger: db, Stderr: s.Stderr,
		Models: &runner.Models{Connect: s.connect, OnWait: onWait, Dearest: dearest}, Programs: &programs,
	}
	return r.Play(ctx)
}

// conclude stores how a run ended, and returns the error that ended it.
func conclude(ctx context.Context, db *store.Store, run *store.Run, err error) error {
	keeping := context.WithoutCancel(ctx)
	// Libraries report only that the context ended, and not why.
	if cause := context.Cause(ctx); cause != nil && errors.Is(err, ctx.Err()) && !errors.Is(err, cause) {
		err = cause
	}
	switch {
	case err == nil:
		run.State, run.Finished = store.Finished, true
	case errors.Is(err, spend.ErrLimit):
		run.State, run.Reason = store.AtLimit, err.Error()
	case errors.Is(err, errStopped):
		run.State, run.Reason = store.Interrupted, errStopped.Error()
	case ctx.Err() != nil && errors.Is(err, context.Cause(ctx)):
		run.State, run.Reason = store.Interrupted, "its command was interrupted"
	default:
		run.State, run.Reason = store.Failed, runner.PublicMessage(err)
	}
	if err == nil && !run.Schedule.OnlyBots() {
		figures, err := loadReport(keeping, db, run)
		if err != nil {
			return err
		}
		run.State, run.Reason = figures.State, figures.Reason
	}
	if lost := db.Update(keeping, run); lost != nil {
		return errors.Join(err, lost)
	}
	return err
}
