package pages

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"cogarena/analysis"
	"cogarena/game"
	"cogarena/internal/viewer"
)

const (
	// mostMaps is for a game whose map changes with the seed, and mostMarks for a large review.
	mostMaps, mostMarks = 3, 250
	// kindColours is how many kinds of mistake pages.css has a colour for.
	kindColours = 6
	// mapWidth is the width of every picture, in its own units. The radii of its marks lie between the other two.
	mapWidth, leastRadius, mostRadius = 600, 2.5, 15
	mistakesListed                    = 3
)

// reviewSection is what the template of a run's review is given.
type reviewSection struct {
	*analysis.Run
	Served bool
	// Kinds is the key to the maps, in the order of its colours. Any other mark is grey.
	Kinds []string
	Maps  []mistakeMap
}

// mistakeMap shows where one policy lost points on one map.
type mistakeMap struct {
	Caption      string
	Height       float64
	Walls, Areas []game.Box
	Marks        []mark
}

type mark struct {
	X, Y, Radius float64
	// Colour counts from 1, and is 0 for grey.
	Colour      int
	Title, Link string
}

// spot is a turn that lost points somewhere on a map.
type spot struct {
	analysis.Turn
	episode string
	policy  int
	outline *game.Outline
}

func newReviewSection(review *analysis.Run, served bool) *reviewSection {
	if review == nil {
		return nil
	}
	s := &reviewSection{Run: review, Served: served}
	spots := spotsOf(review)
	maps := largestSums(spots, mostMaps, func(p spot) string { return p.outline.Name })
	spots = slices.DeleteFunc(spots, func(p spot) bool { return !slices.Contains(maps, p.outline.Name) })
	named := slices.DeleteFunc(slices.Clone(spots), func(p spot) bool { return p.Kind == "" })
	s.Kinds = largestSums(named, kindColours, func(p spot) string { return p.Kind })
	for _, name := range maps {
		here := slices.DeleteFunc(slices.Clone(spots), func(p spot) bool { return p.outline.Name != name })
		for policy := range review.Policies {
			s.Maps = append(s.Maps, s.draw(policy, here, spots[0].Loss))
		}
	}
	return s
}

// Worst lists a policy's first few mistakes.
func (s *reviewSection) Worst(policy int) []analysis.EpisodeMistake {
	mistakes := s.Policies[policy].Mistakes
	return mistakes[:min(len(mistakes), mistakesListed)]
}

// spotsOf lists, worst first, the turns that lost points and either proved a mistake or showed one in their events.
func spotsOf(review *analysis.Run) (spots []spot) {
	for _, r := range review.Reviews {
		for _, turn := range r.Turns {
			proved := slices.ContainsFunc(r.Mistakes, func(m analysis.Mistake) bool {
				return m.Turn == turn.Turn && m.Seat == turn.Seat
			})
			policy := r.Lineup[turn.Seat]
			drawable := r.Outline != nil && r.Outline.Width > 0 && turn.Place != nil && policy < len(review.Policies)
			if drawable && turn.Loss > 0 && (proved || turn.Kind != "") {
				spots = append(spots, spot{turn, r.Episode, policy, r.Outline})
			}
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(b.Loss, a.Loss) })
	return spots
}

// largestSums lists the keys whose spots lost most.
func largestSums(spots []spot, count int, keyOf func(spot) string) (keys []string) {
	sums := map[string]float64{}
	for _, p := range spots {
		if sums[keyOf(p)] == 0 {
			keys = append(keys, keyOf(p))
		}
		sums[keyOf(p)] += p.Loss
	}
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(sums[b], sums[a]) })
	return keys[:min(len(keys), count)]
}

// draw makes a mark's area stand for its loss, on one scale for all the maps.
func (s *reviewSection) draw(policy int, spots []spot, largest float64) mistakeMap {
	outline := spots[0].outline
	scale := func(length float64) float64 { return math.Round(10*length*mapWidth/outline.Width) / 10 }
	scaleBoxes := func(boxes []game.Box) (scaled []game.Box) {
		for _, box := range boxes {
			box.X, box.Y, box.Width, box.Height = scale(box.X), scale(box.Y), scale(box.Width), scale(box.Height)
			scaled = append(scaled, box)
		}
		return scaled
	}
	m := mistakeMap{
		Caption: s.Label(policy) + ", on " + outline.Name, Height: scale(outline.Height),
		Walls: scaleBoxes(outline.Walls), Areas: scaleBoxes(outline.Areas),
	}
	for _, p := range spots {
		if p.policy != policy || len(m.Marks) == mostMarks {
			continue
		}
		m.Marks = append(m.Marks, mark{
			X: scale(p.Place.X), Y: scale(p.Place.Y), Colour: 1 + slices.Index(s.Kinds, p.Kind),
			Radius: max(math.Round(10*mostRadius*math.Sqrt(p.Loss/largest))/10, leastRadius),
			Link:   viewer.Link(p.episode, p.Tick, p.Seat),
			Title: fmt.Sprintf("%s, turn %d: %s, %s", p.episode, p.Turn.Turn, cmp.Or(p.Kind, "no plain fault"),
				s.Signed(-p.Loss)),
		})
	}
	return m
}
