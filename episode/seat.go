package episode

import (
	"cmp"
	"context"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/model"
)

// Seat binds deciders to one seat.
type Seat struct {
	game.Policy
	// Prompt is a Prompted seat's strategy.
	Prompt string
	// Model answers a Prompted seat. It is nil when there are no credentials.
	Model model.Client
	// Player is the seat's remote player, if it has one.
	Player Player
}

// Player is a program at the other end of a socket.
type Player interface {
	// Decide waits for the answer to an offer. Its only error is the context's.
	Decide(context.Context, protocol.Offer) (protocol.Answer, error)
}

// SeatAll seats the policies in a match.
func SeatAll(match game.Match, seats []Seat) {
	for index, seat := range seats {
		match.Seat(index, seat.Policy)
	}
}

// Bots seats the named bots in order, repeating them to fill count seats.
func Bots(count int, names ...string) []Seat {
	seats := make([]Seat, count)
	for index := range seats {
		name := names[index%len(names)]
		seats[index].Policy = game.Policy{Kind: game.Scripted, Bot: name, Label: name}
	}
	return seats
}

// source says who decides a request for this seat.
func (s *Seat) source(kind game.Kind) game.Source {
	switch {
	case kind == game.KindAction && s.Player != nil, s.Kind == game.External:
		return game.FromPlayer
	case kind != game.KindAction && s.Kind == game.Prompted:
		return game.FromModel
	default:
		return game.FromBot
	}
}

func (r *run) botOf(seat int) string { return cmp.Or(r.Seats[seat].Bot, r.Info.Fallback) }

// PlayBots runs an unwatched or staged episode in which the named bots fill the seats.
func PlayBots(ctx context.Context, g game.Game, config game.Config, observer func(game.Match) Observer, bots ...string) (game.Match, error) {
	spec := Spec{Info: g.Info(), Terms: config.Terms(), Match: g.Start(config), Strict: true}
	spec.Seats = Bots(spec.Info.Seats, bots...)
	if observer != nil {
		spec.Observer = observer(spec.Match)
	}
	SeatAll(spec.Match, spec.Seats)
	_, err := Run(ctx, spec)
	return spec.Match, err
}
