package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/cli/app"
	"cogarena/internal/files"
	"cogarena/model"
)

type playFlags struct {
	setupFlags
	watchFlags
	storeFlags
	seed   int64
	out    string
	json   bool
	prices []string

	from  string
	turn  int
	seats []string
	// before is a fork's Before.
	before string
}

func playCommand(games protocol.Games) *cobra.Command {
	var flags playFlags
	command := &cobra.Command{
		Use:   "play GAME [POLICY...]",
		Short: "Play one episode",
		Long: "Play one episode. Policies fill the seats in order and repeat, so in a team game\n" +
			"\"A B\" is team A against team B. With none, bots play.\n\n" + policyHelp(games),
		Example: `  cogarena play lantern
  cogarena play lantern hider.md moth --seed 7 --out episode
  cogarena play cooking --variant cramped --set max_steps=300
  cogarena play --from episode/replay --turn 12 hider.md
  cogarena play --from 7.12 --turn 12 --seat Owl-2 hider.md`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 && flags.from == "" {
				return errors.New("name a game; `cogarena games` lists them")
			}
			if len(flags.seats) > 0 && flags.from == "" {
				return errors.New("--seat needs --from; without it, policies fill the seats in order")
			}
			return nil
		},
		RunE: flags.withArena(flags.run),
	}
	flags.setupFlags.addTo(command, games)
	command.Flags().Int64Var(&flags.seed, "seed", 0, "the episode's seed (default: a fresh one)")
	command.Flags().BoolVar(&flags.json, "json", false, "print just the game's results document")
	app.AddOutFlags(command, &flags.out)
	addPriceFlag(command, &flags.prices)
	command.Flags().IntVar(&flags.turn, "turn", 0, "with --from, the first turn that the policies decide")
	command.Flags().StringSliceVar(&flags.seats, "seat", nil,
		"with --from, the `SEATS` that the policies take, by number, alias or team; the others keep their own")
	addFromFlag(command, &flags.from, "rebuild the episode of this `REPLAY` up to --turn, and go on from there")
	command.MarkFlagsRequiredTogether("from", "turn")
	flags.watchFlags.addTo(command)
	flags.storeFlags.addTo(command, games)
	return command
}

func (f *playFlags) run(command *cobra.Command, service *arena.Service, args []string) error {
	planned, err := f.schedule(command, service, args)
	if err != nil {
		return err
	}
	options := workbench.Options{Window: f.window(command, planned.HasPerson())}
	defer options.Window.Close()
	var log *files.Pending
	if f.out != "" {
		if log, err = createLog(command, f.out); err != nil {
			return err
		}
		defer log.Discard()
		options.Log = episode.LogTo(log)
	}
	single, err := playWithProgress(command, service, planned, options)
	if err != nil && single.Name != "" {
		err = fmt.Errorf("%w; the turns so far are kept as episode %s: `%s`", err, single.Name,
			f.commandLine("turns "+single.Name))
	}
	if err != nil {
		if single.Played != nil {
			f.lingerAfter(command, options.Window, err)
		}
		return err
	}
	// The files come first, since a closed pipe on stdout ends the process.
	if f.out != "" {
		err = errors.Join(log.Commit(), writeEpisode(f.out, single.Played))
	}
	if f.json {
		err = errors.Join(err, printDocument(command.OutOrStdout(), single.Match.Results()))
	} else {
		p, _ := service.Games.Find(planned.Setup.Game)
		f.tell(command.OutOrStdout(), p, planned.Episode(0), single.Played)
	}
	printProse(command.ErrOrStderr(), strings.Join(single.Notes, " "))
	if single.Name != "" {
		err = errors.Join(err, f.tellKept(command, service, single))
	}
	if err == nil {
		f.linger(command, options.Window)
	}
	return err
}

// schedule turns the command line into a complete episode.
func (f *playFlags) schedule(
	command *cobra.Command, service *arena.Service, args []string,
) (*schedule.Schedule, error) {
	if f.from == "" {
		request := arena.Request{Kind: schedule.Play, SystemFile: f.systemName(), Prices: f.prices}
		s, err := f.resolve(service.Games, args)
		if err != nil {
			return nil, err
		}
		if command.Flags().Changed("seed") {
			request.Seeds = []int64{f.seed}
		}
		request.Setup, request.Policies = s.episode, s.policies
		return service.Schedule(command.Context(), request)
	}
	fork, err := f.fork(command, service, f.from, arena.ForkRequest{Turn: f.turn, Seats: f.seats}, args)
	if err != nil {
		return nil, err
	}
	f.before = fork.Before
	request := fork.Request()
	request.SystemFile, request.Prices = cmp.Or(f.systemName(), fork.SystemFile), f.prices
	planned, err := service.Schedule(command.Context(), request)
	if err == nil && len(fork.Notes) > 0 {
		command.PrintErrf("%s\n\n", wrapped(strings.Join(fork.Notes, " ")))
	}
	return planned, err
}

