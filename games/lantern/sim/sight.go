package sim

import "cogarena/game/intmath"

const (
	// CellSize is the side of the cells on which sight is worked out.
	CellSize = 8
	// HiderSight is how far a hider can see a seeker.
	HiderSight = 700
	// beamProbe is how far from a hider a beam is noticed.
	beamProbe = 220
	// doorID is the door's place among the things that block sight.
	doorID = MaxCrates
)

// bands indexes rectangles, one to a bit, by the columns and rows of cells that
// they cover: a cell lies in those that are in both its column and its row.
// Moving a rectangle is thus a few writes, and there is no grid to keep or copy.
type bands struct{ columns, rows lines }

// place puts a rectangle in a new place, and reports whether it covers other cells now. An empty one is nowhere.
func (b *bands) place(id CrateID, r Rect) (changed bool) {
	columns, rows := spanOf(r.X, r.W), spanOf(r.Y, r.H)
	if columns != b.columns.spans[id] {
		b.columns.cover(id, columns)
		changed = true
	}
	if rows != b.rows.spans[id] {
		b.rows.cover(id, rows)
		changed = true
	}
	return changed
}

func (b *bands) at(p Point) uint16 { return b.columns.at(p.X) & b.rows.at(p.Y) }

// span is the columns or rows of cells from start up to end.
type span struct{ start, end uint8 }

func spanOf(from, size int) span {
	return span{uint8(uint(max(from, 0)) / CellSize), uint8(uint(from+size+CellSize-1) / CellSize)}
}

// lines are the columns or the rows.
type lines struct {
	covered [256]uint16
	spans   [doorID + 1]span
}

func (l *lines) at(pixel int) uint16 { return l.covered[uint8(uint(pixel)/CellSize)] }

func (l *lines) cover(id CrateID, to span) {
	bit, from := uint16(1)<<id, l.spans[id]
	for i := min(from.start, to.start); i < max(from.start, to.start); i++ {
		l.covered[i] ^= bit
	}
	for i := min(from.end, to.end); i < max(from.end, to.end); i++ {
		l.covered[i] ^= bit
	}
	l.spans[id] = to
}

// wallCells is non-zero for each cell that holds some wall, by row and then column.
var wallCells [256 * 256]uint8

func init() {
	for _, wall := range Walls {
		for y := wall.Y / CellSize; y <= (wall.Y+wall.H-1)/CellSize; y++ {
			for x := wall.X / CellSize; x <= (wall.X+wall.W-1)/CellSize; x++ {
				wallCells[y<<8|x] = 1
			}
		}
	}
}

// Opaque reports whether the cell that holds p blocks sight.
func (w *World) Opaque(p Point) bool { return w.dark(cellOf(p), 0) }

func cellOf(p Point) uint16 { return uint16(uint(p.Y)/CellSize<<8 + uint(p.X)/CellSize) }

func (w *World) dark(cell, ignored uint16) bool {
	return uint16(wallCells[cell])|w.opaque.columns.covered[uint8(cell)]&w.opaque.rows.covered[cell>>8]&^ignored != 0
}

// Sees reports whether no opaque cell lies between two points. It is not symmetric.
func (w *World) Sees(from, to Point) bool { return w.obstruction(from, to, 0, 0) == 0 }

// SightHint remembers where a line of sight was last blocked, in cells from its end. A line to the same place from
// nearby is usually blocked there too, so that cell is worth trying first. No hint can change an answer.
type SightHint uint8

// SeesAgain is Sees, and quicker when it is asked again and again about one place.
func (w *World) SeesAgain(from, to Point, hint *SightHint) bool {
	*hint = w.obstruction(from, to, 0, *hint)
	return *hint == 0
}

// sightline remembers whether one cell saw another, while nothing opaque has moved.
type sightline struct {
	from, to uint16
	known    bool
	blocked  SightHint
}

// seesSeat is Sees for two cogs, which stay in their cells for several ticks at a time.
func (w *World) seesSeat(viewer, seat int) bool {
	from, to, line := w.Cogs[viewer].Pos, w.Cogs[seat].Pos, &w.sightlines[viewer][uint(seat)/2]
	if !line.known || line.from != cellOf(from) || line.to != cellOf(to) {
		line.from, line.to, line.known = cellOf(from), cellOf(to), true
		line.blocked = w.obstruction(from, to, 0, line.blocked)
	}
	return line.blocked == 0
}

// blockSight puts a crate or the door in the way of the light.
func (w *World) blockSight(id CrateID, r Rect) {
	if w.opaque.place(id, r) {
		w.sightlines = [Seats][TeamSize]sightline{}
	}
}

// obstruction finds an opaque cell between two points on the map, or returns 0. It looks through the crates whose bits
// are ignored.
func (w *World) obstruction(from, to Point, ignored uint16, hint SightHint) SightHint {
	start, end := cellOf(from), cellOf(to)
	dx, dy := int(uint8(end))-int(uint8(start)), int(end>>8)-int(start>>8)
	long, short := intmath.Abs(dx), intmath.Abs(dy)
	onward, aside := uint16(dx>>signBit|1), uint16(dy>>signBit|1)<<8
	if long < short {
		long, short, onward, aside = short, long, aside, onward
	}
	if steps := long - int(hint); hint != 0 && steps > 0 {
		// After so many steps onward, the line has stepped aside by its slope times as many, with halves rounded down.
		asides := uint32(2*short*steps+long-1) / uint32(2*long)
		if w.dark(start+onward*uint16(steps)+aside*uint16(asides), ignored) {
			return hint
		}
	}
	cell, drift := start, -long-1
	for left := long - 1; left > 0; left-- {
		// All ones when the line steps aside. A branch here would be mispredicted half the time.
		drift += 2 * short
		steps := ^(drift >> signBit)
		cell += onward + aside&uint16(steps)
		drift -= (2 * long) & steps
		if w.dark(cell, ignored) {
			return SightHint(left)
		}
	}
	return 0
}

