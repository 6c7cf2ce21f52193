package cli

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/game/frames"
	"cogarena/game/protocol"
	"cogarena/internal/listen"
	"cogarena/internal/pages"
	"cogarena/internal/usage"
	"cogarena/internal/viewer"
)

// fileID is the library's name for the episode that PATH names.
const fileID = "file"

type viewFlags struct {
	browserFlags
	storeFlags
	port       uint16
	tick, seat int
}

func viewCommand(games protocol.Games) *cobra.Command {
	var flags viewFlags
	command := &cobra.Command{
		Use:   "view [PATH]",
		Short: "Watch an episode, or look through runs, in the browser",
		Long: "Watch an episode, or look through runs, in the browser, until Ctrl-C. PATH is a replay, a folder\n" +
			"that --out wrote, a run such as 7, or a stored episode such as 7.12. With none, it lists all runs.",
		Example: "  cogarena view\n  cogarena view last\n  cogarena view episode --tick 1200 --seat 0",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 1 && arena.HasStore(args[0]) {
				flags.dir, args = args[0], nil
			}
			return flags.withArena(flags.run)(command, args)
		},
	}
	command.Flags().Uint16Var(&flags.port, "port", 0, "listen on this port of 127.0.0.1 (default: a free one)")
	command.Flags().IntVar(&flags.tick, "tick", -1, "open paused at this tick")
	command.Flags().IntVar(&flags.seat, "seat", -1, "open with only what this seat knew")
	// This keeps "-1" out of the help.
	command.Flags().Lookup("tick").DefValue, command.Flags().Lookup("seat").DefValue = "0", "0"
	flags.browserFlags.addTo(command)
	flags.storeFlags.addTo(command, games)
	return command
}

func (f *viewFlags) run(command *cobra.Command, service *arena.Service, args []string) error {
	ctx := command.Context()
	switch {
	case len(args) == 0 && !arena.HasStore(f.dir):
		return usage.Errorf("cannot find anything to view: no runs are stored in %s", f.dir)
	case len(args) == 0:
		return f.serve(command, pages.Handler(service), "/")
	case arena.IsStored(args[0]) && !strings.Contains(args[0], "."):
		run, err := service.Heading(ctx, args[0])
		if err != nil {
			return err
		}
		return f.serve(command, pages.Handler(service), pages.RunPath(run.ID))
	}
	opened, err := f.check(command, service, args[0])
	if err != nil {
		return err
	}
	if arena.IsStored(args[0]) {
		return f.serve(command, pages.Handler(service), viewer.Link(opened.Name, f.tick, f.seat))
	}
	start, mux := viewer.Link(fileID, f.tick, f.seat), http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler(start, http.StatusFound))
	mux.Handle(viewer.LibraryPath,
		pages.Viewer(service.Games, func(ctx context.Context, _ string) (*arena.Episode, error) {
			return service.Open(ctx, args[0])
		}))
	return f.serve(command, mux, start)
}

// serve runs the pages until the command is interrupted. It prints the address of the one to start from.
func (f *viewFlags) serve(command *cobra.Command, handler http.Handler, start string) error {
	server, err := listen.Loopback(int(f.port), handler)
	if err != nil {
		return err
	}
	defer server.Close()
	address := "http://" + server.Address + start
	fmt.Fprintln(command.OutOrStdout(), address)
	f.browse(command, address)
	awaitInterrupt(command)
	return nil
}

// check refuses an episode that cannot be shown here, where the user is looking.
func (f *viewFlags) check(command *cobra.Command, service *arena.Service, name string) (*arena.Episode, error) {
	recording, opened, err := openReplay(command, service, name)
	if err != nil {
		return nil, err
	}
	showing, err := frames.Open(service.Games, recording.Bytes)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if overview := showing.Overview(); f.seat >= len(overview.Seats) {
		return nil, usage.Errorf("--seat is %d, but %s has seats 0 to %d", f.seat, overview.Title,
			len(overview.Seats)-1)
	}
	return opened, nil
}
