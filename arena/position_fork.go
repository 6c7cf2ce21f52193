package arena

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/game"
)

// PlayOnRequest says how play goes on from a position. It can name no program and no file.
type PlayOnRequest struct {
	// Strategy takes over. If it is nil, the champion does.
	Strategy *Strategy `json:"strategy"`
	// Alone has it take only the position's seat, and not the others of its policy or team.
	Alone bool `json:"alone"`
	// Reply, unless it is empty, holds the order that the seat gives at the position.
	Reply string `json:"reply"`
}

// PlayOn schedules a fork at the position. Its notes say who plays each seat.
func (p *Position) PlayOn(ctx context.Context, r PlayOnRequest) (_ *schedule.Schedule, notes []string, err error) {
	o, starting := p.origin, p.Starting()
	policy := workbench.BotPolicy(o.Info().Champion())
	wanted := ForkRequest{Turn: p.Request.Turn, Seats: []string{strconv.Itoa(p.Request.Seat)}}
	if r.Strategy != nil {
		if policy, err = starting.policy(o.Info(), *r.Strategy); err != nil {
			return nil, nil, err
		}
		wanted.Setup = starting.setup
	}
	wanted.Policies = []workbench.Policy{policy}
	for _, seat := range o.seatsLike(p.Request.Seat) {
		if !r.Alone && seat != p.Request.Seat {
			wanted.Seats = append(wanted.Seats, strconv.Itoa(seat))
		}
	}
	fork, err := o.Fork(wanted)
	if err != nil {
		return nil, nil, err
	}
	if len(fork.Taken) == len(fork.Seats) {
		notes = append(notes, policy.WithModel(policy.Name)+" takes over every seat.")
	}
	switch {
	case r.Reply == "":
	case p.Request.Kind == game.KindPlan && !policy.IsPrompt():
		notes = append(notes, fmt.Sprintf("A bot takes no plan, so %s plays this turn its own way.", policy.Name))
	default:
		if _, err := p.Try(ctx, r.Reply); err != nil {
			return nil, nil, err
		}
		fork.Fork.First = &workbench.Reply{Seat: p.Request.Seat, Text: r.Reply}
	}
	request := fork.Request()
	if fork.Rules != "" {
		request.SystemFile = cmp.Or(request.SystemFile, starting.systemFile)
	}
	planned, err := p.schedule(ctx, request)
	return planned, append(fork.Notes, notes...), err
}
