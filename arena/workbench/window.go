package workbench

import (
	"fmt"

	"cogarena/internal/listen"
	"cogarena/internal/server"
)

// Window lets a person watch an episode, or play in it, in a browser.
type Window struct {
	// Watch asks for a spectator's page, with the decision log.
	Watch bool
	// Announce is told each page's purpose and address, before play begins.
	Announce func(purpose, address string)

	server *listen.Server
}

// Close ends the pages, which outlast the episode until then.
func (w *Window) Close() {
	if w != nil && w.server != nil {
		w.server.Close()
	}
}

func (w *Window) watching() bool { return w != nil && w.Watch }

func (w *Window) open(room *server.Room, server *listen.Server, seats []Policy) {
	w.server = server
	for slot, policy := range seats {
		if policy.Human {
			w.Announce(fmt.Sprintf("Take seat %d", slot),
				fmt.Sprintf("http://%s/client/player?slot=%d&token=%s", server.Address, slot, room.Tokens[slot]))
		}
	}
	if w.Watch {
		w.Announce("Watch", fmt.Sprintf("http://%s/client/global?token=%s#start", server.Address, room.SpectatorToken))
	}
}
