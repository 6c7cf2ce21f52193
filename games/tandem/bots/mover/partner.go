package mover

import (
	"cmp"
	"slices"

	"cogarena/game/intmath"
)

const (
	// A forecast's error up to roundingError can be put down to the view's rounding. Errors are capped at maxError.
	roundingError, maxError = 150_000, 2_500_000
	// Each millimetre a second into a wall can explain joltError more.
	joltError = 500
	// maxDisagreement bounds the count in both directions, so that the mover can change its mind.
	maxDisagreement = 3
	maxSamples      = 60

	// Two situations that differ by one of these scales have a quarter of the full similarity. Angles beyond askewCap
	// count as equal.
	pastScale, askewScale, asideScale = 1_000_000, 250, 2_000_000
	askewCap                          = 600
	// fullSimilarity is the weight of a sample from the very same situation. Every sample also gets baseWeight.
	fullSimilarity, baseWeight = 1024, 10

	// Before any sample, a partner is expected to head for the sensible landmark with about usualEffort.
	usualEffort = 70
	// Each point of effort away from that counts as an error of a millimetre (priorWeight), and another landmark as
	// wrongLandmark points.
	priorWeight, wrongLandmark = 1000 * fullSimilarity, 100
)

// partner is what the couch's motion has told of the other carrier.
type partner struct {
	// disagreement rises on each turn in which the partner strays from the joint plan, and falls on each in which it
	// keeps to it. A turn of bounces shows neither.
	disagreement int
	samples      []sample
}

// sample holds each behaviour's forecast error for one past turn.
type sample struct {
	situation
	errors [behaviours]int64
}

// situation is what a carrier's choice is likely to depend on.
type situation struct {
	past, askew, aside int64
	linedUp            bool
}

func (k *knownMap) situation(at *couch) situation {
	a := k.approach(at)
	return situation{a.past, min(intmath.Abs(a.askew), askewCap), intmath.Abs(a.aside), a.linedUp()}
}

// rounded makes near situations equal, so that a ranking can be reused.
func (s situation) rounded() situation {
	const pastStep, askewStep, asideStep = 400_000, 100, 500_000
	return situation{
		s.past / pastStep * pastStep, s.askew / askewStep * askewStep, s.aside / asideStep * asideStep, s.linedUp,
	}
}

// similarity falls from fullSimilarity toward 0 as two situations differ.
func (s situation) similarity(other situation) int64 {
	apart := func(a, b, scale int64) int64 { d := 16 * (a - b) / scale; return d * d }
	spread := 256 + apart(s.past, other.past, pastScale) + apart(s.askew, other.askew, askewScale) +
		apart(s.aside, other.aside, asideScale)
	return fullSimilarity * 256 * 256 / (spread * spread)
}

// forecastError simulates the turn with a guess at the partner's push, and measures how far that ends from where the
// couch really went.
func (pl *planner) forecastError(own, theirs push, now *couch) int64 {
	at := pl.start
	pl.simulate(&at, own, theirs, pl.ticks, noLimit)
	return at.handles().distance(now.handles())
}

// learn tests every guess at the partner against the last turn.
func (p *partner) learn(last *planner, own push, now *couch) {
	at := last.start
	last.simulate(&at, own, own, last.ticks, noLimit)
	switch miss := at.handles().distance(now.handles()); {
	case miss < roundingError:
		p.disagreement = max(p.disagreement-1, -maxDisagreement)
	case miss > roundingError+joltError*at.jolts:
		p.disagreement = min(p.disagreement+1, maxDisagreement)
	}
	if p.disagreement < 0 {
		return
	}
	latest := sample{situation: last.situation(&last.start)}
	for b := range behaviour(behaviours) {
		latest.errors[b] = min(last.forecastError(own, b.push(last, &last.start), now), maxError)
	}
	p.samples = append(p.samples[max(0, len(p.samples)+1-maxSamples):], latest)
}

// ranking lists the behaviours, likeliest first, by their errors in similar situations and by how sensible they are.
func (p *partner) ranking(s situation) (ranked [behaviours]behaviour) {
	var loss [behaviours]int64
	for b := range behaviour(behaviours) {
		mark, effort, twistShare := b.parts()
		ranked[b], loss[b] = b, priorWeight*(intmath.Abs(effort-usualEffort)+intmath.Abs(twistShare-100)/2)
		if (mark == beyondDoor) != s.linedUp || mark == goalRoom {
			loss[b] += priorWeight * wrongLandmark
		}
	}
	for i := range p.samples {
		weight := s.similarity(p.samples[i].situation) + baseWeight
		for b, miss := range &p.samples[i].errors {
			loss[b] += weight * miss
		}
	}
	slices.SortFunc(ranked[:], func(a, b behaviour) int {
		return cmp.Or(cmp.Compare(loss[a], loss[b]), cmp.Compare(a, b))
	})
	return ranked
}
