package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/internal/usage"
)

// entryFlags pick decisions out of a log as it goes by, since a whole one may run to hundreds of megabytes.
type entryFlags struct {
	seat string
	turn int

	picked bool
	// seats holds every seat that decided, in words, and turns the turns of those that --seat names.
	seats []string
	turns []int
}

// picks reports whether --seat and --turn name a decision. The seat may be a number or an alias.
func (f *entryFlags) picks(command *cobra.Command, entry episode.Entry) bool {
	if seat := fmt.Sprintf("%d (%s)", entry.Seat, entry.Alias); !slices.Contains(f.seats, seat) {
		f.seats = append(f.seats, seat)
	}
	if f.seat != "" && f.seat != strconv.Itoa(entry.Seat) && !strings.EqualFold(f.seat, entry.Alias) {
		return false
	}
	f.turns = append(f.turns, entry.Turn)
	named := entry.Turn == f.turn || !command.Flags().Changed("turn")
	f.picked = f.picked || named
	return named
}

// checkPicked says what could have been chosen, if the whole log has gone by and nothing was.
func (f *entryFlags) checkPicked() error {
	slices.Sort(f.seats)
	slices.Sort(f.turns)
	switch {
	case f.picked:
		return nil
	case len(f.seats) == 0:
		return usage.Errorf("this episode records no order or plan")
	case len(f.turns) == 0:
		return usage.Errorf("seat %q made no decision; these did: %s", f.seat, strings.Join(f.seats, ", "))
	}
	return usage.Errorf("nothing was asked in turn %d; choose from %s", f.turn, analysis.Spans(slices.Compact(f.turns)))
}
