package sim

import (
	"math/bits"

	"cogarena/game/intmath"
)

const (
	// MaxWalls is the most walls that Obstacles can hold; no course comes near it.
	MaxWalls = 128

	// The index cuts the world into strips about half a metre wide.
	stripShift = 19
	// lookAhead is how far beyond a strip its walls are listed.
	lookAhead = 3_200_000

	// A wall within skin of a disc's rim is watched, until the disc has moved by watchedReach.
	skin, watchedReach = 16_000, 450_000
	// A disc within edge of its free area's border gets a new area.
	edge = 4 * roundingSlack
	// roundingSlack covers the discs that truncation moves further than the handles, and the error of roughCentre.
	roundingSlack = 16
)

// wallSet has a bit for each wall. The compiler keeps a struct in registers, unlike an array.
type wallSet struct{ low, high uint64 }

// only is the set of one wall. A shift that is out of range gives 0.
func only(wall int) wallSet { return wallSet{1 << uint(wall), 1 << uint(wall-64)} }

// toggle adds the walls of t that s lacks, and removes those that it has.
func (s wallSet) toggle(t wallSet) wallSet { return wallSet{s.low ^ t.low, s.high ^ t.high} }

// first is the lowest wall of a set that is not empty.
func (s wallSet) first() int {
	low := bits.TrailingZeros64(s.low)
	return low + bits.TrailingZeros64(s.high)&-(low>>6)
}

// rest is the set without its first wall.
func (s wallSet) rest() wallSet {
	low, borrow := bits.Sub64(s.low, 1, 0)
	return wallSet{s.low & low, s.high & (s.high - borrow)}
}

// Obstacles finds the walls near a point: those that its column and its row both list.
type Obstacles struct {
	walls   []Wall
	columns [WorldWidth>>stripShift + 1]wallSet
	rows    [WorldHeight>>stripShift + 1]wallSet
}

// NewObstacles indexes up to MaxWalls walls, which must not change afterwards.
func NewObstacles(walls []Wall) *Obstacles {
	tabulatePoses()
	o := &Obstacles{walls: walls}
	for i, wall := range walls {
		markEnds(o.columns[:], only(i), wall.Min.X, wall.Max.X)
		markEnds(o.rows[:], only(i), wall.Min.Y, wall.Max.Y)
	}
	fillIn(o.columns[:])
	fillIn(o.rows[:])
	return o
}

// markEnds toggles a wall in the first strip that lists it, and in the one after the last.
func markEnds(strips []wallSet, wall wallSet, from, to int64) {
	first, end := strip(strips, from-lookAhead), strip(strips, to+lookAhead)+1
	strips[first] = strips[first].toggle(wall)
	if end < int64(len(strips)) {
		strips[end] = strips[end].toggle(wall)
	}
}

// fillIn lists each wall in the strips between its marks.
func fillIn(strips []wallSet) {
	for i := 1; i < len(strips); i++ {
		strips[i] = strips[i].toggle(strips[i-1])
	}
}

func strip(strips []wallSet, at int64) int64 {
	return intmath.Clamp(at>>stripShift, 0, int64(len(strips))-1)
}

// near lists the walls within lookAhead of a point, and some others.
func (o *Obstacles) near(p Vec) wallSet {
	column, row := o.columns[strip(o.columns[:], p.X)], o.rows[strip(o.rows[:], p.Y)]
	return wallSet{column.low & row.low, column.high & row.high}
}

// freeArea is a region in which a disc's centre may move and meet no wall but the watched ones.
type freeArea struct {
	Rect
	watched wallSet
	// bounds holds all the watched walls. Mostly there is just one.
	bounds Rect
	// reach is the square of the distance from bounds within which the disc may touch one.
	reach int64
}

// find works out the free area around a disc.
func (b *freeArea) find(o *Obstacles, centre Vec, radius int64) {
	back, forward, nearest := o.clearance(centre, radius+skin)
	b.watched = wallSet{}
	for ; nearest != (wallSet{}); nearest = nearest.rest() {
		wall := &o.walls[nearest.first()].Rect
		if away := wall.away(centre); away.Longer(radius + skin) {
			// Off a corner, the two axes share what room there is.
			shared := radius + (away.Len()-radius)*2/3
			back, forward = back.limitWhere(away, 1, shared), forward.limitWhere(Vec{}.Sub(away), 1, shared)
		} else {
			b.watch(nearest.first(), wall, radius)
			reach := Vec{radius + watchedReach, radius + watchedReach}
			back, forward = back.min(reach), forward.min(reach)
		}
	}
	rim := Vec{radius, radius}
	b.Rect = Rect{centre.Sub(back).Add(rim), centre.Add(forward).Sub(rim)}
}

