package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cogarena/analysis"
)

// The curve is drawn in blocks, of which each row of text has eight heights.
const (
	curveRows, curveColumns = 4, 90
	widestTurn              = 4
	// leastCurveSpan is a share of the range of scores, so that noise is not drawn as cliffs.
	leastCurveSpan = 0.1
)

var blocks = []rune(" ▁▂▃▄▅▆▇█")

// drawCurve draws the value turn by turn, above the ranks of the worst mistakes and an axis of turns.
func drawCurve(r *analysis.Review, worst []analysis.Mistake) string {
	low, high := r.Score, r.Score
	for _, point := range r.Curve {
		low, high = min(low, point.Value), max(high, point.Value)
	}
	span := max(high-low, leastCurveSpan*(r.MaxScore-r.MinScore), math.SmallestNonzeroFloat64)
	low = max(high-span, r.MinScore)
	columns := min(curveColumns/len(r.Curve), widestTurn) * len(r.Curve)
	if columns == 0 {
		columns = curveColumns
	}

	labels := [curveRows]string{0: r.Points(low + span), curveRows - 1: r.Points(low)}
	margin := max(len(labels[0]), len(labels[curveRows-1]), len("turn"))
	var drawing strings.Builder
	line := func(label, edge string, cells []rune) {
		fmt.Fprintln(&drawing, strings.TrimRight(fmt.Sprintf("  %*s %s%s", margin, label, edge, string(cells)), " "))
	}
	const levels = 8
	for row, label := range labels {
		cells := make([]rune, columns)
		for column := range cells {
			// Where turns share a column, it shows the last of them.
			value := r.Curve[((column+1)*len(r.Curve)-1)/columns].Value
			height := 1 + int(math.Round((value-low)/span*(levels*curveRows-1)))
			cells[column] = blocks[min(max(height-levels*(curveRows-1-row), 0), levels)]
		}
		line(label, "│", cells)
	}
	columnOf := func(index int) int { return index * columns / len(r.Curve) }
	line("turn", " ", turnAxis(r.Curve, columns, columnOf))
	if len(worst) > 0 {
		line("", " ", mistakeMarks(r.Curve, worst, columns, columnOf))
	}
	return drawing.String()
}

// turnAxis labels round turns, far enough apart to read.
func turnAxis(curve []analysis.Value, columns int, columnOf func(int) int) []rune {
	const leastGap = 8
	step := 1
	for factor := 0; step*columns < leastGap*len(curve); factor++ {
		step = []int{2, 5, 10}[factor%3] * int(math.Pow10(factor/3))
	}
	cells := slices.Repeat([]rune{' '}, columns+leastGap)
	for index, point := range curve {
		if point.Turn%step == 0 {
			copy(cells[columnOf(index):], []rune(strconv.Itoa(point.Turn)))
		}
	}
	return cells
}

// mistakeMarks puts a caret and a rank under the turn of each mistake, where a worse one has left room.
func mistakeMarks(curve []analysis.Value, worst []analysis.Mistake, columns int, columnOf func(int) int) []rune {
	const mostRanks = 9
	cells := slices.Repeat([]rune{' '}, columns+1)
	for rank, mistake := range worst[:min(len(worst), mostRanks)] {
		column := columnOf(slices.IndexFunc(curve, func(v analysis.Value) bool { return v.Turn == mistake.Turn }))
		if cells[column] == ' ' && cells[column+1] == ' ' {
			cells[column], cells[column+1] = '↑', rune('1'+rank)
		}
	}
	return cells
}
