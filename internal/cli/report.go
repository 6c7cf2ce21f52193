package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/internal/cli/app"
	"cogarena/internal/files"
	"cogarena/internal/pages"
	"cogarena/internal/store"
	"cogarena/internal/terminal"
)

// proseWidth is where a report's sentences wrap.
const proseWidth = 100

// reportFlags choose the form of a run's report.
type reportFlags struct {
	storeFlags
	json, csv, prompts bool
	html               string
}

func (f *reportFlags) addTo(command *cobra.Command) {
	f.storeFlags.addTo(command)
	command.Flags().BoolVar(&f.json, "json", false, "print the report as JSON")
	command.Flags().BoolVar(&f.csv, "csv", false, "print a row for each policy in each episode")
	command.MarkFlagsMutuallyExclusive("json", "csv")
}

func reportCommand() *cobra.Command {
	var flags reportFlags
	command := &cobra.Command{
		Use:     "report RUN",
		Short:   "Report on a stored run",
		Long:    "Report on a stored run. RUN is its number, or \"last\".",
		Example: "  cogarena report last\n  cogarena report 7 --csv > episodes.csv\n  cogarena report 7 --html report.html",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := app.PrepareFile(command, flags.html); err != nil {
				return err
			}
			return flags.withRun(command, args[0], func(s *store.Store, run *store.Run) error { return flags.report(command, s, run) })
		},
	}
	flags.addTo(command)
	command.Flags().StringVar(&flags.html, "html", "", "write the report as one page to share, into `FILE`")
	app.AddForceFlag(command)
	command.Flags().BoolVar(&flags.prompts, "prompts", false, "include the policies' prompts in --html or --json")
	command.MarkFlagsMutuallyExclusive("json", "csv", "html")
	return command
}

// errWithheld makes a script notice what the report has just explained.
var errWithheld = errors.New("a model decided under 90% of its turns, so its score is largely the fallback bot's")

func (f *reportFlags) report(command *cobra.Command, s *store.Store, run *store.Run) error {
	r, err := report.Load(command.Context(), s, run)
	if err != nil {
		return err
	}
	if f.prompts {
		r.ShowPrompts()
	}
	switch out := command.OutOrStdout(); {
	case f.json:
		err = printJSON(out, r)
	case f.csv:
		err = r.WriteCSV(out)
	case f.html != "":
		var page bytes.Buffer
		if err = pages.WriteReport(&page, r); err == nil {
			err = files.Write(f.html, page.Bytes(), files.Public)
		}
	default:
		f.print(out, r)
	}
	if err == nil && r.IsWithheld() {
		return errWithheld
	}
	return err
}

func (f *reportFlags) print(out io.Writer, r *report.Report) {
	say := func(sentences string) {
		if sentences != "" {
			fmt.Fprintf(out, "\n%s\n", trailingSpace.ReplaceAllString(text.WrapSoft(terminal.Line(sentences), proseWidth), "\n"))
		}
	}
	fmt.Fprintln(out, terminal.Line(fmt.Sprintf("Run %d: %s", r.Run, r.Conditions())))
	for _, table := range []report.Table{r.Scores(), r.CrossPlay(), r.Models()} {
		if len(table.Rows) > 0 {
			fmt.Fprintln(out)
			printTable(out, table.Header, table.Rows)
		}
	}
	if c := r.Comparison; c != nil {
		if c.Pairs > 0 {
			say(r.DifferenceInWords())
		}
		say(c.Words)
		f.printContrasts(out, r)
	}
	say(r.SpendInWords())
	for _, note := range r.Notes {
		say(note)
	}
	fmt.Fprintf(out, "\nEvery episode: %s\n", f.commandLine(fmt.Sprint("view ", r.Run)))
}

var trailingSpace = regexp.MustCompile(` +\n`)

func (f *reportFlags) printContrasts(out io.Writer, r *report.Report) {
	if len(r.Comparison.Contrasts) > 0 {
		fmt.Fprintln(out, "\nThe episodes that differ most:")
	}
	for _, c := range r.Comparison.Contrasts {
		fmt.Fprintf(out, "  Seed %d, %s, from seat %d\n", c.Seed, c.Variant, c.Seat)
		for entrant, name := range c.Episodes {
			fmt.Fprintf(out, "    %c %s  %s\n", 'A'+entrant, r.Score(c.Scores[entrant]), f.commandLine("view "+name))
		}
	}
}

func exportCommand() *cobra.Command {
	var flags storeFlags
	var path string
	command := &cobra.Command{
		Use:     "export RUN",
		Short:   "Write a run's decisions in the platform's trajectory format",
		Long:    "Write a run's decisions in the platform's trajectory format, as JSON lines.\nThey hold the prompts and the raw replies.",
		Example: "  cogarena export last --out trajectories.jsonl",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := app.PrepareFile(command, path); err != nil {
				return err
			}
			return flags.withRun(command, args[0], func(s *store.Store, run *store.Run) error {
				if path == "" {
					return arena.Export(command.Context(), terminal.JSON(command.OutOrStdout()), s, run)
				}
				file, err := files.Create(path, files.Private)
				if err != nil {
					return err
				}
				defer file.Discard()
				if err := arena.Export(command.Context(), terminal.JSON(file), s, run); err != nil {
					return err
				}
				return file.Commit()
			})
		},
	}
	flags.addTo(command)
	command.Flags().StringVar(&path, "out", "", "write to this `FILE`, which only you can read")
	app.AddForceFlag(command)
	return command
}
