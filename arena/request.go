package arena

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// What a run plays when it is not told.
const (
	evalSeeds       = 100
	tournamentSeeds = 40 // shared out among the variants
	comparePairs    = 300
	// defaultGap is a share of the game's range of scores.
	defaultGap = 0.05
)

// Request is a run as a user asks for it. Only Kind and Setup.Game are needed.
type Request struct {
	Kind schedule.Kind
	// Setup is what all the episodes share. Its seed and seats are not used, and its variant may be a list.
	Setup workbench.Episode
	// SystemFile names the source of Setup.Rules in reports.
	SystemFile string
	// Policies are a line-up, a comparison's A and B, or a tournament's entrants.
	Policies []workbench.Policy
	// Seeds are drawn if there are none. SeedsOf names a run whose seeds to begin with, and whose replies to reuse.
	Seeds   []int64
	SeedsOf string
	// Prices are the user's own, each as MODEL=INPUT,OUTPUT in dollars a million tokens.
	Prices []string
	// Fresh asks the models again, whatever is cached.
	Fresh bool
	// Part is the one part of the game to play and score, if not all of it.
	Part string
	// ForkOf is where Setup.Fork comes from, if that is a stored episode.
	ForkOf *schedule.Moment
	// AllowSame admits the same prompt twice, for an A/A test.
	AllowSame bool

	// The rest is for a comparison. Company fills the seats that A and B leave.
	Company []workbench.Policy
	Seating string
	// By is "score", the default, or "wins".
	By          string
	Gap         *float64
	MaxEpisodes *int

	// Improvement is for an improvement, which also takes what a comparison does. Its coach may be left out.
	Improvement schedule.Improvement
	// Drill is for a drill, whose game must be that of any episode or run that it names.
	Drill DrillRequest
}

// Schedule works out and checks the episodes that a request asks for. It stores and spends nothing.
func (s *Service) Schedule(ctx context.Context, r Request) (*schedule.Schedule, error) {
	p, err := s.Games.Find(r.Setup.Game)
	if err != nil {
		return nil, usage.Wrap(err)
	}
	info := p.Game().Info()
	planned := schedule.New(r.Kind, info, r.Setup)
	planned.SystemFile, planned.Fresh, planned.Seeds = r.SystemFile, r.Fresh, slices.Clone(r.Seeds)
	planned.Part, planned.ForkOf = r.Part, r.ForkOf
	if r.SeedsOf != "" {
		if err := s.takeSeeds(ctx, planned, r.SeedsOf); err != nil {
			return nil, err
		}
	}
	if r.Kind == schedule.Drill {
		err = s.designDrill(ctx, r, planned, p.Game())
	} else {
		err = r.design(s.Games, planned, info)
	}
	if err == nil {
		err = s.check(planned)
	}
	if err == nil {
		err = r.setGap(planned)
	}
	if err != nil {
		return nil, err
	}
	models, _ := planned.Models()
	planned.Prices, err = spend.PricesOf(models, r.Prices)
	return planned, usage.Wrap(err)
}

func (s *Service) check(planned *schedule.Schedule) error {
	if fork := planned.Setup.Fork; fork != nil && len(planned.Seeds) > 1 {
		return usage.Errorf("a fork has only the seed of its replay")
	}
	return planned.Check(s.Games)
}

func (s *Service) takeSeeds(ctx context.Context, planned *schedule.Schedule, name string) error {
	db, earlier, err := s.find(ctx, name)
	if err != nil {
		return err
	}
	if earlier.Schedule.Setup.Game != planned.Setup.Game {
		return usage.Errorf("run %d is of %s, not of %s", earlier.ID, earlier.Schedule.Setup.Game, planned.Setup.Game)
	}
	if earlier.Schedule.Pinned() {
		return usage.Errorf("run %d is a drill of given positions, and has no seeds of its own", earlier.ID)
	}
	planned.Seeds, planned.SeedsOf = earlier.Schedule.Seeds, earlier.ID
	planned.Trusted = append([]string{earlier.UID}, earlier.Schedule.Trusted...)
	if earlier.Schedule.Kind != schedule.Compare || planned.Kind == schedule.Compare {
		return nil
	}
	// A comparison draws far more seeds than it plays.
	figures, err := loadReport(ctx, db, earlier)
	if err == nil {
		planned.Seeds = planned.Seeds[:max(len(figures.Seeds), 1)]
	}
	return err
}

