package sim

import (
	"math"

	"cogarena/game/intmath"
)

// segment is one straight piece of a course's line.
type segment struct {
	from, span, direction Vec
	length                int64
	// before is the length of all earlier segments.
	before int64
}

// fineShift scales a segment's direction finely enough to measure across the warehouse with.
const fineShift = 30

func newSegment(from, to Vec) segment {
	s := segment{from: from, span: to.Sub(from), length: to.Sub(from).Len()}
	s.direction = s.span.Scale(1<<fineShift, max(1, s.length))
	return s
}

// bounds brackets the gap, to within trackerSlack, with no division or root.
func (s *segment) bounds(p Vec) (low, high int64) {
	offset := p.Sub(s.from)
	along, aside := offset.Dot(s.direction)>>fineShift, intmath.Abs(torque(offset, s.direction)>>fineShift)
	beyond := max(0, -along, along-s.length)
	return max(aside, beyond, (aside+beyond)*11/16), aside + beyond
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

// trackerSlack is well over the error that truncation leaves in a gap or its bounds.
const trackerSlack = 500

// tracker follows a point along a course's line. No segment's gap can change by
// more than the point has travelled, so most calls measure none of them.
type tracker struct {
	segments []segment
	at       Vec
	odometer int64
	nearest  int
	// settled is the odometer's reading up to which nearest cannot change.
	settled int64
	// due holds a lower bound on each segment's gap, as last measured, plus the odometer at that time.
	due []int64
	// farDue is the least of due, leaving out the nearest segment and its two neighbours.
	farDue int64
}

func newTracker(line []Vec) tracker {
	t := tracker{segments: make([]segment, len(line)-1), due: make([]int64, len(line)-1)}
	var before int64
	for i := range t.segments {
		t.segments[i] = newSegment(line[i], line[i+1])
		t.segments[i].before = before
		before += t.segments[i].length
	}
	return t
}

// arc is the distance along the line to the point on it that is nearest to p.
// Of two segments that are equally near, the earlier counts.
func (t *tracker) arc(p Vec) int64 {
	moved := p.Sub(t.at).abs()
	t.at, t.odometer = p, t.odometer+moved.X+moved.Y
	if t.odometer >= t.settled {
		t.measure()
	}
	nearest := &t.segments[t.nearest]
	return nearest.before + nearest.along(p)
}

// measure finds the nearest segment again, looking only at those that could have become it.
func (t *tracker) measure() {
	was := t.nearest
	low, high := t.segments[was].bounds(t.at)
	t.due[was] = t.odometer + low
	horizon := t.odometer + high + trackerSlack
	from, to := 0, len(t.due)
	if t.farDue > horizon {
		from, to = max(from, was-1), min(to, was+2)
	}
	for i := from; i < to; i++ {
		if t.due[i] > horizon || i == was {
			continue
		}
		low, _ := t.segments[i].bounds(t.at)
		if t.due[i] = t.odometer + low; t.due[i] > horizon {
			continue
		}
		if lead := t.segments[t.nearest].gap(t.at) - t.segments[i].gap(t.at); lead > 0 || lead == 0 && i < t.nearest {
			t.nearest = i
		}
	}

	if t.farDue <= horizon || t.nearest != was {
		t.farDue = min(least(t.due[:max(0, t.nearest-1)]), least(t.due[min(len(t.due), t.nearest+2):]))
	}
	rival := min(t.farDue, least(t.due[max(0, t.nearest-1):t.nearest]), least(t.due[t.nearest+1:min(len(t.due), t.nearest+2)]))
	// The nearest may recede as fast as its rival approaches.
	t.settled = t.odometer + (rival-horizon)/2
}

func least(values []int64) int64 {
	smallest := int64(math.MaxInt64)
	for _, v := range values {
		smallest = min(smallest, v)
	}
	return smallest
}
