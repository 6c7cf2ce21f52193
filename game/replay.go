package game

import "fmt"

// Replay is a parsed recording, ours or the reference implementation's.
type Replay interface {
	// Config is the recorded configuration, without tokens.
	Config() Config
	// Verify re-simulates and checks everything that the file lets it check. It
	// returns the re-simulated episode, or a *Mismatch for the first difference.
	Verify() (Record, error)
	// Summary is one JSON object and a newline.
	Summary() []byte
	// Recorded returns the decision that answered a request, if the file holds
	// one. Answering a new match with these repeats the play.
	Recorded(Request) (Decision, bool)
}

// Mismatch is the first place where a replay differs from its re-simulation.
type Mismatch struct {
	Tick int
	What string
}

func (m *Mismatch) Error() string { return fmt.Sprintf("differs at tick %d: %s", m.Tick, m.What) }
