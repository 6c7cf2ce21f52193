package cli

import (
	"errors"
	"fmt"
	"html"
	"io"
	"os"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"cogarena/arena"
	"cogarena/arena/workbench"
	"cogarena/game"
)

// endCardWait is how long a player's page is given to fetch the result.
const endCardWait = 2 * time.Second

// browserFlags are the flags of the commands that have a page to show.
type browserFlags struct {
	noBrowser bool
}

func (f *browserFlags) addTo(command *cobra.Command) {
	command.Flags().BoolVar(&f.noBrowser, "no-browser", false, "print a page's address without opening it")
}

// opensBrowser reports whether there is a person at a terminal who wants pages opened.
func (f *browserFlags) opensBrowser(command *cobra.Command) bool {
	file, ok := command.ErrOrStderr().(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && !f.noBrowser
}

// browse opens a page. Its address has been printed, so a failure costs nothing.
func (f *browserFlags) browse(command *cobra.Command, address string) {
	if f.opensBrowser(command) {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go browser.OpenURL(address) //nolint:errcheck // See above. It may return only when the browser exits.
	}
}

// browsePrivately opens an address that holds a secret, or failing that the public one. Other users can read a
// program's arguments, so the browser is given a file of the user's own that leads to the address. The file is put in
// the store if there is one, since a sandboxed browser has a temporary folder of its own.
func (f *browserFlags) browsePrivately(command *cobra.Command, secret, public, store string) (remove func()) {
	if !f.opensBrowser(command) {
		return func() {}
	}
	if !arena.HasStore(store) {
		store = os.TempDir()
	}
	path, err := writeRedirect(store, secret)
	if err != nil {
		f.browse(command, public)
		return func() {}
	}
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	go browser.OpenFile(path) //nolint:errcheck // As in browse.
	return func() { os.Remove(path) }
}

// writeRedirect writes a page that leads to an address, in a new file that only its owner can read.
func writeRedirect(dir, address string) (path string, err error) {
	file, err := os.CreateTemp(dir, "open-*.html")
	if err != nil {
		return "", err
	}
	_, err = fmt.Fprintf(file, `<!doctype html><meta http-equiv="refresh" content="0; url=%s">`,
		html.EscapeString(address))
	return file.Name(), errors.Join(err, file.Close())
}

func awaitInterrupt(command *cobra.Command) {
	fmt.Fprintln(command.ErrOrStderr(), "The viewer stays open until Ctrl-C.")
	<-command.Context().Done()
}

// watchFlags put an episode that is being played in the browser.
type watchFlags struct {
	browserFlags
	watch bool
}

func (f *watchFlags) addTo(command *cobra.Command) {
	command.Flags().BoolVar(&f.watch, "watch", false, "watch live in the browser, until Ctrl-C")
	f.browserFlags.addTo(command)
}

// window returns nil if nobody watches or plays by hand.
func (f *watchFlags) window(command *cobra.Command, hasPerson bool) *workbench.Window {
	if !f.watch && !hasPerson {
		return nil
	}
	return &workbench.Window{Watch: f.watch, Announce: func(purpose, address string) {
		fmt.Fprintf(command.ErrOrStderr(), "%s at %s\n", purpose, address)
		f.browse(command, address)
	}}
}

// linger keeps the pages of a finished episode up for as long as they are wanted.
func (f *watchFlags) linger(command *cobra.Command, window *workbench.Window) {
	switch {
	case window == nil:
	case f.watch:
		awaitInterrupt(command)
	default:
		select {
		case <-time.After(endCardWait):
		case <-command.Context().Done():
		}
	}
}

// lingerAfter is linger for an episode that an error cut short. The error is told at once, and not only at the exit.
func (f *watchFlags) lingerAfter(command *cobra.Command, window *workbench.Window, err error) {
	if command.Context().Err() != nil {
		return
	}
	if f.watch {
		command.PrintErrln("Play has stopped:", game.PrintableLine(err.Error()))
	}
	f.linger(command, window)
}
