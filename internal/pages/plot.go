package pages

import (
	"math"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/internal/stats"
)

// plot is intervals on one axis. Its places are percentages of the width.
type plot struct {
	Title string
	Bars  []bar
	Ticks []tick
	// Band marks the differences that are not worth having.
	Band *bar

	low, high float64
	write     func(float64) string
}

type bar struct {
	Label, Figure, Interval string
	Low, Width, Mean        float64
}

type tick struct {
	Label string
	At    float64
	Zero  bool
}

// mostTicks fits a narrow screen.
const mostTicks = 6

func newPlot(title string, low, high float64, write func(float64) string) *plot {
	p := &plot{Title: title, low: low, high: high, write: write}
	step := math.Pow(10, math.Floor(math.Log10((high-low)/mostTicks)))
	for _, factor := range []float64{1, 2, 5, 10} {
		if (high-low)/(step*factor) <= mostTicks {
			step *= factor
			break
		}
	}
	for n := math.Ceil(low / step); n*step <= high; n++ {
		label := write(n * step)
		if n == 0 {
			label = "0"
		}
		p.Ticks = append(p.Ticks, tick{label, p.place(n * step), n == 0 && low < 0})
	}
	return p
}

func (p *plot) place(value float64) float64 {
	return math.Round(1e4*(value-p.low)/(p.high-p.low)) / 100
}

// addExact adds a value that has no interval.
func (p *plot) addExact(label string, value float64) {
	p.Bars = append(p.Bars, bar{Label: label, Figure: p.write(value), Low: p.place(value), Mean: p.place(value)})
}

func (p *plot) add(label string, e stats.Estimate) {
	p.Bars = append(p.Bars, bar{
		Label: label, Figure: p.write(e.Mean), Interval: p.write(e.Low) + " to " + p.write(e.High),
		Low: p.place(e.Low), Width: p.place(e.High) - p.place(e.Low), Mean: p.place(e.Mean),
	})
}

func plotOf(r *report.Report) *plot {
	switch {
	case len(r.Seeds) < 2, r.Improvement != nil, r.Kind == schedule.Compare && !r.HasInterval():
		return nil
	case r.Kind == schedule.Compare:
		c := r.Comparison
		reach := 1.15 * max(2*c.Gap, c.Difference.High, -c.Difference.Low)
		p := newPlot("Difference in score, with its 95% interval", -reach, reach, r.Signed)
		p.add("B − A", c.Difference)
		p.Band = &bar{Low: p.place(-c.Gap), Width: p.place(c.Gap) - p.place(-c.Gap)}
		return p
	}
	var labels []string
	var estimates []stats.Estimate
	low, high, title := r.Schedule.MinScore, r.Schedule.MaxScore, "Scores"
	for _, index := range r.Order() {
		if e := r.Standing(r.Policies[index]); e != nil {
			labels, estimates = append(labels, r.Label(index)), append(estimates, *e)
		}
	}
	if len(estimates) == 0 {
		return nil
	}
	switch {
	case r.Matrix != nil && r.Schedule.Competitive:
		low, high, title = estimates[0].Mean, estimates[0].Mean, "Ratings"
		for _, e := range estimates {
			low, high = min(low, e.Low-ratingMargin), max(high, e.High+ratingMargin)
		}
	case r.Drill != nil:
		// One order moves a score but little.
		low, high, title = r.Drill.Champion, r.Drill.Champion, "Values"
		for _, e := range estimates {
			low, high = min(low, e.Low), max(high, e.High)
		}
		margin := max((high-low)/10, r.Schedule.Range()/200)
		low, high = low-margin, high+margin
	case r.RanksBySelfPlay():
		title = "Scores in self-play"
	case r.Matrix != nil:
		title = "Scores with strangers"
	}
	p := newPlot(title+", with 95% intervals", low, high, r.Figure)
	for i, e := range estimates {
		p.add(labels[i], e)
	}
	if r.Drill != nil {
		p.addExact("baseline", r.Drill.Champion)
	}
	return p
}

// ratingMargin keeps an interval off the edge of its plot.
const ratingMargin = 30
