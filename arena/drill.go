package arena

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"cogarena/analysis"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/internal/store"
	"cogarena/internal/usage"
)

// What a drill asks when it is not told.
const (
	suitePositions   = 200
	mistakePositions = 20
	turnSamples      = 5
	// mostMistakes and mostSamples keep a schedule, which holds its positions' replays, small.
	mostMistakes, mostSamples = 200, 1000
)

// DrillRequest says where a drill's positions come from. With no From it is a generated suite, which takes the
// request's Company, Seating, Part and Seeds as a comparison does, and has one position for each seed.
type DrillRequest struct {
	// From names an episode or a run. With a Turn, that is the one position; without, its worst mistakes are.
	From string
	Turn *int
	// Seat is a number or an alias, in an episode. Empty is the seat that a review would take.
	Seat string
	// Positions is how many to generate, or the most mistakes to take. Samples is how often each policy is asked
	// at each position that is not generated.
	Positions, Samples *int
	// Reviewing, which may be nil, is told how far the review of From has come.
	Reviewing func(done, total int)

	// opened, if set, is the episode that From names, so that a file which has been played over is not read again.
	opened *Episode
	// together is Place.Together, for a Turn.
	together bool
}

func (s *Service) openFor(ctx context.Context, d DrillRequest, name string) (*Episode, error) {
	if d.opened != nil {
		return d.opened, nil
	}
	return s.Open(ctx, name)
}

// GameOf names the game of a run or an episode.
func (s *Service) GameOf(ctx context.Context, name string) (string, error) {
	if IsStored(name) {
		run, _, _ := strings.Cut(name, ".")
		_, found, err := s.find(ctx, run)
		if err != nil {
			return "", err
		}
		return found.Schedule.Setup.Game, nil
	}
	opened, err := s.Open(ctx, name)
	if err != nil {
		return "", err
	}
	file, err := opened.Replay()
	if err != nil {
		return "", err
	}
	return file.Protocol.Game().Info().Name, nil
}

func (s *Service) designDrill(ctx context.Context, r Request, planned *schedule.Schedule, g game.Game) error {
	if err := r.checkDrill(); err != nil {
		return err
	}
	planned.Measures, planned.Drills = []string{}, &schedule.Drills{Samples: 1}
	if r.Drill.From != "" {
		if err := s.pin(ctx, r.Drill, planned, g); err != nil {
			return err
		}
	}
	seats, err := planned.Seats(s.Games)
	if err != nil {
		return err
	}
	if planned.Pinned() {
		planned.SeatPinned(seats, r.Policies)
		return nil
	}
	info := g.Info()
	if !info.Drill.Proven() {
		return usage.Errorf("%s offers no generated suite: %s. Episodes are the better buy, so use eval or compare, "+
			"or drill the positions of an episode or a run with --from",
			info.Title, report.TrustInWords(info.Drill.Trust))
	}
	planned.Drills.Trust = info.Drill.Of(r.Part)
	count := *cmp.Or(r.Drill.Positions, new(cmp.Or(len(planned.Seeds), suitePositions)))
	if len(r.Seeds) > 0 && count > len(r.Seeds) {
		return usage.Errorf("--positions is %d, but each takes a seed, and --seeds names %d", count, len(r.Seeds))
	}
	planned.DrawSeeds(count)
	planned.Seeds = planned.Seeds[:count]
	return planned.SeatCompare(info, seats, r.Policies, r.Company, cmp.Or(r.Seating, schedule.SeatingTeam))
}

func (r *Request) checkDrill() error {
	d, mostPositions := r.Drill, schedule.MaxEpisodes
	if d.From != "" {
		mostPositions = mostMistakes
	}
	wholeEpisodes := func(p workbench.Policy) bool { return p.Bot == "" && !p.IsPrompt() }
	switch {
	case len(r.Policies) == 0:
		return usage.Errorf("name at least one policy to drill")
	case slices.ContainsFunc(r.Policies, wholeEpisodes):
		return usage.Errorf("only bots and prompts can be drilled: a program or a person plays whole episodes")
	case !workbench.OnlyBots(r.Company):
		return usage.Errorf("a drill's company must be bots, since it plays every roll-out")
	case r.Setup.HostedTiming:
		return usage.Errorf("a drill plays no episode, so it has no hosted timing")
	case d.Positions != nil && (*d.Positions < 1 || *d.Positions > mostPositions):
		return usage.Errorf("--positions is %d, but must be from 1 to %d", *d.Positions, mostPositions)
	case d.Samples != nil && (*d.Samples < 1 || *d.Samples > mostSamples):
		return usage.Errorf("--samples is %d, but must be from 1 to %d", *d.Samples, mostSamples)
	case d.From == "" && (d.Turn != nil || d.Seat != "" || d.Samples != nil):
		return usage.Errorf("--turn, --seat and --samples need --from: in a generated suite, more positions buy more")
	case len(r.Policies) == 1:
		return nil
	}
	return r.checkEntrants()
}

