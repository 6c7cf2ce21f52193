package pack

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cogarena/internal/browsertest"
	"cogarena/internal/scaffold"
)

func TestMain(m *testing.M) {
	defer browsertest.Stop()
	m.Run()
}

var loopbackAddress = regexp.MustCompile(`(127\.0\.0\.1|localhost):\d+`)

// author works in a game's own module, outside the clone and with no way to download anything.
type author struct {
	*testing.T
	dir string
}

func (a author) command(line string, env ...string) *exec.Cmd {
	words := strings.Fields(line)
	command := exec.CommandContext(a.Context(), words[0], words[1:]...)
	command.Dir, command.Env = a.dir, append(append(os.Environ(), "GOPROXY=off"), env...)
	return command
}

func (a author) expect(line, want string) {
	a.Helper()
	output, err := a.command(line).CombinedOutput()
	if err != nil || !bytes.Contains(output, []byte(want)) {
		a.Fatalf("%s: want %q, got %v:\n%s", line, want, err, output)
	}
}

// start runs a server until the test ends, and returns the address that it prints.
func (a author) start(line string, env ...string) string {
	a.Helper()
	command := a.command(line, env...)
	output := must(command.StdoutPipe())(a)
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		a.Fatal(err)
	}
	a.Cleanup(func() { _ = command.Wait() })
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address := loopbackAddress.FindString(lines.Text()); address != "" {
			go io.Copy(io.Discard, output) //nolint:errcheck // It only keeps the pipe from filling.
			return address
		}
	}
	a.Fatalf("%s printed no address", line)
	return ""
}

// get returns the address at which any redirects ended.
func (a author) get(address, want string) *url.URL {
	a.Helper()
	request := must(http.NewRequestWithContext(a.Context(), http.MethodGet, address, nil))(a)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		a.Fatal(err)
	}
	defer response.Body.Close()
	if body := must(io.ReadAll(response.Body))(a); !bytes.Contains(body, []byte(want)) {
		a.Errorf("%s: want %q, got %.500s", address, want, body)
	}
	return response.Request.URL
}

func TestANewModuleIsAWholeWorkbench(t *testing.T) {
	t.Parallel()
	a := author{t, filepath.Join(t.TempDir(), "my game")}
	if err := scaffold.Write("gin-rummy", a.dir, must(scaffold.FindClone("."))(t)); err != nil {
		t.Fatal(err)
	}
	a.expect("go vet ./...", "")
	a.expect("go test ./...", "ok  \texample.com/gin-rummy/rules")
	a.expect("go build -ldflags=-s", "")

	a.expect("./gin-rummy games", "gin-rummy")
	a.expect("./gin-rummy play gin-rummy --out episode", "broker")
	a.expect("./gin-rummy replay verify episode", "")
	a.expect("./gin-rummy eval gin-rummy broker --seeds 1..4", "broker")
	a.expect("./gin-rummy bench --time 1ms", "review of one episode")
	page := a.get("http://"+a.start("./gin-rummy view episode --no-browser"), "<html")
	a.get(page.JoinPath("film/overview").String(), "Gin Rummy")

	config := `{"num_agents": 3, "tokens": ["0", "1", "2"]}`
	if err := os.WriteFile(filepath.Join(a.dir, "config.json"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	address := a.start("./gin-rummy serve gin-rummy --config config.json", "COGAME_HOST=127.0.0.1", "COGAME_PORT=0")
	var players []*exec.Cmd
	for slot := range 3 {
		seat := fmt.Sprintf("COWORLD_PLAYER_WS_URL=ws://%s/player?slot=%d&token=%[2]d", address, slot)
		players = append(players, a.command("./gin-rummy player gin-rummy", seat, "PLAYER_SCRIPTED=broker"))
		if err := players[slot].Start(); err != nil {
			t.Fatal(err)
		}
	}
	for _, player := range players {
		if err := player.Wait(); err != nil {
			t.Error(err)
		}
	}
	a.get("http://"+address+"/replay-data", `"reason":"complete"`)

	a.expect("./gin-rummy package gin-rummy --policy broker --out dist/broker", "upload-policy gin-rummy-broker:")
	a.expect("./gin-rummy package gin-rummy --out dist/game", "coworld certify")
	t.Run("with a static viewer", func(t *testing.T) {
		site := httptest.NewServer(http.FileServer(http.Dir(a.dir)))
		defer site.Close()
		tab := browsertest.New(t, 1000, 640)
		tab.Do(chromedp.Navigate(site.URL + "/dist/game/" + ViewerFolder + "/#replay=" + site.URL + "/episode/replay"))
		const state = "document.documentElement.dataset."
		tab.Await(state + "replayLoaded || " + state + "replayError")
		if text := tab.Text("body"); !strings.Contains(text, "broker") {
			t.Errorf("the page says %q", text)
		}
	})
	t.Run("that the platform certifies", func(t *testing.T) {
		o, dist := newOperator(t), filepath.Join(a.dir, "dist", "game")
		o.run("docker", "load", "-i", filepath.Join(dist, ImageFile))
		episode := o.certify(filepath.Join(dist, ManifestFile))
		o.run(filepath.Join(a.dir, "gin-rummy"), "replay", "verify", filepath.Join(episode, "replay"))
	})
}
