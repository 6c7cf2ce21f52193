package arena

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"cogarena/analysis"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/store"
	"cogarena/internal/usage"
	"cogarena/internal/version"
)

// DefaultReviewed is about how many of a run's episodes are reviewed unless the caller says otherwise.
const DefaultReviewed = 60

// ReviewOptions says whose play to review in an episode. The seat is a number, an alias or a team; empty is the side
// whose one part was played, or else analysis.DefaultSeat.
func (e *Episode) ReviewOptions(g game.Game, replay game.Replay, seat string) (options analysis.Options, err error) {
	info := g.Info()
	options.Policies = e.policiesOf(info, replay)
	options.Seat = analysis.DefaultSeat(options.Policies)
	only := e.OnlyPart()
	if only != nil && info.Side(only.Seat) != info.Side(options.Seat) {
		options.Seat = only.Seat
	}
	if seat != "" {
		var named []int
		named, err = analysis.FindSeats(g, replay, seat)
		options.Seat = named[0]
	}
	if only != nil && info.Side(only.Seat) == info.Side(options.Seat) {
		options.Part = info.Parts[only.Index]
	}
	return options, err
}

// Review reviews the side of a seat, which ReviewOptions reads.
func (e *Episode) Review(ctx context.Context, seat string) (*analysis.Review, error) {
	file, err := e.Replay()
	if err != nil {
		return nil, err
	}
	options, err := e.ReviewOptions(file.Protocol.Game(), file.Replay, seat)
	if err != nil {
		return nil, err
	}
	review, err := analysis.Episode(ctx, file.Protocol.Game(), file.Replay, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Name, err)
	}
	return review, nil
}

// OnlyPart is the one part of the episode that counts, or nil if all do.
func (e *Episode) OnlyPart() *episode.Part {
	if e.planned == nil {
		return nil
	}
	return e.planned.Only
}

// ForkTurn is the turn from which a stored episode goes on from another, or nil if it does not.
func (e *Episode) ForkTurn() *int {
	if e.planned == nil || e.planned.Fork == nil {
		return nil
	}
	return &e.planned.Fork.Turn
}

// policiesOf says who played. A stored episode's schedule knows that better than some replays do.
func (e *Episode) policiesOf(info *game.Info, replay game.Replay) []game.Policy {
	if e.planned == nil {
		return game.PoliciesOf(info, replay)
	}
	labels := workbench.Labels(e.planned.Seats)
	policies := make([]game.Policy, len(e.planned.Seats))
	for seat, policy := range e.planned.Seats {
		policies[seat] = game.Policy{Kind: game.External, Label: labels[seat]}
		if policy.IsBuiltIn() {
			policies[seat].Kind, policies[seat].Bot = game.Scripted, policy.Bot
		} else if policy.IsPrompt() {
			policies[seat].Kind = game.Prompted
		}
	}
	return policies
}

// keptReview is a review as it is stored, with the fields that its own JSON leaves out.
type keptReview struct {
	Review  *analysis.Review
	Turns   []analysis.Turn
	Outline *game.Outline
}

// runReview is the work of reviewing a run.
type runReview struct {
	db     *store.Store
	run    *store.Run
	report *report.Report
	// rounds lists the sides to review in each round that is in the run's figures.
	rounds [][]store.Side
	kept   map[store.Side][]byte
}

