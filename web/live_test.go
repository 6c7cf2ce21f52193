package web_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cogarena/episode"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
)

// command is the built binary, run in a folder of its own with nothing on its PATH.
type command struct {
	*exec.Cmd
	t      *testing.T
	output *bufio.Scanner
}

func start(t *testing.T, binary, dir string, args ...string) *command {
	c := &command{Cmd: exec.CommandContext(t.Context(), binary, args...), t: t}
	c.Dir, c.Env = dir, []string{}
	pipe, err := c.StdoutPipe()
	if c.Stderr = c.Stdout; err != nil || c.Start() != nil {
		t.Fatalf("cannot start %s", binary)
	}
	c.output = bufio.NewScanner(pipe)
	watchdog := time.AfterFunc(2*servertest.Patience, func() { _ = c.Process.Kill() })
	t.Cleanup(func() {
		watchdog.Stop()
		_ = c.Wait()
	})
	return c
}

// line returns what follows the next text that it prints.
func (c *command) line(text string) string {
	c.t.Helper()
	var said []string
	for c.output.Scan() {
		if _, rest, found := strings.Cut(c.output.Text(), text); found {
			return rest
		}
		said = append(said, c.output.Text())
	}
	c.t.Fatalf("it never printed %q, only %q", text, said)
	return ""
}

func (c *command) address() string { return "http://" + c.line("http://") }

func (c *command) interrupt() {
	c.t.Helper()
	c.line("Ctrl-C")
	_ = c.Process.Signal(os.Interrupt)
	if err := c.Wait(); err != nil {
		c.t.Errorf("after Ctrl-C: %v", err)
	}
}

// byHand gives, for each game, settings for a short episode and the trace that a person's clicks leave in its replay.
var byHand = map[string]struct {
	settings []string
	trace    string
}{
	"lantern": {[]string{"prepTicks=120", "huntTicks=240"}, `"seat":0,"alias":"Moth-1","role":"seeker","source":"llm","latency_ms":\d+,"intent":"sweep"`},
	"tandem":  {[]string{"maxTicks=144"}, `"seat":0,"alias":"Cobalt","source":"external"`},
	"cooking": {[]string{"max_steps=8"}, `"c":\[\[\d+,\d+,"\w*","move_`},
}

func TestTheBinaryAlone(t *testing.T) {
	binary := testenv.Build(t, "cogarena")
	eachGame(t, func(t *testing.T, p protocol.Protocol) {
		name, dir := p.Game().Info().Name, t.TempDir()
		args := []string{"play", name, "human", "--watch", "--out", "episode"}
		for _, setting := range byHand[name].settings {
			args = append(args, "--set", setting)
		}
		play := start(t, binary, dir, args...)
		player, spectator := open(t, play.address()), open(t, play.address())
		picture(t, player)
		spectator.Await("!document.getElementById('live').hidden && " + tick + " === 0")

		player.ClickAt("#take", 0.5, 0.5)
		for deadline := time.Now().Add(servertest.Patience); !browsertest.Eval[bool](player, endCard); time.Sleep(50 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("the episode never ended; the page says:\n%s", player.Text("body"))
			}
			player.ClickAt("#board", 0.6, 0.4)
		}
		spectator.Await("document.getElementById('live').hidden && " + tick + " > 0")
		play.interrupt()
		replay, err := os.ReadFile(filepath.Join(dir, "episode", episode.ReplayFile))
		if err != nil || !regexp.MustCompile(byHand[name].trace).Match(replay) {
			t.Errorf("the replay has no trace of the person (error: %v)", err)
		}
		spectator.Close()
		spectator.TakeErrors() // It was still playing when its server stopped.

		view := start(t, binary, dir, "view", "episode", "--tick", "5", "--seat", "0")
		page := open(t, view.address())
		page.Await(tick + " === 5 && !document.getElementById('inspector').hidden")
		picture(t, page)
		page.Close()
		view.interrupt()
	})
}

func TestHostedPages(t *testing.T) {
	p := games.All()[0]
	server := servertest.Start(t, p, servertest.Options{})
	pages := "http://" + server.Address + "/client/"

	// Behind a proxy, the page has only its socket's address.
	player := open(t, pages+"player?address="+strings.ReplaceAll(server.PlayerURL(0), "&", "%26"))
	spectator := open(t, pages+"global")
	for slot := range p.Game().Info().Seats {
		server.RunPlayer(slot, map[string]string{"PLAYER_SCRIPTED": p.Game().Info().Fallback}) // The page has not claimed seat 0.
	}
	replay, _ := server.Artifacts()
	player.Await(endCard)
	spectator.Await(fmt.Sprintf("%s > 0 && document.getElementById('scrubber').max === '%d'", tick, lastTick(t, replay)))
	spectator.Close()

	if message := load(player, pages+"player?slot=0&token=wrong"); !strings.Contains(message, "slot and token") {
		t.Errorf("with a wrong token the page says %q", message)
	}
	player.TakeErrors()

	again := servertest.Start(t, p, servertest.Options{Env: map[string]string{"COGAME_LOAD_REPLAY_URI": filepath.Join(server.Dir, episode.ReplayFile)}})
	page := open(t, "http://"+again.Address+"/client/replay")
	page.Await(tick + " > 1")
	page.Do(chromedp.KeyEvent(kb.End))
	page.Await(endCard)
}
