package arena

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
)

// SeatTurn is what one seat decided in one turn, and what came of it.
type SeatTurn struct {
	// Entry is the decision log's if it has one, and otherwise as much as the replay tells, with no prompt or reply.
	// Its Kind is "action" for a seat that only acted, tick by tick.
	episode.Entry
	// Actions counts the actions that the seat gave, which Account.Order sums up.
	Actions int
	// Account is empty unless the game explains its turns.
	Account game.Account
}

// IsLeadIn reports whether the turn is only the one action that comes before a game's first plans.
func (s SeatTurn) IsLeadIn() bool {
	return s.Turn == 0 && s.Actions == 1 && s.Kind == game.KindAction.String()
}

// Transcript is an episode, ready to be read a turn at a time.
type Transcript struct {
	// Caveat says why there are no outcomes, if the replay could not give them.
	Caveat string

	episode  *Episode
	file     *protocol.ReplayFile // nil if there is only the log
	policies []game.Policy
	accounts map[[2]int]game.Account // by turn and seat
}

// Transcript plays the replay again, to learn what came of each order. Either a replay or a decision log is enough.
func (e *Episode) Transcript() (*Transcript, error) {
	t := &Transcript{episode: e, accounts: map[[2]int]game.Account{}}
	if e.logOnly {
		return t, nil
	}
	err := t.explain()
	if err != nil && e.Log == nil {
		return nil, err
	} else if err != nil {
		t.Caveat = fmt.Sprintf("This is the decision log alone, with no outcomes: %v.", err)
	}
	return t, nil
}

func (t *Transcript) explain() error {
	file, record, err := t.episode.verified()
	if err != nil {
		return err
	}
	g := file.Protocol.Game()
	repeated, err := episode.FromReplay(g, file.Replay)
	if err != nil {
		return err
	}
	// A replay that a deadline or a fault cut short just runs out.
	if err := repeated.Finish(); err != nil && !errors.Is(err, episode.ErrNotRecorded) {
		return err
	}
	t.file, t.policies = file, t.episode.policiesOf(g.Info(), file.Replay)
	match := repeated.Match()
	sameEnd := match.Over() && slices.Equal(match.Outcome().Scores, record.Outcome().Scores)
	if record.Outcome().Complete && !sameEnd {
		t.Caveat = "There are no outcomes, because the replay's orders alone do not lead to its score."
	} else if explainer, ok := match.(game.Explainer); ok {
		for _, account := range explainer.Accounts(0) {
			account.Path = nil
			t.accounts[[2]int{account.Turn, account.Seat}] = account
		}
	}
	return nil
}

// Scan visits each seat's turns, by turn and then by seat. It holds one turn of the log at a time, since a log may run
// to hundreds of megabytes. Views asks for the views that the log does not have.
func (t *Transcript) Scan(views bool, visit func(SeatTurn)) error {
	next, stop := iter.Pull(t.recorded(views))
	defer stop()
	upcoming, more := next()
	var logged []SeatTurn // of one turn
	// flush visits the recorded turns up to last, with the logged ones in their places.
	flush := func(last int) {
		for ; more && upcoming.Turn <= last; upcoming, more = next() {
			same := slices.IndexFunc(logged, func(s SeatTurn) bool { return inTurnOrder(s, upcoming) == 0 })
			switch {
			case same >= 0:
				logged[same].Actions = upcoming.Actions
			case len(logged) > 0 && logged[0].Turn == upcoming.Turn:
				logged = append(logged, upcoming)
			default:
				visit(t.explained(upcoming))
			}
		}
		slices.SortStableFunc(logged, inTurnOrder)
		for _, turn := range logged {
			visit(t.explained(turn))
		}
		logged = logged[:0]
	}
	err := t.episode.ScanLog(func(entry episode.Entry) {
		if len(logged) > 0 && logged[0].Turn != entry.Turn {
			flush(logged[0].Turn)
		}
		logged = append(logged, SeatTurn{Entry: entry})
	})
	if len(logged) > 0 {
		flush(logged[0].Turn)
	}
	if err == nil {
		flush(episode.WholeReplay)
	}
	return err
}

func inTurnOrder(a, b SeatTurn) int {
	return cmp.Or(cmp.Compare(a.Turn, b.Turn), cmp.Compare(a.Seat, b.Seat))
}

func (t *Transcript) explained(turn SeatTurn) SeatTurn {
	turn.Account = t.accounts[[2]int{turn.Turn, turn.Seat}]
	if t.file != nil && t.episode.OnlyPart() != nil && turn.Source == game.FromBot &&
		t.episode.planned.Seats[turn.Seat].IsPrompt() {
		turn.Policy = t.file.Protocol.Game().Info().Fallback + " for " + turn.Policy
	}
	return turn
}

// recorded yields the turns as the replay tells them.
func (t *Transcript) recorded(views bool) iter.Seq[SeatTurn] {
	return func(yield func(SeatTurn) bool) {
		if t.file == nil {
			return
		}
		// Explain has done the same, so the only error left is that the replay runs out.
		e, err := episode.FromReplay(t.file.Protocol.Game(), t.file.Replay)
		for err == nil && !e.Over() {
			seats := make([]SeatTurn, len(t.policies))
			for turn := e.Pending()[0].Turn; err == nil && !e.Over() && e.Pending()[0].Turn == turn; {
				for _, request := range e.Pending() {
					t.note(&seats[request.Seat], e.Match(), request, views)
				}
				_, err = e.Step()
			}
			for _, seat := range seats {
				if seat.Kind != "" && !yield(seat) {
					return
				}
			}
		}
	}
}

// note adds an open request, and the replay's answer to it, to a seat's turn.
func (t *Transcript) note(turn *SeatTurn, match game.Match, request game.Request, views bool) {
	if views && request.Kind != game.KindAction {
		turn.View = match.Ask(request).View()
	}
	decision, recorded := t.file.Recorded(request)
	if !recorded {
		return
	}
	if turn.Kind == "" {
		policy := t.policies[request.Seat]
		turn.Seat, turn.Alias, turn.Policy = request.Seat, match.Alias(request.Seat), cmp.Or(policy.Label, policy.Bot)
		turn.Kind, turn.Turn, turn.Tick = request.Kind.String(), request.Turn, request.Tick
	}
	if request.Kind == game.KindAction {
		turn.Actions++
		return
	}
	turn.Kind, turn.Source = request.Kind.String(), decision.Source
	if decision.Order != nil {
		turn.Summary = decision.Order.String()
	}
	for _, failure := range decision.Failures {
		turn.Attempts = append(turn.Attempts, episode.Attempt{Cause: failure.Cause, Detail: failure.Detail})
	}
}
