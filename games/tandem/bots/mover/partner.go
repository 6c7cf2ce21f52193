package mover

import (
	"cmp"
	"slices"

	"cogarena/game/intmath"
)

const (
	// inStep is the miss that rounding in the view can explain; any over maxMiss is equally wrong.
	inStep, maxMiss = 150_000, 2_500_000
	// maxCredit bounds doubt both ways, so that the mover can change its mind.
	maxCredit  = 3
	maxLessons = 60

	// Two situations that differ by one of these scales are a quarter alike. Beyond askewCap, askew is all the same.
	pastScale, askewScale, asideScale = 1_000_000, 250, 2_000_000
	askewCap                          = 600
	// alike is the weight of a lesson from the same situation, and unlike that of any lesson at all.
	alike, unlike = 1024, 10

	// Before any lesson, a partner is expected to head for the sensible landmark with about usualVigour.
	usualVigour = 70
	// Each point of vigour away from that counts as a miss of a millimetre, and another landmark as wrongLandmark points.
	oddity, wrongLandmark = 1000 * alike, 100
)

// partner is what the couch's motion has told of the other carrier.
type partner struct {
	// doubt is positive once it has strayed from the joint plan more often than it has lately kept to it.
	doubt   int
	lessons []lesson
}

// lesson is how far off each habit's forecast of one turn was.
type lesson struct {
	situation
	errors [habits]int64
}

// situation is what a carrier's choice is likely to depend on.
type situation struct {
	past, askew, aside int64
	linedUp            bool
}

func (c *chart) situation(at *couch) situation {
	a := c.approach(at)
	return situation{a.past, min(intmath.Abs(a.askew), askewCap), intmath.Abs(a.aside), a.linedUp()}
}

// rounded makes near situations equal, so that a ranking can be reused.
func (s situation) rounded() situation {
	const pastStep, askewStep, asideStep = 400_000, 100, 500_000
	return situation{s.past / pastStep * pastStep, s.askew / askewStep * askewStep, s.aside / asideStep * asideStep, s.linedUp}
}

// likeness falls from alike toward 0.
func (s situation) likeness(other situation) int64 {
	apart := func(a, b, scale int64) int64 { d := 16 * (a - b) / scale; return d * d }
	spread := 256 + apart(s.past, other.past, pastScale) + apart(s.askew, other.askew, askewScale) + apart(s.aside, other.aside, asideScale)
	return alike * 256 * 256 / (spread * spread)
}

// miss replays a turn with a guess at the partner, and measures how far that ends from where the couch really went.
func (o *outlook) miss(own, theirs push, now *couch) int64 {
	at := o.start
	o.carry(&at, own, theirs, o.ticks)
	return at.stand().from(now.stand())
}

// learn tests every guess at the partner against the last turn.
func (p *partner) learn(last *outlook, own push, now *couch) {
	if last.miss(own, own, now) < inStep {
		p.doubt = max(p.doubt-1, -maxCredit)
	} else {
		p.doubt = min(p.doubt+1, maxCredit)
	}
	if p.doubt < 0 {
		return
	}
	l := lesson{situation: last.situation(&last.start)}
	for h := range habit(habits) {
		l.errors[h] = min(last.miss(own, h.push(last, &last.start), now), maxMiss)
	}
	p.lessons = append(p.lessons[max(0, len(p.lessons)+1-maxLessons):], l)
}

// ranking orders the habits from the likeliest, by their errors in like situations and by how sensible they are.
func (p *partner) ranking(s situation) (ranked [habits]habit) {
	var loss [habits]int64
	for h := range habit(habits) {
		mark, vigour, turning := h.parts()
		ranked[h], loss[h] = h, oddity*(intmath.Abs(vigour-usualVigour)+intmath.Abs(turning-100)/2)
		if (mark == beyondDoor) != s.linedUp || mark == theGoal {
			loss[h] += oddity * wrongLandmark
		}
	}
	for i := range p.lessons {
		weight := s.likeness(p.lessons[i].situation) + unlike
		for h, miss := range &p.lessons[i].errors {
			loss[h] += weight * miss
		}
	}
	slices.SortFunc(ranked[:], func(a, b habit) int { return cmp.Or(cmp.Compare(loss[a], loss[b]), cmp.Compare(a, b)) })
	return ranked
}
