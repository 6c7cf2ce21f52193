package analysis

import (
	"encoding/json"
	"errors"
	"slices"

	"cogarena/episode"
	"cogarena/game"
)

// undecided is the kind of a turn that the fallback bot decided for a policy. Its faults are not the policy's own.
const undecided = "gave no usable order"

// repetition is a replay played again as it was recorded, plans and all, with no bot watching.
type repetition struct {
	// openings holds the match as each turn opened, and orders what was then decided.
	openings map[int]*episode.Episode
	orders   map[seatTurn]game.Order
	accounts []game.Account
	end      game.Match
}

type seatTurn struct{ seat, turn int }

func repeat(g game.Game, replay game.Replay) (*repetition, error) {
	e, err := episode.FromReplay(g, replay)
	if err != nil {
		return nil, err
	}
	r := &repetition{openings: map[int]*episode.Episode{}, orders: map[seatTurn]game.Order{}, end: e.Match()}
	var decided []game.Decision
	for !e.Over() {
		turn, opening := turnOf(e), e.Clone()
		decisions, err := playTurn(e, nil)
		if errors.Is(err, episode.ErrNotRecorded) {
			break
		} else if err != nil {
			return nil, err
		}
		r.openings[turn], decided = opening, append(decided, decisions...)
	}
	for _, decision := range decided {
		if decision.Kind == game.KindOrder {
			r.orders[seatTurn{decision.Seat, decision.Turn}] = decision.Order
		}
	}
	r.accounts = accountsOf(e.Match(), 0, decided)
	return r, nil
}

func turnOf(e *episode.Episode) int { return e.Pending()[0].Turn }

// playTurn steps through the pending turn, and returns the first decision of each seat. If step is not nil, it is
// called in place of e.Step.
func playTurn(e *episode.Episode, step func() ([]game.Decision, error)) (first []game.Decision, err error) {
	if step == nil {
		step = e.Step
	}
	for turn := turnOf(e); !e.Over() && turnOf(e) == turn; {
		decisions, err := step()
		if err != nil {
			return nil, err
		}
		for _, decision := range decisions {
			if !slices.ContainsFunc(first, func(d game.Decision) bool { return d.Seat == decision.Seat }) {
				first = append(first, decision)
			}
		}
	}
	return first, nil
}

// accountsOf has an account for each of the decisions, which are of the turns from first on: the game's own if it gives
// one, and with the order's own words unless the game has better.
func accountsOf(match game.Match, first int, decided []game.Decision) []game.Account {
	told := map[seatTurn]game.Account{}
	if explainer, ok := match.(game.Explainer); ok {
		for _, account := range explainer.Accounts(first) {
			told[seatTurn{account.Seat, account.Turn}] = account
		}
	}
	accounts := make([]game.Account, len(decided))
	for i, decision := range decided {
		account, found := told[seatTurn{decision.Seat, decision.Turn}]
		if !found {
			account = game.Account{Turn: decision.Turn, Seat: decision.Seat, Tick: decision.Tick}
		}
		if account.Order == "" && decision.Order != nil {
			account.Order = decision.Order.String()
		}
		if decision.Source == game.FromFallback {
			account.Kind = undecided
		}
		accounts[i] = account
	}
	return accounts
}

// encodeOrder gives nil for no order.
func encodeOrder(order game.Order) json.RawMessage {
	if order == nil {
		return nil
	}
	// A game's own orders always encode.
	text, _ := json.Marshal(order)
	return text
}
