package view

import (
	"bytes"
	"encoding/binary"
	"unsafe"

	"cogarena/games/cooking/sim"
)

// Bytes is the observation as the 1500 bytes that it is in memory.
func (o *Observation) Bytes() *[3 * MaxTokens]byte { return (*[3 * MaxTokens]byte)(unsafe.Pointer(o)) }

var blank = bytes.Repeat([]byte{PaddingLocation}, 3*MaxTokens)

// Blank makes an observation with no tokens in the first 1500 bytes of memory.
func Blank(memory []byte) *Observation {
	copy(memory, blank)
	return (*Observation)(unsafe.Pointer((*[3 * MaxTokens]byte)(memory)))
}

// Observer turns the steps of one episode into observations.
//
// It keeps each cell's tokens ready as a word. An observation is then one addition and one store for each thing in the
// window, with no branch that depends on what is there.
type Observer struct {
	world   *sim.World
	windows *[sim.Cells]*window
	moved   byte
	cells   [256]packed
	// boardCount is how many of the boardPlaces are in use.
	boardCount uint8
	places     placeList // kept only to spare clearing it
	// The rest is the state that cells was last packed from.
	tick       int
	completion byte
	scene      sim.Scene
	listing    sim.Listing
	counters   [sim.Cells]sim.Item
}

// NewObserver starts to follow a world.
func NewObserver(w *sim.World) *Observer {
	o := &Observer{world: w, windows: windows[w.Kitchen.Index](), moved: MovedFeature(w.TicketSlots()), tick: -1}
	for cell, tile := range w.Kitchen.Tiles {
		if tile > sim.Floor {
			o.cells[cell] = tagged(sim.Cell(cell), tile)
		}
	}
	return o
}

// Clone returns a copy that follows w, which must be a copy of the observer's own world.
func (o *Observer) Clone(w *sim.World) *Observer {
	clone := *o
	clone.world = w
	return &clone
}

// Observe writes a seat's observation of the world as it is now, over zeros or an earlier observation.
func (o *Observer) Observe(seat int, into *Observation) {
	w := o.world
	if o.tick != w.Tick {
		o.refresh()
	}
	from, out := w.Cogs[seat].Cell, into.Bytes()
	window := o.windows[from]
	mate := func(after uint8) gap {
		mate := (uint8(seat) + after) % sim.Seats
		return window.gaps[w.Cogs[mate].Cell].holding(cogPlaces+2*mate, 2)
	}
	board := window.gaps[w.Kitchen.Place[sim.Board]].holding(boardPlaces, o.boardCount)
	count := window.list(&o.places, mate(1), mate(2), mate(3), board)
	n := o.writeGlobals(out, &w.Cogs[seat], window.displacements[seat])
	pad(out[o.writeCells(out, n, seat, count):])
}

// pad stops where it meets the padding of the observation that was there before.
func pad(rest []byte) {
	const run = 3 * 16
	for ; len(rest) > run; rest = rest[run:] {
		// The compiler would call a function to copy more than 16 bytes at once.
		*(*[16]byte)(rest), *(*[16]byte)(rest[16:]), *(*[16]byte)(rest[32:]) = padding, padding, padding
		if rest[run] == PaddingLocation {
			return
		}
	}
	copy(rest, blank)
}

var padding = [16]byte(blank)

// writeGlobals returns the number of bytes written.
func (o *Observer) writeGlobals(out *[3 * MaxTokens]byte, cog *sim.Cog, displacement packed) uint {
	const global, full = packed(GlobalLocation * locations), 6
	action := byte(cog.Action) * flag(!cog.Failed)
	first := global | token(FeatureCompletion, o.completion) | token(FeatureLastAction, action)<<24
	second := global | token(o.moved, flag(cog.Moved)) | token(FeatureLastReward, 0)<<24
	binary.LittleEndian.PutUint64(out[:], uint64(first))
	binary.LittleEndian.PutUint64(out[full:], uint64(second))
	binary.LittleEndian.PutUint64(out[2*full:], uint64(displacement))
	return 2*full + displacement.size()
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// longestRun is a power of two above the bytes that real tokens can fill. Masking with it spares a bounds check.
const longestRun = 1024

// placesAtOnce is how many places writeCells takes in each round. Fewer rounds vary less, and are easier to predict.
const placesAtOnce = 4

// writeCells writes the seat's own cog and the listed places, from byte n on, and returns where they end.
func (o *Observer) writeCells(out *[3 * MaxTokens]byte, n uint, seat int, count uint8) uint {
	// Every location ends up within its byte, so any borrows between bytes cancel.
	shift := packed(CentreLocation-int64(o.world.Cogs[seat].Cell)) * locations
	write := func(place uint8) {
		at, tokens := n%longestRun, o.cells[place]
		binary.LittleEndian.PutUint64(out[at:at+8], uint64(tokens+shift))
		n += tokens.size()
	}
	write(cogPlaces + 2*uint8(seat))
	write(cogPlaces + 2*uint8(seat) + 1)
	for i := 0; i < int(count); i += placesAtOnce {
		write(o.places[i])
		write(o.places[i+1])
		write(o.places[i+2])
		write(o.places[i+3])
	}
	return n
}

// refresh packs the cells that have changed.
func (o *Observer) refresh() {
	w, place := o.world, &o.world.Kitchen.Place
	o.tick, o.completion = w.Tick, byte(min(uint32(256*w.Tick)/uint32(w.MaxSteps), 255))
	for seat := range w.Cogs {
		o.cells[cogPlaces+2*seat], o.cells[cogPlaces+2*seat+1] = packCog(&w.Cogs[seat], seat)
	}
	if o.counters != w.Counters {
		for _, cell := range w.Kitchen.Counters {
			if item := w.Counters[cell]; item != o.counters[cell] {
				o.counters[cell], o.cells[cell] = item, tagged(cell, sim.Counter).withItem(item)
			}
		}
	}
	if o.scene.Chop != w.Chop {
		o.cells[place[sim.ChopStation]] = packChopper(place[sim.ChopStation], w.Chop)
	}
	if o.scene.Pot != w.Pot {
		o.cells[place[sim.Pot]], o.cells[potPlace] = packCooker(place[sim.Pot], sim.Pot, w.Pot)
	}
	if o.scene.Fryer != w.Fryer {
		o.cells[place[sim.Fryer]], o.cells[fryerPlace] = packCooker(place[sim.Fryer], sim.Fryer, w.Fryer)
	}
	if o.scene.Wash != w.Wash {
		o.cells[place[sim.Sink]] = tagged(place[sim.Sink], sim.Sink).withAmount(sim.WashProgress, w.Wash)
	}
	if o.scene.Tickets != w.Tickets || o.listing != w.Listing {
		o.boardCount = packBoard(o.cells[boardPlaces:], w)
	}
	o.scene, o.listing = w.Scene, w.Listing
}