// pin fills in the positions that a request names, with their replays and settings.
func (s *Service) pin(ctx context.Context, d DrillRequest, planned *schedule.Schedule, g game.Game) error {
	wanted, err := s.candidates(ctx, d, g)
	if err != nil {
		return err
	}
	drills := planned.Drills
	drills.Mistakes, drills.Replays = d.Turn == nil, map[string]schedule.Source{}
	drills.Samples = *cmp.Or(d.Samples, new(1))
	if d.Turn != nil {
		drills.Samples = *cmp.Or(d.Samples, new(turnSamples))
	}
	for _, position := range wanted {
		if len(drills.Positions) == *cmp.Or(d.Positions, new(mistakePositions)) {
			break
		}
		opened, err := s.openFor(ctx, d, position.Episode)
		if err == nil {
			err = addPosition(ctx, planned, opened, position)
		}
		// A mistake may lie in a turn of actions for which no plan is asked.
		if err != nil && (!drills.Mistakes || !usage.Is(err)) {
			return err
		}
	}
	if drills.Positions == nil {
		return usage.Errorf("the review of %s finds no mistake that stands out from the noise, so there is none to "+
			"drill; --turn drills any turn of an episode", d.From)
	}
	drills.From = drills.Positions[0].Episode
	if namesRun(d.From) {
		run, _, _ := strings.Cut(drills.From, ".")
		drills.From = "run " + run
	}
	return nil
}

func namesRun(name string) bool { return IsStored(name) && !strings.Contains(name, ".") }

// candidates lists the one position of a request, or else mistakes, the worst first.
func (s *Service) candidates(ctx context.Context, d DrillRequest, g game.Game) ([]schedule.Position, error) {
	if namesRun(d.From) {
		run, err := s.Heading(ctx, d.From)
		switch {
		case err != nil:
			return nil, err
		case run.Planned > 1 && (d.Turn != nil || d.Seat != ""):
			return nil, usage.Errorf("--turn and --seat are for one episode, such as %d.0, and %[1]d is a run", run.ID)
		case run.Planned > 1:
			return s.mistakesOfRun(ctx, d)
		}
	}
	opened, err := s.openFor(ctx, d, d.From)
	if err != nil {
		return nil, err
	}
	if d.Turn == nil {
		review, err := opened.Review(ctx, d.Seat)
		if err != nil {
			return nil, err
		}
		var positions []schedule.Position
		for _, mistake := range review.Mistakes {
			positions = append(positions, positionOf(opened.Name, mistake))
		}
		return positions, nil
	}
	file, err := opened.Replay()
	if err != nil {
		return nil, err
	}
	options, err := opened.ReviewOptions(g, file.Replay, d.Seat)
	return []schedule.Position{{Episode: opened.Name, Turn: *d.Turn, Seat: options.Seat, Together: d.together}}, err
}

func positionOf(episode string, m analysis.Mistake) schedule.Position {
	return schedule.Position{Episode: episode, Turn: m.Turn, Seat: m.Seat, Together: m.Together}
}

// mistakesOfRun leaves out those of bots, unless only bots were entered.
func (s *Service) mistakesOfRun(ctx context.Context, d DrillRequest) (positions []schedule.Position, err error) {
	_, run, err := s.find(ctx, d.From)
	if err != nil {
		return nil, err
	}
	review, err := s.ReviewRun(ctx, fmt.Sprint(run.ID), DefaultReviewed, d.Reviewing)
	if err != nil {
		return nil, err
	}
	var mistakes []analysis.EpisodeMistake
	entrants := run.Schedule.Policies[:run.Schedule.Entrants]
	labels := workbench.Labels(run.Schedule.Policies)
	for _, policy := range review.Policies {
		if entrants[slices.Index(labels, policy.Name)].Bot == "" || workbench.OnlyBots(entrants) {
			mistakes = append(mistakes, policy.Mistakes...)
		}
	}
	slices.SortStableFunc(mistakes, func(a, b analysis.EpisodeMistake) int { return cmp.Compare(b.Loss, a.Loss) })
	for _, mistake := range mistakes {
		positions = append(positions, positionOf(mistake.Episode, mistake.Mistake))
	}
	return positions, nil
}

// addPosition checks that a question can be asked, and keeps what that takes.
func addPosition(ctx context.Context, planned *schedule.Schedule, opened *Episode, position schedule.Position) error {
	file, err := opened.Replay()
	if err != nil {
		return err
	}
	g := file.Protocol.Game()
	options, err := opened.ReviewOptions(g, file.Replay, fmt.Sprint(position.Seat))
	if err != nil {
		return err
	}
	at, err := analysis.At(g, file.Replay, options, position.Turn, position.Together)
	if err == nil && planned.Drills.Mistakes && at.InheritsMistake(ctx) {
		position.Turn--
		_, err = analysis.At(g, file.Replay, options, position.Turn, position.Together)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", opened.Name, err)
	}
	e, err := planned.Setup.ForkAt(file, position.Turn)
	if err != nil {
		return err
	}
	if opened.planned != nil {
		// A replay leaves out the settings that concern only the model.
		e.Variant, e.Settings = opened.planned.Variant, opened.planned.Settings
	}
	for seat := range options.Policies {
		options.Policies[seat].Label = ""
	}
	// Reports are shared, so they name no folder.
	position.Episode = filepath.Base(position.Episode)
	drills := planned.Drills
	if slices.Contains(drills.Positions, position) {
		return nil
	}
	drills.Positions = append(drills.Positions, position)
	drills.Replays[position.Episode] = schedule.Source{
		Seed: e.Seed, Variant: e.Variant, Replay: e.Fork.Replay, Policies: options.Policies,
	}
	planned.Setup.Settings = e.Settings
	if len(drills.Positions) == 1 {
		planned.Variants = nil
	}
	if !slices.Contains(planned.Variants, e.Variant) {
		planned.Variants = append(planned.Variants, e.Variant)
	}
	return nil
}

// refuseDrill is for what needs a run's episodes to be its policies' own.
func refuseDrill(run *store.Run, verb string) error {
	if run.Schedule.Kind == schedule.Drill {
		return usage.Errorf("run %d is a drill, which has no episodes of its policies to %s", run.ID, verb)
	}
	return nil
}
