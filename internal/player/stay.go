package player

import (
	"context"
	"fmt"
	"time"

	"github.com/coder/websocket"

	"cogarena/game/protocol"
	"cogarena/internal/socket"
)

// EnvEpisodesURL names a websocket of the workbench. A program that opens it stays up across episodes: it is sent an
// Invitation to each, the first included, and answers each with a Report. The socket closes when no more will come.
const EnvEpisodesURL = "COGARENA_EPISODES_URL"

// Invitation gives a program its seat in an episode.
type Invitation struct {
	Game string `json:"game"`
	// Address stands for EnvURL.
	Address string `json:"url"`
	// Timed says that play goes on without an answer that is late, as it does when hosted.
	Timed bool `json:"timed"`
}

// Report says that a program has left its seat.
type Report struct {
	// Failure says why, unless the episode was over. It is a clause that may be shown in public.
	Failure string `json:"failure,omitempty"`
	// Stays asks for another episode.
	Stays bool `json:"stays"`
}

// workbench is a program's side of the socket that EnvEpisodesURL names.
type workbench struct {
	conn *websocket.Conn
	// invitations is closed when the socket is.
	invitations chan Invitation
}

// joinWorkbench calls gone once the socket has closed.
func joinWorkbench(ctx context.Context, address string, gone func()) (*workbench, error) {
	conn, err := dial(ctx, address, 0, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", EnvEpisodesURL, err)
	}
	// An invitation follows only the report on the one before, so there is always room for it.
	w := &workbench{conn, make(chan Invitation, 1)}
	go func() {
		defer gone()
		defer close(w.invitations)
		defer conn.CloseNow() //nolint:errcheck // The workbench may be gone already.
		for {
			var invitation Invitation
			frame, err := socket.ReadFrame(ctx, conn)
			if err != nil || !frame.Decode(&invitation) {
				return
			}
			w.invitations <- invitation
		}
	}()
	return w, nil
}

// report ignores a failure to send, which also closes invitations.
func (w *workbench) report(ctx context.Context, report Report) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = socket.WriteFrames(ctx, w.conn, []protocol.Frame{protocol.Text(&report)})
}
