package pages

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cogarena/arena/report"
)

// leastReadings is the fewest that make a curve.
const leastReadings = 3

// spareZeros matches the zeros that end an amount, beyond its cents.
var spareZeros = regexp.MustCompile(`(\.\d\d\d*?)0*$`)

// narrowing plots a figure's interval against what had been spent on it. Its places are percentages, of the width from
// the left and of the height from the bottom.
type narrowing struct {
	Title, Across, Caption string
	// Step names the step of an improvement that it is of, if any.
	Step string
	X, Y *plot
	// Interval and Mean are the points of a polygon and of a line.
	Interval, Mean string
	EndY           float64
}

func narrowingOf(r *report.Report) *narrowing {
	readings := r.Narrowing()
	if len(readings) < leastReadings {
		return nil
	}
	last, n := readings[len(readings)-1], &narrowing{}
	if step := r.Schedule.Step; step != nil {
		n.Step = step.Name
	}
	amount, write := n.chooseAxis(r, last)
	n.X = newPlot("", 0, amount(last), write)
	// The first intervals may span every score, and would flatten the rest.
	early := readings[len(readings)/3]
	if c := r.Comparison; c != nil {
		reach := min(1.1*max(2*c.Gap, early.High, -early.Low, last.High, -last.Low), r.Schedule.Range())
		n.Title, n.Y = "B − A", newPlot("", -reach, reach, r.Signed)
		n.Y.Band = &bar{Low: n.Y.place(-c.Gap), Width: n.Y.place(c.Gap) - n.Y.place(-c.Gap)}
	} else {
		low, high := min(early.Low, last.Low), max(early.High, last.High)
		margin := max(high-low, r.Schedule.Range()/500) / 4
		n.Title = "The score of " + r.Label(0)
		n.Y = newPlot("", max(low-margin, r.Schedule.MinScore), min(high+margin, r.Schedule.MaxScore), r.Score)
	}
	var lows, means, highs []string
	for _, reading := range readings {
		point := func(y float64) string { return fmt.Sprintf("%g,%g", n.X.place(amount(reading)), n.Y.place(y)) }
		lows, highs = append(lows, point(reading.Low)), append(highs, point(reading.High))
		means = append(means, point(reading.Mean))
	}
	slices.Reverse(highs)
	n.Interval, n.Mean = strings.Join(append(lows, highs...), " "), strings.Join(means, " ")
	n.EndY = n.Y.place(last.Mean)
	n.Caption = fmt.Sprintf("%s is %s, from %s to %s, after %s.", n.Title, n.Y.write(last.Mean), n.Y.write(last.Low),
		n.Y.write(last.High), report.Count(last.Seeds, "seed"))
	return n
}

// chooseAxis goes by money where that is known, and otherwise by calls or episodes.
func (n *narrowing) chooseAxis(
	r *report.Report, last report.Reading,
) (amount func(report.Reading) float64, write func(float64) string) {
	plain := func(v float64) string { return strconv.FormatFloat(math.Round(10*v)/10, 'f', -1, 64) }
	switch {
	case r.Cost != nil && last.Paid.Cost > 0:
		n.Across = "money spent"
		return func(at report.Reading) float64 { return at.Paid.Cost }, func(dollars float64) string {
			return spareZeros.ReplaceAllString(fmt.Sprintf("$%.6f", dollars), "$1")
		}
	case last.Paid.Calls > 0:
		n.Across = "model calls"
		return func(at report.Reading) float64 { return float64(at.Paid.Calls) }, plain
	}
	n.Across = "episodes played"
	return func(at report.Reading) float64 { return float64(at.Episodes) }, plain
}
