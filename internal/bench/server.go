package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/internal/player"
	"cogarena/internal/socket"
)

const (
	// RequiredStartUp is the longest that a server may take to turn healthy.
	RequiredStartUp = 50 * time.Millisecond
	// RequiredMegabytes is the most memory that it may use.
	RequiredMegabytes = 30

	serverTimeout = 10 * time.Minute
	pollInterval  = 500 * time.Microsecond
)

// Footprint is what a game's server costs to run.
type Footprint struct {
	Game string `json:"game"`
	// StartUpMS is the wall time from starting the process to its first healthy answer.
	StartUpMS float64 `json:"start_up_ms"`
	// PeakMegabytes is the most resident memory in an episode with every seat and one spectator connected.
	PeakMegabytes float64 `json:"peak_megabytes"`
}

// MeasureServer runs a game's certification episode in a process of the given program. It needs Linux's /proc.
func MeasureServer(ctx context.Context, cogame string, p protocol.Protocol) (Footprint, error) {
	info := p.Game().Info()
	footprint := Footprint{Game: info.Title}
	dir, err := os.MkdirTemp("", "cogarena-bench")
	if err != nil {
		return footprint, err
	}
	defer os.RemoveAll(dir)
	host, port, err := freeAddress(ctx)
	if err != nil {
		return footprint, err
	}
	configFile := filepath.Join(dir, "config.json")
	seats, err := writeConfig(p, configFile)
	if err != nil {
		return footprint, err
	}

	var clients sync.WaitGroup
	defer clients.Wait()
	ctx, stop := context.WithTimeout(ctx, serverTimeout)
	defer stop()
	server := exec.CommandContext(ctx, cogame, "serve", info.Name, "--config", configFile, "--out", dir)
	server.Env = []string{"COGAME_HOST=" + host, "COGAME_PORT=" + port}
	began, address := time.Now(), net.JoinHostPort(host, port)
	if err := server.Start(); err != nil {
		return footprint, err
	}
	clients.Go(func() {
		_ = server.Wait()
		stop()
	})
	if err := poll(ctx, func() bool { return isHealthy(ctx, address) }); err != nil {
		return footprint, err
	}
	footprint.StartUpMS = time.Since(began).Seconds() * 1000

	clients.Go(func() { spectate(ctx, address) })
	for slot := range seats {
		env := map[string]string{
			player.EnvURL: fmt.Sprintf("ws://%s/player?slot=%d&token=%d", address, slot, slot),
			player.EnvBot: info.Fallback,
		}
		clients.Go(func() { _ = player.Run(ctx, p, func(name string) string { return env[name] }, io.Discard) })
	}
	if err := poll(ctx, func() bool { return exists(filepath.Join(dir, episode.ResultsFile)) }); err != nil {
		return footprint, err
	}
	footprint.PeakMegabytes, err = PeakMegabytes(server.Process.Pid)
	return footprint, err
}

// writeConfig saves the certification variant, with each seat's number as its token.
func writeConfig(p protocol.Protocol, path string) (seats int, err error) {
	config, err := settings.ForVariant(p.Game(), game.CertificationVariant)
	if err != nil {
		return 0, err
	}
	tokens := make([]string, config.Terms().Seats())
	for slot := range tokens {
		tokens[slot] = strconv.Itoa(slot)
	}
	// A config may leave its tokens out of its own JSON.
	keys := map[string]any{}
	for _, setting := range settings.Describe(config) {
		keys[setting.Key] = setting.Value.Interface()
	}
	keys["tokens"] = tokens
	document, _ := json.Marshal(keys)
	return len(tokens), os.WriteFile(path, document, 0o600)
}

func freeAddress(ctx context.Context) (host, port string, err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", "", err
	}
	defer listener.Close()
	return net.SplitHostPort(listener.Addr().String())
}

func poll(ctx context.Context, done func() bool) error {
	for !done() {
		if ctx.Err() != nil {
			return errors.New("the server stopped before its episode was over")
		}
		time.Sleep(pollInterval)
	}
	return nil
}

func isHealthy(ctx context.Context, address string) bool {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/healthz", nil)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

func spectate(ctx context.Context, address string) {
	conn, _, err := websocket.Dial(ctx, "ws://"+address+"/global", nil) //nolint:bodyclose // The library owns the body.
	if err != nil {
		return
	}
	conn.SetReadLimit(socket.MaxFrameBytes)
	for err == nil {
		_, _, err = conn.Read(ctx)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// PeakMegabytes gives the most resident memory that a process has had. It asks /proc, because the peak
// that wait4 reports starts from the parent's.
func PeakMegabytes(pid int) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, fmt.Errorf("reading a process's peak memory: %w", err)
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, err = fmt.Sscan(peak, &kibibytes)
	return kibibytes * 1024 / 1e6, err
}
