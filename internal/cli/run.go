package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"cogarena/analysis/improve"
	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/game/protocol"
)

// runFlags are the flags of the commands that play a run.
type runFlags struct {
	reportFlags
	clusterFlags
	jobs           int
	maxCalls       int64
	maxCost        float64
	abandonBatches bool
}

func (f *runFlags) addTo(command *cobra.Command, games protocol.Games) {
	f.reportFlags.addTo(command, games)
	f.clusterFlags.addTo(command, "play on the workers of the Temporal cluster at this `ADDRESS`")
	command.Flags().IntVar(&f.jobs, "jobs", 0,
		"the most episodes to play at once (default: one a core, or 16 with models)")
	command.Flags().Int64Var(&f.maxCalls, "max-calls", 0, "stop before the run pays for more model calls than this")
	command.Flags().Float64Var(&f.maxCost, "max-cost", 0, "stop before the run can cost more `DOLLARS` than this")
}

func (f *runFlags) options(command *cobra.Command) arena.Options {
	return arena.Options{
		Jobs: given(command, "jobs", f.jobs), MaxCalls: given(command, "max-calls", f.maxCalls),
		MaxCost: given(command, "max-cost", f.maxCost), Cluster: f.Address, AbandonBatches: f.abandonBatches,
	}
}

// given returns a flag's value, or nil if the user left it out.
func given[T any](command *cobra.Command, flag string, value T) *T {
	if command.Flags().Changed(flag) {
		return &value
	}
	return nil
}

func resumeCommand(games protocol.Games) *cobra.Command {
	var flags runFlags
	command := &cobra.Command{
		Use:   "resume RUN",
		Short: "Go on with a run that was interrupted or hit a limit",
		Long: "Go on with a run that was interrupted or hit a limit. No episode is played twice, and no\n" +
			"reply is paid for twice. Its limits stand unless new ones are given, and count all that it has spent.\n" +
			"It is refused if this program, a model's address or an exec: policy's files have changed since.",
		Example: "  cogarena resume last\n  cogarena resume 7 --max-cost 30",
		Args:    cobra.ExactArgs(1),
		RunE: flags.withArena(func(command *cobra.Command, service *arena.Service, args []string) error {
			started, err := service.Resume(command.Context(), args[0], flags.options(command))
			if err != nil {
				return err
			}
			// The estimate is for the whole run, and says nothing of what is left.
			started.Estimate = arena.Estimate{}
			return flags.follow(command, service, started)
		}),
	}
	flags.addTo(command, games)
	command.Flags().BoolVar(&flags.abandonBatches, "abandon-batches", false,
		"give up what a killed command left on a cluster, and pay for it again")
	return command
}

// follow shows a run's progress until it ends, and then its report.
func (f *runFlags) follow(command *cobra.Command, service *arena.Service, started arena.Started) error {
	announce(command.ErrOrStderr(), started.Schedule, started.Estimate)
	// Ctrl-C ends the run itself, which is followed until what it paid for is stored.
	command.SetContext(context.WithoutCancel(command.Context()))
	bar := newProgress(command.ErrOrStderr(), started.Schedule.Unit())
	var last arena.Progress
	err := service.Watch(command.Context(), started.Run, func(now arena.Progress) {
		if now.Wait != last.Wait {
			bar.waiting(now.Wait)
		}
		bar.enter(now.Stage)
		bar.reach(now.Played, now.Planned)
		last = now
	})
	bar.finish()

	name := strconv.Itoa(started.Run)
	resume := f.commandLine("resume " + name + f.clusterArguments())
	switch {
	// An improvement is meant to use its budget, so the limit is no failure once it has come to its confirmation.
	case started.Schedule.Kind == schedule.Improve &&
		(err == nil || errors.Is(err, spend.ErrLimit) && !errors.Is(err, improve.ErrNoMoney)):
		// The file comes first, since a closed pipe on stdout ends the process.
		written, err := service.WriteConfirmed(command.Context(), name)
		err = errors.Join(err, f.report(command, service, name))
		if written != "" {
			command.PrintErrln(game.PrintableLine(written))
		}
		return err
	case started.Schedule.Kind == schedule.Improve && !errors.Is(err, spend.ErrLimit):
		return fmt.Errorf("%w; run %s keeps all that it has paid for, and `%s` goes on", err, name, resume)
	case errors.Is(err, spend.ErrLimit):
		return errors.Join(f.report(command, service, name),
			fmt.Errorf("stopped, because %w; raise it to go on: `%s --max-cost DOLLARS` or --max-calls N", err, resume))
	case errors.Is(err, workbench.ErrDecidesNothing):
		// A corrected program is another policy, so there is nothing to resume.
		return err
	case err != nil:
		return fmt.Errorf("%w; run %s keeps its %s, and `%s` goes on", err, name,
			report.Count(last.Played, started.Schedule.Unit()), resume)
	}
	return f.report(command, service, name)
}

// announce says what a run that calls models is likely to spend.
func announce(out io.Writer, planned *schedule.Schedule, estimate arena.Estimate) {
	for _, paragraph := range estimate.InWords(planned) {
		fmt.Fprintln(out, wrapped(paragraph))
	}
}
