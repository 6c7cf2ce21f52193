package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/internal/cluster"
	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/internal/version"
	"cogarena/model/route"
)

const (
	// How many episodes are in play when they mostly wait: for models, or for a cluster.
	modelJobs, clusterJobs = 16, 32
	maxJobs                = 2000
	// Bots keep almost nothing alive, so by default the collector would never rest. Memory that is
	// never touched gives it that much slack, which unlike a higher GOGC does not grow with the run.
	botsBallastBytes = 48 << 20
)

// runFlags are the flags of the commands that play a run.
type runFlags struct {
	reportFlags
	clusterFlags
	jobs     int
	maxCalls int64
	maxCost  float64
}

func (f *runFlags) addTo(command *cobra.Command) {
	f.reportFlags.addTo(command)
	f.clusterFlags.addTo(command, "", "play on the workers of the Temporal cluster at this `ADDRESS`")
	command.Flags().IntVar(&f.jobs, "jobs", 0, "episodes to play at once (default: one a core, or 16 with models)")
	command.Flags().Int64Var(&f.maxCalls, "max-calls", 0, "stop before the run pays for more model calls than this")
	command.Flags().Float64Var(&f.maxCost, "max-cost", 0, "stop before the run can cost more `DOLLARS` than this")
}

func resumeCommand() *cobra.Command {
	var flags runFlags
	command := &cobra.Command{
		Use:   "resume RUN",
		Short: "Go on with a run that was interrupted or hit a limit",
		Long: "Go on with a run that was interrupted or hit a limit. No episode is played twice, and no\n" +
			"reply is paid for twice. Its limits stand unless new ones are given, and count all that it has spent.",
		Example: "  cogarena resume last\n  cogarena resume 7 --max-cost 30",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return flags.withRun(command, args[0], func(s *store.Store, run *store.Run) (err error) {
				if run.Finished {
					return flags.report(command, s, run)
				}
				if run.Version != version.Number {
					return usage.Errorf("run %d was begun with cogarena %s, whose bots and prompts may differ from those of %s: start a new run", run.ID, run.Version, version.Number)
				}
				if run.Limit, err = flags.check(command, run.Schedule, run.Limit); err != nil {
					return err
				}
				return flags.play(command, s, run)
			})
		},
	}
	flags.addTo(command)
	return command
}

// start stores a new run and plays it.
func (f *runFlags) start(command *cobra.Command, p *schedule.Schedule) error {
	limit, err := f.check(command, p, spend.Unlimited)
	if err != nil {
		return err
	}
	s, err := store.Open(command.Context(), f.dir)
	if err != nil {
		return err
	}
	defer s.Close()
	run, err := s.Create(command.Context(), p, limit)
	if err != nil {
		return err
	}
	return f.play(command, s, run)
}

// check refuses a run that could not be played, or not kept to its limit, and returns that limit.
func (f *runFlags) check(command *cobra.Command, p *schedule.Schedule, limit spend.Amount) (spend.Amount, error) {
	if command.Flags().Changed("jobs") && (f.jobs < 1 || f.jobs > maxJobs) {
		return limit, usage.Errorf("--jobs is %d, but must be from 1 to %d", f.jobs, maxJobs)
	}
	if f.maxCalls < 0 || f.maxCost < 0 || math.IsNaN(f.maxCost) {
		return limit, usage.Errorf("--max-calls and --max-cost must be 0 or more")
	}
	if command.Flags().Changed("max-calls") {
		limit.Calls = min(f.maxCalls, spend.Unlimited.Calls)
	}
	if command.Flags().Changed("max-cost") {
		limit.Cost = min(f.maxCost, spend.Unlimited.Cost)
	}
	for _, policy := range p.Policies {
		if _, priced := p.Prices[policy.Model]; !priced && policy.Model != "" && limit.Cost < spend.Unlimited.Cost {
			return limit, usage.Errorf("--max-cost cannot be kept, because the price of %s is unknown: start the run with --price %[1]s=INPUT,OUTPUT in dollars a million tokens, or use --max-calls", policy.Model)
		}
	}
	// On a cluster the keys are the workers'.
	if f.HostPort != "" {
		return limit, nil
	}
	return limit, checkModels(p.Policies)
}

