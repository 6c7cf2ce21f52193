package view

import (
	"fmt"
	"slices"
	"strconv"

	"cogarena/games/cooking/sim"
)

// maxCounters is how many counters a briefing lists.
const maxCounters = 6

// Point is a column and a row, from the top left of the map.
type Point [2]int

// PointOf returns a cell's coordinates.
func PointOf(cell sim.Cell) Point { return Point{cell.X(), cell.Y()} }

func (p Point) String() string { return fmt.Sprintf("(%d,%d)", p[0], p[1]) }

// Briefing is what a seat's model is told: the seat's memory, and a few figures that the whole team knows.
type Briefing struct {
	Turn        int    `json:"turn"`
	Turns       int    `json:"turns"`
	Tick        int    `json:"tick"`
	Ticks       int    `json:"ticks"`
	Kitchen     string `json:"kitchen"`
	Dishes      int    `json:"dishes"`
	LiveTickets int    `json:"live_tickets"`

	You       Self       `json:"you"`
	Teammates []Teammate `json:"teammates"`
	// Stations lists those with contents that have been seen, the board included.
	Stations []Station `json:"stations"`
	Counters []Counter `json:"counters"`
	// Jam is the tile on which the team has been blocked most, once there is one.
	Jam *Jam `json:"most_blocked,omitempty"`

	LegalStations []string `json:"legal_stations"`
	LastPlan      *Plan    `json:"last_plan,omitempty"`
}

// Self is the seat's own cog.
type Self struct {
	Alias     string `json:"alias"`
	At        Point  `json:"at"`
	Holding   string `json:"holding"`
	Delivered int    `json:"delivered"`
	Blocked   int    `json:"blocked_moves"`
}

// Teammate is another cog. Seen is nil until it has been in the window.
type Teammate struct {
	Alias string    `json:"alias"`
	Seen  *Sighting `json:"last_seen"`
	Say   string    `json:"say"`
}

// Sighting is a cog as it was Ago ticks ago.
type Sighting struct {
	At      Point  `json:"at"`
	Holding string `json:"holding"`
	Ago     int    `json:"ticks_ago"`
}

// Station is a station as it was Ago ticks ago.
type Station struct {
	Name  string `json:"name"`
	At    Point  `json:"at"`
	State string `json:"state"`
	Ago   int    `json:"ticks_ago"`
}

// Counter is a counter that held an item when last seen.
type Counter struct {
	At   Point  `json:"at"`
	Item string `json:"item"`
}

// Jam counts the failed moves that were made from a tile.
type Jam struct {
	At    Point `json:"at"`
	Moves int   `json:"moves"`
}

// FillBriefing fills in the part of a briefing that the seat has seen for itself.
func (m *Memory) FillBriefing(b *Briefing, rules *sim.Rules, aliases, says [sim.Seats]string) {
	for seat, cog := range m.scene.Cogs {
		if seat == m.seat {
			b.You.Alias, b.You.At, b.You.Holding = aliases[seat], PointOf(cog.Cell), cog.Holding.String()
			continue
		}
		mate := Teammate{Alias: aliases[seat], Say: says[seat]}
		if m.cogSeen[seat] != never {
			mate.Seen = &Sighting{PointOf(cog.Cell), cog.Holding.String(), m.step - m.cogSeen[seat]}
		}
		b.Teammates = append(b.Teammates, mate)
	}
	b.Stations, b.Counters = []Station{}, []Counter{}
	for _, tile := range []sim.Tile{sim.Board, sim.ChopStation, sim.Pot, sim.Fryer, sim.Sink} {
		if seen := m.placeSeen[tile]; seen != never {
			at := PointOf(m.kitchen.Place[tile])
			b.Stations = append(b.Stations, Station{tile.String(), at, m.describe(tile, rules), m.step - seen})
		}
	}
	for _, cell := range m.nearestStocked() {
		b.Counters = append(b.Counters, Counter{PointOf(cell), m.counters[cell].String()})
	}
}

func (m *Memory) nearestStocked() []sim.Cell {
	own := m.scene.Cogs[m.seat].Cell
	empty := func(c sim.Cell) bool { return m.counters[c] == sim.Nothing }
	stocked := slices.DeleteFunc(slices.Clone(m.kitchen.Counters), empty)
	slices.SortStableFunc(stocked, func(a, b sim.Cell) int { return own.Distance(a) - own.Distance(b) })
	return stocked[:min(len(stocked), maxCounters)]
}

func (m *Memory) describe(tile sim.Tile, rules *sim.Rules) string {
	switch s := &m.scene; {
	case tile == sim.Board:
		return fmt.Sprintf("%d salad, %d soup, %d fries",
			s.Tickets.Of(sim.Salad).Count(), s.Tickets.Of(sim.Soup).Count(), s.Tickets.Of(sim.Fries).Count())
	case tile == sim.Pot:
		return describeCooker(s.Pot, rules.SoupBurnTicks)
	case tile == sim.Fryer:
		return describeCooker(s.Fryer, rules.FriesBurnTicks)
	case tile == sim.Sink && s.Wash > 0:
		return fmt.Sprintf("washing, %d of %d", s.Wash, rules.WashTicks)
	case tile == sim.ChopStation && s.Chop.Progress > 0:
		return fmt.Sprintf("chopping %s, %d of %d", s.Chop.Item, s.Chop.Progress, rules.ChopTicks)
	case tile == sim.ChopStation && s.Chop.Item != sim.Nothing:
		return "holds " + s.Chop.Item.String()
	}
	return sim.Idle.String()
}

func describeCooker(cooker sim.Cooker, burnTicks int) string {
	switch cooker.Phase {
	case sim.Loaded:
		return "holds " + cooker.Item.String()
	case sim.Cooking:
		return fmt.Sprintf("cooking, ready in %d", cooker.Timer)
	case sim.Ready:
		return fmt.Sprintf("ready, burns in %d", burnTicks-int(cooker.Age)+1)
	}
	return cooker.Phase.String()
}

// Count writes a number with the singular or the plural of its noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}
