package frames

import (
	"cmp"
	"slices"

	"cogarena/game/frames"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// These are the documents that games/cooking/page/types.js describes.

type layout struct {
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	Counters []frames.Point `json:"counters"`
	Stations []station      `json:"stations"`
}

type station struct {
	frames.Point
	Kind string `json:"kind"`
}

type board struct {
	Cogs    []cog          `json:"cogs"`
	Work    []work         `json:"work,omitempty"`
	Tickets []ticket       `json:"tickets"`
	Pops    []pop          `json:"pops,omitempty"`
	Heat    []heat         `json:"heat,omitempty"`
	Unseen  []frames.Point `json:"unseen,omitempty"`
}

type cog struct {
	frames.Point
	Seat int    `json:"seat"`
	Item string `json:"item,omitempty"`
	// Reach is the direction of a move that left the cog where it was.
	Reach   *frames.Point `json:"reach,omitempty"`
	Blocked bool          `json:"blocked,omitempty"`
}

type work struct {
	frames.Point
	Item  string  `json:"item,omitempty"`
	State string  `json:"state,omitempty"`
	Share float64 `json:"share,omitempty"`
	Ticks int     `json:"ticks"`
}

type ticket struct {
	ID     int    `json:"id"`
	Recipe string `json:"recipe"`
	Dish   string `json:"dish"`
	// Ticks and Share are the time left. Only spectators are shown it.
	Ticks int     `json:"ticks,omitempty"`
	Share float64 `json:"share,omitempty"`
}

// pop is a word that floats up from a station.
type pop struct {
	frames.Point
	Text string  `json:"text"`
	Good bool    `json:"good"`
	Age  float64 `json:"age"`
}

type heat struct {
	frames.Point
	Count int     `json:"count"`
	Share float64 `json:"share"`
}

func newLayout(k *sim.Kitchen) layout {
	s := layout{Width: k.Width, Height: k.Height}
	for _, cell := range k.Counters {
		s.Counters = append(s.Counters, point(cell))
	}
	for _, tile := range sim.Stations {
		s.Counters = append(s.Counters, point(k.Place[tile]))
		s.Stations = append(s.Stations, station{point(k.Place[tile]), tile.String()})
	}
	return s
}

func point(c sim.Cell) frames.Point { return frames.Point{X: float64(c.X()), Y: float64(c.Y())} }

// sees reports whether a cell is in an observer's observation.
func (r *Renderer) sees(observer int, cell sim.Cell) bool {
	return observer == frames.Spectator || view.Sees(r.world.Cogs[observer].Cell, cell)
}

func (r *Renderer) board(observer int) board {
	w := r.world
	var b board
	for index, tile := range &w.Kitchen.Tiles {
		switch cell := sim.Cell(index); {
		case tile == sim.Outside:
		case !r.sees(observer, cell):
			b.Unseen = append(b.Unseen, point(cell))
		case tile == sim.Board:
			b.Tickets = tickets(w, observer)
		default:
			if doing := workAt(w, cell); doing != (work{}) {
				doing.Point = point(cell)
				b.Work = append(b.Work, doing)
			}
		}
	}
	for seat := range w.Cogs {
		if r.sees(observer, w.Cogs[seat].Cell) {
			b.Cogs = append(b.Cogs, r.cog(seat, observer))
		}
	}
	if observer == frames.Spectator {
		b.Heat = r.heat()
		for p, age := range r.pops.At(w.Tick) {
			p.Age = age
			b.Pops = append(b.Pops, p)
		}
	}
	return b
}

func (r *Renderer) cog(seat, observer int) cog {
	c := &r.world.Cogs[seat]
	shown := cog{Point: point(c.Cell), Seat: seat, Item: c.Holding.String()}
	if !c.Moved && c.Action != sim.Noop && (observer == frames.Spectator || observer == seat) {
		target := point(c.Cell.Toward(c.Action))
		shown.Reach, shown.Blocked = &frames.Point{X: target.X - shown.X, Y: target.Y - shown.Y}, c.Failed
	}
	return shown
}

func workAt(w *sim.World, cell sim.Cell) work {
	byHand := func(item sim.Item, progress uint8, needed int) work {
		done := int(progress)
		return work{Item: item.String(), State: "working", Ticks: needed - done, Share: frames.Share(done, needed)}
	}
	switch tile := w.Kitchen.Tiles[cell]; {
	case tile == sim.ChopStation && w.Chop.Progress > 0:
		return byHand(w.Chop.Item, w.Chop.Progress, w.ChopTicks)
	case tile == sim.ChopStation:
		return work{Item: w.Chop.Item.String()}
	case tile == sim.Sink && w.Wash > 0:
		return byHand(sim.DirtyPlate, w.Wash, w.WashTicks)
	case tile == sim.Pot:
		return cooker(w.Pot, w.SoupCookTicks, w.SoupBurnTicks)
	case tile == sim.Fryer:
		return cooker(w.Fryer, w.FriesCookTicks, w.FriesBurnTicks)
	}
	return work{Item: w.Counters[cell].String()}
}

func cooker(c sim.Cooker, cookTicks, burnTicks int) work {
	switch c.Phase {
	case sim.Loaded:
		return work{Item: c.Item.String()}
	case sim.Cooking:
		left := int(c.Timer)
		return work{State: c.Phase.String(), Ticks: left, Share: frames.Share(cookTicks-left, cookTicks)}
	case sim.Ready:
		left := burnTicks - int(c.Age) + 1
		return work{State: c.Phase.String(), Ticks: left, Share: frames.Share(left, burnTicks)}
	case sim.Burned:
		return work{State: c.Phase.String()}
	}
	return work{}
}

// tickets lists the live ones: oldest first for a spectator, and by slot for a seat, whose tokens give no age.
func tickets(w *sim.World, observer int) []ticket {
	live := []ticket{}
	for slot := range w.Tickets.Slots() {
		recipe := sim.TicketRecipe(slot)
		shown := ticket{ID: slot, Recipe: recipe.String(), Dish: recipe.Dish().String()}
		if observer == frames.Spectator {
			id, expires := w.TicketIn(slot, w.Tick)
			shown.ID, shown.Ticks, shown.Share = id, expires-w.Tick, frames.Share(expires-w.Tick, w.TicketDeadline)
		}
		live = append(live, shown)
	}
	slices.SortFunc(live, func(a, b ticket) int { return cmp.Compare(a.ID, b.ID) })
	return live
}

func (r *Renderer) heat() (tiles []heat) {
	most := slices.Max(r.jams[:])
	for cell, count := range &r.jams {
		if count > 0 {
			tiles = append(tiles, heat{point(sim.Cell(cell)), count, frames.Share(count, most)})
		}
	}
	return tiles
}
