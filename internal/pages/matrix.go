package pages

import (
	"fmt"
	"math"
	"slices"

	"cogarena/arena/report"
)

// matrix is a tournament's table of every entrant with every other.
type matrix struct {
	Title, Corner string
	Rows          []matrixRow
}

// matrixRow is numbered from 1, so that a narrow screen can head the columns with numbers alone.
type matrixRow struct {
	Number int
	Label  string
	Cells  []matrixCell
}

type matrixCell struct {
	Text, Interval string
	// Heat runs from 0 in the lowest cell to 100 in the highest.
	Heat int
	// Link leads to the cell's episodes, and Title says whose they are. A cell with no figure has neither.
	Link, Title string
}

func matrixOf(r *report.Report) *matrix {
	if r.Matrix == nil {
		return nil
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, e := range slices.Concat(r.Matrix...) {
		if e != nil {
			low, high = min(low, e.Mean), max(high, e.Mean)
		}
	}
	table, order := r.CrossPlay(), r.Order()
	m := &matrix{Title: table.Title, Corner: table.Header[0]}
	for i, a := range order {
		row := matrixRow{Number: i + 1, Label: r.Label(a)}
		for j, b := range order {
			cell := matrixCell{Text: table.Rows[i][j+1]}
			if e := r.Matrix[a][b]; e != nil {
				cell.Interval = r.Score(e.Low) + " to " + r.Score(e.High)
				cell.Link = fmt.Sprintf("?policy=%d&with=%d#episodes", a+1, b+1)
				cell.Title = fmt.Sprintf("The episodes of %s with %s (%s)", r.Label(a), r.Label(b), cell.Interval)
				if high > low {
					cell.Heat = int(math.Round(100 * (e.Mean - low) / (high - low)))
				}
			}
			row.Cells = append(row.Cells, cell)
		}
		m.Rows = append(m.Rows, row)
	}
	return m
}
