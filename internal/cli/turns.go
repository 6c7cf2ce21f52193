package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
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
		Short: "Read a seat's decisions, and what came of them",
		Long: "Read a seat's decisions, and what came of them. EPISODE is a replay, a folder that --out wrote,\n" +
			"or a stored episode such as 7.12. Only the last two hold a model's replies.",
		Example: `  cogarena turns episode --seat 0
  cogarena turns episode --seat Moth-1 --turn 12 --full
  cogarena turns league.replay --seat Rust`,
		Args: cobra.ExactArgs(1),
		RunE: flags.withArena(flags.run),
	}
	command.Flags().StringVar(&flags.seat, "seat", "", "the seat's number or alias (default: every seat)")
	command.Flags().IntVar(&flags.turn, "turn", 0, "show only this turn")
	command.Flags().BoolVar(&flags.full, "full", false, "show what the seat was told, and whole replies")
	flags.addTo(command, games)
	return command
}

func (f *turnsFlags) run(command *cobra.Command, service *arena.Service, args []string) error {
	opened, err := service.Open(command.Context(), args[0])
	if err != nil {
		return err
	}
	transcript, err := opened.Transcript()
	if err != nil {
		return err
	}
	if transcript.Caveat != "" {
		command.PrintErrf("%s\n\n", wrapped(transcript.Caveat))
	}
	out := bufio.NewWriter(command.OutOrStdout())
	err = transcript.Scan(f.full, func(turn arena.SeatTurn) {
		if f.picks(command, turn.Entry) && (!turn.IsLeadIn() || command.Flags().Changed("turn")) {
			f.print(out, turn)
		}
	})
	if err := errors.Join(err, out.Flush()); err != nil {
		return err
	}
	return f.checkPicked()
}

func (f *turnsFlags) print(out io.Writer, turn arena.SeatTurn) {
	heading := fmt.Sprintf("Turn %d, tick %d: %s (%s)", turn.Turn, turn.Tick, turn.Alias, turn.Policy)
	if turn.Account.Phase != "" {
		heading += ", " + turn.Account.Phase
	}
	fmt.Fprintln(out, game.PrintableLine(heading))
	if f.full && turn.View != nil && (len(turn.Attempts) == 0 || turn.Attempts[0].Prompt == nil) {
		printField(out, "view", string(turn.View))
	}
	for _, attempt := range turn.Attempts {
		f.printAttempt(out, attempt)
	}
	switch {
	case turn.Kind == game.KindAction.String():
	case turn.Source != game.FromFallback:
		printField(out, turn.Kind, turn.Summary)
	case turn.Repeated && turn.Summary != "":
		printField(out, "repeated", turn.Summary)
	default:
		printField(out, "fallback", cmp.Or(turn.Summary, "no "+turn.Kind))
	}
	// The account of a seat that had a plan only names that plan again.
	if turn.Actions > 0 && turn.Account.Order != turn.Kind+" "+turn.Summary {
		printProseField(out, "actions", turn.Account.Order)
	}
	printProseField(out, "outcome", turn.Account.Outcome)
	printProseField(out, "trouble", turn.Account.Kind)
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
		printField(out, "failed", strings.TrimSuffix(string(attempt.Cause)+": "+attempt.Detail, ": "))
	}
}

// fieldIndent is as wide as a field's label and the space around it.
const fieldIndent = "            "

// printProseField wraps its words, and prints nothing if there are none.
func printProseField(out io.Writer, label, words string) {
	if words != "" {
		printField(out, label, wrappedTo(words, proseWidth-len(fieldIndent)))
	}
}

func printField(out io.Writer, label, text string) {
	fmt.Fprintf(out, "  %-9s %s\n", game.PrintableLine(label),
		strings.ReplaceAll(game.Printable(text), "\n", "\n"+fieldIndent))
}
