package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
	"cogarena/model"
)

// Reply is one billed model call, kept so that it is counted once and paid for once.
type Reply struct {
	// Episode is a schedule's key, and Call a digest of the endpoint, the model and the whole request.
	// A call that brought no usable answer has a random Call, which no request matches.
	Episode string `json:"episode"`
	Call    string `json:"call"`
	// Payer is the UID of the run that made the call, at that Cost.
	Payer string  `json:"payer"`
	Cost  float64 `json:"cost"`
	Answer
}

// Answer is the part of a Reply that is stored as JSON, so its keys are part of the store's format.
type Answer struct {
	model.Response
	// Policy is the caller's place in the payer's schedule.
	Policy int `json:"policy"`
	// Unanswered marks a call that failed, was given up, or is still on its way.
	Unanswered bool `json:"unanswered,omitempty"`
	// Assumed marks a cost for which the provider gave no usage, and Unpriced one that is not known at all.
	Assumed  bool `json:"assumed,omitempty"`
	Unpriced bool `json:"unpriced,omitempty"`
	// Private marks a model at a private address, where other weights may be served under the same name.
	Private bool `json:"private,omitempty"`
	// Saved is what the provider's cache and the flex tier took off its cost.
	Saved spend.Savings `json:"saved,omitzero"`
}

// Total is what replies were bought for.
func Total(replies []Reply) (total spend.Amount) {
	for _, reply := range replies {
		total = total.Plus(spend.Amount{Calls: 1, Cost: reply.Cost})
	}
	return total
}

// Keep stores replies.
func (s *Store) Keep(ctx context.Context, replies ...Reply) error {
	return s.Replace(ctx, Reply{}, replies...)
}

// Replace drops one stored reply and stores others, in one step.
func (s *Store) Replace(ctx context.Context, old Reply, replies ...Reply) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "DELETE FROM replies WHERE episode = ? AND call = ? AND payer = ?",
			old.Episode, old.Call, old.Payer)
		if err != nil {
			return err
		}
		for _, reply := range replies {
			answer, err := json.Marshal(reply.Answer)
			if err != nil {
				return err
			}
			_, err = tx.ExecContext(ctx, "INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?, ?)",
				reply.Episode, reply.Call, reply.Payer, reply.Cost, string(answer))
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("storing a model's reply: %w", err)
	}
	return nil
}

// Replies returns the replies that any run has had in an episode, oldest first. It leaves out those of
// release 0.1.0, which name no policy: they were asked for differently, and may be a provider's failure.
func (s *Store) Replies(ctx context.Context, episodeKey string) (replies []Reply, err error) {
	err = s.each(ctx, func(rows *sql.Rows) error {
		reply := Reply{Episode: episodeKey}
		var answer []byte
		if err := rows.Scan(&reply.Call, &reply.Payer, &reply.Cost, &answer); err != nil {
			return err
		}
		err := json.Unmarshal(answer, &reply.Answer)
		replies = append(replies, reply)
		return err
	}, "SELECT call, payer, cost, reply FROM replies WHERE episode = ? AND reply ->> 'policy' NOTNULL ORDER BY rowid",
		episodeKey)
	return replies, err
}

// Paid sums some of a run's calls.
type Paid struct {
	spend.Amount
	// Assumed and Unpriced count the calls that are so marked.
	Assumed, Unpriced int64
	// Dearest is the cost of the dearest call whose usage the provider gave.
	Dearest float64
	// Flex counts the calls that were served on the flex tier.
	Flex int64
	// Of the InputTokens, the provider read CacheReadTokens from its cache, and wrote CacheWriteTokens to it.
	InputTokens, CacheReadTokens, CacheWriteTokens int64
	Saved                                          spend.Savings
}

// AnyPolicy stands for the policy of a call that was stored without one.
const AnyPolicy = -1

// Spending is all that a run has paid for, in finished episodes or not, by policy.
type Spending map[int]Paid

// Total sums it over the policies.
func (s Spending) Total() (total Paid) {
	for _, paid := range s {
		total.Amount, total.Saved = total.Plus(paid.Amount), total.Saved.Plus(paid.Saved)
		total.Assumed += paid.Assumed
		total.Unpriced += paid.Unpriced
		total.Dearest = max(total.Dearest, paid.Dearest)
		total.Flex += paid.Flex
		total.InputTokens += paid.InputTokens
		total.CacheReadTokens += paid.CacheReadTokens
		total.CacheWriteTokens += paid.CacheWriteTokens
	}
	return total
}

// Spent reads a run's spending, with that of its steps.
func (s *Store) Spent(ctx context.Context, run *Run) (Spending, error) {
	if run.Schedule.Kind == schedule.Play && run.Sources.Build == "" && run.Played > 0 {
		return s.spentBySingleEpisode(ctx, run)
	}
	spending := Spending{}
	err := s.each(ctx, func(rows *sql.Rows) error {
		var policy int
		var paid Paid
		err := rows.Scan(&policy, &paid.Calls, &paid.Cost, &paid.Dearest, &paid.Assumed, &paid.Unpriced, &paid.Flex,
			&paid.InputTokens, &paid.CacheReadTokens, &paid.CacheWriteTokens, &paid.Saved.Cache, &paid.Saved.Flex)
		spending[policy] = paid
		return err
	}, `SELECT ifnull(reply ->> 'policy', ?), count(*), total(cost), max(iif(reply ->> 'assumed', 0, cost)),
		count(reply ->> 'assumed'), count(reply ->> 'unpriced'), count(reply ->> 'flex'),
		ifnull(sum(reply ->> 'input_tokens'), 0), ifnull(sum(reply ->> 'cache_read_tokens'), 0),
		ifnull(sum(reply ->> 'cache_write_tokens'), 0),
		total(reply ->> '$.saved.cache'), total(reply ->> '$.saved.flex')
		FROM replies WHERE payer IN (SELECT ? UNION SELECT uid FROM runs JOIN steps ON run = id WHERE parent = ?)
		GROUP BY 1`, AnyPolicy, run.UID, run.ID)
	return spending, err
}

// spentBySingleEpisode works from the episode's tallies, since release 0.1.0 kept no replies for one.
func (s *Store) spentBySingleEpisode(ctx context.Context, run *Run) (Spending, error) {
	var paid Paid
	e, err := s.Episode(ctx, run, 0)
	for seat, tally := range e.Tallies {
		price := run.Schedule.Prices[run.Schedule.Episode(0).Seats[seat].Model]
		cost := price.Of(model.Usage{InputTokens: tally.InputTokens, OutputTokens: tally.OutputTokens})
		paid.Amount = paid.Plus(spend.Amount{Calls: int64(tally.Calls), Cost: cost})
	}
	return Spending{AnyPolicy: paid}, err
}
