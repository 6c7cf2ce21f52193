package web_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/examples/firebreak"
	"cogarena/examples/salvage"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/replytest"
	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
	"cogarena/model"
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
	c.Stderr = c.Stdout
	if err != nil || c.Start() != nil {
		t.Fatalf("cannot start %s", binary)
	}
	c.output = bufio.NewScanner(pipe)
	watchdog := time.AfterFunc(6*servertest.Patience, func() { _ = c.Process.Kill() })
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

// hurried shortens the time that a page gives a person for each tick.
const hurried = `(wait => { setTimeout = (then, delay) => wait(then, delay / 20) })(setTimeout)`

// playByHand takes the seat, and clicks about the board and the order form until the episode ends.
func playByHand(t *testing.T, player *browsertest.Page) {
	browsertest.Eval[chromedp.Void](player, hurried)
	player.ClickAt("#take", 0.5, 0.5)
	deadline := time.Now().Add(4 * servertest.Patience)
	for click := 0; !browsertest.Eval[bool](player, endCard); click++ {
		if time.Now().After(deadline) {
			t.Fatalf("the episode never ended; the page says:\n%s", player.Text("body"))
		}
		player.ClickAt("#board", 0.2+0.1*float64(click%7), 0.2+0.3*float64(click%3))
		const buttons = "document.querySelectorAll('#console form button:not([aria-label])')"
		press := fmt.Sprintf("(all => all[%d %% all.length]?.click())(%s)", click, buttons)
		browsertest.Eval[chromedp.Void](player, press)
		time.Sleep(50 * time.Millisecond)
	}
}

// firstSeatsOrders repeats a replay, and lists the different orders of seat 0.
func firstSeatsOrders(t *testing.T, p protocol.Protocol, replay []byte) map[string]bool {
	recording, err := protocol.Games{p}.ReadReplay(bytes.NewReader(replay))
	if err != nil {
		t.Fatal(err)
	}
	match, orders := p.Game().Start(recording.Config()), map[string]bool{}
	for seat := range recording.Config().Terms().Seats() {
		match.Seat(seat, game.Policy{Kind: game.External})
	}
	for !match.Over() {
		requests, turn := match.Open()
		var decisions []game.Decision
		for _, request := range requests {
			decision, _ := recording.Recorded(request)
			decisions = append(decisions, decision)
			if request.Seat == 0 && decision.Order != nil && decision.Source != game.FromFallback {
				orders[decision.Order.String()] = true
			}
		}
		if turn {
			match.Answer(decisions)
		}
		match.Advance(1)
	}
	return orders
}

func TestTheBinaryAlone(t *testing.T) {
	binary := testenv.Build(t, "cogarena")
	eachGame(t, func(t *testing.T, p protocol.Protocol) { playAndReplay(t, binary, p) })
	t.Run("controls", func(t *testing.T) { checkControls(t, binary) })
}

func TestAPersonPlaysTheExamples(t *testing.T) {
	for _, p := range []protocol.Protocol{salvage.Game, firebreak.Game} {
		name := p.Game().Info().Name
		t.Run(name, func(t *testing.T) { playAndReplay(t, testenv.BuildIn(t, "examples/"+name, name), p) })
	}
}

// playAndReplay has a person play the first seat while a spectator watches, and then views the episode.
func playAndReplay(t *testing.T, binary string, p protocol.Protocol) {
	dir := t.TempDir()
	args := []string{
		"play", p.Game().Info().Name, "human", "--variant", game.CertificationVariant, "--watch", "--out", "episode",
	}
	if p.Game().Info().Name == "cooking" {
		args = append(args, "--set", "max_steps=100") // Each tick is a round trip through the page.
	}
	play := start(t, binary, dir, args...)
	player, spectator := open(t, play.address()), open(t, play.address())
	picture(t, player)
	spectator.Await("!document.getElementById('live').hidden && " + tick + " === 0 && location.hash === ''")
	spectator.Await("document.getElementById('review-tab').hidden")

	spectator.Do(chromedp.KeyEvent(" ")) // Paused, it leaves the processor to the player.
	playByHand(t, player)
	player.Await("document.getElementById('console-status').textContent === 'The episode is over.'")
	spectator.Await("document.getElementById('live').hidden && document.querySelector('.summary')")
	spectator.Do(chromedp.KeyEvent(kb.End))
	spectator.Await(endCard)
	if !p.Traits().PlayersAct {
		play.line("Own turns")
	}
	play.line("Kept as episode 1.0")
	play.interrupt()
	replay, err := os.ReadFile(filepath.Join(dir, "episode", episode.ReplayFile))
	if err != nil || len(firstSeatsOrders(t, p, replay)) < 2 {
		t.Errorf("the person's clicks gave no different orders (error: %v)", err)
	}
	spectator.TakeErrors() // Its server may have stopped under a request.

	view := start(t, binary, dir, "view", "episode", "--tick", "5", "--seat", "0")
	page := player
	mustLoad(t, page, view.address())
	page.Await(tick + " === 5 && document.querySelector('#inspector h2').textContent")
	picture(t, page)
	page.Do(chromedp.KeyEvent(kb.End))
	page.Await(endCard + " && document.querySelector('#end-story li') && document.getElementById('warning').hidden")
	page.Close()
	view.interrupt()
}

