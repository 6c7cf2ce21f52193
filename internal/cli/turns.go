package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
)

// briefReplyRunes is how much of a reply a transcript shows without --full.
const briefReplyRunes = 300

type turnsFlags struct {
	storeFlags
	entryFlags
	full bool
}

func turnsCommand(games protocol.Games) *cobra.Command {
	var flags turnsFlags
	command := &cobra.Command{
		Use:   "turns EPISODE",
		Short: "Read a seat's decisions as a transcript",
		Long: "Read a seat's decisions as a transcript. EPISODE is a folder that --out wrote,\n" +
			"or a stored episode such as 7.12.",
		Example: "  cogarena turns episode --seat 0\n  cogarena turns episode --seat Moth-1 --turn 12 --full",
		Args:    cobra.ExactArgs(1),
		RunE:    flags.withArena(flags.run),
	}
	command.Flags().StringVar(&flags.seat, "seat", "", "the seat's number or alias (default: every seat)")
	command.Flags().IntVar(&flags.turn, "turn", 0, "show only this turn")
	command.Flags().BoolVar(&flags.full, "full", false, "show what the seat was told, and whole replies")
	flags.addTo(command, games)
	return command
}

// run prints entries as it reads them, since a log may run to hundreds of megabytes.
func (f *turnsFlags) run(command *cobra.Command, service *arena.Service, args []string) error {
	opened, err := service.Open(command.Context(), args[0])
	if err != nil {
		return err
	}
	if opened.Log == nil {
		return usage.Errorf("%s has no decision log; `cogarena play --out DIR` writes one", args[0])
	}
	err = opened.ScanLog(func(entry episode.Entry) {
		if f.picks(command, entry) {
			f.print(command.OutOrStdout(), entry)
		}
	})
	if err != nil {
		return err
	}
	return f.checkPicked()
}

func (f *turnsFlags) print(out io.Writer, entry episode.Entry) {
	heading := fmt.Sprintf("Turn %d, tick %d: %s (%s)", entry.Turn, entry.Tick, entry.Alias, entry.Policy)
	fmt.Fprintln(out, game.PrintableLine(heading))
	if f.full && (len(entry.Attempts) == 0 || entry.Attempts[0].Prompt == nil) {
		printField(out, "view", string(entry.View))
	}
	for _, attempt := range entry.Attempts {
		f.printAttempt(out, attempt)
	}
	switch {
	case entry.Source != game.FromFallback:
		printField(out, entry.Kind, entry.Summary)
	case entry.Repeated && entry.Summary != "":
		printField(out, "repeated", entry.Summary)
	case entry.Summary != "":
		printField(out, "fallback", entry.Summary)
	default:
		printField(out, "fallback", "no "+entry.Kind)
	}
	fmt.Fprintln(out)
}

func (f *turnsFlags) printAttempt(out io.Writer, attempt episode.Attempt) {
	if f.full && attempt.Prompt != nil {
		printField(out, "asked", attempt.Prompt.User)
	}
	if attempt.Number > 0 {
		reply := strings.TrimSpace(attempt.Reply)
		brief := game.Cut(game.PrintableLine(reply), briefReplyRunes)
		if !f.full && brief != game.PrintableLine(reply) {
			reply = brief + "…"
		} else if !f.full {
			reply = brief
		}
		cost := fmt.Sprintf("%d ms", attempt.LatencyMS)
		if attempt.Model != "" {
			cost += fmt.Sprintf(", %d tokens in, %d out", attempt.InputTokens, attempt.OutputTokens)
		}
		printField(out, fmt.Sprintf("reply %d", attempt.Number), strings.TrimSpace(reply+"  ["+cost+"]"))
	}
	if attempt.Cause != "" {
		printField(out, "failed", fmt.Sprintf("%s: %s", attempt.Cause, attempt.Detail))
	}
}

func printField(out io.Writer, label, text string) {
	const indent = "            "
	fmt.Fprintf(out, "  %-9s %s\n", game.PrintableLine(label),
		strings.ReplaceAll(game.Printable(text), "\n", "\n"+indent))
}
