package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/episode"
	"cogarena/internal/usage"
)

// entryFlags pick decisions out of a log.
type entryFlags struct {
	seat string
	turn int
}

// pick keeps the decisions that --seat and --turn name, of which there is at least one.
func (f *entryFlags) pick(command *cobra.Command, log []episode.Entry) ([]episode.Entry, error) {
	log, err := entriesOfSeat(log, f.seat)
	if err != nil || !command.Flags().Changed("turn") {
		return log, err
	}
	return entriesOfTurn(log, f.turn)
}

// entriesOfSeat keeps the decisions of the seat with that number or alias, or all of them if seat is empty.
func entriesOfSeat(log []episode.Entry, seat string) ([]episode.Entry, error) {
	var kept []episode.Entry
	var seats []string
	for _, entry := range log {
		if isOfSeat(entry, seat) {
			kept = append(kept, entry)
		}
		seats = append(seats, fmt.Sprintf("%d (%s)", entry.Seat, entry.Alias))
	}
	slices.Sort(seats)
	switch {
	case len(log) == 0:
		return nil, usage.Errorf("no seat was asked for an order or a plan in this episode")
	case len(kept) == 0:
		return nil, usage.Errorf("seat %q made no decision; these did: %s", seat, strings.Join(slices.Compact(seats), ", "))
	}
	return kept, nil
}

func isOfSeat(entry episode.Entry, seat string) bool {
	return seat == "" || seat == strconv.Itoa(entry.Seat) || strings.EqualFold(seat, entry.Alias)
}

func entriesOfTurn(log []episode.Entry, turn int) ([]episode.Entry, error) {
	var kept []episode.Entry
	var turns []int
	for _, entry := range log {
		if entry.Turn == turn {
			kept = append(kept, entry)
		}
		turns = append(turns, entry.Turn)
	}
	if len(kept) == 0 {
		slices.Sort(turns)
		return nil, usage.Errorf("nothing was asked in turn %d; choose from %s", turn, spansInWords(slices.Compact(turns)))
	}
	return kept, nil
}

// spansInWords writes rising numbers as "0-5, 27-41".
func spansInWords(numbers []int) string {
	var spans []string
	for first, last := 0, 0; first < len(numbers); first = last + 1 {
		for last = first; last+1 < len(numbers) && numbers[last+1] == numbers[last]+1; {
			last++
		}
		span := strconv.Itoa(numbers[first])
		if last > first {
			span += "-" + strconv.Itoa(numbers[last])
		}
		spans = append(spans, span)
	}
	return strings.Join(spans, ", ")
}
