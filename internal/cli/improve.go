package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/internal/files"
	"cogarena/internal/usage"
)

func improveCommand(games protocol.Games) *cobra.Command {
	var f startFlags
	command := &cobra.Command{
		Use:   "improve GAME START.md",
		Short: "Search for a better prompt within a budget, and confirm it on unseen seeds",
		Long: "Search for a better prompt within a budget. A coach reads reviews of the prompt's play and writes\n" +
			"candidates, the candidates are raced, and the best is compared with the start on seeds that nothing\n" +
			"before has seen. It needs --max-cost or --max-calls, which include the coach.",
		Example: "  cogarena improve lantern old.md --max-cost 20 --out best.md\n" +
			"  cogarena improve lantern old.md --part hide --coach anthropic/claude-sonnet-5 --max-cost 10 --estimate",
		Args: cobra.ExactArgs(2),
	}
	f.addTo(command, games, schedule.Improve, "")
	f.addCompanyFlags(command)
	improvement := &f.request.Improvement
	command.Flags().StringVar(&improvement.Coach, "coach", "",
		"the `MODEL` that writes candidates (default: the one that plays)")
	command.Flags().StringVar(&improvement.Out, "out", "",
		"write the prompt to this `FILE` if it is confirmed to be better")
	command.Flags().BoolVar(&f.prompts, "prompts", false, "include the candidates' text in --json")
	app.AddForceFlag(command)
	command.RunE = f.withArena(func(command *cobra.Command, service *arena.Service, args []string) (err error) {
		if err := app.PrepareFile(command, improvement.Out); err != nil {
			return err
		}
		improvement.Force, _ = command.Flags().GetBool("force")
		if improvement.Out != "" {
			// The run may be resumed from another folder.
			if improvement.Out, err = filepath.Abs(improvement.Out); err != nil {
				return err
			}
		}
		return f.start(command, service, args)
	})
	return command
}

// writeConfirmed writes an improvement's --out, if it has one and a gain is confirmed, and then returns a line
// that says so.
func (f *runFlags) writeConfirmed(command *cobra.Command, service *arena.Service, run string) (string, error) {
	r, err := service.Report(command.Context(), run)
	if err != nil || r.Verdict != report.BBetter || r.Schedule.Improvement.Out == "" {
		return "", err
	}
	path, text := r.Schedule.Improvement.Out, r.Prompt(*r.Best)+"\n"
	if there, err := files.ReadText(path); err == nil && there != text && !r.Schedule.Improvement.Force {
		return "", fmt.Errorf("%s has been written since the run began, and is left as it is: `%s` prints the prompt",
			path, f.candidateCommand(r))
	}
	if err := files.Write(path, []byte(text), files.Private); err != nil {
		return "", err
	}
	return fmt.Sprintf("Wrote candidate %d to %s.\n", *r.Best, game.PrintableLine(path)), nil
}

func (f *reportFlags) candidateCommand(r *report.Report) string {
	return f.commandLine(fmt.Sprintf("report %d --candidate %d", r.Run, *r.Best))
}

func printCandidate(out io.Writer, r *report.Report, number int) error {
	if r.Improvement == nil || r.Prompt(number) == "" {
		return usage.Errorf("run %d has no candidate %d", r.Run, number)
	}
	_, err := fmt.Fprintln(out, game.Printable(r.Prompt(number)))
	return err
}

func (f *reportFlags) printImprovement(out io.Writer, r *report.Report) {
	r.ShowPrompts()
	for _, c := range r.Candidates {
		indent := strings.Repeat("│ ", c.Depth)
		heading := strings.Repeat("│ ", max(c.Depth-1, 0)) + strings.Repeat("├ ", min(c.Depth, 1))
		fmt.Fprintln(out, strings.TrimSpace(indent))
		fmt.Fprintf(out, "%s%s\n", heading, game.PrintableLine(r.CandidateName(c)+": "+r.ScreeningInWords(c)))
		for line := range strings.Lines(strings.TrimLeft(wrapped(c.Reason)+"\n"+game.Printable(c.Diff), "\n")) {
			fmt.Fprintln(out, strings.TrimRight(indent+line, " \n"))
		}
	}
	printProse(out,
		"Screening scores only chose what to try. The best of many is flattered by luck, so they are no gains.")
	if m := r.Confirmation; m != nil && m.Episodes > 0 {
		for _, table := range []report.Table{m.Scores(), m.Clues()} {
			printFilledTable(out, table)
		}
	}
	printProse(out, r.Words)
	printProse(out, r.SpendInWords())
	for _, note := range r.Notes {
		printProse(out, note)
	}
	fmt.Fprintln(out)
	if r.State == "limit" {
		fmt.Fprintf(out, "To go on: %s --max-cost DOLLARS, or --max-calls N\n",
			f.commandLine(fmt.Sprint("resume ", r.Run)))
	}
	if r.Best != nil {
		fmt.Fprintf(out, "The best candidate: %s\n", f.candidateCommand(r))
	}
	fmt.Fprintf(out, "Every step: %s\n", f.commandLine(fmt.Sprint("view ", r.Run)))
}
