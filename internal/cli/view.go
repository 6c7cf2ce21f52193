package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"cogarena/games"
	"cogarena/internal/coworld"
	"cogarena/internal/listen"
	"cogarena/internal/usage"
	"cogarena/internal/viewer"
)

// fileID is the library's name for the episode that PATH names.
const fileID = "file"

type viewFlags struct {
	browserFlags
	port       uint16
	tick, seat int
}

func viewCommand() *cobra.Command {
	var flags viewFlags
	command := &cobra.Command{
		Use:   "view [PATH]",
		Short: "Watch an episode in the browser",
		Long: "Watch an episode in the browser, until Ctrl-C. PATH is a replay, or a folder that --out\n" +
			"wrote, in which case each seat's prompts and replies are shown too.",
		Example: "  cogarena view episode\n  cogarena view episode --tick 1200 --seat 0",
		Args:    cobra.MaximumNArgs(1),
		RunE:    flags.run,
	}
	command.Flags().Uint16Var(&flags.port, "port", 0, "listen on this port of 127.0.0.1 (default: a free one)")
	command.Flags().IntVar(&flags.tick, "tick", -1, "open paused at this tick")
	command.Flags().IntVar(&flags.seat, "seat", -1, "open with only what this seat knew")
	command.Flags().Lookup("tick").DefValue, command.Flags().Lookup("seat").DefValue = "0", "0" // keeps "-1" out of the help
	flags.addTo(command)
	return command
}

func (f *viewFlags) run(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usage.Errorf("name a replay, or a folder that `cogarena play --out` wrote")
	}
	pages, start, err := f.episodePages(args[0])
	if err != nil {
		return err
	}
	return f.serve(command, pages, start)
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
	showing, err := stored.Film()
	if err != nil {
		return nil, "", fmt.Errorf("%s: %w", path, err)
	}
	if overview := showing.Overview(); f.seat >= len(overview.Seats) {
		return nil, "", usage.Errorf("--seat is %d, but %s has seats 0 to %d", f.seat, overview.Title, len(overview.Seats)-1)
	}
	start = viewer.Link(fileID, f.tick, f.seat)
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler(start, http.StatusFound))
	mux.Handle(viewer.LibraryPath, viewer.Library(func(context.Context, string) (viewer.Episode, error) { return readEpisode(path) }))
	return mux, start, nil
}

// readEpisode reads a replay, or the one in a folder. Only a replay that still
// has the name that --out gave it is taken to belong with the log beside it.
func readEpisode(path string) (stored viewer.Episode, err error) {
	if stat, err := os.Stat(path); err == nil && stat.IsDir() {
		path = filepath.Join(path, coworld.ReplayFile)
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return stored, usage.Errorf("there is no replay at %s", path)
	} else if err != nil {
		return stored, err
	}
	defer file.Close()
	recording, err := games.ReadReplay(file)
	if err != nil {
		return stored, fmt.Errorf("%s: %w", path, err)
	}
	stored.Replay = recording.Bytes
	if filepath.Base(path) == coworld.ReplayFile {
		if stored.Decisions, err = os.ReadFile(filepath.Join(filepath.Dir(path), coworld.DecisionsFile)); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	return stored, err
}