// ReviewRun reviews a run's first rounds, up to about that many episodes, on every core. Reviews are kept in the store
// as they are made, and any further rounds that are already there count too. progress may be nil.
func (s *Service) ReviewRun(
	ctx context.Context, run string, episodes int, progress func(done, total int),
) (*analysis.Run, error) {
	figures, err := s.Report(ctx, run)
	if err != nil {
		return nil, err
	}
	r, err := s.openRunReview(ctx, figures)
	if err == nil {
		err = r.listSides(s.Games)
	}
	if err != nil {
		return nil, err
	}
	if kind := r.run.Schedule.Kind; kind == schedule.Improve || kind == schedule.Coach {
		return nil, usage.Errorf("run %d plays no episode itself: review one of the races or the confirmation that "+
			"`cogarena view` lists for the improvement", r.run.ID)
	}
	if reason := r.report.Withheld(); reason != "" && len(r.rounds) == 0 {
		return nil, fmt.Errorf("run %d is not reviewed, since its score is withheld: %s; `cogarena review %[1]d.0` "+
			"reviews one episode", r.run.ID, reason)
	}
	if len(r.rounds) == 0 {
		return nil, usage.Errorf("run %d has no finished seed to review", r.run.ID)
	}
	wanted := min(max(episodes/r.run.Schedule.RoundSize(), 1), len(r.rounds))
	missing := slices.DeleteFunc(slices.Concat(r.rounds[:wanted]...), r.isKept)

	var mu sync.Mutex
	done := 0
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, side := range missing {
		group.Go(func() error {
			document, err := s.reviewSide(groupCtx, r, side)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			r.kept[side] = document
			done++
			if progress != nil {
				progress(done, len(missing))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return r.addUp()
}

// StartReview begins ReviewRun in the background, unless this service is reviewing the run already. Activity follows
// it, and KeptReview has the result. It outlasts ctx.
func (s *Service) StartReview(ctx context.Context, name string, episodes int) error {
	run, err := s.Heading(ctx, name)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reviews[run.ID].isActive() {
		return nil
	}
	if s.reviews == nil {
		s.reviews = map[int]*job{}
	}
	s.reviews[run.ID] = startJob(context.WithoutCancel(ctx), Progress{}, func(ctx context.Context, j *job) error {
		_, err := s.ReviewRun(ctx, fmt.Sprint(run.ID), episodes, func(done, total int) {
			j.change(func() { j.progress.Played, j.progress.Planned = done, total })
		})
		return err
	})
	return nil
}

// KeptReview adds up what ReviewRun has kept of a run. It is nil if that is not one whole round.
func (s *Service) KeptReview(ctx context.Context, figures *report.Report) (*analysis.Run, error) {
	r, err := s.openRunReview(ctx, figures)
	if err != nil || len(r.kept) == 0 {
		return nil, err
	}
	if err := r.listSides(s.Games); err != nil {
		return nil, err
	}
	return r.addUp()
}

func (s *Service) openRunReview(ctx context.Context, figures *report.Report) (*runReview, error) {
	db, err := s.openStore(ctx)
	if err != nil {
		return nil, err
	}
	kept, err := db.Reviews(ctx, figures.Stored(), version.Build)
	return &runReview{db: db, run: figures.Stored(), report: figures, kept: kept}, err
}

func (r *runReview) listSides(games protocol.Games) error {
	if err := refuseDrill(r.run, "review"); err != nil {
		return err
	}
	planned := r.run.Schedule
	p, err := games.Find(planned.Setup.Game)
	if err != nil {
		return err
	}
	// Only a tournament has episodes that a withheld policy leaves untouched.
	if r.report.Withheld() != "" && planned.Kind != schedule.Tournament {
		return nil
	}
	r.rounds = make([][]store.Side, len(r.report.Seeds))
	for _, result := range r.report.Results {
		round := result.Index / planned.RoundSize()
		if round < len(r.rounds) && !slices.ContainsFunc(planned.Lineup(result.Index), r.isWithheld) {
			r.rounds[round] = append(r.rounds[round], sidesOf(p.Game().Info(), planned, result.Index)...)
		}
	}
	r.rounds = slices.DeleteFunc(r.rounds, func(sides []store.Side) bool { return len(sides) == 0 })
	return nil
}

func (r *runReview) isWithheld(policy int) bool {
	_, withdrawn := r.run.Withdrawn[policy]
	return withdrawn || policy < r.run.Schedule.Entrants && r.report.Policies[policy].Withheld
}

// entrants names those that are not withheld, and numbers every policy as if the withheld ones were not there.
func (r *runReview) entrants() (names []string, numbers []int) {
	next := 0
	for policy, label := range workbench.Labels(r.run.Schedule.Policies) {
		numbers = append(numbers, next)
		if r.isWithheld(policy) {
			continue
		}
		next++
		if policy < r.run.Schedule.Entrants {
			names = append(names, label)
		}
	}
	return names, numbers
}

// sidesOf lists the sides of an episode that have an entrant, or only the side whose one part was played.
func sidesOf(info *game.Info, s *schedule.Schedule, index int) (sides []store.Side) {
	if only := s.Episode(index).Only; only != nil {
		return []store.Side{{Episode: index, Seat: only.Seat}}
	}
	listed := map[int]bool{}
	for seat, policy := range s.Lineup(index) {
		if policy < s.Entrants && !listed[info.Side(seat)] {
			listed[info.Side(seat)], sides = true, append(sides, store.Side{Episode: index, Seat: seat})
		}
	}
	return sides
}

func (r *runReview) isKept(side store.Side) bool { return r.kept[side] != nil }

func (s *Service) reviewSide(ctx context.Context, r *runReview, side store.Side) ([]byte, error) {
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	opened, err := s.openEpisode(ctx, r.db, r.run, side.Episode)
	if err != nil {
		return nil, err
	}
	review, err := opened.Review(ctx, fmt.Sprint(side.Seat))
	if err != nil {
		return nil, err
	}
	for i := range review.Turns {
		// The sums need none of these, and they are most of the bytes.
		turn := &review.Turns[i]
		turn.Order, turn.Outcome, turn.Path, turn.Target = "", "", nil, nil
	}
	document, err := json.Marshal(keptReview{review, review.Turns, review.Outline})
	if err != nil {
		return nil, err
	}
	return document, r.db.KeepReview(ctx, r.run, side, version.Build(), document)
}

// addUp sums the rounds before the first that is not all reviewed.
func (r *runReview) addUp() (*analysis.Run, error) {
	var reviews []analysis.Reviewed
	names, numbers := r.entrants()
	for round, sides := range r.rounds {
		if slices.ContainsFunc(sides, func(side store.Side) bool { return !r.isKept(side) }) {
			break
		}
		for _, side := range sides {
			var kept keptReview
			if err := json.Unmarshal(r.kept[side], &kept); err != nil {
				return nil, fmt.Errorf("reading the review of %s: %w", r.report.EpisodeName(side.Episode), err)
			}
			kept.Review.Turns, kept.Review.Outline = kept.Turns, kept.Outline
			var lineup []int
			for _, policy := range r.run.Schedule.Lineup(side.Episode) {
				lineup = append(lineup, numbers[policy])
			}
			reviews = append(reviews, analysis.Reviewed{
				Episode: r.report.EpisodeName(side.Episode), Round: round, Lineup: lineup, Review: kept.Review,
			})
		}
	}
	if reviews == nil {
		return nil, nil
	}
	summed := analysis.AddUp(names, reviews)
	summed.Run, summed.Played = r.run.ID, r.report.Episodes
	if r.run.Schedule.Kind == schedule.Compare {
		summed.Compare()
	}
	return summed, nil
}
