package replay

import (
	"encoding/json"
	"sync"

	"cogarena/game"
	"cogarena/game/jsondoc"
)

// Replay implements game.Replay.
type Replay struct {
	Recording
	// The file and its tick records as written. A recording's SoFar has neither.
	file    document
	records []json.RawMessage

	indexing sync.Once
	plans    map[seatTurn]game.Decision
}

// Config is the recorded configuration.
func (r *Replay) Config() game.Config {
	var names []string
	for _, seat := range r.seats {
		names = append(names, seat.Name)
	}
	return r.setup.NewConfig(names)
}

// Summary gives what the file says of itself, unverified.
func (r *Replay) Summary() []byte {
	return jsondoc.Summary(struct {
		Protocol string          `json:"protocol"`
		Version  string          `json:"version"`
		Layout   string          `json:"layout"`
		Seed     int64           `json:"seed"`
		Ticks    int             `json:"ticks"`
		Seats    []SeatPolicy    `json:"seats"`
		Config   any             `json:"config"`
		Results  json.RawMessage `json:"results"`
	}{
		replayProtocol, rulesVersion, r.setup.Kitchen.Name, r.setup.Seed, len(r.ticks), r.seats[:],
		r.setup.Settings, r.file.Results,
	})
}
