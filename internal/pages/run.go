package pages

import (
	"math"
	"net/url"
	"slices"

	"cogarena/analysis"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/internal/stats"
)

// runPage is what the template of a run is given.
type runPage struct {
	*report.Report
	// Served is false in a file to share, which has nothing to link to.
	Served   bool
	Plot     *plot
	Heat     [][]heatCell
	Episodes episodeList
	// Review is nil until the run has been reviewed.
	Review *reviewSection
}

// heatCell is a cell of the cross-play matrix. Heat runs from 0 in its lowest cell to 100 in its highest.
type heatCell struct {
	Text, Interval string
	Heat           int
}

// newRunPage takes the request's query, which is nil for a file.
func newRunPage(r *report.Report, review *analysis.Run, query url.Values) runPage {
	return runPage{
		Report: r, Served: query != nil, Plot: plotOf(r), Heat: heatOf(r), Episodes: listEpisodes(r, query),
		Review: newReviewSection(review, query != nil),
	}
}

func plotOf(r *report.Report) *plot {
	switch {
	case r.Improvement != nil && r.Confirmation != nil:
		return plotOf(r.Confirmation)
	case len(r.Seeds) < 2, r.Kind == schedule.Compare && !r.HasInterval():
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
		p.addExact("best play", r.Drill.Champion)
	}
	return p
}

// ratingMargin keeps an interval off the edge of its plot.
const ratingMargin = 30

func heatOf(r *report.Report) (heat [][]heatCell) {
	low, high := math.Inf(1), math.Inf(-1)
	for _, e := range slices.Concat(r.Matrix...) {
		if e != nil {
			low, high = min(low, e.Mean), max(high, e.Mean)
		}
	}
	for i, row := range r.CrossPlay().Rows {
		cells := []heatCell{{Text: row[0]}}
		for j, b := range r.Order() {
			cell := heatCell{Text: row[j+1]}
			if e := r.Matrix[r.Order()[i]][b]; e != nil {
				cell.Interval = r.Score(e.Low) + " to " + r.Score(e.High)
				if high > low {
					cell.Heat = int(math.Round(100 * (e.Mean - low) / (high - low)))
				}
			}
			cells = append(cells, cell)
		}
		heat = append(heat, cells)
	}
	return heat
}
