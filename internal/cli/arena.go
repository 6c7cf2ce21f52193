package cli

import (
	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/game/protocol"
)

// startFlags are the flags of the commands that start a run.
type startFlags struct {
	setupFlags
	runFlags
	// request takes the flags that need no reading.
	request arena.Request

	seeds       string
	with        []string
	gap         float64
	maxEpisodes int
	estimate    bool
}

// addTo makes the command start a run of that kind from the arguments GAME POLICY....
func (f *startFlags) addTo(command *cobra.Command, games protocol.Games, kind schedule.Kind, defaultSeeds string) {
	f.setupFlags.addTo(command, games)
	f.runFlags.addTo(command, games)
	f.request.Kind, command.RunE = kind, f.withArena(f.start)
	flags := command.Flags()
	flags.Lookup("variant").Usage = "play this variant, several with commas between, or all"
	// An improvement draws its own seeds, so that nothing can have seen those of its confirmation.
	if kind != schedule.Improve {
		flags.StringVar(&f.seeds, "seeds", "", "the seeds, as in 1..200 or 3,7,10..20 (default: "+defaultSeeds+")")
		flags.StringVar(&f.request.SeedsOf, "seeds-of", "", "begin with the seeds of this `RUN`, and reuse its replies")
		command.MarkFlagsMutuallyExclusive("seeds", "seeds-of")
	}
	addPriceFlag(command, &f.request.Prices)
	flags.BoolVar(&f.request.Fresh, "fresh", false, "ask the models again, and replace the replies that are cached")
	flags.BoolVar(&f.estimate, "estimate", false, "say what the run would cost and buy, and play nothing")
	if kind != schedule.Tournament {
		flags.StringVar(&f.request.Part, "part", "",
			"play and score only this `PART` of the game, such as hide or seek")
	}
	if kind == schedule.Compare || kind == schedule.Tournament {
		flags.BoolVar(&f.request.AllowSame, "aa", false, "allow the same prompt twice, as an A/A test")
	}
}

func (f *startFlags) addCompanyFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringArrayVar(&f.with, "with", nil,
		"an opponent or partner `POLICY`; may be repeated (default: the game's own choice, or self-play)")
	flags.StringVar(&f.request.Seating, "seating", schedule.SeatingTeam, "team, or stranger for one seat among others")
}

func (f *startFlags) start(command *cobra.Command, service *arena.Service, args []string) error {
	s, err := f.resolve(service.Games, args)
	if err != nil {
		return err
	}
	request := f.request
	request.Setup, request.Policies, request.SystemFile = s.episode, s.policies, f.systemName()
	request.Gap, request.MaxEpisodes = given(command, "gap", f.gap), given(command, "max-episodes", f.maxEpisodes)
	if request.Company, err = f.parsePolicies(s.info, f.with); err != nil {
		return err
	}
	if command.Flags().Changed("seeds") {
		if request.Seeds, err = schedule.ParseSeeds(f.seeds); err != nil {
			return err
		}
	}
	planned, err := service.Schedule(command.Context(), request)
	if err != nil {
		return err
	}
	if f.estimate {
		estimate, err := service.Estimate(command.Context(), planned, f.options(command))
		if err == nil && estimate.Total.Calls == 0 {
			command.Println(arena.NoModelInWords)
		}
		announce(command.OutOrStdout(), planned, estimate)
		return err
	}
	started, err := service.Start(command.Context(), planned, f.options(command))
	if err != nil {
		return err
	}
	return f.follow(command, service, started)
}

func evalCommand(games protocol.Games) *cobra.Command {
	command := &cobra.Command{
		Use:   "eval GAME [POLICY...]",
		Short: "Score one line-up over many seeds",
		Long: "Score one line-up over many seeds. Policies fill the seats as in play; in a competitive game\n" +
			"each seed is played from every side.\n\n" + policyHelp(games),
		Example: "  cogarena eval lantern shade moth --seeds 1..200\n" +
			"  cogarena eval cooking cook.md chef --variant all --seeds 1..5 --max-cost 2",
		Args: cobra.MinimumNArgs(1),
	}
	new(startFlags).addTo(command, games, schedule.Eval, "100 fresh ones")
	return command
}

func tournamentCommand(games protocol.Games) *cobra.Command {
	command := &cobra.Command{
		Use:   "tournament GAME POLICY POLICY...",
		Short: "Rate policies against each other, or see how they co-operate",
		Long: "Play every two policies together on the same seeds. A competitive game gives ratings, and a\n" +
			"co-operative one a cross-play matrix. A game whose variants are peers runs across them all\n" +
			"unless one is named.\n\n" + policyHelp(games),
		Example: "  cogarena tournament lantern shade warden moth\n  cogarena tournament tandem mover porter mule",
		Args:    cobra.MinimumNArgs(3),
	}
	new(startFlags).addTo(command, games, schedule.Tournament, "40 fresh ones, divided by the number of variants")
	return command
}

func compareCommand(games protocol.Games) *cobra.Command {
	var f startFlags
	command := &cobra.Command{
		Use:   "compare GAME A B",
		Short: "Find out whether B is better than A",
		Long: "Find out whether B is better than A. Both play the same seeds from the same places, in the\n" +
			"same company. It stops as soon as it finds a winner or rules out a gap worth having.\n\n" +
			policyHelp(games),
		Example: "  cogarena compare tandem porter mover\n" +
			"  cogarena compare lantern old.md new.md --with shade --max-cost 20\n" +
			"  cogarena compare cooking brigade chef --seating stranger",
		Args: cobra.ExactArgs(3),
	}
	f.addTo(command, games, schedule.Compare, "fresh ones, which are recorded")
	flags := command.Flags()
	f.addCompanyFlags(command)
	flags.StringVar(&f.request.By, "by", "score", "score, or wins to stop once it is known which wins more seeds")
	flags.Float64Var(&f.gap, "gap", 0,
		"the least difference in score worth having (default: at most 5% of the range of scores)")
	flags.IntVar(&f.maxEpisodes, "max-episodes", 0,
		"give up after this many episodes (default: 300 pairs for each place and part, or all of --seeds)")
	return command
}
