package turns

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"hash/fnv"
	"slices"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
)

// The types of row.
const (
	rowOrder = "order"
	rowEvent = "event"
	rowHash  = "hash"
	rowEnd   = "end"
)

// row is one entry of a recording, and of a replay's "events". Tick is how many ticks had run before it.
type row struct {
	Type string `json:"type"`
	Turn int    `json:"turn"`
	Tick int    `json:"tick"`
	// Seat is -1 for a row about nobody.
	Seat int `json:"seat"`

	Phase    string              `json:"phase,omitempty"`
	Order    *order              `json:"order,omitempty"`
	Source   game.Source         `json:"source,omitempty"`
	Failures []recording.Failure `json:"failures,omitempty"`

	Kind      string `json:"kind,omitempty"`
	Text      string `json:"text,omitempty"`
	Highlight bool   `json:"highlight,omitempty"`
	Mistake   bool   `json:"mistake,omitempty"`

	Hash   string `json:"hash,omitempty"`
	Reason string `json:"reason,omitempty"`
}

func (m *match) record(entry row) {
	if m.recording {
		entry.Turn, entry.Tick = m.turn, m.tick
		m.rows = append(m.rows, entry)
	}
}

func (m *match) recordOrder(decision game.Decision) {
	if !m.recording {
		return
	}
	entry := row{Type: rowOrder, Seat: decision.Seat, Order: decision.Order.(*order), Source: decision.Source}
	if m.kit.hasPhases {
		entry.Phase = m.kit.phase(m.world.view(Seat(decision.Seat)))
	}
	for _, failed := range decision.Failures {
		entry.Failures = append(entry.Failures, recording.Failure(failed))
	}
	m.record(entry)
}

func (m *match) recordHash() {
	if m.recording {
		hash := fnv.New64a()
		hash.Write(encodeInto(&m.stateText, m.world.state()))
		m.record(row{Type: rowHash, Seat: int(Nobody), Hash: hex.EncodeToString(hash.Sum(make([]byte, 0, 8)))})
	}
}

// replayFile is a replay, in the form that the platform's turn games share.
type replayFile struct {
	jsondoc.UnknownKeys
	Protocol    string          `json:"protocol"`
	Names       json.RawMessage `json:"names"`
	PolicyNames json.RawMessage `json:"policyNames"`
	Policies    json.RawMessage `json:"policies,omitempty"`
	Config      json.RawMessage `json:"config"`
	Events      json.RawMessage `json:"events,omitempty"`
	Results     json.RawMessage `json:"results"`
}

func (k *kit) replayFamily() string { return k.info.Name + ".replay." }

func (k *kit) replayProtocol() string { return k.replayFamily() + "v1" }

// header is a replay without its policies, events and results.
func (c *config) header() *replayFile {
	return &replayFile{
		Protocol: c.kit.replayProtocol(), Names: encode(aliases[:c.Seats]), PolicyNames: encode(c.names()),
		Config: encode(c),
	}
}

func (m *match) Replay() []byte {
	file := m.config.header()
	file.Policies, file.Events, file.Results = encode(m.policies), encode(m.rows), m.Results()
	return append(encode(file), '\n')
}

// eventLine is a row with the keys by which the platform charts it.
type eventLine struct {
	row
	Agent *int `json:"agent,omitempty"`
}

func (m *match) Events() []byte {
	var lines []byte
	for _, entry := range m.rows {
		if entry.Type == rowHash {
			continue
		}
		line := eventLine{row: entry}
		line.Kind = cmp.Or(entry.Kind, entry.Type)
		if entry.Seat != int(Nobody) {
			line.Agent = &entry.Seat
		}
		lines = append(append(lines, encode(&line)...), '\n')
	}
	return lines
}

// SoFar returns the recording up to the present tick, for watching a match while it is played.
func (m *match) SoFar() game.Replay {
	soFar := newReplay(m.config, slices.Clip(m.rows), m.tick)
	if m.Over() {
		soFar.reason = m.ending.reason
	}
	return soFar
}
