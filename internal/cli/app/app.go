// Package app runs a command tree as a process: signals, the error line and the exit status.
package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/usage"
	"cogarena/internal/version"
)

// The exit statuses.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// signalEcho is how long a repeated signal counts as the first: `timeout` and others send one
// to the process and one to its group.
const signalEcho = time.Second

// Main runs root on args and exits. A first SIGINT, SIGTERM or SIGHUP ends the command's context, and a later one
// the process.
func Main(root *cobra.Command, args []string) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup, a closed terminal must go on meaning nothing.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalEcho, stop) })
	os.Exit(Run(ctx, root, args))
}

// Run executes root, prints any error on one line, and returns the exit status.
func Run(ctx context.Context, root *cobra.Command, args []string) int {
	parsed := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
		parsed = err == nil
		return err
	}
	root.Version, root.SilenceErrors, root.SilenceUsage = version.Number, true, true
	root.SetArgs(append([]string{}, args...))
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	// Advice in an error names the workbench, which a game's own module builds under another name.
	line, status := strings.ReplaceAll(game.PrintableLine(err.Error()), "`cogarena ", "`"+version.Program()+" "),
		exitFailure
	switch {
	case !parsed:
		line, status = fmt.Sprintf("%s (see `%s --help`)", line, command.CommandPath()), exitUsage
	case usage.Is(err):
		status = exitUsage
	case ctx.Err() != nil && errors.Is(err, context.Cause(ctx)):
		status = exitInterrupted
	}
	fmt.Fprintf(root.ErrOrStderr(), "%s: %s\n", root.Name(), line)
	return status
}

// FindGame looks up a GAME argument.
func FindGame(games protocol.Games, name string) (protocol.Protocol, error) {
	p, err := games.Find(name)
	return p, usage.Wrap(err)
}

// CompleteGame completes a command's first argument as a game.
func CompleteGame(games protocol.Games) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return games.Names(), cobra.ShellCompDirectiveNoFileComp
	}
}
