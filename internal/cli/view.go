package cli

import (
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

type viewFlags struct {
	browserFlags
	storeFlags
	port       uint16
	tick, seat int
	newRun     bool
}

func viewCommand(games protocol.Games) *cobra.Command {
	var flags viewFlags
	command := &cobra.Command{
		Use:   "view [PATH]",
		Short: "Watch an episode, or look through and start runs, in the browser",
		Long: "Watch an episode, or look through runs, in the browser, until Ctrl-C. PATH is a replay, a folder\n" +
			"that --out wrote, a run such as 7, or a stored episode such as 7.12. With none, it lists all runs.\n" +
			"The pages can also start, stop and resume runs, once its unlock link has been opened.",
		Example: "  cogarena view\n  cogarena view last\n  cogarena view --new\n" +
			"  cogarena view episode --tick 1200 --seat 0",
		Args: cobra.MaximumNArgs(1),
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
	command.Flags().BoolVar(&flags.newRun, "new", false, "open the page that starts a comparison or an improvement")
	// This keeps "-1" out of the help.
	command.Flags().Lookup("tick").DefValue, command.Flags().Lookup("seat").DefValue = "0", "0"
	flags.browserFlags.addTo(command)
	flags.storeFlags.addTo(command, games)
	return command
}

func (f *viewFlags) run(command *cobra.Command, service *arena.Service, args []string) error {
	ctx, guard := command.Context(), listen.NewGuard()
	defer f.stopRuns(command, service)
	switch {
	case f.newRun && len(args) > 0:
		return usage.Errorf("--new takes no PATH")
	case f.newRun:
		return f.serve(command, guard, pages.Handler(service, guard), pages.NewRunPath)
	case len(args) == 0 && !arena.HasStore(f.dir):
		return usage.Errorf("cannot find anything to view: no runs are stored in %s; `%s` opens a page that starts one",
			f.dir, f.commandLine("view --new"))
	case len(args) == 0:
		return f.serve(command, guard, pages.Handler(service, guard), "/")
	case arena.IsStored(args[0]) && !strings.Contains(args[0], "."):
		run, err := service.Heading(ctx, args[0])
		if err != nil {
			return err
		}
		return f.serve(command, guard, pages.Handler(service, guard), pages.RunPath(run.ID))
	}
	opened, err := f.check(command, service, args[0])
	if err != nil {
		return err
	}
	if arena.IsStored(args[0]) {
		return f.serve(command, guard, pages.Handler(service, guard), viewer.Link(opened.Name, f.tick, f.seat))
	}
	start := viewer.Link(pages.FileID, f.tick, f.seat)
	return f.serve(command, guard, pages.FileHandler(service, guard, args[0], start), start)
}

// serve runs the pages until the command is interrupted. Standard output gets the address of the one to start from,
// which is safe to pass on. The link that unlocks them goes to standard error.
func (f *viewFlags) serve(command *cobra.Command, guard *listen.Guard, handler http.Handler, start string) error {
	server, err := listen.Loopback(int(f.port), handler)
	if err != nil {
		return err
	}
	defer server.Close()
	origin := "http://" + server.Address
	fmt.Fprintln(command.OutOrStdout(), origin+start)
	unlock := origin + guard.UnlockLink(start)
	command.PrintErrf("To also spend and save from the pages, open this link, and keep it to yourself:\n  %s\n", unlock)
	remove := f.browsePrivately(command, unlock, origin+start, f.dir)
	defer remove()
	awaitInterrupt(command)
	return nil
}

// stopRuns ends the runs that the pages started, and says how to go on with them.
func (f *viewFlags) stopRuns(command *cobra.Command, service *arena.Service) {
	for _, run := range service.CancelAll() {
		command.PrintErrf("Run %d is interrupted, and keeps all that it has paid for: `%s` goes on.\n",
			run, f.commandLine(fmt.Sprint("resume ", run)))
	}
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
