package cli

import (
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/game"
	"cogarena/internal/usage"
)

func (f *reviewFlags) reviewRun(command *cobra.Command, service *arena.Service, id int) error {
	if f.seat != "" {
		return usage.Errorf("--seat is for one episode, such as %d.0; a run's review covers each policy's seats", id)
	}
	bar := newProgress(command.ErrOrStderr(), "reviewing")
	r, err := service.ReviewRun(command.Context(), strconv.Itoa(id), f.episodes, bar.reach)
	bar.finish()
	if err != nil {
		return err
	}
	out := command.OutOrStdout()
	if f.json {
		return printJSON(out, r)
	}
	fmt.Fprintf(out, "Run %d: a review of %s.\n", id, r.Sample())
	if r.Comparison != nil {
		printDifferences(out, r)
	}
	for _, table := range r.Tables() {
		printReviewTable(out, table)
	}
	for index, policy := range r.Policies {
		if len(policy.Mistakes) > 0 && f.worst > 0 {
			fmt.Fprintf(out, "\nThe worst mistakes of %s\n", game.PrintableLine(r.Label(index)))
		}
		for rank, mistake := range policy.Mistakes[:min(len(policy.Mistakes), f.worst)] {
			f.printMistake(out, rank+1, mistake.Episode, mistake.Mistake, r.Reviews[0].Loss)
		}
	}
	fmt.Fprintf(out, "\nOn the run's page: %s\n", f.commandLine(fmt.Sprint("view ", id)))
	if r.Episodes < r.Played {
		fmt.Fprintf(out, "Every episode: %s\n", f.commandLine(fmt.Sprintf("review %d --episodes %d", id, r.Played)))
	}
	return nil
}

func printDifferences(out io.Writer, r *analysis.Run) {
	printProse(out, r.Comparison.Words)
	for _, difference := range r.Comparison.Largest {
		printHanging(out, "  - ", difference)
	}
}

func printReviewTable(out io.Writer, table analysis.Table) {
	var rows [][]string
	for _, row := range table.Rows {
		cells := row.Cells
		if row.Example != nil {
			cells = append(cells, fmt.Sprintf("%s, turn %d", row.Example.Episode, row.Example.Turn))
		}
		rows = append(rows, cells)
	}
	fmt.Fprintln(out)
	printTable(out, table.Header, rows)
}