// design seats the policies, and draws any seeds that are missing.
func (r *Request) design(games protocol.Games, s *schedule.Schedule, info *game.Info) error {
	seats, err := s.Seats(games)
	if err != nil {
		return err
	}
	wanted := 1
	switch r.Kind {
	case schedule.Compare:
		return r.designCompare(s, info, seats)
	case schedule.Improve:
		return r.designImprovement(s, info, seats)
	case schedule.Tournament:
		if err := r.checkEntrants(); err != nil {
			return err
		}
		if err := s.SeatTournament(info, seats, r.Policies); err != nil {
			return err
		}
		wanted = (tournamentSeeds + len(s.Variants) - 1) / len(s.Variants)
	case schedule.Eval, schedule.Play:
		lineup, err := workbench.Lineup(info, seats, r.Policies)
		if err != nil {
			return err
		}
		if r.Kind == schedule.Eval {
			s.SeatEval(info, lineup)
			wanted = evalSeeds
			break
		}
		// Playing an episode again is meant to show what else the model may do, so it has a cache of its own.
		s.SeatAs(lineup)
		s.Salt = rand.Text()
	default:
		return usage.Errorf("unknown kind of run %q", r.Kind)
	}
	s.DrawSeeds(cmp.Or(len(s.Seeds), wanted))
	if r.Kind == schedule.Play && s.Size() > 1 {
		return usage.Errorf("play is one episode, of one variant and one seed")
	}
	return nil
}

func (r *Request) designCompare(s *schedule.Schedule, info *game.Info, seats int) error {
	if len(r.Policies) != 2 {
		return usage.Errorf("a comparison takes two policies, and %d were named", len(r.Policies))
	}
	if err := r.checkEntrants(); err != nil {
		return err
	}
	if err := s.SeatCompare(info, seats, r.Policies, r.Company, cmp.Or(r.Seating, schedule.SeatingTeam)); err != nil {
		return err
	}
	s.ByWins = r.By == "wins"
	if !s.ByWins && cmp.Or(r.By, "score") != "score" {
		return usage.Wrap(game.Unknown("value of --by", r.By, []string{"score", "wins"}))
	}
	// Each of the places and parts that a seed may pick gets as many pairs.
	pairs := comparePairs * len(s.Lineups) / s.Entrants
	if s.DrawsPart() {
		pairs *= len(s.Parts)
	}
	pairs = cmp.Or(len(r.Seeds), pairs)
	if r.MaxEpisodes != nil {
		pairs = min(*r.MaxEpisodes, schedule.MaxEpisodes) / s.RoundSize()
		if pairs < 1 {
			return usage.Errorf("--max-episodes is %d, which is too few episodes: one pair takes %d",
				*r.MaxEpisodes, s.RoundSize())
		}
	}
	if len(r.Seeds) == 0 {
		s.DrawSeeds(pairs)
	}
	s.Seeds = s.Seeds[:min(pairs, len(s.Seeds))]
	return nil
}

// checkEntrants refuses to pay for telling a prompt from itself.
func (r *Request) checkEntrants() error {
	if len(r.Policies) < 2 {
		return usage.Errorf("it takes at least two policies, and %d were named", len(r.Policies))
	}
	for i, a := range r.Policies {
		for _, b := range r.Policies[i+1:] {
			if workbench.SamePrompt(a, b) && !r.AllowSame {
				return usage.Errorf("%s and %s are the same prompt on the same model, once comments and spacing are "+
					"dropped: edit one outside its comments, or pass --aa for an A/A test", a.Name, b.Name)
			}
		}
	}
	return nil
}

func (r *Request) setGap(s *schedule.Schedule) error {
	if r.Kind != schedule.Compare && r.Kind != schedule.Improve {
		return nil
	}
	s.Gap, s.GapFollowsScores = *cmp.Or(r.Gap, new(defaultGap*s.Range())), r.Gap == nil && s.LooseRange
	if 0 <= s.Gap && s.Gap < s.Range() {
		return nil
	}
	return usage.Errorf("--gap is %v, but must be at least 0 and under the range of scores, %v", s.Gap, s.Range())
}
