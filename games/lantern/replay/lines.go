package replay

import (
	"cmp"
	"slices"

	"cogarena/game"
	"cogarena/games/lantern/sim"
)

// chartKeys are those by which the platform charts an event.
type chartKeys struct {
	Tick int `json:"tick"`
	// Kind is empty for a sound, which has a "kind" of its own.
	Kind  string `json:"kind,omitempty"`
	Agent *int   `json:"agent,omitempty"`
	Team  string `json:"team,omitempty"`
	X     *int   `json:"x,omitempty"`
	Y     *int   `json:"y,omitempty"`
}

// Events serialises the log as JSON lines, each with the platform's keys after its own.
func (r *Report) Events() (lines []byte) {
	for _, e := range r.events() {
		lines = game.AppendJSON(lines, e)
		lines = append(game.AppendKeys(lines, chartKeysOf(e)), '\n')
	}
	return lines
}

func chartKeysOf(e event) *chartKeys {
	keys := &chartKeys{Tick: e.head().Tick, Kind: e.head().Type}
	var at *[2]int
	switch e := e.(type) {
	case *orderEvent:
		keys.Agent = &e.Seat
	case *fallbackEvent:
		keys.Agent = &e.Seat
	case *crateEvent:
		keys.Agent, at = new(int(e.Seat)), cmp.Or(e.Pos, e.To)
	case *spotEvent:
		keys.Agent = new(slices.Index(sim.Aliases[:], e.Seeker))
	case *foundEvent:
		keys.Agent = new(slices.Index(sim.Aliases[:], e.Seeker))
	case *soundEvent:
		keys.Kind, at = "", &e.Pos
	}
	if keys.Agent != nil {
		keys.Team = roster.Teams[*keys.Agent]
	}
	if at != nil {
		keys.X, keys.Y = &at[0], &at[1]
	}
	return keys
}
