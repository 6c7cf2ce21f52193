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

func (f *reportFlags) candidateCommand(r *report.Report) string {
	return f.commandLine(fmt.Sprintf("report %d --candidate %d", r.Run, *r.Best))
}

func printCandidate(out io.Writer, r *report.Report, number int) error {
	text, err := arena.Candidate(r, number)
	if err == nil {
		_, err = fmt.Fprintln(out, game.Printable(text))
	}
	return err
}

func (f *reportFlags) printImprovement(out io.Writer, r *report.Report) {
	if !f.prompts {
		r.ShowPrompts()
	}
	for _, c := range r.Candidates {
		indent := strings.Repeat("│ ", c.Depth)
		heading := strings.Repeat("│ ", max(c.Depth-1, 0)) + strings.Repeat("├ ", min(c.Depth, 1))
		fmt.Fprintln(out, strings.TrimSpace(indent))
		fmt.Fprintf(out, "%s%s\n", heading, game.PrintableLine(r.CandidateName(c)+": "+r.ScreeningInWords(c)))
		for line := range strings.Lines(strings.TrimLeft(wrapped(c.Reason)+"\n"+game.Printable(c.Diff), "\n")) {
			fmt.Fprintln(out, strings.TrimRight(indent+line, " \n"))
		}
	}
	printProse(out, report.ScreeningCaveat)
	if m := r.Confirmation; m != nil && m.Episodes > 0 {
		for _, table := range []report.Table{m.Scores(), m.Clues()} {
			printFilledTable(out, table)
		}
	}
	printProse(out, r.Words)
	printProse(out, r.SpendInWords())
	f.printState(out, r)
	if r.Best != nil && r.Verdict != report.BBetter {
		fmt.Fprintf(out, "The best candidate: %s\n", f.candidateCommand(r))
	}
	fmt.Fprintf(out, "Every step: %s\n", f.commandLine(fmt.Sprint("view ", r.Run)))
}
