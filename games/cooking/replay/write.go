package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"cogarena/game"
	"cogarena/game/jsondoc"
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
	opening
	Ticks json.RawMessage `json:"ticks"`
	closing

	jsondoc.UnknownKeys `json:"-"`
}

// opening is what comes before the ticks.
type opening struct {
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
}

// closing is what comes after them.
type closing struct {
	Heat    json.RawMessage `json:"heat"`
	Results json.RawMessage `json:"results"`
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

// tickWriter writes the record of each tick that a walker runs.
type tickWriter struct {
	*Walker
	// The rest is kept from tick to tick, to save work.
	events        []event
	stations, old []byte
}

// appendTick writes "t", the cogs as "c", their dishes as "sc", the stations as "st" if they have changed, and any
// events as "ev". The cogs' mixed lists are written directly, since encoding them was a tenth of an episode's time.
func (s *tickWriter) appendTick(text []byte) []byte {
	w := s.World
	text = appendNumber(text, `{"t":`, w.Tick)
	before := `,"c":[[`
	for seat := range w.Cogs {
		text, before = s.appendCog(append(text, before...), seat), `],[`
	}
	before = `]],"sc":[`
	for seat := range w.Cogs {
		text, before = appendNumber(text, before, int(w.Cogs[seat].Delivered)), ","
	}
	text = append(text, ']')
	s.stations, s.old = AppendStations(s.old[:0], w), s.stations
	if !bytes.Equal(s.stations, s.old) {
		text = append(append(text, `,"st":`...), s.stations...)
	}
	s.events = s.appendEvents(s.events[:0])
	if len(s.events) > 0 {
		text = game.AppendJSON(append(text, `,"ev":`...), &s.events)
	}
	return append(text, '}')
}

// appendCog writes x, y, the item, the action and the flags. No name needs escaping.
func (s *tickWriter) appendCog(text []byte, seat int) []byte {
	cog, flags := &s.World.Cogs[seat], 0
	if cog.Failed {
		flags |= flagFailed
	}
	if s.Away[seat] {
		flags |= flagAway
	}
	text = appendNumber(appendNumber(text, "", cog.Cell.X()), ",", cog.Cell.Y())
	text = appendName(appendName(text, `,"`, cog.Holding.String()), `","`, cog.Action.String())
	return appendNumber(text, `",`, flags)
}

func appendNumber(text []byte, before string, number int) []byte {
	return game.AppendInt(append(text, before...), number)
}

func appendName(text []byte, before, name string) []byte {
	return append(append(text, before...), name...)
}

// Replay serialises the file.
func (r *Report) Replay() []byte {
	const headingBytes = 8 << 10
	start := r.opening()
	start.GeneratedAt = time.Now().UTC().Format(time.RFC3339)
	text := game.AppendJSON(make([]byte, 0, headingBytes+tickBytes*len(r.ticks)), &start)
	text = append(text[:len(text)-1], `,"ticks":[`...)
	s := tickWriter{Walker: r.Walk()}
	for s.Step() {
		if s.World.Tick > 1 {
			text = append(text, ',')
		}
		text = s.appendTick(text)
	}
	return game.AppendKeys(append(text, "]}"...), new(r.closing(s.Walker)))
}

// heading is a replay without its ticks and its time stamp, given a walker that has reached the end.
func (r *Recording) heading(end *Walker) *document {
	return &document{opening: r.opening(), closing: r.closing(end)}
}

func (r *Recording) opening() opening {
	k := r.setup.Kitchen
	kitchen := kitchenRecord{Width: k.Width, Height: k.Height, Tile: tilePixels, Rows: k.Rows}
	for _, tile := range sim.Stations {
		cell := k.Place[tile]
		kitchen.Stations = append(kitchen.Stations, stationRecord{tile.Object(), cell.X(), cell.Y()})
	}
	slices.SortFunc(kitchen.Stations, func(a, b stationRecord) int { return cmp.Compare(a.Kind, b.Kind) })
	return opening{
		Format: replayFormat, Protocol: replayProtocol, Version: rulesVersion, Coworld: PlatformName,
		Layout: k.Name, Seed: r.setup.Seed,
		Config: game.AppendJSON(nil, r.setup.Settings), Kitchen: game.AppendJSON(nil, &kitchen),
		Seats: game.AppendJSON(nil, r.seats[:]),
	}
}

func (r *Recording) closing(end *Walker) closing {
	heat := [][3]int{}
	for _, cell := range cellsByColumn {
		if moves := end.Totals.Heat[cell]; moves > 0 {
			heat = append(heat, [3]int{cell.X(), cell.Y(), moves})
		}
	}
	return closing{Heat: game.AppendJSON(nil, heat), Results: game.AppendJSON(nil, r.results(end))}
}
