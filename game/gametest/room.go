package gametest

import (
	"cogarena/game"
	"cogarena/game/protocol"
)

// Room is a protocol.Room in memory, for testing a session without sockets.
type Room struct {
	// Seats holds each seat's sockets; Connect adds one.
	Seats [][]protocol.Socket
	// Policies and Prompts hold each seat's first registration.
	Policies map[int]game.Policy
	Prompts  map[int]string
	// Published is everything sent to spectators.
	Published []Snapshot
	// Unpaced makes it behave as the workbench does.
	Unpaced bool
}

// Snapshot is one call of Publish.
type Snapshot struct {
	Release int
	Frames  []protocol.Frame
}

// Socket keeps what it is sent.
type Socket struct {
	Frames []protocol.Frame
	// Query holds the parameters of the URL that it was opened with.
	Query map[string]string
}

// Parameter looks a name up in Query.
func (s *Socket) Parameter(name string) string { return s.Query[name] }

// Send keeps a frame.
func (s *Socket) Send(frame protocol.Frame) { s.Frames = append(s.Frames, frame) }

// NewRoom returns a room with empty seats.
func NewRoom(seats int) *Room {
	return &Room{Seats: make([][]protocol.Socket, seats), Policies: map[int]game.Policy{}, Prompts: map[int]string{}}
}

// Connect gives a seat a new socket and tells the session.
func (r *Room) Connect(session protocol.Session, seat int) *Socket {
	socket := &Socket{}
	r.Seats[seat] = append(r.Seats[seat], socket)
	session.Join(seat, socket)
	return socket
}

// Register keeps a seat's first registration.
func (r *Room) Register(seat int, policy game.Policy, prompt string) bool {
	if _, taken := r.Policies[seat]; taken {
		return false
	}
	r.Policies[seat], r.Prompts[seat] = policy, prompt
	return true
}

// Warn does nothing, as on a server.
func (r *Room) Warn(int, string) {}

// Connected reports whether a seat has a socket.
func (r *Room) Connected(seat int) bool { return len(r.Seats[seat]) > 0 }

// Sockets lists a seat's sockets.
func (r *Room) Sockets(seat int) []protocol.Socket { return r.Seats[seat] }

// Publish keeps a snapshot.
func (r *Room) Publish(release int, build func() []protocol.Frame) {
	r.Published = append(r.Published, Snapshot{release, build()})
}

// Paced is true unless Unpaced is set.
func (r *Room) Paced() bool { return !r.Unpaced }
