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
	skin, watchedReach = 45_000, 300_000
	// roundingSlack covers the discs that truncation moves further than the handles.
	roundingSlack = 16
)

// wallSet has a bit for each wall.
type wallSet [MaxWalls / 64]uint64

// Obstacles finds the walls near a point: those that its column and its row both list.
type Obstacles struct {
	walls   []Wall
	poses   *[Headings]pose // at hand, since every substep needs it
	columns [WorldWidth>>stripShift + 1]wallSet
	rows    [WorldHeight>>stripShift + 1]wallSet
}

// NewObstacles indexes up to MaxWalls walls, which must not change afterwards.
func NewObstacles(walls []Wall) *Obstacles {
	o := &Obstacles{walls: walls, poses: poses()}
	for i, wall := range walls {
		list(o.columns[:], uint(i), wall.Min.X, wall.Max.X)
		list(o.rows[:], uint(i), wall.Min.Y, wall.Max.Y)
	}
	return o
}

func list(strips []wallSet, wall uint, from, to int64) {
	strips = strips[strip(strips, from-lookAhead) : strip(strips, to+lookAhead)+1]
	for i := range strips {
		strips[i][wall/64] |= 1 << (wall % 64)
	}
}

func strip(strips []wallSet, at int64) int64 {
	return intmath.Clamp(at>>stripShift, 0, int64(len(strips))-1)
}

// freeArea is a region in which a disc's centre may move and meet no wall but the watched ones.
type freeArea struct {
	Rect
	watched wallSet
}

// find works out the free area around a disc.
func (b *freeArea) find(o *Obstacles, centre Vec, radius int64) {
	column, row := &o.columns[strip(o.columns[:], centre.X)], &o.rows[strip(o.rows[:], centre.Y)]
	b.Rect, b.watched = Square(centre, lookAhead-radius), wallSet{}
	for word := range column {
		for near := column[word] & row[word]; near != 0; near &= near - 1 {
			index := bits.TrailingZeros64(near)
			away := o.walls[64*word+index].away(centre)
			switch gap := away.abs(); {
			case gap.X >= max(gap.Y, radius+skin):
				narrow(&b.Min.X, &b.Max.X, centre.X, away.X, gap.X-radius)
			case gap.Y >= radius+skin:
				narrow(&b.Min.Y, &b.Max.Y, centre.Y, away.Y, gap.Y-radius)
			case gap.Longer(radius + skin):
				// Off a corner, the two axes share what room there is.
				shared := (gap.Len() - radius) * 2 / 3
				narrow(&b.Min.X, &b.Max.X, centre.X, away.X, shared)
				narrow(&b.Min.Y, &b.Max.Y, centre.Y, away.Y, shared)
			default:
				b.watched[word] |= 1 << index
				b.Rect = b.overlap(Square(centre, watchedReach))
			}
		}
	}
}

// narrow leaves no more than room on the side of centre where a wall is.
func narrow(low, high *int64, centre, away, room int64) {
	if away > 0 {
		*low = max(*low, centre-room)
	} else {
		*high = min(*high, centre+room)
	}
}

// surroundings is what a body remembers of the walls, so that most substeps need look at none.
type surroundings struct {
	freeAreas [Discs]freeArea
	// watching has a bit for each disc that has watched walls.
	watching uint8
	// Every disc is in its free area while, along each axis, the body's distance
	// from middle and the arm's from arm add up to less than leeway.
	middle, arm, leeway Vec
}

// hold reports whether the free areas are sure to hold a body that has moved.
func (s *surroundings) hold(pos, arm Vec) bool {
	return apart(pos.X, s.middle.X)+apart(arm.X, s.arm.X) < s.leeway.X &&
		apart(pos.Y, s.middle.Y)+apart(arm.Y, s.arm.Y) < s.leeway.Y
}

func apart(a, b int64) int64 { return max(a-b, b-a) }

// update finds new free areas for the discs that are at the edge of theirs, or beyond.
func (s *surroundings) update(o *Obstacles, pos Vec, at *pose) {
	free := Square(pos, lookAhead)
	for disc := range s.freeAreas {
		area, offset := &s.freeAreas[disc], at.axis.Times(discOffsets[disc])
		centre := pos.Add(offset)
		if low, high := centre.Sub(area.Min), area.Max.Sub(centre); min(low.X, low.Y, high.X, high.Y) < skin/4 {
			area.find(o, centre, Radius(disc))
			s.watching = s.watching&^(1<<disc) | uint8(bit(area.watched != wallSet{}))<<disc
		}
		free = free.overlap(Rect{area.Min.Sub(offset), area.Max.Sub(offset)})
	}
	s.middle, s.arm = free.Centre(), at.arm
	s.leeway = free.Max.Sub(s.middle).Sub(Vec{roundingSlack, roundingSlack})
}