func TestAWatchedEpisodeReloadsAtItsLatestTickAndSaysWhyItStopped(t *testing.T) {
	const answered, why = 20, "the key was withdrawn"
	var calls atomic.Int32
	withdrawn, addresses := make(chan struct{}), make(chan string, 1)
	carrier := gametest.ModelFunc(func(ctx context.Context, _ model.Request) (model.Response, error) {
		if calls.Add(1) <= answered {
			return model.Response{Text: replytest.Order("")}, nil
		}
		select {
		case <-withdrawn:
		case <-ctx.Done():
		}
		return model.Response{}, &model.Error{Kind: model.KeyRefused, Public: why}
	})
	window := &workbench.Window{Watch: true, Announce: func(_, address string) { addresses <- address }}
	var playing sync.WaitGroup
	t.Cleanup(func() {
		playing.Wait()
		window.Close()
	})
	playing.Go(func() {
		seats := slices.Repeat([]workbench.Policy{{Name: "p.md", Prompt: "Carry.", Model: "some/model"}}, 2)
		options := workbench.Options{Window: window, Client: func(string) (model.Client, error) { return carrier, nil }}
		_, _ = workbench.Play(t.Context(), games.All(), workbench.Episode{Game: "tandem", Seats: seats}, options)
	})
	page := open(t, <-addresses)
	page.Await("scrubber.max > 400")
	page.Do(chromedp.Reload())
	page.Await("document.documentElement.dataset.replayLoaded")
	if at := browsertest.Eval[int](page, tick); at < 250 {
		t.Errorf("a reload goes back to tick %d", at)
	}
	close(withdrawn)
	page.Await("live.hidden")
	page.Do(chromedp.KeyEvent(kb.End))
	awaitText(page, "#end-card", "Cut short", why)
	page.TakeErrors() // A reload cuts off whatever was being fetched.
	page.Close()
}

func TestHostedPages(t *testing.T) {
	p := games.All()[0]
	server := servertest.Start(t, p, servertest.Options{})
	pages := "http://" + server.Address + "/client/"

	// Behind a proxy, the page has only its socket's address.
	player := open(t, pages+"player?address="+strings.ReplaceAll(server.PlayerURL(0), "&", "%26"))
	spectator := open(t, pages+"global")
	for slot := range p.Game().Info().Seats {
		// The page has not claimed seat 0.
		server.RunPlayer(slot, map[string]string{"PLAYER_SCRIPTED": p.Game().Info().Fallback})
	}
	replay, _ := server.Artifacts()
	player.Await(endCard)
	spectator.Await(fmt.Sprintf("%s > 0 && scrubber.max === '%d'", tick, lastTick(t, replay)))
	spectator.Close()

	if message := load(player, pages+"player?slot=0&token=wrong"); !strings.Contains(message, "slot and token") {
		t.Errorf("with a wrong token the page says %q", message)
	}
	player.TakeErrors()

	again := servertest.Start(t, p, servertest.Options{
		Env: map[string]string{"COGAME_LOAD_REPLAY_URI": filepath.Join(server.Dir, episode.ReplayFile)},
	})
	page := player
	mustLoad(t, page, "http://"+again.Address+"/client/replay")
	page.Await(tick + " > 1 && loop.ariaPressed === 'true' && !document.getElementById('review-tab').hidden")
	const asking = `fetch("ask/start", { method: "POST", body: "{}" }).then(({ status }) => status)`
	if status := browsertest.Eval[int](page, asking); status != http.StatusNotFound || offersAsking(page) {
		t.Errorf("a game server offers to ask again, or answers that with status %d", status)
	}
	page.TakeErrors()
	page.Do(chromedp.KeyEvent(kb.End))
	page.Await(endCard)
}
