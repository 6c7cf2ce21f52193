package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/game/protocol"
)

type drillFlags struct {
	startFlags
	turn, samples, positions int
}

func drillCommand(games protocol.Games) *cobra.Command {
	var f drillFlags
	command := &cobra.Command{
		Use:   "drill [GAME] POLICY...",
		Short: "Try policies on single positions, for a few cents",
		Long: "Ask each policy for one order at each of some positions, and value the answers by roll-outs.\n" +
			"The positions are one turn of an episode (--from and --turn), the worst mistakes of a run or\n" +
			"an episode (--from), or a generated suite (GAME), in a game that has proved one. A drill is a\n" +
			"proxy, and gives no verdict. A POLICY is a bot or a prompt, as in play.",
		Example: "  cogarena drill lantern old.md new.md --part hide --positions 100\n" +
			"  cogarena drill --from 7 new.md\n" +
			"  cogarena drill --from 7.12 --turn 9 --seat 2 --samples 10 old.md new.md",
		Args: cobra.MinimumNArgs(1),
	}
	f.addTo(command, games, schedule.Drill, "a fresh one for each position")
	command.RunE = f.withArena(f.run)
	flags, drill := command.Flags(), &f.request.Drill
	flags.StringVar(&drill.From, "from", "", "take the positions from this `EPISODE` or run")
	flags.IntVar(&f.turn, "turn", 0, "the episode's one turn to ask at (default: its worst mistakes)")
	flags.StringVar(&drill.Seat, "seat", "",
		"the episode's seat, by number or alias (default: the first model's or program's, else 0)")
	flags.IntVar(&f.samples, "samples", 0,
		"with --from, how often each policy is asked at each position (default: 1, or 5 with --turn)")
	flags.IntVar(&f.positions, "positions", 0, "how many positions (default: 200 generated, or up to 20 mistakes)")
	flags.StringArrayVar(&f.with, "with", nil,
		"an opponent or partner `BOT`; may be repeated (default: the game's own choice)")
	flags.StringVar(&f.request.Seating, "seating", schedule.SeatingTeam, "team, or stranger for one seat among others")
	flags.Lookup("part").Usage = "generate positions only in this `PART` of the game, such as hide or seek"
	flags.Lookup("csv").Usage = "print a row for each answer"
	flags.Lookup("jobs").Usage = "the most questions to ask at once (default: 16)"
	flags.Lookup("hosted-timing").Hidden = true
	for _, generated := range []string{"variant", "set", "seeds", "seeds-of", "part", "with", "seating"} {
		command.MarkFlagsMutuallyExclusive("from", generated)
	}
	command.MarkFlagsMutuallyExclusive("turn", "positions")
	return command
}

func (f *drillFlags) run(command *cobra.Command, service *arena.Service, args []string) error {
	drill := &f.request.Drill
	drill.Turn, drill.Samples = given(command, "turn", f.turn), given(command, "samples", f.samples)
	drill.Positions = given(command, "positions", f.positions)
	if drill.From != "" {
		name, err := service.GameOf(command.Context(), drill.From)
		if err == nil {
			args, err = withGame(service.Games, name, drill.From, args)
		}
		if err != nil {
			return err
		}
		bar := newProgress(command.ErrOrStderr(), "review")
		drill.Reviewing = func(done, total int) {
			bar.reach(done, total)
			if done == total {
				bar.finish()
			}
		}
	}
	return f.start(command, service, args)
}

func (f *reportFlags) printDrill(out io.Writer, r *report.Report) {
	listing := r.Listing()
	if len(listing.Rows) > 0 {
		printProse(out, listing.Title+". "+listing.Remark)
		fmt.Fprintln(out)
		printTable(out, listing.Header, listing.Rows)
	}
	for _, paragraph := range []string{r.ValuesInWords(), r.Drill.Words, r.SpendInWords()} {
		printProse(out, paragraph)
	}
	f.printState(out, r)
	for _, moment := range slices.Concat(listing.Moments...) {
		if moment.Episode != "" {
			view := fmt.Sprintf("view %s --tick %d", moment.Episode, moment.Tick)
			fmt.Fprintf(out, "On the board: %s\n", f.commandLine(view))
			break
		}
	}
	fmt.Fprintf(out, "The page: %s\n", f.commandLine(fmt.Sprint("view ", r.Run)))
}
