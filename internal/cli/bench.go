package cli

import (
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"cogarena/game/protocol"
	"cogarena/internal/bench"
	"cogarena/internal/cli/app"
)

type benchFlags struct {
	games     protocol.Games
	duration  time.Duration
	cogame    string
	json      bool
	asProgram bool
}

type benchReport struct {
	// YardstickSeconds is zero if md5sum could not be run, and the references are then unscaled.
	YardstickSeconds float64           `json:"yardstick_seconds"`
	Rates            []bench.Rate      `json:"rates"`
	Workbench        []bench.Cost      `json:"workbench"`
	Servers          []bench.Footprint `json:"servers,omitempty"`
}

func benchCommand(games protocol.Games) *cobra.Command {
	flags := benchFlags{games: games}
	command := &cobra.Command{
		Use:   "bench [GAME]",
		Short: "Measure the games' speed",
		Long: "Measure the speed of the games, their champions, reviews and drills: one\n" +
			"thread, CPU time, fresh seeds.\n\n" +
			"A game with a reference implementation is compared with it. The references'\n" +
			"rates are scaled to this machine by timing md5sum in the same run.",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: app.CompleteGame(games),
		RunE:              flags.run,
	}
	command.Flags().DurationVar(&flags.duration, "time", 2*time.Second, "CPU time to spend on each benchmark")
	command.Flags().StringVar(&flags.cogame, "cogame", "",
		"the `PROGRAM` whose start-up and memory to measure (default: cogame, if it is on the PATH)")
	command.Flags().BoolVar(&flags.json, "json", false, "print the figures as JSON")
	command.Flags().BoolVar(&flags.asProgram, asProgramFlag, false, "")
	command.Flags().Lookup(asProgramFlag).Hidden = true
	return command
}

func (f *benchFlags) run(command *cobra.Command, args []string) error {
	chosen := f.games
	if !slices.ContainsFunc(chosen, func(p protocol.Protocol) bool { return !bench.HasReference(p) }) {
		chosen = append(slices.Clone(chosen), bench.KitGame())
	}
	if len(args) == 1 {
		p, err := app.FindGame(f.games, args[0])
		if err != nil {
			return err
		}
		if f.asProgram {
			return bench.PlayProgram(command.Context(), p, command.OutOrStdout())
		}
		chosen = []protocol.Protocol{p}
	}
	report, speed := benchReport{Rates: []bench.Rate{}}, 1.0
	if slices.ContainsFunc(chosen, bench.HasReference) {
		yardstick, err := bench.Yardstick(command.Context())
		if err != nil {
			command.PrintErrf("The references' rates are not scaled to this machine: %v\n", err)
		} else {
			report.YardstickSeconds, speed = yardstick.Seconds(), bench.ReferenceYardstick.Seconds()/yardstick.Seconds()
		}
	}
	for _, p := range chosen {
		if err := f.measure(command, p, speed, &report); err != nil {
			return fmt.Errorf("measuring %s: %w", p.Game().Info().Title, err)
		}
	}
	if f.json {
		return printJSON(command.OutOrStdout(), report)
	}
	report.print(command.OutOrStdout())
	return nil
}

// server returns the program whose footprint to measure, if there is one. The cogame on the PATH holds only the
// games that ship with it, which are those with a reference.
func (f *benchFlags) server(p protocol.Protocol) string {
	if p.Game().Info() == bench.KitGame().Game().Info() {
		return ""
	}
	if f.cogame != "" || runtime.GOOS != "linux" || !bench.HasReference(p) {
		return f.cogame
	}
	path, _ := exec.LookPath("cogame")
	return path
}

func (f *benchFlags) measure(command *cobra.Command, p protocol.Protocol, speed float64, report *benchReport) error {
	fmt.Fprintf(command.ErrOrStderr(), "Measuring %s...\n", p.Game().Info().Title)
	for _, benchmark := range protocol.BenchmarksOf(p) {
		rate, err := bench.Measure(command.Context(), p.Game(), benchmark, f.duration, speed)
		if err != nil {
			return err
		}
		report.Rates = append(report.Rates, rate)
	}
	costs, err := bench.MeasureWorkbench(command.Context(), p, f.duration)
	if err != nil {
		return err
	}
	programs, err := f.measurePrograms(command, p)
	if err != nil {
		return err
	}
	report.Workbench = slices.Concat(report.Workbench, costs, programs)
	server := f.server(p)
	if server == "" {
		return nil
	}
	footprint, err := bench.MeasureServer(command.Context(), server, p)
	report.Servers = append(report.Servers, footprint)
	return err
}

func (r benchReport) print(out io.Writer) {
	if len(r.Rates) > 0 {
		r.printRates(out)
	}
	var rows [][]string
	for _, cost := range r.Workbench {
		rows = append(rows, []string{cost.Game, cost.Name, fmt.Sprintf("%.2f ms", cost.MS)})
	}
	printTable(out, []string{"Game", "Work", "CPU time"}, rows)
	if len(r.Servers) > 0 {
		r.printServers(out)
	} else if len(r.Rates) > 0 {
		fmt.Fprintln(out, "\nOn Linux, with cogame installed (go install ./cmd/cogame), "+
			"the servers' start-up and memory are measured too.")
	}
}

func (r benchReport) printRates(out io.Writer) {
	grouped := message.NewPrinter(language.English)
	var rows [][]string
	for _, rate := range r.Rates {
		row := []string{rate.Game, rate.Name, grouped.Sprintf("%.0f", rate.PerSecond), rate.Unit + "/s"}
		rows = append(rows, append(row, againstReference(rate)...))
	}
	printTable(out, []string{"Game", "Work", "Rate", "", "v reference", "Required", "Goal", ""}, rows)
	if r.YardstickSeconds > 0 {
		fmt.Fprintf(out, "\nmd5sum took %.2f s here and %.2f s on the references' machine; "+
			"their rates are scaled by that.\n", r.YardstickSeconds, bench.ReferenceYardstick.Seconds())
	}
	fmt.Fprintln(out)
}

func againstReference(rate bench.Rate) []string {
	verdict := "missed"
	if rate.Ratio >= rate.Goal {
		verdict = "goal met"
	} else if rate.Ratio >= rate.Required {
		verdict = "met"
	}
	return []string{
		fmt.Sprintf("%.1fx", rate.Ratio), fmt.Sprintf("%.0fx", rate.Required), fmt.Sprintf("%.0fx", rate.Goal), verdict,
	}
}

func (r benchReport) printServers(out io.Writer) {
	var rows [][]string
	for _, server := range r.Servers {
		rows = append(rows, []string{
			server.Game, fmt.Sprintf("%.1f ms", server.StartUpMS), fmt.Sprintf("%.1f MB", server.PeakMegabytes),
		})
	}
	rows = append(rows, []string{
		"Required", fmt.Sprintf("%d ms", bench.RequiredStartUp.Milliseconds()),
		fmt.Sprintf("%d MB", bench.RequiredMegabytes),
	})
	fmt.Fprintln(out)
	printTable(out, []string{"Server", "Healthy after", "Peak memory"}, rows)
}
