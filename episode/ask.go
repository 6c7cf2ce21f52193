package episode

import (
	"context"

	"cogarena/game"
)

// Ask puts one open request of a match to a prompt's model, with the retries and the log entry that Run would give it.
// No bot stands in: the order is nil if no reply was usable. Of the spec,
// only Rules, StrictReplies, Effort, Flex and Log count.
func Ask(
	ctx context.Context, info *game.Info, terms game.Terms, match game.Match, request game.Request, by Seat, spec Spec,
) (game.Order, Tally, error) {
	e := &Episode{match: match, info: info, terms: &terms, seats: make([]seatState, terms.Seats())}
	e.seats[request.Seat].Seat = by
	spec = Spec{
		Rules: spec.Rules, StrictReplies: spec.StrictReplies, Effort: spec.Effort,
		Flex: spec.Flex, Log: spec.Log, Strict: true,
	}
	r := &run{Episode: e, spec: spec, timing: &terms.Timing, tallies: make([]Tally, terms.Seats())}
	q := r.newQuery(request)
	if err := r.ask(ctx, q); err != nil {
		return nil, Tally{}, err
	}
	r.account(q)
	return q.Order, r.tallies[request.Seat], nil
}