// coneBound is the signed square of the cosine of an angle safely wider than the cone.
func coneBound(brads int) int64 {
	const margin = 4
	if brads+margin > FullTurn/2-margin {
		return -2 * unitLength * unitLength
	}
	cos := int64(headings[brads+margin].X)
	return cos * intmath.Abs(cos)
}

// mayNotice is a quick test. All the points that a seeker can light or tag pass, and few others.
func (w *World) mayNotice(seeker *Cog, p Point) bool {
	x, y := p.X-seeker.Pos.X, p.Y-seeker.Pos.Y
	d2 := x*x + y*y
	if d2 > w.farBound {
		return false
	}
	ahead := int64(x*headings[seeker.Aim].X + y*headings[seeker.Aim].Y)
	return ahead*max(ahead, -ahead) >= w.coneBound*int64(d2) || d2 <= w.closeBound
}

// InBeam reports whether p is within a seeker's bubble or cone, whatever stands between.
func (w *World) InBeam(seeker *Cog, p Point) bool {
	if !w.mayNotice(seeker, p) {
		return false
	}
	offset := p.Sub(seeker.Pos)
	d2 := offset.dot(offset)
	return d2 <= w.Bubble*w.Bubble ||
		d2 <= w.LanternRange*w.LanternRange && intmath.Abs(turnBetween(seeker.Aim, Bearing(offset))) <= w.ConeBrads
}

// Lights reports whether a seeker's lantern reaches p, in either act.
func (w *World) Lights(seeker *Cog, p Point) bool {
	return w.InBeam(seeker, p) && w.Sees(seeker.Pos, p)
}

// Lighter is the lowest seat whose lantern reaches p, or Nobody.
func (w *World) Lighter(p Point) int {
	for seat := 1 - w.Half; seat < Seats; seat += 2 {
		if w.Lights(&w.Cogs[seat], p) {
			return seat
		}
	}
	return Nobody
}

// CrateLit reports whether the hunt is on and a beam reaches the centre of an
// unbroken crate, which does not shade itself.
func (w *World) CrateLit(id CrateID) bool {
	crate := &w.crates[id]
	if !w.Hunting || crate.State == Broken {
		return false
	}
	for seat := 1 - w.Half; seat < Seats; seat += 2 {
		if seeker := &w.Cogs[seat]; w.InBeam(seeker, crate.Pos) && w.obstruction(seeker.Pos, crate.Pos, 1<<id, 0) == 0 {
			return true
		}
	}
	return false
}

// BeamNear reports whether the hunt is on and a seeker lights p or one of four points around it.
func (w *World) BeamNear(seeker *Cog, p Point) bool {
	if reach := max(w.LanternRange, w.Bubble) + beamProbe; !w.Hunting || seeker.Pos.Dist2(p) > reach*reach {
		return false
	}
	for _, probe := range &beamProbes {
		if at := p.Add(probe).Inset(0); w.mayNotice(seeker, at) && w.Lights(seeker, at) {
			return true
		}
	}
	return false
}

var beamProbes = [...]Point{{}, {beamProbe, 0}, {-beamProbe, 0}, {0, beamProbe}, {0, -beamProbe}}

// Band is a seeker's heartbeat: how close the nearest hider is.
type Band uint8

// The bands.
const (
	Cold Band = iota
	Cool
	Warm
	Hot
	Burning
)

// BandNames names the bands, and BandReach gives the greatest distance of each.
var (
	BandNames = [...]string{"cold", "cool", "warm", "hot", "burning"}
	BandReach = [...]int{Width + Height, 750, 450, 260, 120}
)

// BandAt is the heartbeat for a hider at a squared distance.
func BandAt(d2 int) Band {
	band := Cold
	for band < Burning && d2 < (band+1).beyond() {
		band++
	}
	return band
}

// beyond is the least squared distance that is too far for the band.
func (b Band) beyond() int { return (BandReach[b] + 1) * (BandReach[b] + 1) }

// Ring gives the band's squared distances: from inner, up to but not including outer.
func (b Band) Ring() (inner, outer int) {
	if b < Burning {
		inner = (b + 1).beyond()
	}
	return inner, b.beyond()
}

// Heartbeat is what a seat feels. It is Cold for a hider, and until a tick of the hunt has run.
func (w *World) Heartbeat(seat int) Band {
	band := Cold
	if w.Cogs[seat].Hider || w.Tick <= w.HuntStart() {
		return band
	}
	for _, hider := range w.Hiders() {
		if !w.Cogs[hider].Found {
			band = max(band, BandAt(w.Cogs[hider].Pos.Dist2(w.Cogs[seat].Pos)))
		}
	}
	return band
}
