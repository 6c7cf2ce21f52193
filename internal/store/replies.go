package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"cogarena/arena/spend"
	"cogarena/model"
)

// Reply is a model's reply, kept so that it is paid for once. Its JSON is part of the store's format.
type Reply struct {
	// Episode is a plan's key, and Call a digest of the endpoint, the model and the whole request.
	Episode string `json:"episode"`
	Call    string `json:"call"`
	// Payer is the UID of the run that made the call, at that Cost.
	Payer    string         `json:"payer"`
	Cost     float64        `json:"cost"`
	Response model.Response `json:"response"`
}

// Total is what replies were bought for.
func Total(replies []Reply) (total spend.Amount) {
	for _, reply := range replies {
		total = total.Plus(spend.Amount{Calls: 1, Cost: reply.Cost})
	}
	return total
}

// Keep stores one reply.
func (s *Store) Keep(ctx context.Context, reply Reply) error { return s.KeepAll(ctx, []Reply{reply}) }

// KeepAll stores replies.
func (s *Store) KeepAll(ctx context.Context, replies []Reply) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		for _, reply := range replies {
			response, err := json.Marshal(reply.Response)
			if err == nil {
				_, err = tx.ExecContext(ctx, "INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?, ?)", reply.Episode, reply.Call, reply.Payer, reply.Cost, string(response))
			}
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

// Replies returns the replies that any run has had in an episode, oldest first.
func (s *Store) Replies(ctx context.Context, episodeKey string) (replies []Reply, err error) {
	err = s.each(ctx, func(rows *sql.Rows) error {
		reply := Reply{Episode: episodeKey}
		var response []byte
		if err := rows.Scan(&reply.Call, &reply.Payer, &reply.Cost, &response); err != nil {
			return err
		}
		err := json.Unmarshal(response, &reply.Response)
		replies = append(replies, reply)
		return err
	}, "SELECT call, payer, cost, reply FROM replies WHERE episode = ? ORDER BY rowid", episodeKey)
	return replies, err
}

// Spent is all that a run has paid for, in finished episodes or not.
func (s *Store) Spent(ctx context.Context, run *Run) (spent spend.Amount, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT count(*), total(cost) FROM replies WHERE payer = ?", run.UID).Scan(&spent.Calls, &spent.Cost)
	return spent, err
}
