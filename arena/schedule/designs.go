package schedule

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"cogarena/arena/workbench"
	"cogarena/game"
	"cogarena/internal/usage"
)

// The seatings of a comparison.
const (
	// SeatingTeam gives a policy a whole team; in a co-operative game every seat, or half of them beside partners.
	SeatingTeam = "team"
	// SeatingStranger gives it one seat among others.
	SeatingStranger = "stranger"
)

// AllVariants names every variant but the certification fixture.
const AllVariants = "all"

// New starts a schedule. The setup's variant may be a list with commas, or AllVariants.
func New(kind Kind, info *game.Info, setup workbench.Episode) *Schedule {
	p := &Schedule{Kind: kind, Setup: setup, Title: info.Title, Competitive: len(info.Teams) > 1, Measures: info.Measures}
	p.Setup.Variant, p.Setup.Seed, p.Setup.Seats = "", 0, nil
	switch {
	case setup.Variant == AllVariants, setup.Variant == "" && info.VariantsArePeers && (kind == Compare || kind == Tournament):
		p.Variants = slices.DeleteFunc(info.VariantIDs(), func(id string) bool { return id == game.CertificationVariant })
	case setup.Variant == "":
		p.Variants = info.VariantIDs()[:1]
	default:
		p.Variants = strings.Split(setup.Variant, ",")
	}
	return p
}

// SeatAs enters one line-up as it stands. Seats with the same policy count as one entrant.
func (p *Schedule) SeatAs(seats []workbench.Policy) {
	lineup := make([]int, len(seats))
	for seat, policy := range seats {
		if lineup[seat] = slices.Index(p.Policies, policy); lineup[seat] < 0 {
			lineup[seat], p.Policies = len(p.Policies), append(p.Policies, policy)
		}
	}
	p.Entrants, p.Lineups = len(p.Policies), [][]int{lineup}
}

// SeatEval enters one line-up, which in a team game plays from both sides.
func (p *Schedule) SeatEval(info *game.Info, policies []workbench.Policy) error {
	seats, err := workbench.Lineup(info, policies)
	if err != nil {
		return err
	}
	if p.SeatAs(seats); p.Competitive {
		swapped := make([]int, len(seats))
		for seat, policy := range p.Lineups[0] {
			swapped[seat^1] = policy
		}
		p.Lineups = append(p.Lineups, swapped)
	}
	return nil
}

// SeatCompare puts A and then B into each of the same places, in the same company.
func (p *Schedule) SeatCompare(info *game.Info, a, b workbench.Policy, company []workbench.Policy, seating string) error {
	// A policy takes every stride-th seat.
	stride := 2
	switch {
	case seating == SeatingStranger:
		stride = info.Seats
	case seating != SeatingTeam:
		return usage.Wrap(game.Unknown("seating", seating, []string{SeatingTeam, SeatingStranger}))
	case !p.Competitive && len(company) == 0:
		stride = 1
	}
	others := info.Seats - info.Seats/stride
	if len(company) > others {
		return usage.Errorf("--with names %d policies, and this seating leaves %d seats for them", len(company), others)
	}
	if len(company) == 0 && others > 0 {
		company = []workbench.Policy{workbench.BotPolicy(info.Fallback)}
	}
	p.Entrants, p.Policies = 2, append([]workbench.Policy{a, b}, company...)
	for first := range stride {
		for entrant := range p.Entrants {
			lineup, seated := make([]int, info.Seats), 0
			for seat := range lineup {
				if lineup[seat] = entrant; seat%stride != first {
					lineup[seat] = p.Entrants + seated%len(company)
					seated++
				}
			}
			p.Lineups = append(p.Lineups, lineup)
		}
	}
	return nil
}

// SeatTournament has every two entrants take alternate seats, both ways round. In a co-operative game each also plays with itself.
func (p *Schedule) SeatTournament(info *game.Info, entrants []workbench.Policy) error {
	p.Entrants, p.Policies = len(entrants), entrants
	for a, entrant := range entrants {
		if slices.Index(entrants, entrant) != a {
			return usage.Errorf("%s is entered twice", entrant.Name)
		}
		for b := range entrants {
			if a != b || !p.Competitive {
				p.Lineups = append(p.Lineups, slices.Repeat([]int{a, b}, info.Seats/2))
			}
		}
	}
	return nil
}

// Check makes sure that every episode can be set up, and notes the highest score of any.
func (p *Schedule) Check() error {
	if slices.ContainsFunc(p.Policies, func(policy workbench.Policy) bool { return policy.Human }) && p.Kind != Play {
		return usage.Errorf("a person can play only a single episode, with `cogarena play`")
	}
	if p.Size() > MaxEpisodes {
		return usage.Errorf("that is %d episodes, and a run may have %d", p.Size(), MaxEpisodes)
	}
	variantOf := map[string]string{}
	for _, variant := range p.Variants {
		var rules []byte
		for _, seed := range []int64{slices.Min(p.Seeds), slices.Max(p.Seeds)} {
			e := p.Episode(0)
			e.Variant, e.Seed = variant, seed
			_, config, err := e.Resolve()
			if err != nil {
				return err
			}
			p.MaxScore = max(p.MaxScore, config.Terms().MaxScore)
			rules, _ = json.Marshal(config)
		}
		if twin, taken := variantOf[string(rules)]; taken && twin == variant {
			return usage.Errorf("variant %q is named twice", variant)
		} else if taken {
			return usage.Errorf("with these settings, variants %q and %q are the same game: name one with --variant", twin, variant)
		}
		variantOf[string(rules)] = variant
	}
	return nil
}

// Headline names a run in a few words.
func (p *Schedule) Headline() string {
	names := make([]string, p.Entrants)
	for i := range names {
		names[i] = p.Policies[i].PublicName()
	}
	separator := ", "
	if p.Kind == Compare {
		separator = " v "
	}
	return fmt.Sprintf("%s %s: %s", p.Kind, p.Setup.Game, strings.Join(names, separator))
}
