// Package player takes a seat on a game server: for the bundled player, and for a learner that decides for itself.
package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"cogarena/game/protocol"
	"cogarena/internal/socket"
	"cogarena/internal/uri"
	"cogarena/internal/usage"
)

// The variables that tell a player where its seat is.
const (
	EnvURL       = "COWORLD_PLAYER_WS_URL"
	EnvLegacyURL = "COGAMES_ENGINE_WS_URL"
)

// The variables that give the bundled player its policy.
const (
	EnvPrompt = "PLAYER_PROMPT"
	EnvBot    = "PLAYER_SCRIPTED"
	EnvLabel  = "PLAYER_POLICY_LABEL"
)

const (
	redialDelay      = 250 * time.Millisecond
	handshakeTimeout = 10 * time.Second
	// silenceTimeout outlasts the longest lobby or pause of an episode.
	silenceTimeout = 20 * time.Minute
)

// Run plays the seat that the environment names. It returns nil at the end of the episode and
// also when the socket dies, since the platform counts any other exit against the policy.
func Run(ctx context.Context, p protocol.Protocol, getenv func(string) string, stderr io.Writer) error {
	parsed, err := parseAddress(addressIn(getenv))
	if err != nil {
		return err
	}
	slot, err := strconv.Atoi(parsed.Query().Get("slot"))
	if err != nil {
		slot = -1
	}
	player, err := p.Player(protocol.PlayerSettings{
		Slot: slot, Prompt: getenv(EnvPrompt), Bot: getenv(EnvBot), Label: getenv(EnvLabel), Log: stderr,
	})
	if err != nil {
		return usage.Wrap(err)
	}

	setParameters(parsed, p.Traits().PlayerQuery)
	conn, err := dial(ctx, parsed.String(), p.Traits().DialFor, nil)
	if err == nil {
		defer conn.CloseNow() //nolint:errcheck // The server may be gone already.
		err = play(ctx, conn, player)
	} else if p.Traits().DialFailureIsFatal && ctx.Err() == nil {
		return err
	}
	if err != nil && ctx.Err() == nil && websocket.CloseStatus(err) != websocket.StatusNormalClosure {
		fmt.Fprintln(stderr, "leaving early:", err)
	}
	return nil
}

func addressIn(getenv func(string) string) string {
	return cmp.Or(getenv(EnvURL), getenv(EnvLegacyURL))
}

func parseAddress(address string) (*url.URL, error) {
	if address == "" {
		return nil, errors.New(EnvURL + " is not set; it holds the seat's ws:// address, with slot and token")
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return nil, usage.Errorf("%s is not a ws:// address", EnvURL)
	}
	return parsed, nil
}

// setParameters leaves a URL's own query exactly as it is, unless there is something to set.
func setParameters(address *url.URL, parameters map[string]string) {
	query := address.Query()
	for name, value := range parameters {
		query.Set(name, value)
		address.RawQuery = query.Encode()
	}
}

// dial takes the default client for a nil one.
func dial(ctx context.Context, address string, timeout time.Duration, through *http.Client) (*websocket.Conn, error) {
	deadline, options := time.Now().Add(timeout), &websocket.DialOptions{HTTPClient: through}
	for {
		attempt, cancel := context.WithTimeout(ctx, handshakeTimeout)
		conn, response, err := websocket.Dial(attempt, address, options) //nolint:bodyclose // The library closes it.
		cancel()
		if err == nil {
			conn.SetReadLimit(socket.MaxFrameBytes)
			return conn, nil
		}
		refused := response != nil && response.StatusCode == http.StatusForbidden
		if refused {
			err = errors.New("wrong slot or token")
		}
		if refused || time.Now().After(deadline) || ctx.Err() != nil {
			return nil, fmt.Errorf("connecting to %s: %w", uri.Redact(address), uri.WithoutURL(err))
		}
		time.Sleep(redialDelay)
	}
}

func play(ctx context.Context, conn *websocket.Conn, player protocol.Player) error {
	replies, done := player.Connected(), false
	for {
		if err := socket.WriteFrames(ctx, conn, replies); err != nil || done {
			return err
		}
		waiting, cancel := context.WithTimeout(ctx, silenceTimeout)
		frame, err := socket.ReadFrame(waiting, conn)
		cancel()
		if err != nil {
			return err
		}
		replies, done = player.Receive(frame)
	}
}
