package ask

import (
	"context"
	"encoding/json"
	"slices"

	"cogarena/analysis"
	"cogarena/arena"
	"cogarena/arena/spend"
	"cogarena/game"
	"cogarena/model"
)

type turn struct {
	Turn int `json:"turn"`
	Tick int `json:"tick"`
}

func (h *handler) turns(_ context.Context, at place) ([]turn, error) {
	origin, err := h.origin()
	if err != nil {
		return nil, err
	}
	requests, err := origin.Decisions(at.Seat)
	turns := make([]turn, len(requests))
	for i, request := range requests {
		turns[i] = turn{request.Turn, request.Tick}
	}
	return turns, err
}

// description is all that the page needs to ask at a position.
type description struct {
	analysis.Setting
	Together    bool           `json:"together"`
	ChampionBot string         `json:"champion_bot"`
	Decimals    int            `json:"decimals"`
	Starting    arena.Starting `json:"starting"`
	// Models are suggestions. MostAsked bounds the times that one is asked.
	Models    []string `json:"models"`
	MostAsked int      `json:"most_asked"`
	Question  question `json:"question"`
	Caveats   []string `json:"caveats"`
}

// question is what the controls for an order are made from.
type question struct {
	// Kind is "order" or "plan".
	Kind   string          `json:"kind"`
	View   json.RawMessage `json:"view"`
	Schema json.RawMessage `json:"schema,omitempty"`
	Legal  json.RawMessage `json:"legal,omitempty"`
}

func (h *handler) describe(ctx context.Context, at place) (*description, error) {
	p, err := h.position(ctx, at)
	if err != nil {
		return nil, err
	}
	origin, _ := h.origin() // There is a position, so there is an origin.
	asked := p.Question()
	d := &description{
		Together: at.Together, ChampionBot: origin.Info().Champion(), Decimals: p.Decimals(),
		Starting: p.Starting(), MostAsked: arena.MostAsked,
		Question: question{Kind: p.Request.Kind.String(), View: asked.View()},
	}
	if form, ok := asked.(game.FormQuestion); ok {
		d.Question.Schema, d.Question.Legal = form.Form()
	}
	for _, name := range append([]string{d.Starting.Model, model.Default}, spend.Models()...) {
		if !slices.Contains(d.Models, name) {
			d.Models = append(d.Models, name)
		}
	}
	if d.Setting, err = p.Describe(ctx); err != nil {
		return nil, err
	}
	d.Caveats = p.Caveats(ctx, d.Setting)
	return d, nil
}

type tryRequest struct {
	place
	Order json.RawMessage `json:"order"`
}

// tried is a person's own order.
type tried struct {
	analysis.Answer
	// Words compares it with the order played.
	Words string `json:"words"`
}

func (h *handler) try(ctx context.Context, r tryRequest) (t tried, err error) {
	p, err := h.position(ctx, r.place)
	if err != nil {
		return t, err
	}
	if t.Answer, err = p.Try(ctx, string(r.Order)); err != nil {
		return t, err
	}
	setting, err := p.Describe(ctx)
	t.Words = p.Compare(setting, t.Value, t.Margin)
	return t, err
}
