package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/internal/files"
	"cogarena/internal/pages"
	"cogarena/internal/store"
	"cogarena/internal/usage"
)

// reportFlags choose the form of a run's report.
type reportFlags struct {
	storeFlags
	json, csv, markdown, prompts bool
	html                         string
	candidate                    int
}

func (f *reportFlags) addTo(command *cobra.Command, games protocol.Games) {
	f.storeFlags.addTo(command, games)
	command.Flags().BoolVar(&f.json, "json", false, "print the report as JSON")
	command.Flags().BoolVar(&f.csv, "csv", false, "print a row for each policy in each episode")
	command.MarkFlagsMutuallyExclusive("json", "csv")
}

func reportCommand(games protocol.Games) *cobra.Command {
	var flags reportFlags
	command := &cobra.Command{
		Use:   "report RUN",
		Short: "Report on a stored run",
		Long:  "Report on a stored run. RUN is its number, or \"last\".",
		Example: "  cogarena report last\n  cogarena report 7 --csv > episodes.csv\n" +
			"  cogarena report 7 --html report.html",
		Args: cobra.ExactArgs(1),
		RunE: flags.withArena(func(command *cobra.Command, service *arena.Service, args []string) error {
			if err := app.PrepareFile(command, flags.html); err != nil {
				return err
			}
			return flags.report(command, service, args[0])
		}),
	}
	flags.addTo(command, games)
	command.Flags().StringVar(&flags.html, "html", "", "write the report as one page to share, into `FILE`")
	app.AddForceFlag(command)
	command.Flags().BoolVar(&flags.markdown, "markdown", false, "print the report as Markdown")
	command.Flags().BoolVar(&flags.prompts, "prompts", false, "include the prompts, and how they differ")
	command.Flags().IntVar(&flags.candidate, "candidate", 0, "print just the prompt of this `NUMBER` in an improvement")
	command.MarkFlagsMutuallyExclusive("json", "csv", "html", "markdown", "candidate")
	return command
}

func (f *reportFlags) report(command *cobra.Command, service *arena.Service, run string) error {
	r, err := service.Report(command.Context(), run)
	if err != nil {
		return err
	}
	if f.prompts {
		if err := service.ShowPrompts(command.Context(), r); err != nil {
			return err
		}
	}
	review, err := service.KeptReview(command.Context(), r)
	if err != nil {
		return err
	}
	out := command.OutOrStdout()
	switch {
	case command.Flags().Changed("candidate"):
		return printCandidate(out, r, f.candidate)
	case f.csv && r.Improvement != nil:
		return usage.Errorf(
			"an improvement's episodes are in its steps, which --json lists: ask for the CSV of one of those")
	case f.json:
		err = printJSON(out, r)
	case f.csv:
		err = r.WriteCSV(out)
	case f.markdown:
		err = r.WriteMarkdown(out)
	case f.html != "":
		var page bytes.Buffer
		if err = pages.WriteReport(&page, r, review); err == nil {
			err = files.Write(f.html, page.Bytes(), files.Public)
		}
	default:
		f.print(out, r, review)
	}
	if err != nil || r.Withheld() == "" {
		return err
	}
	// A reply is private, so it stays out of what may be piped to a file and shared.
	printSamples(command.ErrOrStderr(), r.WithheldIn())
	// The error makes a script notice what the report has just explained.
	return errors.New("withheld: " + r.Withheld())
}

func printSamples(out io.Writer, r *report.Report) {
	for index, policy := range r.Policies {
		if sample, failed := r.Samples[index]; failed && policy.Withheld {
			fmt.Fprintf(out, "\nOne failed attempt of %s:\n", game.PrintableLine(r.Label(index)))
			printField(out, "reply", cmp.Or(strings.TrimSpace(sample.Reply), "(empty)"))
			printField(out, "failed", fmt.Sprintf("%s: %s", sample.Cause, sample.Detail))
			fmt.Fprintln(out)
		}
	}
}

func (f *reportFlags) print(out io.Writer, r *report.Report, review *analysis.Run) {
	fmt.Fprintln(out, game.PrintableLine(fmt.Sprintf("Run %d: %s", r.Run, r.Conditions())))
	if r.Improvement != nil {
		f.printImprovement(out, r)
		return
	}
	for _, table := range []report.Table{r.Scores(), r.Roles(), r.CrossPlay(), r.Models(), r.Clues()} {
		printFilledTable(out, table)
	}
	if r.Drill != nil {
		f.printDrill(out, r)
		return
	}
	if r.HasDifference() {
		printProse(out, r.DifferenceInWords())
	}
	if c := r.Comparison; c != nil {
		printProse(out, c.Words)
		f.printContrasts(out, r)
	}
	printProse(out, r.SpendInWords())
	if review != nil && review.Comparison != nil {
		fmt.Fprintf(out, "\nWhere A and B differ, by a review of %s:", review.Sample())
		printDifferences(out, review)
	}
	if review != nil && r.State == store.Finished {
		r.Next = nil // It would be the review.
	}
	f.printState(out, r)
	fmt.Fprintf(out, "Every episode: %s\n", f.commandLine(fmt.Sprint("view ", r.Run)))
}

// printState ends any report: with the changes to its prompts if they were asked for, its notes, and what to do next.
func (f *reportFlags) printState(out io.Writer, r *report.Report) {
	for _, change := range r.Changes {
		printProse(out, "From "+change.From+" to "+change.To+":")
		fmt.Fprintln(out, cmp.Or(game.Printable(change.Diff), "The text is the same."))
	}
	for _, note := range r.Caveats() {
		printProse(out, note)
	}
	fmt.Fprintln(out)
	printHanging(out, "State: ", r.StateInWords())
	// Why a run is withheld has just been said, in its verdict or its notes.
	if reason := r.ReasonInWords(); reason != "" && r.State != store.Withheld {
		printHanging(out, "Reason: ", reason)
	}
	if r.Next != nil {
		f.printNext(out, "Next: ", r.Next)
	}
}

// printNext keeps a command on one line, so that it can be pasted.
func (f *storeFlags) printNext(out io.Writer, lead string, next *report.Next) {
	if next.Command == "" {
		printHanging(out, lead, next.Words)
		return
	}
	fmt.Fprintf(out, "%s%s: %s\n", lead, strings.TrimSuffix(next.Words, "."), f.commandLine(next.Command))
}

func (f *reportFlags) printContrasts(out io.Writer, r *report.Report) {
	if len(r.Comparison.Contrasts) > 0 {
		fmt.Fprintln(out, "\nThe episodes that differ most:")
	}
	for _, c := range r.Comparison.Contrasts {
		fmt.Fprintf(out, "  Seed %d, %s, from seat %d%s\n", c.Seed, c.Variant, c.Seat,
			strings.TrimSuffix(", "+c.Part, ", "))
		for entrant, name := range c.Episodes {
			fmt.Fprintf(out, "    %c %s  %s\n", 'A'+entrant, r.Score(c.Scores[entrant]), f.commandLine("view "+name))
		}
	}
}

func printFilledTable(out io.Writer, table report.Table) {
	if len(table.Rows) > 0 {
		fmt.Fprintln(out)
		printTable(out, table.Header, table.Rows)
	}
}
