package sim

import (
	"math"
	"slices"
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
func (s *segment) estimate(p Vec) int64 {
	x, y := p.X-s.from.X, p.Y-s.from.Y
	along, aside := (x*s.direction.X+y*s.direction.Y)>>fineShift, (y*s.direction.X-x*s.direction.Y)>>fineShift
	beyond := max(0, -along, along-s.length)
	return int64(math.Sqrt(float64(aside*aside + beyond*beyond)))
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
	nearest  *segment
	// Within trackerReach of anchor, the nearest segment is one of candidates.
	anchor     Vec
	candidates []*segment
	// odometer adds up the moves of the anchor.
	odometer int64
}

func newTracker(line []Vec) tracker {
	t := tracker{segments: make([]segment, len(line)-1), candidates: make([]*segment, 0, len(line)-1)}
	var before int64
	for i := range t.segments {
		t.segments[i] = newSegment(line[i], line[i+1])
		t.segments[i].before = before
		before += t.segments[i].length
	}
	t.nearest = &t.segments[0]
	t.moveAnchor(line[0])
	return t
}

func (t *tracker) clone() tracker {
	clone := *t
	clone.segments, clone.candidates = slices.Clone(t.segments), make([]*segment, 0, len(t.segments))
	for i := range t.segments {
		if &t.segments[i] == t.nearest {
			clone.nearest = &clone.segments[i]
		}
		if slices.Contains(t.candidates, &t.segments[i]) {
			clone.candidates = append(clone.candidates, &clone.segments[i])
		}
	}
	return clone
}

// arc is the distance along the line to the point on it that is nearest to p.
// Of two segments that are equally near, the earlier counts.
func (t *tracker) arc(p Vec) int64 {
	if p.Sub(t.anchor).Longer(trackerReach) {
		t.moveAnchor(p)
	}
	nearest := t.candidates[0]
	if len(t.candidates) > 1 {
		least := nearest.estimate(p)
		for _, candidate := range t.candidates[1:] {
			estimate := candidate.estimate(p)
			if estimate < least-trackerSlack || estimate < least+trackerSlack && candidate.gap(p) < nearest.gap(p) {
				nearest, least = candidate, estimate
			}
		}
	}
	t.nearest = nearest
	return nearest.before + nearest.along(p)
}

// moveAnchor finds the candidates around p, measuring only the segments that may have become one.
func (t *tracker) moveAnchor(p Vec) {
	// Twice the reach, since the point may leave the nearest segment as fast as it approaches another.
	const lead = 2 * (trackerReach + trackerSlack)
	t.odometer += p.Sub(t.anchor).Len() + 1
	horizon := t.odometer + t.nearest.estimate(p) + lead
	t.anchor, t.candidates = p, t.candidates[:0]
	for i := range t.segments {
		if s := &t.segments[i]; s.due <= horizon {
			s.due = t.odometer + s.estimate(p)
			if s.due <= horizon {
				t.candidates = append(t.candidates, s)
			}
		}
	}
}
