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
// It keeps each cell's tokens ready as two words, with the cell itself in place
// of their location. An observation is then one addition and one store for each
// word of each cell in the window, with no branch that depends on what is there.
type Observer struct {
	world   *sim.World
	windows *[sim.Cells]window
	moved   byte
	cells   [256]packed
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
	o.scene.Cogs = w.Cogs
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
	pad(out[o.writeCells(out, o.writeGlobals(seat, into), from, o.windows[from]):])
}

const paddingRun = 3 * 32

var padding = [paddingRun]byte(blank)

// pad stops where it meets the padding of the observation that was there before.
func pad(rest []byte) {
	for ; len(rest) > paddingRun; rest = rest[paddingRun:] {
		*(*[paddingRun]byte)(rest) = padding
		if rest[paddingRun] == PaddingLocation {
			return
		}
	}
	copy(rest, padding[:])
}

// writeGlobals returns the number of bytes written.
func (o *Observer) writeGlobals(seat int, into *Observation) uint {
	cog, start := &o.world.Cogs[seat], o.world.Kitchen.Starts[seat]
	into[0] = Token{GlobalLocation, FeatureCompletion, o.completion}
	into[1] = Token{GlobalLocation, FeatureLastAction, byte(cog.Action) * flag(!cog.Failed)}
	into[2] = Token{GlobalLocation, o.moved, flag(cog.Moved)}
	into[3] = Token{GlobalLocation, FeatureLastReward, 0}
	dx, dy := cog.Cell.X()-start.X(), cog.Cell.Y()-start.Y()
	into[4] = Token{GlobalLocation, FeatureEast + flag(dx < 0), byte(max(dx, -dx))}
	n := 4 + flag(dx != 0)
	into[n] = Token{GlobalLocation, FeatureNorth + flag(dy > 0), byte(max(dy, -dy))}
	return 3 * uint(n+flag(dy != 0))
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// longestRun is a power of two above the bytes that real tokens can fill. Masking with it spares a bounds check.
const longestRun = 1024

// writeCells is kept out of line, where its loop has the registers to itself.
//
//go:noinline
func (o *Observer) writeCells(out *[3 * MaxTokens]byte, n uint, from sim.Cell, cells []sim.Cell) uint {
	// Every location ends up within its byte, so any borrows between bytes cancel.
	shift := uint64(CentreLocation - int64(from))
	low, high := shift*lowLocations, uint32(shift*highLocations)
	table, text := o.cells[:], out[:]
	for _, c := range cells {
		n %= longestRun
		cell, room := &table[c], (*[12]byte)(text[n:n+12])
		binary.LittleEndian.PutUint64(room[:8], cell.low+low)
		binary.LittleEndian.PutUint32(room[8:], cell.high+high)
		n += uint(cell.size)
	}
	return n
}

// refresh packs the cells that have changed.
func (o *Observer) refresh() {
	w, place := o.world, &o.world.Kitchen.Place
	o.tick, o.completion = w.Tick, byte(min(uint32(256*w.Tick)/uint32(w.MaxSteps), 255))
	for seat := range w.Cogs {
		o.cells[o.scene.Cogs[seat].Cell].size = 0
	}
	for seat := range w.Cogs {
		o.cells[w.Cogs[seat].Cell] = packCog(&w.Cogs[seat], seat)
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
		o.cells[place[sim.Pot]] = packCooker(place[sim.Pot], sim.Pot, w.Pot)
	}
	if o.scene.Fryer != w.Fryer {
		o.cells[place[sim.Fryer]] = packCooker(place[sim.Fryer], sim.Fryer, w.Fryer)
	}
	if o.scene.Wash != w.Wash {
		o.cells[place[sim.Sink]] = tagged(place[sim.Sink], sim.Sink).withAmount(sim.WashProgress, w.Wash)
	}
	if o.scene.Tickets != w.Tickets || o.listing != w.Listing {
		packBoard(o.cells[sim.Cells:][:boardRuns], w)
	}
	o.scene, o.listing = w.Scene, w.Listing
}
