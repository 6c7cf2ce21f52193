package web_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/testenv"
	"cogarena/internal/viewer"
)

const (
	tick    = "Number(document.documentElement.dataset.tick)"
	paused  = "document.getElementById('play').ariaLabel === 'Play'"
	endCard = "!document.getElementById('end-card').hidden"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "viewer"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	defer browsertest.Stop()
	m.Run()
}

var bundleBuild struct {
	sync.Once
	output []byte
	err    error
}

// bundle returns the folder of the static viewer, which is built once.
func bundle(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(scratch, "not yet", "made")
	bundleBuild.Do(func() { bundleBuild.output, bundleBuild.err = buildBundle(t, dir) })
	if bundleBuild.err != nil {
		t.Fatalf("building the bundle: %v\n%s", bundleBuild.err, bundleBuild.output)
	}
	return dir
}

func buildBundle(t testing.TB, dir string) ([]byte, error) {
	script := filepath.Join(testenv.Root(t), "tools", "build_replay_viewer.sh")
	return exec.CommandContext(t.Context(), script, dir).CombinedOutput()
}

func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections() // Otherwise it would wait for a review that nobody will read.
		server.Close()
	})
	return server.URL
}

// store serves a replay as the platform does: from another origin, under a signed address.
func store(t testing.TB, replay []byte) string {
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if replay == nil || r.URL.Query().Get("signature") != "a+b" {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write(replay)
	})) + "/replay?expires=1&signature=a%2Bb"
}

// A host gives the address at which an episode is shown. One with no replay cannot be found.
type host func(testing.TB, viewer.Episode) string

func served(t testing.TB, episode viewer.Episode) string { return library(t, games.All(), episode) }

func library(t testing.TB, known protocol.Games, episode viewer.Episode) string {
	return serve(t, viewer.Library(known, func(context.Context, string) (viewer.Episode, error) {
		if episode.Replay == nil {
			return episode, errors.New("HTTP 404")
		}
		return episode, nil
	})) + viewer.Link("run/7", -1, -1)
}

func bundleSite(t testing.TB) string { return serve(t, http.FileServer(http.Dir(bundle(t)))) + "/" }

func bundled(t testing.TB, episode viewer.Episode) string {
	return bundleSite(t) + "#replay=" + url.QueryEscape(store(t, episode.Replay))
}

var hosts = map[string]host{"served": served, "bundled": bundled}

// load waits until a page has settled, and returns the error that it shows, if any.
func load(p *browsertest.Page, address string) string {
	p.Do(chromedp.Navigate(address))
	p.Await("document.documentElement.dataset.replayLoaded || document.documentElement.dataset.replayError")
	return browsertest.Eval[string](p, "document.documentElement.dataset.replayError ?? ''")
}

func open(t testing.TB, address string) *browsertest.Page {
	t.Helper()
	p := browsertest.New(t, 1000, 640)
	mustLoad(t, p, address)
	return p
}

func mustLoad(t testing.TB, p *browsertest.Page, address string) {
	t.Helper()
	if message := load(p, address); message != "" {
		t.Fatalf("the page says: %s", message)
	}
}

// picture checks that the board is drawn, and returns a digest of it.
func picture(t testing.TB, p *browsertest.Page) string {
	t.Helper()
	sample := browsertest.Eval[[2]int64](p, `(() => {
		const copy = new OffscreenCanvas(160, 100).getContext("2d");
		copy.drawImage(document.getElementById("board"), 0, 0, 160, 100);
		const pixels = new Uint32Array(copy.getImageData(0, 0, 160, 100).data.buffer);
		return [new Set(pixels).size, pixels.reduce((digest, pixel) => (Math.imul(digest, 31) + pixel) | 0, 0)];
	})()`)
	if sample[0] < 100 {
		t.Errorf("the board has only %d colours", sample[0])
	}
	return fmt.Sprint(sample[1])
}

func eachGame(t *testing.T, test func(*testing.T, protocol.Protocol)) {
	for _, p := range games.All() {
		t.Run(p.Game().Info().Name, func(t *testing.T) { test(t, p) })
	}
}

// ourReplay is a full-length episode between the showcase bots.
func ourReplay(t testing.TB, p protocol.Protocol) []byte {
	return gametest.Play(t, p, gametest.Config(t, p.Game(), "", 11), p.Game().Info().Showcase...).Replay()
}

func lastTick(t testing.TB, replay []byte) int {
	showing, err := frames.Open(games.All(), replay)
	if err != nil {
		t.Fatal(err)
	}
	return showing.Overview().Ticks
}
