package protocol

import (
	"fmt"
	"slices"
	"time"

	"cogarena/game"
)

// BaseSession is embedded in a game's Session. It keeps track of the players that decide for themselves and of their
// answers, and it supplies the methods for which many games have no use. The game itself writes Join, Receive, Greet,
// Show and Finish.
type BaseSession struct {
	Room  Room
	seats []baseSeat
}

type baseSeat struct {
	decides bool
	// waiting is set from an offer until its answer, and answered from then until the next offer.
	waiting, answered bool
	answer            Answer
}

// NewBaseSession returns the base of a session with that many seats.
func NewBaseSession(room Room, seats int) BaseSession {
	return BaseSession{Room: room, seats: make([]baseSeat, seats)}
}

// Register is Room.Register. It also notes whether the seat's player decides for itself.
func (b *BaseSession) Register(seat int, policy game.Policy, prompt string) bool {
	counted := b.Room.Register(seat, policy, prompt)
	if counted {
		b.seats[seat].decides = policy.Kind == game.External
	}
	return counted
}

// WarnUnknownBot is Room.Warn for a registration that names none of the game's bots.
func (b *BaseSession) WarnUnknownBot(seat int, name string) {
	b.Room.Warn(seat, fmt.Sprintf("it asks for the unknown bot %.40q", name))
}

// Decides reports whether a seat's player registered to decide for itself.
func (b *BaseSession) Decides(seat int) bool { return b.seats[seat].decides }

// AnyDecides reports whether any seat's player did.
func (b *BaseSession) AnyDecides() bool {
	for seat := range b.seats {
		if b.Decides(seat) {
			return true
		}
	}
	return false
}

// Listening reports whether a seat has a socket, and so whether a frame for it is worth building.
func (b *BaseSession) Listening(seat int) bool { return len(b.Room.Sockets(seat)) > 0 }

// Send queues a frame on each of a seat's sockets.
func (b *BaseSession) Send(seat int, frame Frame) { Send(b.Room, seat, frame) }

// SendAll queues a frame for every seat.
func (b *BaseSession) SendAll(frame Frame) {
	for seat := range b.seats {
		b.Send(seat, frame)
	}
}

// Offer starts the wait for a seat's answer, and sends nothing. A game that sends its own frame calls this too.
func (b *BaseSession) Offer(offer Offer) {
	b.seats[offer.Seat].waiting, b.seats[offer.Seat].answered = true, false
}

// Waiting reports whether a seat has an offer that it has not answered.
func (b *BaseSession) Waiting(seat int) bool { return b.seats[seat].waiting }

// Accept keeps a seat's answer for Poll. Only the first answer to an offer counts.
func (b *BaseSession) Accept(seat int, answer Answer) {
	if s := &b.seats[seat]; s.waiting {
		s.waiting, s.answered, s.answer = false, true, answer
	}
}

// Poll returns the answer that Accept was given.
func (b *BaseSession) Poll(request game.Request) (Answer, bool) {
	if !b.seats[request.Seat].answered {
		return Answer{}, false
	}
	return b.seats[request.Seat].answer, true
}

// Stride shows every tick.
func (*BaseSession) Stride() int { return 1 }

// Hold never delays play.
func (*BaseSession) Hold(now time.Time) time.Time { return now }

// Ready never delays an offer.
func (*BaseSession) Ready(_ game.Request, now time.Time) time.Time { return now }

// Leave does nothing.
func (*BaseSession) Leave(int, Socket) {}

// Command does nothing.
func (*BaseSession) Command(Frame) {}

// Begin does nothing.
func (*BaseSession) Begin(time.Time) {}

// Answered does nothing.
func (*BaseSession) Answered([]game.Decision) {}

// PlanDelivered does nothing.
func (*BaseSession) PlanDelivered(game.Decision) {}

// BasePlayer is embedded in a game's Player.
type BasePlayer struct {
	// Opening is sent as soon as the socket opens. It is empty in a protocol whose server speaks first.
	Opening []Frame
}

// Connected returns the opening frames.
func (p *BasePlayer) Connected() []Frame { return slices.Clip(p.Opening) }
