package sim

import "math"

// segment is one straight piece of a course's line.
type segment struct {
	from, span Vec
	length     int64
	// before is the length of all earlier segments.
	before int64
}

func newSegment(from, to Vec) segment {
	return segment{from: from, span: to.Sub(from), length: to.Sub(from).Len()}
}

// project finds how far along the segment p lies, and how far from it.
func (s *segment) project(p Vec) (along, gap int64) {
	offset := p.Sub(s.from)
	dot := offset.Dot(s.span)
	if dot <= 0 {
		return 0, offset.Len()
	}
	along = min(dot/s.length, s.length)
	return along, offset.Sub(s.span.Scale(along, s.length)).Len()
}

// roundingSlack bounds the error that truncation leaves in a distance.
const roundingSlack = 16

// tracker follows a point along a course's line. A segment cannot come nearer
// by more than the point has travelled, so most calls look at only one.
type tracker struct {
	segments []segment
	at       Vec
	odometer int64
	nearest  int
	// due holds each segment's last measured gap plus the odometer at that time.
	due []int64
	// firstDue is the least of due, leaving out the nearest segment.
	firstDue int64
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
	t.odometer += p.Sub(t.at).reach()
	t.at = p
	along, gap := t.segments[t.nearest].project(p)
	t.due[t.nearest] = t.odometer + gap
	horizon := t.odometer + gap + roundingSlack
	if t.firstDue > horizon {
		return t.segments[t.nearest].before + along
	}

	first, second := int64(math.MaxInt64), int64(math.MaxInt64)
	for i, due := range t.due {
		if due <= horizon && i != t.nearest {
			otherAlong, otherGap := t.segments[i].project(p)
			due = t.odometer + otherGap
			t.due[i] = due
			if otherGap < gap || otherGap == gap && i < t.nearest {
				t.nearest, along, gap = i, otherAlong, otherGap
			}
		}
		first, second = min(first, due), min(second, max(first, due))
	}
	t.firstDue = second // the first is the nearest segment's own
	return t.segments[t.nearest].before + along
}
