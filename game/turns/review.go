package turns

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"cogarena/game"
)

// outcomeEvents is the most events that an account of one order quotes.
const outcomeEvents = 3

var (
	_ game.Explainer       = (*match)(nil)
	_ game.KnowledgeTeller = (*match)(nil)
	_ game.Varier          = (*match)(nil)
	_ game.PolicyTeller    = (*replay)(nil)
)

// Accounts takes the outcome of an order to be the events about its seat, up to that seat's next order.
func (m *match) Accounts(first int) (accounts []game.Account) {
	// latest holds the index of each seat's latest account.
	latest := map[int]int{}
	var outcomes [][]string
	for _, entry := range m.rows {
		index, ordered := latest[entry.Seat]
		switch {
		case entry.Type == rowOrder && entry.Turn >= first:
			latest[entry.Seat] = len(accounts)
			accounts, outcomes = append(accounts, game.Account{
				Turn: entry.Turn, Seat: entry.Seat, Tick: entry.Tick, Phase: entry.Phase, Order: entry.Order.moveText(),
				Target: entry.Order.target(),
			}), append(outcomes, nil)
		case entry.Type == rowEvent && ordered:
			clause := strings.TrimPrefix(strings.TrimSuffix(entry.Text, "."), Seat(entry.Seat).String()+" ")
			outcomes[index] = append(outcomes[index], clause)
			if entry.Mistake {
				accounts[index].Kind = cmp.Or(accounts[index].Kind, entry.Kind)
			}
		}
	}
	for i, clauses := range outcomes {
		accounts[i].Outcome = strings.Join(clauses[max(len(clauses)-outcomeEvents, 0):], "; ")
	}
	return accounts
}

// Knows lists the start of a seat's view, unless the view describes itself.
func (m *match) Knows(seat int) string {
	const limit = 400
	text := inOneLine(m.world.view(Seat(seat)), limit)
	if cut := game.Cut(text, limit); cut != text {
		return cut + "…"
	}
	return text
}

// target is the place that a move names, if it has numbers called x and y.
func (o *order) target() *game.Point {
	var place struct{ X, Y *float64 }
	if json.Unmarshal(encode(o.move), &place) != nil || place.X == nil || place.Y == nil {
		return nil
	}
	return &game.Point{X: *place.X, Y: *place.Y}
}

// Vary changes every draw that is yet to be made, the bots' included. A stream's nth draw is changed in the same way
// wherever it falls, so two positions that are varied alike meet the same luck.
func (m *match) Vary(variation int) {
	m.variation = uint64(variation)
	for _, s := range m.streams {
		s.source.variation = m.variation
	}
}

// seatPolicy is what a replay says of who played a seat.
type seatPolicy struct {
	Kind string `json:"kind"`
	Bot  string `json:"bot,omitempty"`
}

func (m *match) Seat(seat int, policy game.Policy) {
	m.policies[seat] = seatPolicy{policy.Kind.String(), policy.Bot}
}

// Policies is the file's own word, which re-simulation cannot check.
func (r *replay) Policies() []game.Policy {
	policies := make([]game.Policy, r.config.Seats)
	kinds := []game.PolicyKind{game.Scripted, game.Prompted}
	for seat, name := range r.config.names() {
		policies[seat] = game.Policy{Kind: game.External, Label: name}
		if seat >= len(r.policies) {
			continue
		}
		said := r.policies[seat]
		if i := slices.IndexFunc(kinds, func(kind game.PolicyKind) bool { return kind.String() == said.Kind }); i >= 0 {
			policies[seat].Kind, policies[seat].Bot = kinds[i], r.config.kit.info.BotCalled(said.Bot)
		}
	}
	return policies
}
