package env

import (
	"errors"

	"cogarena/game"
	"cogarena/game/protocol"
)

// ClientProvider is implemented by the protocol.Protocol of a game in which a learner can take a seat on a server.
type ClientProvider interface {
	// Client starts the learner's side of one connection. The label is the policy's public name.
	Client(label string) Client
}

// Client is a player that leaves its decisions to a learner. It speaks every form of its game's protocol in which a
// player may decide for itself.
type Client interface {
	// Connected returns the frames to send first.
	Connected() []protocol.Frame
	// Receive takes a frame from the server. An error means that the client cannot play there.
	Receive(protocol.Frame) (Received, error)
}

// ErrOtherGame is a Client's error for a server that does not greet it as its game's would.
var ErrOtherGame = errors.New("the server hosts another game")

// Received is what follows from a frame.
type Received struct {
	// Replies are to be sent at once.
	Replies []protocol.Frame
	// Turn is set if the frame asks for a decision.
	Turn Turn
	// Done says that the episode is over.
	Done bool
}

// Unnumbered is the number of a turn that cannot be told from a retry.
const Unnumbered = -1

// Turn is a server's request for a decision. It shows a learner what a Codec would, and gives an action the same
// meaning. It shares nothing that changes with its Client, so it may go to another goroutine.
type Turn interface {
	Seat() int
	// Number is the same in every attempt at one decision, or is Unnumbered.
	Number() int
	Spaces() Spaces
	// Observe is the codec's Observe and Earned.
	Observe(into []byte) (earned float64, err error)
	// View is what the seat knows, as a JSON object.
	View() ([]byte, error)
	// Act answers with one number for each of Spaces.Action, as Field.Fit gives it.
	Act(action []float64) protocol.Frame
	// Order answers with an order, unless the server would find it unusable.
	Order(game.Object) (protocol.Frame, error)
}
