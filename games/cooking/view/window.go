package view

import (
	"slices"
	"sync"

	"cogarena/games/cooking/sim"
)

// chunk is the most bytes that the compiler copies without calling a function.
type chunk [16]uint8

// usualPlaces is more than most windows have, the empty ones at their end included.
const usualPlaces = 4 * len(chunk{})

// placeList lists places. It has room to spare, so that no offset of one byte needs checking.
type placeList [256 + 2*usualPlaces]uint8

// window is what is in sight of a floor cell, in the order of an observation.
type window struct {
	// fixed lists count places: those of the counters and stations. The rest of it is empty places.
	fixed placeList
	count uint8
	// gaps says where among them each cell's moving tokens go.
	gaps [sim.Cells]gap
	// displacements holds the last global tokens of each seat, were it to stand here.
	displacements [sim.Seats]packed
}

// gap is where some places are to be inserted among a window's fixed ones. From the highest byte down, it has the
// number of fixed places before it, its cell's rank in the window, the first place to insert, and how many. So gaps
// sort into the order of an observation. The last byte of a window's own gaps is a mask: 0 for a cell out of sight.
type gap uint32

// holding fills a window's gap with count places, from first on.
func (g gap) holding(first, count uint8) gap { return g&(^gap(0xff)|gap(count)) | gap(first)<<8 }

// windows gives, for each kitchen, the window of each floor cell.
var windows = func() (all []func() *[sim.Cells]*window) {
	for _, kitchen := range sim.Kitchens {
		all = append(all, sync.OnceValue(func() *[sim.Cells]*window {
			windows := new([sim.Cells]*window)
			for from, tile := range kitchen.Tiles {
				if tile == sim.Floor {
					windows[from] = newWindow(kitchen, sim.Cell(from))
				}
			}
			return windows
		}))
	}
	return all
}()

func newWindow(kitchen *sim.Kitchen, from sim.Cell) *window {
	var cells []sim.Cell
	for cell, tile := range kitchen.Tiles {
		if tile != sim.Outside && Sees(from, sim.Cell(cell)) {
			cells = append(cells, sim.Cell(cell))
		}
	}
	slices.SortStableFunc(cells, func(a, b sim.Cell) int { return from.Distance(a) - from.Distance(b) })
	w := new(window)
	var fixed []uint8
	for seat, start := range kitchen.Starts {
		w.displacements[seat] = packDisplacement(start, from)
	}
	for rank, cell := range cells {
		switch kitchen.Tiles[cell] {
		case sim.Floor:
		case sim.Pot:
			fixed = append(fixed, uint8(cell), potPlace)
		case sim.Fryer:
			fixed = append(fixed, uint8(cell), fryerPlace)
		default:
			fixed = append(fixed, uint8(cell))
		}
		w.gaps[cell] = gap(len(fixed))<<24 | gap(rank)<<16 | 0xff
	}
	w.count = uint8(len(fixed))
	copy(w.fixed[:], append(fixed, slices.Repeat([]uint8{emptyPlace}, len(w.fixed))...))
	return w
}

// counting lists the numbers of all places, and a few more.
var counting = func() (numbers [256 + len(chunk{})]uint8) {
	for i := range numbers {
		numbers[i] = uint8(i)
	}
	return numbers
}()

// list writes the fixed places with others in four gaps, and then a few empty ones. It returns the count without those.
// Each copy has a fixed size and overwrites the excess of the last, so that nothing branches on where the cogs are.
func (w *window) list(into *placeList, a, b, c, d gap) (count uint8) {
	a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
	a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
	b, c = min(b, c), max(b, c)
	w.resume(into, 0, 0)
	count = w.insert(into, a, 0)
	count = w.insert(into, b, count)
	count = w.insert(into, c, count)
	return w.count + w.insert(into, d, count)
}

// insert fills a gap, given how many places have been inserted before it. It returns how many have been now.
func (w *window) insert(into *placeList, g gap, inserted uint8) uint8 {
	before := uint8(g >> 24)
	*(*chunk)(into[before+inserted:]) = chunk(counting[uint8(g>>8):])
	inserted += uint8(g)
	w.resume(into, before, before+inserted)
	return inserted
}

// resume writes the fixed places from first on, and a few empty ones.
func (w *window) resume(into *placeList, first, at uint8) {
	from, to := (*[2 * usualPlaces]uint8)(w.fixed[first:]), (*[2 * usualPlaces]uint8)(into[at:])
	*(*chunk)(to[:]) = chunk(from[:])
	*(*chunk)(to[16:]) = chunk(from[16:])
	*(*chunk)(to[32:]) = chunk(from[32:])
	*(*chunk)(to[48:]) = chunk(from[48:])
	if end := int(w.count) + placesAtOnce; end > usualPlaces {
		copy(to[usualPlaces:], from[usualPlaces:end])
	}
}
