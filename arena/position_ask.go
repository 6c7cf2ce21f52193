package arena

import (
	"bytes"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/internal/usage"
)

const (
	// MostAsked is how often one call of Ask may have a model asked.
	MostAsked = 50
	// Drills looks through the latest searchedDrills of the game, and gives at most listedDrills.
	searchedDrills, listedDrills = 200, 20
)

// Ask schedules a drill that puts the position to a strategy several times, under the system prompt, reader and effort
// that the seat had. Its answers are new samples, whatever has been asked before.
func (p *Position) Ask(ctx context.Context, strategy Strategy, times int) (*schedule.Schedule, error) {
	if times < 1 || times > MostAsked {
		return nil, usage.Errorf("ask from 1 to %d times", MostAsked)
	}
	starting := p.Starting()
	policy, err := starting.policy(p.origin.Info(), strategy)
	if err != nil {
		return nil, err
	}
	request := p.drillRequest(policy, times)
	request.Setup, request.SystemFile = starting.setup, starting.systemFile
	request.Setup.Game = p.origin.Info().Name
	planned, err := p.schedule(ctx, request)
	if err == nil {
		planned.Salt = rand.Text()
	}
	return planned, err
}

// schedule keeps the prices of the episode's run, which the user may have given.
func (p *Position) schedule(ctx context.Context, request Request) (*schedule.Schedule, error) {
	planned, err := p.service.Schedule(ctx, request)
	if err != nil {
		return nil, err
	}
	models, _ := planned.Models()
	for name, price := range p.origin.episode.prices {
		if slices.Contains(models, name) {
			planned.Prices[name] = price
		}
	}
	return planned, nil
}

// Drills reports on the stored drills of this one position, newest first, whoever started them.
func (p *Position) Drills(ctx context.Context) (found []*report.Report, err error) {
	headings, err := p.service.Runs(ctx)
	if err != nil {
		return nil, err
	}
	headings = slices.DeleteFunc(headings, func(h Heading) bool {
		return !strings.HasPrefix(h.Headline, fmt.Sprintf("%s %s:", schedule.Drill, p.origin.Info().Name))
	})
	for _, heading := range headings[:min(len(headings), searchedDrills)] {
		drilled, err := p.drilledIn(ctx, heading.ID)
		if err != nil {
			return nil, err
		}
		if drilled != p.Place || len(found) == listedDrills {
			continue
		}
		figures, err := p.service.Report(ctx, strconv.Itoa(heading.ID))
		if err != nil {
			return nil, err
		}
		found = append(found, figures)
	}
	return found, nil
}

// drilledIn gives the one position of this episode that a drill asks at, or else a seat of -1. A schedule is long and
// never changes, so each is read once.
func (p *Position) drilledIn(ctx context.Context, id int) (Place, error) {
	if known, ok := p.origin.drilled.Load(id); ok {
		return known.(Place), nil
	}
	_, run, err := p.service.find(ctx, strconv.Itoa(id))
	if err != nil {
		return Place{}, err
	}
	drilled, drills := Place{Seat: -1}, run.Schedule.Drills
	if run.Schedule.Pinned() && !drills.Mistakes {
		at := drills.Positions[0]
		file, err := p.service.Games.ReadReplay(bytes.NewReader(drills.Replays[at.Episode].Replay))
		if err == nil && bytes.Equal(file.Bytes, p.origin.file.Bytes) {
			drilled = Place{at.Seat, at.Turn, at.Together}
		}
	}
	p.origin.drilled.Store(id, drilled)
	return drilled, nil
}

// Replies gives the model's attempts at one of a drill's questions, such as 9.3.
func (s *Service) Replies(ctx context.Context, question string) (attempts []episode.Attempt, err error) {
	opened, err := s.OpenStored(ctx, question)
	if err != nil {
		return nil, err
	}
	if opened.planned != nil {
		return nil, usage.Errorf("%s is a whole episode, and no question of a drill", opened.Name)
	}
	err = opened.ScanLog(func(entry episode.Entry) { attempts = entry.Attempts })
	return attempts, err
}
