package pages

import (
	"math"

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
		p.Ticks = append(p.Ticks, tick{write(n * step), p.place(n * step), n == 0 && low < 0})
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
