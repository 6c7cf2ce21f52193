package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/bench"
	"cogarena/internal/cli/app"
)

type benchFlags struct {
	duration time.Duration
	json     bool
}

type benchReport struct {
	// YardstickSeconds is zero if md5sum could not be run, and the references are then unscaled.
	YardstickSeconds float64      `json:"yardstick_seconds"`
	Rates            []bench.Rate `json:"rates"`
}

func benchCommand() *cobra.Command {
	var flags benchFlags
	command := &cobra.Command{
		Use:   "bench [GAME]",
		Short: "Measure speed against the reference implementations",
		Long: "Measure speed against the reference implementations: one thread, CPU time, fresh seeds.\n" +
			"The references' rates are scaled to this machine by timing md5sum in the same run.",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: app.CompleteGame,
		RunE:              flags.run,
	}
	command.Flags().DurationVar(&flags.duration, "time", 2*time.Second, "CPU time to spend on each benchmark")
	command.Flags().BoolVar(&flags.json, "json", false, "print the figures as JSON")
	return command
}

func (f *benchFlags) run(command *cobra.Command, args []string) error {
	chosen := games.All()
	if len(args) == 1 {
		p, err := app.FindGame(args[0])
		if err != nil {
			return err
		}
		chosen = []protocol.Protocol{p}
	}
	report, speed := benchReport{}, 1.0
	if yardstick, err := bench.Yardstick(command.Context()); err != nil {
		fmt.Fprintf(command.ErrOrStderr(), "The references' rates are not scaled to this machine: %v\n", err)
	} else {
		report.YardstickSeconds, speed = yardstick.Seconds(), bench.ReferenceYardstick.Seconds()/yardstick.Seconds()
	}
	for _, p := range chosen {
		for _, benchmark := range p.Benchmarks() {
			fmt.Fprintln(command.ErrOrStderr(), "Measuring:", benchmark.Name)
			rate, err := bench.Measure(command.Context(), p.Game(), benchmark, f.duration, speed)
			if err != nil {
				return fmt.Errorf("%s: %w", benchmark.Name, err)
			}
			report.Rates = append(report.Rates, rate)
		}
	}
	if f.json {
		return printJSON(command.OutOrStdout(), report)
	}
	report.print(command.OutOrStdout())
	return nil
}

func (r benchReport) print(out io.Writer) {
	grouped := message.NewPrinter(language.English)
	var rows [][]string
	for _, rate := range r.Rates {
		verdict := "missed"
		if rate.Ratio >= rate.Goal {
			verdict = "goal met"
		} else if rate.Ratio >= rate.Required {
			verdict = "met"
		}
		rows = append(rows, []string{
			rate.Name, grouped.Sprintf("%.0f", rate.PerSecond), rate.Unit + "/s",
			fmt.Sprintf("%.1fx", rate.Ratio), fmt.Sprintf("%.0fx", rate.Required), fmt.Sprintf("%.0fx", rate.Goal), verdict,
		})
	}
	printTable(out, []string{"Work", "Rate", "", "v reference", "Required", "Goal", ""}, rows)
	if r.YardstickSeconds > 0 {
		fmt.Fprintf(out, "\nmd5sum took %.2f s here and %.2f s on the references' machine; their rates are scaled by that.\n",
			r.YardstickSeconds, bench.ReferenceYardstick.Seconds())
	}
}
