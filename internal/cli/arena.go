package cli

import (
	"cmp"
	"crypto/rand"

	"github.com/spf13/cobra"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/internal/usage"
)

// What a run plays when it is not told.
const (
	evalSeeds       = 100
	tournamentSeeds = 40 // shared out among the variants
	comparePairs    = 300
	// defaultGap is a share of the game's highest score.
	defaultGap = 0.05
)

// planFlags are the flags of the commands that start a run.
type planFlags struct {
	setupFlags
	runFlags
	seeds  string
	prices []string
	fresh  bool
}

func (f *planFlags) addTo(command *cobra.Command, defaultSeeds string) {
	f.setupFlags.addTo(command)
	f.runFlags.addTo(command)
	flags := command.Flags()
	flags.Lookup("variant").Usage = "play this variant, several with commas between, or all"
	flags.StringVar(&f.seeds, "seeds", "", "the seeds, as in 1..200 or 3,7,10..20 (default: "+defaultSeeds+")")
	flags.StringArrayVar(&f.prices, "price", nil, "a model's price as `MODEL=INPUT,OUTPUT`, in dollars a million tokens")
	flags.BoolVar(&f.fresh, "fresh", false, "ask the models again, whatever replies are cached")
}

// command runs the plan that design makes from the arguments GAME POLICY...; it is given one with its seeds, if any were named.
func (f *planFlags) command(kind schedule.Kind, design func(*cobra.Command, setup, *schedule.Schedule) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		s, err := f.resolve(args)
		if err != nil {
			return err
		}
		p := schedule.New(kind, s.info, s.episode)
		if p.SystemFile = f.systemName(); f.fresh {
			p.Salt = rand.Text()
		}
		if command.Flags().Changed("seeds") {
			if p.Seeds, err = schedule.ParseSeeds(f.seeds); err != nil {
				return err
			}
		}
		if err := design(command, s, p); err != nil {
			return err
		}
		if err := p.Check(); err != nil {
			return err
		}
		models, _ := p.Models()
		if p.Prices, err = spend.PricesOf(models, f.prices); err != nil {
			return usage.Wrap(err)
		}
		return f.start(command, p)
	}
}

func evalCommand() *cobra.Command {
	var flags planFlags
	command := &cobra.Command{
		Use:   "eval GAME [POLICY...]",
		Short: "Score one line-up over many seeds",
		Long: "Score one line-up over many seeds. Policies fill the seats as in play; in a team game\n" +
			"each seed is played from both sides.\n\n" + policyHelp,
		Example: "  cogarena eval lantern shade moth --seeds 1..200\n  cogarena eval cooking cook.md chef --variant all --seeds 1..5 --max-cost 2",
		Args:    cobra.MinimumNArgs(1),
		RunE: flags.command(schedule.Eval, func(_ *cobra.Command, s setup, p *schedule.Schedule) error {
			p.DrawSeedsIfNone(evalSeeds)
			return p.SeatEval(s.info, s.policies)
		}),
	}
	flags.addTo(command, "100 fresh ones")
	return command
}

func tournamentCommand() *cobra.Command {
	var flags planFlags
	command := &cobra.Command{
		Use:   "tournament GAME POLICY POLICY...",
		Short: "Rate policies against each other, or see how they co-operate",
		Long: "Play every two policies together on the same seeds. A team game gives ratings, and a\n" +
			"co-operative one a cross-play matrix. Cooking runs across kitchens unless one is named.\n\n" + policyHelp,
		Example: "  cogarena tournament lantern shade warden moth\n  cogarena tournament tandem mover porter mule",
		Args:    cobra.MinimumNArgs(3),
		RunE: flags.command(schedule.Tournament, func(_ *cobra.Command, s setup, p *schedule.Schedule) error {
			p.DrawSeedsIfNone((tournamentSeeds + len(p.Variants) - 1) / len(p.Variants))
			return p.SeatTournament(s.info, s.policies)
		}),
	}
	flags.addTo(command, "40 fresh ones, divided by the number of variants")
	return command
}

type compareFlags struct {
	planFlags
	with        []string
	seating     string
	gap         float64
	maxEpisodes int
}

func compareCommand() *cobra.Command {
	var flags compareFlags
	command := &cobra.Command{
		Use:   "compare GAME A B",
		Short: "Find out whether B is better than A",
		Long: "Find out whether B is better than A. Both play the same seeds from the same places, in the\n" +
			"same company. It stops as soon as it finds a winner or rules out a gap worth having.\n\n" + policyHelp,
		Example: "  cogarena compare tandem porter mover\n  cogarena compare lantern old.md new.md --with shade --max-cost 20\n" +
			"  cogarena compare cooking brigade chef --seating stranger",
		Args: cobra.ExactArgs(3),
		RunE: flags.command(schedule.Compare, flags.design),
	}
	flags.addTo(command, "fresh ones, which are recorded")
	command.Flags().StringArrayVar(&flags.with, "with", nil, "an opponent or partner `POLICY`; may be repeated (default: the fallback bot, or self-play)")
	command.Flags().StringVar(&flags.seating, "seating", schedule.SeatingTeam, "team, or stranger for one seat among others")
	command.Flags().Float64Var(&flags.gap, "gap", 0, "the least difference in score worth having (default: 5% of the highest score)")
	command.Flags().IntVar(&flags.maxEpisodes, "max-episodes", 0, "give up after this many episodes (default: 300 pairs, or all of --seeds)")
	return command
}

func (f *compareFlags) design(command *cobra.Command, s setup, p *schedule.Schedule) error {
	company, err := f.parsePolicies(s.info, f.with)
	if err == nil {
		err = p.SeatCompare(s.info, s.policies[0], s.policies[1], company, f.seating)
	}
	if err != nil {
		return err
	}
	pairs := cmp.Or(len(p.Seeds), comparePairs)
	if command.Flags().Changed("max-episodes") {
		if pairs = min(f.maxEpisodes, schedule.MaxEpisodes) / p.RoundSize(); pairs < 1 {
			return usage.Errorf("--max-episodes is %d, which is too few episodes: one pair takes %d", f.maxEpisodes, p.RoundSize())
		}
	}
	p.DrawSeedsIfNone(pairs)
	p.Seeds = p.Seeds[:min(pairs, len(p.Seeds))]
	if err := p.Check(); err != nil {
		return err
	}
	if p.Gap = f.gap; !command.Flags().Changed("gap") {
		p.Gap = defaultGap * p.MaxScore
	}
	if !(0 <= p.Gap && p.Gap < p.MaxScore) {
		return usage.Errorf("--gap is %v, but must be at least 0 and under the highest score, %v", p.Gap, p.MaxScore)
	}
	return nil
}
