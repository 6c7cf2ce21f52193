package episode

import (
	"context"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/model"
)

// Seat is a policy, with the means to ask it.
type Seat struct {
	game.Policy
	// Prompt is the strategy of a Prompted or Relayed seat.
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

// Bot is a seat that a built-in bot plays.
func Bot(name string) Seat {
	return Seat{Policy: game.Policy{Kind: game.Scripted, Bot: name, Label: name}}
}

// Bots seats the named bots in order, repeating them to fill count seats. It drops none, so New refuses too many.
func Bots(count int, names ...string) []Seat {
	if len(names) == 0 {
		return nil
	}
	seats := make([]Seat, max(count, len(names)))
	for index := range seats {
		seats[index] = Bot(names[index%len(names)])
	}
	return seats
}

// source says who decides a request for this seat.
func (s *Seat) source(kind game.Kind) game.Source {
	switch {
	case kind == game.KindAction && s.Player != nil, s.Kind == game.External:
		return game.FromPlayer
	case kind != game.KindAction && s.Kind == game.Relayed:
		return game.FromPlayer
	case kind != game.KindAction && s.Kind == game.Prompted:
		return game.FromModel
	default:
		return game.FromBot
	}
}

func (s *Seat) playsBot(kind game.Kind) bool { return s.source(kind) == game.FromBot }
