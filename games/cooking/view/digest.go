package view

import (
	"slices"

	"cogarena/games/cooking/sim"
)

// Digest is a briefing in the shape of protocol v2's "window.observation".
type Digest struct {
	Turn   int    `json:"turn"`
	Turns  int    `json:"turns"`
	Tick   int    `json:"tick"`
	Ticks  int    `json:"ticks"`
	Layout string `json:"layout"`
	Dishes int    `json:"dishes"`
	// Live is the sum of the board's counts, as last seen.
	Live int `json:"live"`

	Alias     string    `json:"alias"`
	Position  RowColumn `json:"position"`
	Carrying  string    `json:"carrying"`
	Delivered int       `json:"delivered"`

	Team     []digestMate    `json:"team"`
	Board    digestBoard     `json:"board"`
	Stations []digestStation `json:"stations"`
	// Counters pairs a position with an item.
	Counters [][2]any `json:"counters"`

	Blocked int `json:"blocked"`
	// BlockedAt is the tile with the most of the seat's own failed moves.
	BlockedAt *RowColumn `json:"blocked_at"`

	LegalStations []string `json:"legal_stations"`
	LastOrder     string   `json:"last_order"`
	// Radio pairs a team-mate's alias with what it last said.
	Radio [][2]string `json:"radio"`
	Note  string      `json:"note"`
}

// RowColumn is a Point the other way round.
type RowColumn [2]int

// RowColumnOf returns a cell's row and column.
func RowColumnOf(cell sim.Cell) RowColumn { return RowColumn{cell.Y(), cell.X()} }

type digestMate struct {
	Alias    string     `json:"alias"`
	At       *RowColumn `json:"pos"`
	Age      *int       `json:"age"`
	Seen     *int       `json:"seen"` // a step
	Carrying string     `json:"carrying"`
}

type digestBoard struct {
	Age   *int `json:"age"`
	Salad int  `json:"salad"`
	Soup  int  `json:"soup"`
	Fries int  `json:"fries"`
}

type digestStation struct {
	Name  string    `json:"name"`
	At    RowColumn `json:"pos"`
	Age   int       `json:"age"`
	State string    `json:"note"`
}

// digestStations gives the stations the order and the names that the protocol has for them here.
var digestStations = []struct {
	tile     sim.Tile
	name     string
	hasState bool
}{
	{sim.ChopStation, "chopping", true}, {sim.Pot, "pot", true}, {sim.Fryer, "fryer", true}, {sim.Pass, "pass", false},
	{sim.Sink, "sink", true}, {sim.VegStation, "veg", false}, {sim.MeatStation, "meat", false},
	{sim.PlateStation, "plates", false},
}

// Digest restates a briefing that this memory has just filled. BlockedAt is left to the caller.
func (m *Memory) Digest(b *Briefing, rules *sim.Rules) *Digest {
	tickets := m.scene.Tickets
	d := &Digest{
		Turn: b.Turn, Turns: b.Turns, Tick: b.Tick, Ticks: b.Ticks, Layout: b.Kitchen, Dishes: b.Dishes,
		Live: tickets.Count(), Alias: b.You.Alias, Position: RowColumnOf(m.scene.Cogs[m.seat].Cell),
		Carrying: b.You.Holding, Delivered: b.You.Delivered, Blocked: b.You.Blocked, LegalStations: b.LegalStations,
		Board: digestBoard{
			Salad: tickets.Of(sim.Salad).Count(), Soup: tickets.Of(sim.Soup).Count(),
			Fries: tickets.Of(sim.Fries).Count(),
		},
		Stations: m.seenStations(rules), Counters: [][2]any{}, Radio: [][2]string{},
	}
	if seen := m.placeSeen[sim.Board]; seen != never {
		d.Board.Age = new(m.step - seen)
	}
	if b.LastPlan != nil {
		d.LastOrder, d.Note = b.LastPlan.String(), b.LastPlan.Note
	}
	for _, mate := range b.Teammates {
		entry := digestMate{Alias: mate.Alias}
		if seen := mate.Seen; seen != nil {
			entry.At, entry.Carrying = &RowColumn{seen.At[1], seen.At[0]}, seen.Holding
			entry.Age, entry.Seen = &seen.Ago, new(m.step-seen.Ago)
		}
		d.Team = append(d.Team, entry)
		if mate.Say != "" {
			d.Radio = append(d.Radio, [2]string{mate.Alias, mate.Say})
		}
	}
	for _, cell := range slices.Sorted(slices.Values(m.kitchen.Counters)) {
		if item := m.counters[cell]; item != sim.Nothing {
			d.Counters = append(d.Counters, [2]any{RowColumnOf(cell), item.String()})
		}
	}
	return d
}

func (m *Memory) seenStations(rules *sim.Rules) []digestStation {
	stations := []digestStation{}
	for _, station := range digestStations {
		seen := m.placeSeen[station.tile]
		if seen == never {
			continue
		}
		entry := digestStation{Name: station.name, At: RowColumnOf(m.kitchen.Place[station.tile]), Age: m.step - seen}
		if station.hasState {
			entry.State = m.describe(station.tile, rules)
		}
		stations = append(stations, entry)
	}
	return stations
}