// clearance measures a rectangle around p that holds no wall, but for the nearest: those within least on both axes.
func (o *Obstacles) clearance(p Vec, least int64) (back, forward Vec, nearest wallSet) {
	back, forward = Vec{lookAhead, lookAhead}, Vec{lookAhead, lookAhead}
	for near := o.near(p); near != (wallSet{}); near = near.rest() {
		wall := &o.walls[near.first()]
		behind, ahead := p.Sub(wall.Max), wall.Min.Sub(p)
		// It is enough to stay clear of a wall along one axis, so take the one with the most room.
		if room := max(behind.X, behind.Y, ahead.X, ahead.Y); room >= least {
			back, forward = back.limitWhere(behind, room, room), forward.limitWhere(ahead, room, room)
		} else {
			nearest = nearest.toggle(only(near.first()))
		}
	}
	return back, forward, nearest
}

// limitWhere lowers v to at most limit, along each axis on which gap is at least threshold.
func (v Vec) limitWhere(gap Vec, threshold, limit int64) Vec {
	x, y := min(v.X, limit), min(v.Y, limit)
	if gap.X >= threshold {
		v.X = x
	}
	if gap.Y >= threshold {
		v.Y = y
	}
	return v
}

// roomy reports whether a disc's centre is clear of the area's edge.
func (b *freeArea) roomy(p Vec) bool {
	return p.X-b.Min.X >= edge && p.Y-b.Min.Y >= edge && b.Max.X-p.X >= edge && b.Max.Y-p.Y >= edge
}

func (b *freeArea) watch(index int, wall *Rect, radius int64) {
	if b.watched == (wallSet{}) {
		b.bounds, b.reach = *wall, (radius+roundingSlack)*(radius+roundingSlack)
	}
	b.watched, b.bounds = b.watched.toggle(only(index)), Rect{b.bounds.Min.min(wall.Min), b.bounds.Max.max(wall.Max)}
}

// surroundings is what a body remembers of the walls, so that most substeps need look at none.
type surroundings struct {
	freeAreas [Discs]freeArea
	// watching has a bit for each disc that has watched walls.
	watching uint
	// Every disc is in its free area while each handle is less than size beyond its corner, along both axes.
	foreCorner, aftCorner, size Vec
}

// hold reports whether the free areas are sure to hold a body that has moved.
func (s *surroundings) hold(pos, arm Vec) bool {
	return uint64(pos.X+arm.X-s.foreCorner.X) < uint64(s.size.X) &&
		uint64(pos.X-arm.X-s.aftCorner.X) < uint64(s.size.X) &&
		uint64(pos.Y+arm.Y-s.foreCorner.Y) < uint64(s.size.Y) &&
		uint64(pos.Y-arm.Y-s.aftCorner.Y) < uint64(s.size.Y)
}

// mayTouch has a bit for each disc that may have sunk into a wall.
func (s *surroundings) mayTouch(pos, axis Vec) (discs uint) {
	for rest := s.watching; rest != 0; rest &= rest - 1 {
		disc := bits.TrailingZeros(rest)
		area := &s.freeAreas[disc]
		if away := area.bounds.away(roughCentre(pos, axis, disc)); away.Dot(away) < area.reach {
			discs |= rest & -rest
		}
	}
	return discs
}

// update finds new free areas for the discs that are at the edge of theirs, or beyond.
func (s *surroundings) update(o *Obstacles, pos Vec, at pose) {
	back, forward, cramped := s.leeway(pos, at.axis())
	for ; cramped != 0; cramped &= cramped - 1 {
		disc := bits.TrailingZeros(cramped)
		area, centre := &s.freeAreas[disc], roughCentre(pos, at.axis(), disc)
		// The hull's discs follow each other, so the one ahead has often found an area that will do.
		switch {
		case disc < HullDiscs-1 && s.freeAreas[disc+1].roomy(centre):
			*area = s.freeAreas[disc+1]
		case 0 < disc && disc < HullDiscs && s.freeAreas[disc-1].roomy(centre):
			*area = s.freeAreas[disc-1]
		default:
			area.find(o, centre, Radius(disc))
		}
		s.watching = s.watching&^(1<<disc) | uint(bit(area.watched != wallSet{}))<<disc
		back, forward = back.min(centre.Sub(area.Min)), forward.min(area.Max.Sub(centre))
	}
	// Each disc lies between the handles, so it goes no further than they do.
	slack := Vec{roundingSlack, roundingSlack}
	back, forward = back.Sub(slack), forward.Sub(slack)
	s.foreCorner, s.aftCorner, s.size = pos.Add(at.arm()).Sub(back), pos.Sub(at.arm()).Sub(back), back.Add(forward)
}

// leeway is how far all the discs may go back and forward, but for those that are cramped in their free areas.
func (s *surroundings) leeway(pos, axis Vec) (back, forward Vec, cramped uint) {
	back, forward = Vec{lookAhead, lookAhead}, Vec{lookAhead, lookAhead}
	for disc := range s.freeAreas {
		area, centre := &s.freeAreas[disc], roughCentre(pos, axis, disc)
		if area.roomy(centre) {
			back, forward = back.min(centre.Sub(area.Min)), forward.min(area.Max.Sub(centre))
		} else {
			cramped |= 1 << disc
		}
	}
	return back, forward, cramped
}
