package runner

import (
	"context"

	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/internal/store"
	"cogarena/model"
)

// ask plays an assignment that is only a question, so that it is metered, kept and sent to workers as episodes are.
func (p *Player) ask(ctx context.Context, a Assignment) (*store.Episode, error) {
	dealings, question := p.openAccount(a), a.Episode.Question
	client, err := dealings.client(a.Episode.Seats[0].Model)
	if err != nil {
		return nil, err
	}
	response, err := client.Complete(ctx, model.Request{
		System: question.System, User: question.User, MaxTokens: question.MaxTokens, Effort: a.Episode.Effort,
		Flex:    a.Episode.Flex,
		Attempt: 1,
	})
	if err != nil {
		return nil, err
	}
	tally := episode.Entry{Attempts: []episode.Attempt{{
		Model: a.Episode.Seats[0].Model, InputTokens: response.InputTokens, OutputTokens: response.OutputTokens,
		LatencyMS: response.Latency.Milliseconds(), Cached: response.Cached,
	}}}.Tally()
	tally.Cost = dealings.costs[0]
	return &store.Episode{Result: schedule.Result{
		Index: a.Index, Scores: []float64{0}, Tallies: []episode.Tally{tally}, Reply: &response,
	}}, nil
}
