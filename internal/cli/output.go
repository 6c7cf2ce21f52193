package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"cogarena/game"
)

// widestCell is where a table wraps its prose, and proseWidth where other sentences wrap.
const widestCell, proseWidth = 72, 100

// narrowestCell leaves a date whole, and cellPadding is the space on both sides of a cell.
const narrowestCell, cellPadding = 16, 2

var figure = regexp.MustCompile(`^([-+$]*[0-9][0-9.,]*[%x]?( [a-zA-Z]{1,2}| of [0-9]+)?|-|)$`)

// printTable writes rows under a header, with figures aligned right. Every cell stays text, on one line unless it is
// long.
func printTable(w io.Writer, header []string, rows [][]string) {
	printColumns(w, header, rows, slices.Repeat([]int{widestCell}, len(header)))
}

// printTableWithin is printTable in that many columns of text. It wraps the widest cells, down to narrowestCell.
func printTableWithin(w io.Writer, width int, header []string, rows [][]string) {
	widths := make([]int, len(header))
	for _, row := range append([][]string{header}, rows...) {
		for i, cell := range row {
			widths[i] = max(widths[i], min(text.StringWidth(game.PrintableLine(cell)), widestCell))
		}
	}
	excess := cellPadding*len(widths) - width
	for _, each := range widths {
		excess += each
	}
	for ; excess > 0 && slices.Max(widths) > narrowestCell; excess-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	printColumns(w, header, rows, widths)
}

func printColumns(w io.Writer, header []string, rows [][]string, widths []int) {
	writer := table.NewWriter()
	style := table.StyleLight
	style.Options = table.Options{SeparateHeader: true}
	style.Format.Header = text.FormatDefault
	writer.SetStyle(style)
	writer.SuppressTrailingSpaces()

	columns := make([]table.ColumnConfig, len(header))
	for i := range columns {
		columns[i] = table.ColumnConfig{Number: i + 1, WidthMax: widths[i], WidthMaxEnforcer: text.WrapSoft}
		if !slices.ContainsFunc(rows, func(row []string) bool { return i < len(row) && !figure.MatchString(row[i]) }) {
			columns[i].Align, columns[i].AlignHeader = text.AlignRight, text.AlignRight
		}
	}
	writer.SetColumnConfigs(columns)
	writer.AppendHeader(tableRow(header))
	for _, row := range rows {
		writer.AppendRow(tableRow(row))
	}
	fmt.Fprintln(w, writer.Render())
}

func tableRow(cells []string) table.Row {
	row := make(table.Row, len(cells))
	for i, cell := range cells {
		row[i] = game.PrintableLine(cell)
	}
	return row
}

var trailingSpace = regexp.MustCompile(` +\n`)

// printProse writes a paragraph after a blank line, unless it is empty.
func printProse(w io.Writer, sentences string) {
	if sentences != "" {
		fmt.Fprintf(w, "\n%s\n", wrapped(sentences))
	}
}

func wrapped(sentences string) string { return wrappedTo(sentences, proseWidth) }

func wrappedTo(sentences string, width int) string {
	return trailingSpace.ReplaceAllString(text.WrapSoft(game.PrintableLine(sentences), width), "\n")
}

// printJSON writes a value for programs to read.
func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(game.PrintableJSON(w))
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printDocument writes a game's own JSON with its layout, ending in one newline.
func printDocument(w io.Writer, document []byte) error {
	_, err := fmt.Fprintln(game.PrintableJSON(w), strings.TrimSpace(string(document)))
	return err
}
