package protocol

import (
	"time"

	"cogarena/game"
)

// Session is the server's side of a protocol, for one episode. Its methods are
// never called together, nor while anything else touches the match. BaseSession
// supplies all but five of them.
//
// After Begin the episode loop repeats: Match.DeliverPlan for each plan that is due, with PlanDelivered; Show; Hold
// until it lets go; Match.Open; Offer and Poll for the seats that decide for themselves; Match.Answer and Answered if a
// turn opened; Match.Advance by Stride. When the match is over come Show and Finish. Join, Receive, Leave, Greet and
// Command come at any time, the lobby included.
//
// A seat has at most one open offer of each kind. The plans of a game.Relayed seat are offered in the background, and
// with such a seat Match.Open comes before Show, so that they go out as soon as their tick is reached.
type Session interface {
	// Join greets a seat's new socket. Room.Connected already counts it.
	Join(seat int, socket Socket)
	// Receive takes a frame from a seat. Nothing that it holds is an error.
	Receive(seat int, socket Socket, frame Frame)
	// Leave follows the closing of a seat's socket.
	Leave(seat int, socket Socket)

	// Greet returns a new spectator's first frames, at least one. Unless live,
	// they show nothing that happened after the opening position.
	Greet(live bool) []Frame
	// Command takes a frame from a spectator who holds the spectator token.
	Command(Frame)

	// Begin follows the close of the lobby and the seating of the match.
	Begin(now time.Time)
	// Stride is the most ticks to run before the next Show.
	Stride() int
	// Show sends the state that the match has reached.
	Show()
	// Hold returns the time before which play must not go on; any time up to now
	// lets it go. It is asked again at that time and after every socket event.
	Hold(now time.Time) time.Time
	// Ready returns the time before which a request must not be offered. It is
	// asked again as Hold is, and the wait comes out of the offer's limit.
	Ready(request game.Request, now time.Time) time.Time
	// Offer puts one attempt at a request to the seat's own player. Question is
	// nil for an action.
	Offer(offer Offer)
	// Poll returns the player's answer to a request's offer, once there is one. It
	// is asked at once and after every socket event, until the offer's limit.
	// Until there is one, only the answer's Evidence counts.
	Poll(request game.Request) (Answer, bool)
	// Answered follows Match.Answer.
	Answered([]game.Decision)
	// PlanDelivered follows Match.DeliverPlan.
	PlanDelivered(game.Decision)
	// Finish sends the closing frames. Like Hold, it is asked again until it
	// returns a time up to now; it must get there within two seconds.
	Finish(now time.Time) time.Time
}

// Room is what a session may ask of the server. No method blocks.
type Room interface {
	// Register enters a seat's policy and reports whether it counted: only the
	// first does, and only in the lobby. The server cuts the prompt to the cap.
	Register(seat int, policy game.Policy, prompt string) bool
	// Warn says, in a clause such as "its action has no id", that a player's
	// registration or answer will not do what it seems to mean. A warning about a
	// registration that counted follows Register. A server plays on regardless;
	// the workbench gives it as the cause if the player then decides nothing.
	Warn(seat int, problem string)
	// Connected reports whether a seat has a player: an open socket, or a policy
	// that the workbench runs in process.
	Connected(seat int) bool
	// Sockets lists a seat's open sockets. Build no frame for a seat with none.
	Sockets(seat int) []Socket
	// Publish sends a snapshot to every spectator, calling build only if there is
	// one. While any seat decides for itself, those without the spectator token
	// get it only once the match has reached the tick release, or is over.
	Publish(release int, build func() []Frame)
	// Paced is false in the workbench, where the wall clock decides nothing: a
	// session then never sleeps or gives up on a player, and Poll waits for it.
	Paced() bool
}

// Send queues a frame on each of a seat's sockets.
func Send(room Room, seat int, frame Frame) {
	for _, socket := range room.Sockets(seat) {
		socket.Send(frame)
	}
}

// Socket is one player's connection. It is comparable.
type Socket interface {
	// Send queues a frame. A socket that falls too far behind is closed.
	Send(Frame)
	// Parameter returns a value from the query of the URL that the player dialled.
	Parameter(name string) string
}

// LeanParameter asks for only the frames and keys that decisions need, if it is "1" in a player's URL.
const LeanParameter = "lean"

// IsLean reports whether a socket's player set LeanParameter.
func IsLean(socket Socket) bool { return socket.Parameter(LeanParameter) == "1" }

// Offer is one attempt at a request, put to a player that decides for itself or calls the model.
type Offer struct {
	game.Request
	Question game.Question
	// Prompt is what a game.Relayed seat is to send to its model, and is otherwise empty.
	Prompt   game.Prompt
	Attempt  int    // from 1
	Rejected string // why the attempt before failed
	Limit    time.Duration
}

// Answer is a player's reply to an offer. At most one of Order, Text and Cause
// is set. With none, an action is left undone and an order counts as unreadable.
type Answer struct {
	// Order is a ready action.
	Order game.Order
	// Text goes through the same reading as a model's reply.
	Text string
	// Cause fails the attempt; with GiveUp there is no retry.
	Cause  game.Cause
	GiveUp bool
	// Evidence is the player's own account of its model call, in JSON. It goes only to private records.
	Evidence string
	// Unsent is set by the server when time ran out before the session was Ready.
	Unsent bool
}
