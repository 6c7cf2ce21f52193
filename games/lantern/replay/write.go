package replay

import (
	"encoding/json"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/view"
)

const (
	replayFamily   = "lantern.replay."
	replayProtocol = replayFamily + "v1"
	formatVersion  = 1
	rulesVersion   = "2"
	controlBytes   = 4
)

// Colors are the teams' colours, as replays and snapshots give them.
var Colors = json.RawMessage(`{"Moth":"#f2c14e","Owl":"#4ecdc4"}`)

// document is a replay file.
type document struct {
	jsondoc.UnknownKeys
	Protocol       string          `json:"protocol"`
	FormatVersion  int             `json:"format_version"`
	GameVersion    string          `json:"game_version"`
	Seed           int64           `json:"seed"`
	Config         json.RawMessage `json:"config"`
	Map            json.RawMessage `json:"map"`
	Names          json.RawMessage `json:"names"`
	TicksPerSecond int             `json:"ticks_per_second"`
	TurnTicks      int             `json:"turn_ticks"`
	TickCount      int             `json:"tick_count"`
	Phases         json.RawMessage `json:"phases"`
	Controls       []byte          `json:"controls_b64"`
	Keyframes      json.RawMessage `json:"keyframes"`
	Events         json.RawMessage `json:"events"`
	Results        json.RawMessage `json:"results"`
}

type names struct {
	Players     []string          `json:"players"`
	Aliases     []string          `json:"aliases"`
	Teams       []string          `json:"teams"`
	PolicyKinds [sim.Seats]string `json:"policy_kinds"`
	Colors      json.RawMessage   `json:"colors"`
}

type phase struct {
	Half int    `json:"half"`
	Act  string `json:"act"`
	From int    `json:"from"`
	To   int    `json:"to"`
}

// Replay serialises the file.
func (r *Report) Replay() []byte {
	doc := r.heading()
	doc.Controls = make([]byte, 0, len(r.controls)*sim.Seats*controlBytes)
	for i := range r.controls {
		for _, c := range &r.controls[i] {
			doc.Controls = appendControl(doc.Controls, c)
		}
	}
	const keyframeBytes, eventBytes, restBytes = 320, 128, 8192
	events := r.events()
	doc.Keyframes = game.AppendJSON(make([]byte, 0, len(r.keyframes)*keyframeBytes), r.keyframes)
	doc.Events = game.AppendJSON(make([]byte, 0, len(events)*eventBytes), events)
	size := len(doc.Controls)*4/3 + len(doc.Keyframes) + len(doc.Events) + restBytes
	return game.AppendJSON(make([]byte, 0, size), doc)
}

func appendControl(data []byte, c sim.Control) []byte {
	return append(data, byte(c.ThrustX), byte(c.ThrustY), byte(c.Turn), c.Buttons)
}

// heading is the file without its three long lists.
func (r *Report) heading() *document {
	w := r.world
	var phases []phase
	for half := range sim.Halves {
		start := half * w.HalfTicks()
		phases = append(phases,
			phase{half + 1, sim.ActName(false), start, start + w.PrepTicks - 1},
			phase{half + 1, sim.ActName(true), start + w.PrepTicks, start + w.HalfTicks() - 1})
	}
	return &document{
		Protocol: replayProtocol, FormatVersion: formatVersion, GameVersion: rulesVersion, Seed: r.setup.Seed,
		Config:         game.AppendJSON(nil, r.setup.Settings),
		Map:            mapDocument(),
		Names:          game.AppendJSON(nil, &names{r.setup.Names, roster.Aliases, roster.Teams, r.kinds, Colors}),
		TicksPerSecond: sim.TicksPerSecond, TurnTicks: w.TurnTicks, TickCount: len(r.controls),
		Phases:  game.AppendJSON(nil, phases),
		Results: r.Results(),
	}
}

type box struct {
	Kind string `json:"kind,omitempty"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
	W    int    `json:"w"`
	H    int    `json:"h"`
	Door *box   `json:"door,omitempty"`
}

func mapDocument() []byte {
	boxed := func(kind string, r sim.Rect, door *box) *box { return &box{kind, r.X, r.Y, r.W, r.H, door} }
	pairs := func(points []sim.Point) (list [][2]int) {
		for _, p := range points {
			list = append(list, p.Pair())
		}
		return list
	}
	var obstacles []*box
	for _, obstacle := range sim.Obstacles {
		obstacles = append(obstacles, boxed("rect", obstacle, nil))
	}
	var lanes [][][2]int
	for _, lane := range sim.SweepLanes {
		lanes = append(lanes, pairs(lane[:]))
	}
	return game.AppendJSON(nil, &struct {
		Name         string      `json:"name"`
		Width        int         `json:"width"`
		Height       int         `json:"height"`
		Obstacles    []*box      `json:"obstacles"`
		Pen          *box        `json:"pen"`
		HiderSpawns  [][2]int    `json:"hider_spawns"`
		SeekerSpawns [][2]int    `json:"seeker_spawns"`
		CaughtPen    [2]int      `json:"caught_pen"`
		Crates       [][2]int    `json:"crates"`
		Nooks        []view.Nook `json:"nooks"`
		SweepLanes   [][][2]int  `json:"sweep_lanes"`
		FarCorner    [2]int      `json:"far_corner"`
	}{
		sim.MapName, sim.Width, sim.Height, obstacles, boxed("", sim.Pen, boxed("", sim.Door, nil)),
		pairs(sim.HiderSpawns[:]), pairs(sim.SeekerSpawns[:]), sim.CaughtPen.Pair(), pairs(sim.CrateStarts[:]),
		view.Nooks(), lanes, sim.FarCorner.Pair(),
	})
}
