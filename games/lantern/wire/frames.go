package wire

import (
	"encoding/json"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

type welcome struct {
	Type        string `json:"type"`
	Protocol    string `json:"protocol"`
	Slot        int    `json:"slot"`
	Alias       string `json:"alias"`
	Team        string `json:"team"`
	HidesInHalf int    `json:"hides_in_half"`
	Turns       int    `json:"turns"`
}

// turn is the head of a turn's frame. The seat's own keys follow: "role", "view" and "order_source".
type turn struct {
	Type string `json:"type"`
	Turn int    `json:"turn"`
	Tick int    `json:"tick"`
	Half int    `json:"half"`
	Act  string `json:"act"`
}

type done struct {
	Done   bool            `json:"done"`
	Result json.RawMessage `json:"result"`
}

// turnFrames builds the frames that tell players of a turn's orders.
type turnFrames struct {
	views   view.Writer
	head    turn
	scratch []byte
}

// send builds each wanted seat's frame, once the decisions are installed.
func (t *turnFrames) send(m *lantern.Match, wanted func(seat int) bool, deliver func(seat int, frame protocol.Frame)) {
	w := m.World()
	t.views.Begin(w)
	t.head = turn{Type: "turn", Turn: w.Turn(), Tick: w.Tick, Half: w.Half + 1, Act: sim.ActName(w.Hunting)}
	t.scratch = game.AppendJSON(t.scratch[:0], &t.head)
	headEnd := len(t.scratch) - len("}")
	for seat := range sim.Seats {
		if !wanted(seat) {
			continue
		}
		source := replay.SourceBot
		if w.Asks(seat) {
			source = m.Source(seat)
		}
		text := game.AppendString(append(t.scratch[:headEnd], `,"role":`...), w.Cogs[seat].Role())
		text = t.views.Append(append(text, `,"view":`...), seat)
		t.scratch = append(game.AppendString(append(text, `,"order_source":`...), source), '}')
		deliver(seat, protocol.Frame{Data: append([]byte(nil), t.scratch...)})
	}
}

// snapshot is the whole state, for spectators.
type snapshot struct {
	Type      string                 `json:"type"`
	Game      string                 `json:"game"`
	Tick      int                    `json:"tick"`
	Turn      int                    `json:"turn"`
	Turns     int                    `json:"turns"`
	Half      int                    `json:"half"`
	Act       string                 `json:"act"`
	ActLeft   int                    `json:"act_left_ticks"`
	Map       json.RawMessage        `json:"map"`
	Cogs      [sim.Seats]snapshotCog `json:"cogs"`
	Crates    []view.Crate           `json:"crates"`
	Sounds    []snapshotSound        `json:"sounds"`
	Names     []string               `json:"policyNames"`
	Colors    json.RawMessage        `json:"colors"`
	Started   bool                   `json:"started"`
	Done      bool                   `json:"done"`
	Connected [sim.Seats]bool        `json:"connected"`
}

type snapshotCog struct {
	Slot      int    `json:"slot"`
	Alias     string `json:"alias"`
	Team      string `json:"team"`
	Role      string `json:"role"`
	Pos       [2]int `json:"pos"`
	Aim       uint8  `json:"aim"`
	Crawl     bool   `json:"crawl"`
	Found     bool   `json:"found"`
	Hidden    int    `json:"hidden_ticks"`
	Locks     int    `json:"locks_used"`
	Heartbeat string `json:"heartbeat"`
	Intent    string `json:"intent"`
	Note      string `json:"note"`
	Say       string `json:"say"`
	Source    string `json:"source"`
}

type snapshotSound struct {
	view.Sound
	Radius int `json:"radius"`
}

func (s *session) snapshot(w *sim.World, started bool) []protocol.Frame {
	state := &snapshot{
		Type: "state", Game: traits.PlatformName, Tick: w.Tick, Turn: w.Turn(), Turns: w.Turns(), Half: w.Half + 1,
		Act: sim.ActName(w.Hunting), ActLeft: w.ActLeft(), Map: view.Map, Crates: view.AppendCrates(nil, w),
		Sounds: []snapshotSound{}, Names: s.names, Colors: replay.Colors, Started: started, Done: w.Tick == w.Ticks(),
	}
	for seat := range w.Cogs {
		// The format shows a cog with no order yet as pushing on a model's word.
		cog, order, source := &w.Cogs[seat], &w.Pilots[seat].Order, replay.SourceModel
		if w.Pilots[seat].Ordered {
			source = s.match.Source(seat)
		}
		state.Cogs[seat] = snapshotCog{
			seat, sim.Aliases[seat], sim.Teams[seat%2], cog.Role(), cog.Pos.Pair(), cog.Aim, cog.Crawl, cog.Found,
			w.Totals[seat].Hidden, cog.Locks, sim.BandNames[w.Heartbeat(seat)], sim.IntentNames[order.Intent],
			order.Note, order.Say, source,
		}
		state.Connected[seat] = s.Room.Connected(seat)
	}
	for _, sound := range w.Sounds() {
		state.Sounds = append(state.Sounds, snapshotSound{view.SoundAt(sound, w.Tick), sound.Kind.Radius()})
	}
	return []protocol.Frame{protocol.Text(state)}
}
