package game

import (
	"fmt"
	"strings"
)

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

// CoverageTeller is a Record, from Verify, that says how far the check went.
type CoverageTeller interface {
	Coverage() Coverage
}

// Coverage says what a replay's check did and did not cover, in short phrases.
type Coverage struct {
	// Checked is what was found to agree with the re-simulation: "every tick and the results".
	Checked string
	// Trusted is what the file says and no simulation can confirm: "who played".
	Trusted []string
	// Unknown is what the file holds and this version cannot read: `event "rain"`. It fails no replay.
	Unknown []string
}

// String gives the coverage as clauses of one sentence.
func (c Coverage) String() string {
	text := "checked " + c.Checked
	if len(c.Trusted) > 0 {
		text += "; taken on trust: " + strings.Join(c.Trusted, ", ")
	}
	if len(c.Unknown) > 0 {
		text += "; unknown, and so unchecked: " + strings.Join(c.Unknown, ", ")
	}
	return text
}

// Unsupported is ReadReplay's error for a file that may well be sound, but whose format or rules are not ours.
type Unsupported struct {
	// Why completes "it cannot be checked, because".
	Why string
	// Summary is what the file says of itself, as a line of JSON. It may be nil.
	Summary []byte
}

func (u *Unsupported) Error() string { return u.Why }

// Mismatch is the first place where a replay differs from its re-simulation.
type Mismatch struct {
	Tick int
	What string
}

func (m *Mismatch) Error() string { return fmt.Sprintf("differs at tick %d: %s", m.Tick, m.What) }
