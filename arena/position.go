package arena

import (
	"context"
	"strconv"
	"strings"
	"sync"

	"cogarena/analysis"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/usage"
)

// Place names one of an episode's Decisions.
type Place struct {
	Seat int `json:"seat"`
	Turn int `json:"turn"`
	// Together values each answer beside the champion's orders for the team-mates, and not beside their own. Some
	// mistakes can be mended only if those change too.
	Together bool `json:"together"`
}

// Position is a seat's decision in an episode, at which a strategy can be asked again or an order tried.
// It is safe for concurrent use.
type Position struct {
	Place Place
	// Request is what the seat was asked.
	Request game.Request

	service *Service
	origin  *Origin
	// drill asks the champion here. Any other drill of the position values its answers on the same roll-outs.
	drill    *schedule.Schedule
	at       *analysis.Position
	starting func() Starting
}

// Decisions lists the turns in which a seat is asked for an order or a plan.
func (o *Origin) Decisions(seat int) ([]game.Request, error) {
	g := o.file.Protocol.Game()
	options, err := o.episode.ReviewOptions(g, o.file.Replay, strconv.Itoa(seat))
	if err != nil {
		return nil, err
	}
	return analysis.Decisions(g, o.file.Replay, options)
}

// Position finds a place in an episode.
func (s *Service) Position(ctx context.Context, origin *Origin, at Place) (_ *Position, err error) {
	p := &Position{Place: at, service: s, origin: origin}
	if p.drill, err = s.Schedule(ctx, p.drillRequest(workbench.BotPolicy(origin.Info().Champion()), 1)); err != nil {
		return nil, err
	}
	if p.at, err = p.drill.Episode(0).Position(ctx, s.Games); err != nil {
		return nil, err
	}
	p.Request, p.starting = p.at.Request, sync.OnceValue(p.findStarting)
	return p, nil
}

func (p *Position) drillRequest(policy workbench.Policy, samples int) Request {
	from := p.origin.episode
	return Request{
		Kind: schedule.Drill, Setup: workbench.Episode{Game: p.origin.Info().Name},
		Policies: []workbench.Policy{policy},
		Drill: DrillRequest{
			From: from.Name, Turn: &p.Place.Turn, Seat: strconv.Itoa(p.Place.Seat), Samples: &samples,
			opened: from, together: p.Place.Together,
		},
	}
}

// Question is what the seat is asked.
func (p *Position) Question() game.Question { return p.at.Match().Ask(p.Request) }

// Describe values the order played and the champion's.
func (p *Position) Describe(ctx context.Context) (analysis.Setting, error) { return p.at.Describe(ctx) }

// Decimals is how many places a value is written to.
func (p *Position) Decimals() int {
	_, places, _ := strings.Cut(report.Score(p.drill, 0), ".")
	return len(places)
}

// Compare says how a value, which has a margin of noise, stands to that of the order played.
func (p *Position) Compare(setting analysis.Setting, value, margin float64) string {
	return report.AgainstPlayed(p.drill, setting, value, margin)
}

// Caveats says what to know before reading the values here.
func (p *Position) Caveats(ctx context.Context, setting analysis.Setting) []string {
	caveats := []string{}
	if exact := report.ExactInWords(p.drill, setting); exact != "" {
		caveats = append(caveats, exact)
	}
	if p.at.InheritsMistake(ctx) && p.hasEarlierDecision() {
		caveats = append(caveats, "The plan given here lost nothing to the champion's. The one before it stands until "+
			"it arrives, so for a mistake in this turn, ask at the previous one.")
	}
	return caveats
}

func (p *Position) hasEarlierDecision() bool {
	decisions, err := p.origin.Decisions(p.Place.Seat)
	return err == nil && decisions[0].Turn < p.Place.Turn
}

// Try values the order in a text, which is read as a model's reply would be. It stores and spends nothing.
func (p *Position) Try(ctx context.Context, text string) (analysis.Answer, error) {
	order, err := episode.ReadReply(p.origin.Info(), p.Question(), text)
	if err != nil {
		return analysis.Answer{}, usage.Errorf("the order is refused: %w", err)
	}
	return p.at.Value(ctx, analysis.Choice{Order: order})
}
