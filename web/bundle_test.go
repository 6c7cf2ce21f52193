package web_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cogarena/examples/firebreak"
	"cogarena/examples/salvage"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/browsertest"
	"cogarena/internal/testenv"
	"cogarena/web"
)

func packed(data []byte) []byte {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, _ = packer.Write(data)
	packer.Close()
	return out.Bytes()
}

func TestBundleStaysSmall(t *testing.T) {
	files, total := os.DirFS(bundle(t)), 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if !entry.Type().IsRegular() {
			t.Errorf("%s is not a plain file", name)
		}
		data, err := fs.ReadFile(files, name)
		total += len(packed(data))
		return err
	})
	t.Logf("%d bytes in gzip", total)
	if err != nil || total >= 2_400_000 {
		t.Errorf("the bundle is %d bytes in gzip (error: %v)", total, err)
	}
}

func TestWebAssemblyLinksNoSocketOrModelClient(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "./tools/viewer")
	list.Dir, list.Env = testenv.Root(t), append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := list.Output()
	packages := strings.Fields(string(output))
	if err != nil || !slices.Contains(packages, "cogarena/game/frames") {
		t.Fatalf("listing the imports: %v\n%s", err, output)
	}
	for _, banned := range []string{"net", "net/http", "github.com/coder/websocket"} {
		if slices.Contains(packages, banned) {
			t.Errorf("the WebAssembly links %s", banned)
		}
	}
}

func TestBuildScriptDeletesOnlyAViewer(t *testing.T) {
	home := os.Getenv("HOME")
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	write := func(name string) {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	exists := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	write("notes.txt")
	t.Setenv("HOME", filepath.Join(dir, "home"))
	if output, err := buildBundle(t, dir); err == nil || !exists("notes.txt") {
		t.Fatalf("it built over the folder that holds the user's home: %s", output)
	}
	t.Setenv("HOME", home)
	output, err := buildBundle(t, dir)
	if kept, _ := filepath.Glob(dir + ".old.*/notes.txt"); err != nil || exists("notes.txt") || len(kept) != 1 {
		t.Fatalf("it did not move somebody's files aside: %v\n%s", err, output)
	}
	write("notes.txt")
	if output, err := buildBundle(t, dir); err != nil || exists("notes.txt") || !exists("index.html") {
		t.Fatalf("it did not recreate an earlier viewer: %v\n%s", err, output)
	}
}

// framed shows an address inside another site's page, and returns the signals that it posts.
func framed(t *testing.T, address string) []string {
	page := browsertest.New(t, 400, 300)
	page.Do(chromedp.Navigate(serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,">
			<script>
				signals = [];
				onmessage = ({data: {src, ...rest}}) => {
					if (src === "coworld-replay") signals.push(Object.values(rest).join(" "));
				};
			</script>
			<iframe style="margin-top: 5000px" width="360" height="300" src="%s"></iframe>`, address)
	}))))
	page.Await("signals.some((signal) => /^(ready|error)/.test(signal))")
	page.TakeErrors()
	return browsertest.Eval[[]string](page, "signals")
}

func TestBundleSignalsToItsHost(t *testing.T) {
	replay := packed(ourReplay(t, games.All()[0]))
	want := []string{
		"loading", "phase bundle_ready", "phase replay_fetch_start",
		fmt.Sprintf("phase replay_fetch_end %d true", len(replay)), "phase replay_parsed", "ready",
	}
	got := framed(t, bundleSite(t)+"index.html#replay="+url.QueryEscape(store(t, replay)))
	if !slices.Equal(got, want) {
		t.Errorf("signals %q, want %q", got, want)
	}
	got = framed(t, bundleSite(t))
	if len(got) != 2 || got[0] != "loading" || !strings.HasPrefix(got[1], "error No replay is named") {
		t.Errorf("with no replay, the signals are %q", got)
	}
}

func TestBundleContactsOnlyTheReplay(t *testing.T) {
	site, replay := bundleSite(t), store(t, ourReplay(t, games.All()[0]))
	page := open(t, site+"?replay="+url.QueryEscape(replay)+"#t=0")
	page.Do(chromedp.KeyEvent("1"))
	page.Await("!document.getElementById('inspector').hidden")
	elsewhere := slices.DeleteFunc(page.Requests(), func(asked string) bool { return strings.HasPrefix(asked, site) })
	if !slices.Equal(elsewhere, []string{replay}) {
		t.Errorf("it asked for %q, want only %q", elsewhere, replay)
	}
}

// A game's own main package, built for WebAssembly, is the engine of its bundle, with its own board or the default.
func TestAGameBuildsItsOwnBundle(t *testing.T) {
	for _, p := range []protocol.Protocol{salvage.Game, firebreak.Game} {
		name, dir := p.Game().Info().Name, t.TempDir()
		if err := web.WriteBundle(dir, protocol.Games{p}); err != nil {
			t.Fatal(err)
		}
		build := exec.CommandContext(t.Context(), "sh", "-c", `
			go build -ldflags='-s -w' -o "$0/viewer.wasm" "./examples/$1/cmd/$1" &&
			cp "$(go env GOROOT)/lib/wasm/wasm_exec.js" "$0"`, dir, name)
		build.Dir, build.Env = testenv.Root(t), append(os.Environ(), "GOOS=js", "GOARCH=wasm")
		if output, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		board, _ := os.ReadFile(filepath.Join(dir, "games", name, "board.js"))
		if own := bytes.Contains(board, []byte("Firebreak")); own != (p == firebreak.Game) {
			t.Errorf("%s has Firebreak's board: %t", name, own)
		}
		page := open(t, serve(t, http.FileServer(http.Dir(dir)))+"/#replay="+url.QueryEscape(store(t, ourReplay(t, p))))
		page.Await(tick + " > 1")
		picture(t, page)
		page.Close()
	}
}
