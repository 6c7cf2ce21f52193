package sim

import (
	"math"
	"math/bits"
)

// segment is one straight piece of a course's line.
type segment struct {
	from, span, direction Vec
	length                int64
	// before is the length of all earlier segments.
	before int64
	// due is the gap as a tracker last estimated it, plus its odometer at that time.
	due int64
}

// fineShift scales a segment's direction finely enough to measure across the warehouse with.
const fineShift = 30

func newSegment(from, to Vec) segment {
	s := segment{from: from, span: to.Sub(from), length: to.Sub(from).Len()}
	s.direction = s.span.Scale(1<<fineShift, max(1, s.length))
	return s
}

// estimate is the gap to within trackerSlack, with no division.
func (s *segment) estimate(p Vec) int64 { return int64(math.Sqrt(float64(s.squaredEstimate(p)))) }

func (s *segment) squaredEstimate(p Vec) int64 {
	x, y := p.X-s.from.X, p.Y-s.from.Y
	along, aside := (x*s.direction.X+y*s.direction.Y)>>fineShift, (y*s.direction.X-x*s.direction.Y)>>fineShift
	beyond := max(0, -along, along-s.length)
	return aside*aside + beyond*beyond
}

// along is how far along the segment p lies.
func (s *segment) along(p Vec) int64 {
	dot := p.Sub(s.from).Dot(s.span)
	if dot <= 0 {
		return 0
	}
	return min(dot/s.length, s.length)
}

// gap is how far from the segment p lies.
func (s *segment) gap(p Vec) int64 {
	offset := p.Sub(s.from)
	if along := s.along(p); along > 0 {
		offset = offset.Sub(s.span.Scale(along, s.length))
	}
	return offset.Len()
}

const (
	// trackerSlack is well over the error that truncation leaves in a gap or its estimate.
	trackerSlack = 500
	trackerReach = 300_000
)

// tracker follows a point along a course's line. No segment's gap can change by
// more than the point has moved, so few of them can become the nearest soon.
type tracker struct {
	segments []segment
	// Within trackerReach of anchor, the nearest segment is one of candidates, which has a bit for each.
	anchor     Vec
	candidates uint32
	nearest    int
	// odometer adds up the moves of the anchor.
	odometer int64
	// slack is the most that trackerSlack can amount to between two candidates' squared estimates.
	slack int64
}

// newTracker takes the line of a route of at most MaxRouteCells.
func newTracker(line []Vec) tracker {
	t := tracker{segments: make([]segment, len(line)-1)}
	var before int64
	for i := range t.segments {
		t.segments[i] = newSegment(line[i], line[i+1])
		t.segments[i].before = before
		before += t.segments[i].length
	}
	t.moveAnchor(line[0])
	return t
}

// arc is the distance along the line to the point on it that is nearest to p.
func (t *tracker) arc(p Vec) int64 {
	if p.Sub(t.anchor).Longer(trackerReach) {
		t.moveAnchor(p)
	}
	t.nearest = bits.TrailingZeros32(t.candidates)
	if t.candidates&(t.candidates-1) != 0 {
		t.choose(p)
	}
	nearest := &t.segments[t.nearest]
	return nearest.before + nearest.along(p)
}

// choose finds the nearest of several candidates, starting from the first. Of two equally near, the earlier counts.
func (t *tracker) choose(p Vec) {
	least := t.segments[t.nearest].squaredEstimate(p)
	for rest := t.candidates & (t.candidates - 1); rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros32(rest)
		estimate := t.segments[i].squaredEstimate(p)
		if estimate < least-t.slack || estimate < least+t.slack && t.segments[i].gap(p) < t.segments[t.nearest].gap(p) {
			t.nearest, least = i, estimate
		}
	}
}

// moveAnchor finds the candidates around p, measuring only the segments that may have become one.
func (t *tracker) moveAnchor(p Vec) {
	// Twice the reach, since the point may leave the nearest segment as fast as it approaches another.
	const lead = 2 * (trackerReach + trackerSlack)
	t.odometer += p.Sub(t.anchor).Len() + 1
	furthest := t.segments[t.nearest].estimate(p) + lead
	t.anchor, t.candidates, t.slack = p, 0, 2*trackerSlack*(furthest+lead)
	horizon := t.odometer + furthest
	for i := range t.segments {
		if s := &t.segments[i]; s.due <= horizon {
			s.due = t.odometer + s.estimate(p)
			t.candidates |= uint32(bit(s.due <= horizon)) << i
		}
	}
}
