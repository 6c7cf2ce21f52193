package pages

import (
	"cmp"
	"net/http"
	"strings"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/game"
	"cogarena/internal/usage"
	"cogarena/model"
)

// draftPage is what the template of the page that starts a run is given.
type draftPage struct {
	arena.Draft
	Info *game.Info
	// From is the run that the draft was begun from, if any.
	From int
	// Prompts can be taken into either entrant.
	Prompts []arena.StoredPrompt

	Games, Variants, Parts, Company, Seatings, Efforts, Tests choice
}

// entrantForm is one entrant's part of the form.
type entrantForm struct {
	arena.Entrant
	// Key begins the names of its fields.
	Key, Title string
	Page       *draftPage
}

// draftPage reads game, kind and from, a run whose conditions and prompts to begin with, from the query.
func (s *site) draftPage(r *http.Request) (any, error) {
	query, p := r.URL.Query(), &draftPage{}
	kind := schedule.Kind(cmp.Or(query.Get("kind"), string(schedule.Compare)))
	if from := query.Get("from"); from != "" {
		figures, err := s.report(r.Context(), from)
		if err != nil {
			return nil, err
		}
		if cmp.Or(query.Get("game"), figures.Game) == figures.Game {
			p.From = figures.Run
			if p.Draft, err = s.service.DraftFrom(r.Context(), figures, kind); err != nil {
				return nil, err
			}
		} else if models, _ := figures.Schedule.Models(); len(models) == 1 {
			// Choosing another game must not swap the model for the default.
			p.Model, p.Price = models[0], strings.Join(figures.Schedule.Prices.Own(), "\n")
		}
	}
	chosen, err := s.service.Games.Find(cmp.Or(query.Get("game"), p.Game, s.service.Games.Names()[0]))
	if err != nil {
		return nil, usage.Wrap(err)
	}
	p.Info, p.Kind, p.Model = chosen.Game().Info(), kind, cmp.Or(p.Model, model.Default)
	p.Games = choice{Name: "game", Label: "Game", Chosen: p.Info.Name}
	for _, each := range s.service.Games {
		p.Games.add(each.Game().Info().Name, each.Game().Info().Title)
	}
	p.offerConditions()
	p.Prompts, err = s.service.RecentPrompts(r.Context(), p.Info.Name)
	return p, err
}

func (p *draftPage) offerConditions() {
	const usual = "the default"
	p.Variants = choice{"variant", "Variant", p.Variant, []option{{"", usual}}}
	for _, variant := range p.Info.Variants {
		p.Variants.add(variant.ID, cmp.Or(variant.Title, variant.ID))
	}
	p.Variants.add(schedule.AllVariants, "all of them")
	if strings.Contains(p.Variant, ",") {
		p.Variants.add(p.Variant, p.Variant)
	}
	p.Tests = choice{"by", "Stop when it is known", p.By, []option{
		{"score", "which scores more"}, {"wins", "which wins more seeds"},
	}}
	p.Parts = choice{"part", "Part", p.Part, append([]option{{"", "all"}}, named(p.Info.Parts...)...)}
	p.Company = choice{"with", "Beside", p.With, append([]option{{"", usual}}, named(p.Info.BotNames()...)...)}
	if p.Info.Competitive() {
		p.Company.Label = "Against"
	}
	p.Seatings = choice{"seating", "Seating", p.Seating, []option{
		{schedule.SeatingTeam, "as a team"}, {schedule.SeatingStranger, "as a stranger, in one seat"},
	}}
	p.Efforts = choice{"effort", "Effort", p.Effort, append([]option{{"", "the least"}}, named(model.Efforts...)...)}
}

// Entrants are A and B.
func (p *draftPage) Entrants() []entrantForm {
	return []entrantForm{{p.A, "a", "A", p}, {p.B, "b", "B", p}}
}
