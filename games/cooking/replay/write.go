package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"cogarena/game"
	"cogarena/games/cooking/sim"
)

const (
	replayFormat   = "collab-cooking/1"
	replayFamily   = "collab-cooking.replay."
	replayProtocol = replayFamily + "v1"
	rulesVersion   = "0.1.0"
	// tilePixels is recorded for the reference's viewer.
	tilePixels = 24
	// tickBytes is room for a typical tick record.
	tickBytes = 480
)

// The bits of a cog's flags.
const (
	flagFailed = 1
	flagAway   = 4
)

// document is a replay file.
type document struct {
	Format      string          `json:"format"`
	Protocol    string          `json:"protocol"`
	Version     string          `json:"version"`
	Coworld     string          `json:"coworld"`
	Layout      string          `json:"layout"`
	GeneratedAt string          `json:"generated_at"`
	Seed        int64           `json:"seed"`
	Config      json.RawMessage `json:"config"`
	Kitchen     json.RawMessage `json:"kitchen"`
	Seats       json.RawMessage `json:"seats"`
	Ticks       json.RawMessage `json:"ticks"`
	Heat        json.RawMessage `json:"heat"`
	Results     json.RawMessage `json:"results"`
}

type kitchenRecord struct {
	Width    int             `json:"w"`
	Height   int             `json:"h"`
	Tile     int             `json:"tile"`
	Rows     []string        `json:"rows"`
	Stations []stationRecord `json:"stations"`
}

type stationRecord struct {
	Kind string `json:"kind"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
}

type tickRecord struct {
	Tick int `json:"t"`
	// Cogs lists x, y, the item, the action and the flags.
	Cogs      [sim.Seats][5]any `json:"c"`
	Delivered [sim.Seats]uint16 `json:"sc"`
	Stations  json.RawMessage   `json:"st,omitempty"`
	Events    []event           `json:"ev,omitempty"`
}

// tickWriter writes the record of each tick that a walker runs.
type tickWriter struct {
	*Walker
	record        tickRecord
	stations, old []byte
	// described is kept from tick to tick, to save allocations.
	described *Stations
}

func (s *tickWriter) appendTick(text []byte) []byte {
	w, r := s.World, &s.record
	r.Tick, r.Stations, r.Events = w.Tick, nil, s.appendEvents(r.Events[:0])
	for seat, cog := range &w.Cogs {
		flags := 0
		if cog.Failed {
			flags |= flagFailed
		}
		if s.Away[seat] {
			flags |= flagAway
		}
		r.Cogs[seat] = [5]any{cog.Cell.X(), cog.Cell.Y(), itemValues[cog.Holding], actionValues[cog.Action], flags}
		r.Delivered[seat] = cog.Delivered
	}
	if s.described == nil {
		s.described = StationsOf(w)
	}
	s.described.describe(w)
	s.stations, s.old = game.AppendJSON(s.old[:0], s.described), s.stations
	if !bytes.Equal(s.stations, s.old) {
		r.Stations = s.stations
	}
	return game.AppendJSON(text, r)
}

// Replay serialises the file.
func (r *Report) Replay() []byte {
	ticks := append(make([]byte, 0, tickBytes*len(r.ticks)), '[')
	s := tickWriter{Walker: r.Walk()}
	for s.Step() {
		if s.World.Tick > 1 {
			ticks = append(ticks, ',')
		}
		ticks = s.appendTick(ticks)
	}
	file := r.heading(s.Walker)
	ticks = append(ticks, ']')
	file.Ticks, file.GeneratedAt = ticks, time.Now().UTC().Format(time.RFC3339)
	const headingBytes = 8 << 10
	return game.AppendJSON(make([]byte, 0, len(ticks)+headingBytes), file)
}

// heading is a replay without its ticks and its time stamp, given a walker that has reached the end.
func (r *Recording) heading(end *Walker) *document {
	k := end.World.Kitchen
	kitchen := kitchenRecord{Width: k.Width, Height: k.Height, Tile: tilePixels, Rows: k.Rows}
	for _, tile := range sim.Stations {
		cell := k.Place[tile]
		kitchen.Stations = append(kitchen.Stations, stationRecord{tile.Object(), cell.X(), cell.Y()})
	}
	slices.SortFunc(kitchen.Stations, func(a, b stationRecord) int { return cmp.Compare(a.Kind, b.Kind) })
	heat := [][3]int{}
	for _, cell := range cellsByColumn {
		if moves := end.Totals.Heat[cell]; moves > 0 {
			heat = append(heat, [3]int{cell.X(), cell.Y(), moves})
		}
	}
	return &document{
		Format: replayFormat, Protocol: replayProtocol, Version: rulesVersion, Coworld: PlatformName,
		Layout: k.Name, Seed: r.setup.Seed,
		Config: game.AppendJSON(nil, r.setup.Settings), Kitchen: game.AppendJSON(nil, &kitchen),
		Seats: game.AppendJSON(nil, r.seats[:]),
		Heat:  game.AppendJSON(nil, heat), Results: game.AppendJSON(nil, r.results(end)),
	}
}
