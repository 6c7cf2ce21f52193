package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
	"cogarena/internal/version"
)

type reviewFlags struct {
	storeFlags
	seat            string
	json            bool
	worst, episodes int
}

func reviewCommand(games protocol.Games) *cobra.Command {
	var f reviewFlags
	command := &cobra.Command{
		Use:   "review EPISODE|RUN",
		Short: "Find where the points were lost, and what would have been better",
		Long: "Find where the points were lost, and what would have been better. The game's champion plays on\n" +
			"from each turn, as a chess engine would; no model is called. EPISODE is a replay, a folder that\n" +
			"--out wrote, or a stored episode such as 7.12. For a RUN, such as 7, each policy's losses are\n" +
			"added up, and kept for the run's report and page.",
		Example: "  cogarena review episode\n  cogarena review league.replay --seat 1 --json\n  cogarena review last",
		Args:    cobra.ExactArgs(1),
		RunE:    f.withArena(f.run),
	}
	flags := command.Flags()
	flags.StringVar(&f.seat, "seat", "",
		"review this seat's side, by number, alias or team (default: the first model's or program's, else 0)")
	flags.IntVar(&f.worst, "worst", 3, "show this many of the worst mistakes")
	flags.IntVar(&f.episodes, "episodes", arena.DefaultReviewed, "review about this many of a run's episodes")
	flags.BoolVar(&f.json, "json", false, "print the review as JSON")
	f.addTo(command, games)
	return command
}

func (f *reviewFlags) run(command *cobra.Command, service *arena.Service, args []string) error {
	ctx, name := command.Context(), args[0]
	if f.worst < 0 || f.episodes < 1 {
		return usage.Errorf("--worst must be 0 or more, and --episodes 1 or more")
	}
	if arena.IsStored(name) && !strings.Contains(name, ".") {
		run, err := service.Heading(ctx, name)
		if err != nil {
			return err
		}
		if run.Planned > 1 {
			return f.reviewRun(command, service, run.ID)
		}
	}
	opened, err := service.Open(ctx, name)
	if err != nil {
		return err
	}
	review, err := opened.Review(ctx, f.seat)
	if err != nil {
		return err
	}
	if f.json {
		return printJSON(command.OutOrStdout(), review)
	}
	f.print(command.OutOrStdout(), opened.Name, review)
	return nil
}

func (f *reviewFlags) print(out io.Writer, name string, r *analysis.Review) {
	heading := fmt.Sprintf("%s: %s scored %s", name, r.Side, r.Points(r.Score))
	if r.Part != "" {
		heading += " in the " + r.Part + " part"
	}
	fmt.Fprintln(out, game.PrintableLine(
		fmt.Sprintf("%s, where %s could expect %s.", heading, r.Champion, r.Points(r.Curve[0].Value))))
	worst := r.Mistakes[:min(len(r.Mistakes), f.worst)]
	fmt.Fprintf(out, "\n%s", drawCurve(r, worst))
	printProse(out, r.Summary)
	printScoreTerms(out, r)
	printLosses(out, r)
	for rank, mistake := range worst {
		f.printMistake(out, rank+1, name, mistake, r.Loss)
	}
	if more := len(r.Mistakes) - len(worst); more > 0 {
		printProse(out, fmt.Sprintf("--worst %d shows %s.", len(r.Mistakes), report.Count(more, "more mistake")))
	}
	printProse(out, r.CompanyInWords())
}

// printFigures writes a titled list of rows, each a figure, a label and a remark.
func printFigures(out io.Writer, title string, rows [][3]string) {
	var widths [2]int
	for _, row := range rows {
		widths = [2]int{max(widths[0], len(row[0])), max(widths[1], text.StringWidth(row[1]))}
	}
	if len(rows) > 0 {
		fmt.Fprintf(out, "\n%s\n", title)
	}
	for _, row := range rows {
		lead := fmt.Sprintf("  %*s  %-*s  ", widths[0], row[0], widths[1], game.PrintableLine(row[1]))
		printHanging(out, lead, row[2])
	}
}

// printHanging wraps prose to the right of a lead.
func printHanging(out io.Writer, lead, prose string) {
	indent := text.StringWidth(lead)
	wrapped := text.WrapSoft(game.PrintableLine(prose), max(proseWidth-indent, proseWidth/2))
	lines := lead + strings.ReplaceAll(wrapped, "\n", "\n"+strings.Repeat(" ", indent)) + "\n"
	fmt.Fprint(out, trailingSpace.ReplaceAllString(lines, "\n"))
}

func printScoreTerms(out io.Writer, r *analysis.Review) {
	var rows [][3]string
	for _, term := range r.Terms {
		rows = append(rows, [3]string{r.Points(term.Points), term.Name, term.Detail})
	}
	printFigures(out, "The score", rows)
}

func printLosses(out io.Writer, r *analysis.Review) {
	const mostNamed = 2
	var leaks, setbacks []string
	for _, leak := range r.Leaks[:min(len(r.Leaks), mostNamed)] {
		leaks = append(leaks, r.Points(leak.Loss)+" in "+leak.InWords())
	}
	for _, setback := range r.BadLuck[:min(len(r.BadLuck), mostNamed)] {
		setbacks = append(setbacks, fmt.Sprintf("%s in turn %d: %s", r.Points(setback.Loss), setback.Turn, setback.Why))
	}
	var rows [][3]string
	add := func(loss float64, label, remark string) {
		if r.Points(loss) != r.Points(0) {
			rows = append(rows, [3]string{r.Signed(-loss), label, remark})
		}
	}
	add(r.Lost.Mistakes, report.Count(len(r.Mistakes), "mistake"), "")
	if r.Lost.Leak < 0 && len(leaks) > 0 {
		leaks[0] = "a gain on balance, despite losing " + leaks[0]
	}
	add(r.Lost.Leak, "smaller choices", strings.Join(leaks, "; "))
	add(r.Lost.Luck, "luck",
		cmp.Or(strings.Join(setbacks, "; "), "what "+r.Champion+"'s orders would not have changed"))
	add(r.Lost.Unplayed, "cut short", "")
	printFigures(out, "Against "+game.PrintableLine(r.Champion), rows)
}

func (f *reviewFlags) printMistake(
	out io.Writer, rank int, name string, m analysis.Mistake, points func(float64) string,
) {
	heading := fmt.Sprintf("%d. Turn %d: %s lost %s", rank, m.Turn, m.Alias, points(m.Loss))
	if m.Kind != "" {
		heading += " (" + m.Kind + ")"
	}
	fmt.Fprintf(out, "\n%s\n", game.PrintableLine(heading))
	better := m.Better
	if m.Together {
		better += ", with its team-mates' orders changed too"
	}
	for _, field := range [][2]string{
		{"knew     ", m.Knew}, {"ordered  ", m.Played}, {"         → ", m.Why},
		{"better   ", better}, {"         → ", m.Instead},
	} {
		if field[1] != "" {
			printHanging(out, "   "+field[0], field[1])
		}
	}
	fmt.Fprintf(out, "   watch    %s\n", game.Printable(f.viewLine(name, m.Tick, m.Seat)))
}

// viewLine is the command that opens an episode as a seat saw it at a tick.
func (f *storeFlags) viewLine(name string, tick, seat int) string {
	words := fmt.Sprintf("view %s --tick %d --seat %d", shellescape.Quote(name), tick, seat)
	if !arena.IsStored(name) {
		return version.Program() + " " + words
	}
	return f.commandLine(words)
}
