package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/internal/cli/app"
	"cogarena/internal/files"
	"cogarena/internal/terminal"
)

type playFlags struct {
	setupFlags
	forkFlags
	watchFlags
	storeFlags
	seed int64
	out  string
	json bool
}

func playCommand() *cobra.Command {
	var flags playFlags
	command := &cobra.Command{
		Use:   "play GAME [POLICY...]",
		Short: "Play one episode",
		Long: "Play one episode. Policies fill the seats in order and repeat, so in a team game\n" +
			"\"A B\" is team A against team B. With none, bots play.\n\n" + policyHelp,
		Example: `  cogarena play lantern
  cogarena play lantern hider.md moth --seed 7 --out episode
  cogarena play cooking --variant cramped --set max_steps=300
  cogarena play --from episode/replay --turn 12 hider.md warden`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 && flags.from == "" {
				return errors.New("name a game; `cogarena games` lists them")
			}
			return nil
		},
		RunE: flags.run,
	}
	flags.setupFlags.addTo(command)
	command.Flags().Int64Var(&flags.seed, "seed", 0, "the episode's seed (default: a fresh one)")
	command.Flags().BoolVar(&flags.json, "json", false, "print just the game's results document")
	app.AddOutFlags(command, &flags.out)
	flags.forkFlags.addTo(command)
	flags.watchFlags.addTo(command)
	flags.storeFlags.addTo(command)
	return command
}

func (f *playFlags) run(command *cobra.Command, args []string) error {
	options := workbench.Options{Stderr: command.ErrOrStderr()}
	s, err := f.plan(command, args, &options)
	if err != nil {
		return err
	}
	var log *files.Pending
	if f.out != "" {
		if log, err = createLog(command, f.out); err != nil {
			return err
		}
		defer log.Discard()
		options.Log = episode.LogTo(log)
	}
	if err := f.prepareStore(command, s.episode.Seats); err != nil {
		return err
	}
	options.KeepLog = !workbench.OnlyBots(s.episode.Seats)
	options.Window = f.window(command, s.episode.Seats)
	defer options.Window.Close()
	played, err := playWithProgress(command, s.episode, options)
	if err != nil {
		if kept, _ := f.keep(command, s, played); kept != "" {
			return fmt.Errorf("%w; the turns so far are kept as episode %s: `%s`", err, kept, f.commandLine("turns "+kept))
		}
		return err
	}
	// The files come first, since a closed pipe on stdout ends the process.
	kept, err := f.keep(command, s, played)
	if f.out != "" {
		err = errors.Join(err, log.Commit(), writeEpisode(f.out, played))
	}
	if f.json {
		err = errors.Join(err, printDocument(command.OutOrStdout(), played.Match.Results()))
	} else {
		f.tell(command.OutOrStdout(), s, played)
	}
	if kept != "" {
		fmt.Fprintf(command.ErrOrStderr(), "\nKept as episode %s: `%s`, or `%s`\n", kept, f.commandLine("view "+kept), f.commandLine("turns "+kept+" --seat 0"))
	}
	if err == nil {
		f.linger(command, options.Window)
	}
	return err
}

// plan turns the command line into a complete episode.
func (f *playFlags) plan(command *cobra.Command, args []string, options *workbench.Options) (s setup, err error) {
	if f.from != "" {
		s, err = f.fork(command, args, options)
	} else {
		s, err = f.resolve(args)
		if s.episode.Seed = f.seed; !command.Flags().Changed("seed") {
			s.episode.Seed = episode.DrawSeed()
		}
	}
	if err != nil {
		return s, err
	}
	if s.episode.Seats, err = workbench.Lineup(s.info, s.policies); err != nil {
		return s, err
	}
	_, _, err = s.episode.Resolve()
	return s, err
}

func playWithProgress(command *cobra.Command, e workbench.Episode, options workbench.Options) (*workbench.Played, error) {
	// Bots alone are done before a bar could be drawn.
	if e.HostedTiming || !workbench.OnlyBots(e.Seats) {
		bar := newProgress(command.ErrOrStderr(), "tick")
		defer bar.finish()
		models := &workbench.Models{Getenv: os.Getenv, OnWait: bar.waiting}
		options.Client, options.Progress = models.Client, bar.reach
	}
	return workbench.Play(command.Context(), e, options)
}

// tell prints the story of an episode, and how each seat was played.
func (f *playFlags) tell(out io.Writer, s setup, played *workbench.Played) {
	setting := cmp.Or(s.episode.Variant, s.info.Variants[0].ID)
	if f.from != "" {
		setting = fmt.Sprintf("from turn %d of %s", f.turn, terminal.Line(f.from))
	}
	fmt.Fprintf(out, "%s, %s, seed %d\n\n", s.info.Title, setting, s.episode.Seed)
	for _, line := range played.Match.Story() {
		fmt.Fprintln(out, terminal.Line(line))
	}
	fmt.Fprintln(out)
	printSeats(out, s, played)
	if f.system != "" {
		fmt.Fprintf(out, "\nThe system prompt was %s, not the game's own.\n", terminal.Line(f.system))
	}
}

func printSeats(out io.Writer, s setup, played *workbench.Played) {
	var total episode.Tally
	for _, tally := range played.Tallies {
		total.Add(tally)
	}
	outcome := played.Match.Outcome()
	header := append([]string{"Seat", "Alias", "Policy", "Score"}, s.info.Measures...)
	if total.Turns > 0 {
		header = append(header, "Model turns", "Fallbacks", "Tokens")
	}
	var rows [][]string
	for seat, policy := range s.episode.Seats {
		name := policyInWords(policy)
		if bot := played.Bots[seat]; bot != "" {
			name = fmt.Sprintf("%s (asked for by %s)", bot, name)
		}
		row := []string{strconv.Itoa(seat), played.Match.Alias(seat), name, fmt.Sprintf("%.3f", outcome.Scores[seat])}
		for _, measure := range outcome.Measures {
			row = append(row, strconv.FormatFloat(math.Round(measure[seat]*100)/100, 'f', -1, 64))
		}
		if tally := played.Tallies[seat]; tally.Turns > 0 {
			row = append(row, strconv.Itoa(tally.Decided), strconv.Itoa(tally.Fallbacks()), strconv.Itoa(tally.InputTokens+tally.OutputTokens))
		}
		rows = append(rows, row)
	}
	printTable(out, header, rows)
	if len(total.Causes) > 0 {
		fmt.Fprintf(out, "\nFailed attempts: %s. %s stood in for %d of %d turns.\n", total.CausesInWords(), s.info.Fallback, total.Fallbacks(), total.Turns)
	}
}

// policyInWords names a prompt's model even when the policy leaves it to --model.
func policyInWords(policy workbench.Policy) string {
	if policy.IsPrompt() && !strings.HasSuffix(policy.Name, "@"+policy.Model) {
		return policy.PublicName() + "@" + policy.Model
	}
	return policy.PublicName()
}

// createLog begins the decision log of --out. It is written as play goes on, since it may run to hundreds of megabytes.
func createLog(command *cobra.Command, dir string) (*files.Pending, error) {
	if err := app.PrepareOut(command, dir); err != nil {
		return nil, err
	}
	return files.Create(filepath.Join(dir, episode.DecisionsFile), files.Private)
}

func writeEpisode(dir string, played *workbench.Played) error {
	return errors.Join(
		files.Write(filepath.Join(dir, episode.ReplayFile), played.Match.Replay(), files.Public),
		files.Write(filepath.Join(dir, episode.ResultsFile), played.Match.Results(), files.Public),
	)
}