// checkModels finds a missing key or an unknown provider before anything is stored.
func checkModels(policies []workbench.Policy) error {
	for _, policy := range policies {
		if _, err := route.Named(policy.Model, os.Getenv); err != nil && policy.IsPrompt() {
			return usage.Wrap(err)
		}
	}
	return nil
}

// play plays what a run lacks, and reports on it.
func (f *runFlags) play(command *cobra.Command, s *store.Store, run *store.Run) error {
	release, err := s.Claim(run)
	if err != nil {
		return err
	}
	defer release()
	if err := s.Update(command.Context(), run); err != nil {
		return err
	}
	resume := f.commandLine(fmt.Sprint("resume ", run.ID, f.clusterArguments()))
	switch err := f.execute(command, s, run); {
	case errors.Is(err, spend.ErrLimit):
		return errors.Join(f.report(command, s, run), fmt.Errorf("stopped, because %w; raise it to go on: `%s --max-cost DOLLARS` or --max-calls N", spend.ErrLimit, resume))
	case err != nil:
		return fmt.Errorf("%w; run %d keeps its %s, and `%s` goes on", err, run.ID, report.Count(run.Played, "episode"), resume)
	}
	return f.report(command, s, run)
}

func (f *runFlags) execute(command *cobra.Command, s *store.Store, run *store.Run) error {
	ctx, stderr := command.Context(), command.ErrOrStderr()
	spent, err := s.Spent(ctx, run)
	if err != nil {
		return err
	}
	left := run.Limit.Minus(spent)
	estimate, err := announce(command, run)
	if err != nil {
		return err
	}
	bar := newProgress(stderr, "episode")
	defer bar.finish()
	runner := arena.Runner{Store: s, Run: run, Jobs: estimate.Affordable(f.jobsFor(run.Schedule), left), Progress: bar.reach}
	if f.HostPort != "" {
		executor, err := cluster.Connect(ctx, f.Address, s, run, left, estimate.Call, runner.Jobs, stderr)
		if err != nil {
			return err
		}
		defer executor.Close()
		runner.Executor = executor
		return runner.Play(ctx)
	}
	if run.Schedule.OnlyBots() {
		defer runtime.KeepAlive(make([]byte, botsBallastBytes))
	}
	models := &workbench.Models{Getenv: os.Getenv, OnWait: bar.waiting}
	runner.Executor = arena.Local{Player: &arena.Player{
		Payer: run.UID, Prices: run.Schedule.Prices, Meter: spend.NewMeter(left), Client: models.Client, Keep: s.Keep, Stderr: stderr,
	}}
	return runner.Play(ctx)
}

func (f *runFlags) jobsFor(p *schedule.Schedule) int {
	if f.HostPort != "" {
		return cmp.Or(f.jobs, clusterJobs)
	}
	if _, prompted := p.Models(); prompted {
		return cmp.Or(f.jobs, modelJobs)
	}
	return cmp.Or(f.jobs, runtime.GOMAXPROCS(0))
}

// announce says what a run that calls models is likely to spend, before it spends anything.
func announce(command *cobra.Command, run *store.Run) (estimate arena.Estimate, err error) {
	models, prompted := run.Schedule.Models()
	if !prompted {
		return estimate, nil
	}
	if estimate, err = arena.Forecast(command.Context(), run.Schedule); err != nil {
		return estimate, err
	}
	cost, extent := "an unknown price (--price sets it)", ""
	if len(run.Schedule.Prices) == len(models) {
		cost = "about " + spend.Dollars(estimate.Total.Cost)
	}
	if run.Schedule.Kind == schedule.Compare {
		extent = "up to "
	}
	fmt.Fprintf(command.ErrOrStderr(), "Run %d plays %s%s. Estimate: %s, at %s, less what is cached.\n",
		run.ID, extent, report.Count(run.Planned, "episode"), report.Count(int(estimate.Total.Calls), "model call"), cost)
	return estimate, nil
}
