package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"cogarena/arena"
	"cogarena/episode"
	"cogarena/game/frames"
	"cogarena/games"
	"cogarena/internal/listen"
	arenapages "cogarena/internal/pages"
	"cogarena/internal/store"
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

func viewCommand() *cobra.Command {
	var flags viewFlags
	command := &cobra.Command{
		Use:   "view [PATH]",
		Short: "Watch an episode, or look through runs, in the browser",
		Long: "Watch an episode, or look through runs, in the browser, until Ctrl-C. PATH is a replay, a folder\n" +
			"that --out wrote, a run such as 7, or a stored episode such as 7.12. With none, it lists all runs.",
		Example: "  cogarena view\n  cogarena view last\n  cogarena view episode --tick 1200 --seat 0",
		Args:    cobra.MaximumNArgs(1),
		RunE:    flags.run,
	}
	command.Flags().Uint16Var(&flags.port, "port", 0, "listen on this port of 127.0.0.1 (default: a free one)")
	command.Flags().IntVar(&flags.tick, "tick", -1, "open paused at this tick")
	command.Flags().IntVar(&flags.seat, "seat", -1, "open with only what this seat knew")
	command.Flags().Lookup("tick").DefValue, command.Flags().Lookup("seat").DefValue = "0", "0" // keeps "-1" out of the help
	flags.browserFlags.addTo(command)
	flags.storeFlags.addTo(command)
	return command
}

func (f *viewFlags) run(command *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return f.serveStore(command, "")
	case isStored(args[0]):
		return f.serveStore(command, args[0])
	case store.Exists(args[0]):
		f.dir = args[0]
		return f.serveStore(command, "")
	}
	pages, start, err := f.episodePages(args[0])
	if err != nil {
		return err
	}
	return f.serve(command, pages, start)
}

// serveStore starts from the named run or episode, or else from the list of runs.
func (f *viewFlags) serveStore(command *cobra.Command, name string) error {
	s, err := f.openExisting(command, cmp.Or(name, "anything to view"))
	if err != nil {
		return err
	}
	defer s.Close()
	start := "/"
	if runName, number, isEpisode := strings.Cut(name, "."); name != "" {
		run, err := s.Run(command.Context(), runName)
		if err != nil {
			return err
		}
		if start = arenapages.RunPath(run.ID); isEpisode {
			if _, err := arena.OpenNamed(command.Context(), s, name); err != nil {
				return err
			}
			start = viewer.Link(fmt.Sprint(run.ID, ".", number), f.tick, f.seat)
		}
	}
	return f.serve(command, arenapages.Handler(s), start)
}

// serve runs the pages until the command is interrupted. It prints the address of the one to start from.
func (f *viewFlags) serve(command *cobra.Command, pages http.Handler, start string) error {
	server, err := listen.Loopback(int(f.port), pages)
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

// episodePages refuses a file that cannot be shown here, where the user is looking.
func (f *viewFlags) episodePages(path string) (pages http.Handler, start string, err error) {
	stored, err := readEpisode(path)
	if err != nil {
		return nil, "", err
	}
	showing, err := frames.Open(games.All(), stored.Replay)
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", path, err)
	}
	if overview := showing.Overview(); f.seat >= len(overview.Seats) {
		return nil, "", usage.Errorf("--seat is %d, but %s has seats 0 to %d", f.seat, overview.Title, len(overview.Seats)-1)
	}
	start = viewer.Link(fileID, f.tick, f.seat)
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler(start, http.StatusFound))
	mux.Handle(viewer.LibraryPath, viewer.Library(games.All(), func(context.Context, string) (viewer.Episode, error) { return readEpisode(path) }))
	return mux, start, nil
}

// readEpisode reads a replay, or the one in a folder. Only a replay that still
// has the name that --out gave it is taken to belong with the log beside it.
func readEpisode(path string) (stored viewer.Episode, err error) {
	path = replayPath(path)
	recording, err := readReplay(path)
	if errors.Is(err, fs.ErrNotExist) {
		return stored, usage.Errorf("there is no replay at %s", path)
	} else if err != nil {
		return stored, err
	}
	stored.Replay = recording.Bytes
	if filepath.Base(path) == episode.ReplayFile {
		if stored.Decisions, err = os.ReadFile(filepath.Join(filepath.Dir(path), episode.DecisionsFile)); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	return stored, err
}