func playWithProgress(
	command *cobra.Command, service *arena.Service, planned *schedule.Schedule, options workbench.Options,
) (arena.Single, error) {
	var onWait func(model.Wait)
	// Bots alone are done before a bar could be drawn.
	if planned.Setup.HostedTiming || !planned.OnlyBots() {
		bar := newProgress(command.ErrOrStderr(), "tick")
		defer bar.finish()
		options.Progress, onWait = bar.reach, bar.waiting
	}
	return service.Play(command.Context(), planned, options, onWait)
}

// tell prints the story of an episode, and how each seat was played.
func (f *playFlags) tell(out io.Writer, p protocol.Protocol, e workbench.Episode, played *workbench.Played) {
	setting := e.Variant
	if f.from != "" {
		setting = fmt.Sprintf("from turn %d of %s", f.turn, game.PrintableLine(f.from))
	}
	fmt.Fprintf(out, "%s, %s, seed %d\n\n", p.Game().Info().Title, setting, e.Seed)
	for _, line := range played.Match.Story() {
		fmt.Fprintln(out, game.PrintableLine(line))
	}
	fmt.Fprintln(out)
	printSeats(out, p, e.Seats, played)
	if e.StrictReplies && slices.ContainsFunc(played.Tallies, func(t episode.Tally) bool { return t.Fallbacks() > 0 }) {
		fmt.Fprintln(out, "A server that reads replies strictly would have voided the episode at the first such turn.")
	}
	if f.before != "" {
		fmt.Fprintf(out, "\n%s\n", game.PrintableLine(f.before))
	}
	if f.system != "" {
		fmt.Fprintf(out, "\nThe system prompt was %s, not the game's own.\n", game.PrintableLine(f.system))
	}
}

// tellKept says what a stored episode cost, and how to open it.
func (f *playFlags) tellKept(command *cobra.Command, service *arena.Service, single arena.Single) error {
	r, err := service.Report(command.Context(), strconv.Itoa(single.Run))
	if err != nil {
		return err
	}
	for _, sentences := range append([]string{r.SpendInWords()}, r.Notes...) {
		printProse(command.ErrOrStderr(), sentences)
	}
	command.PrintErrf("\nKept as episode %s: `%s`, or `%s`\n",
		single.Name, f.commandLine("view "+single.Name), f.commandLine("turns "+single.Name+" --seat 0"))
	return nil
}

func printSeats(out io.Writer, p protocol.Protocol, seats []workbench.Policy, played *workbench.Played) {
	info := p.Game().Info()
	var total episode.Tally
	byPolicy := map[workbench.Policy]episode.Tally{}
	for seat, tally := range played.Tallies {
		total.Add(tally)
		sum := byPolicy[seats[seat]]
		sum.Add(tally)
		byPolicy[seats[seat]] = sum
	}
	outcome := played.Match.Outcome()
	header := []string{"Seat", "Alias", "Policy", "Score"}
	for _, measure := range info.Measures {
		header = append(header, measure.Heading())
	}
	if total.Turns > 0 {
		header = append(header, tallyHeadings(seats, total)...)
	}
	var rows [][]string
	for seat, label := range workbench.Labels(seats) {
		alias, name, score := played.Match.Alias(seat), seats[seat].WithModel(label), "-"
		if outcome.Roles != nil {
			alias += ", " + outcome.Roles[seat]
		}
		if bot := played.Bots[seat]; bot != "" {
			name = report.BotInWords(bot, name)
		}
		if !report.DecidedTooFew(byPolicy[seats[seat]]) {
			score = fmt.Sprintf("%.3f", outcome.Scores[seat])
		}
		row := []string{strconv.Itoa(seat), alias, name, score}
		for _, measure := range outcome.Measures {
			row = append(row, strconv.FormatFloat(math.Round(measure[seat]*100)/100, 'f', -1, 64))
		}
		if tally := played.Tallies[seat]; tally.Turns > 0 {
			row = append(row, strconv.Itoa(tally.Decided), strconv.Itoa(tally.Fallbacks()),
				strconv.Itoa(tally.InputTokens+tally.OutputTokens))
		}
		rows = append(rows, row[:min(len(row), len(header))])
	}
	printTable(out, header, rows)
	if len(total.Causes) > 0 {
		// Where every seat acts for itself, a turn asks only for a plan, and the seat plays on without one.
		instead := info.Fallback + " stood in for"
		if p.Traits().PlayersAct {
			instead = "No plan came in"
		}
		fmt.Fprintf(out, "\nFailed attempts: %s. %s %d of %d turns.\n",
			total.CausesInWords(), instead, total.Fallbacks(), total.Turns)
	}
}

// tallyHeadings names the columns that count the turns of seats that no bot played.
func tallyHeadings(seats []workbench.Policy, total episode.Tally) []string {
	headings := []string{"Model turns", "Fallbacks", "Tokens"}
	if slices.ContainsFunc(seats, func(seat workbench.Policy) bool { return seat.Human || seat.Command != "" }) {
		headings[0] = "Own turns"
		if total.InputTokens+total.OutputTokens == 0 {
			return headings[:2]
		}
	}
	return headings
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
