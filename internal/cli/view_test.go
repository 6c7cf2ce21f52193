package cli

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cogarena/games"
	"cogarena/internal/cli/app"
	"cogarena/internal/standin"
	"cogarena/model/modeltest"
)

func TestViewRefusesWhatItCannotShow(t *testing.T) {
	s := newShell(t)
	s.ok("play", "lantern", "--variant", "certification", "--out", "episode")
	s.write("cut", s.read("episode/replay")[:5000])
	s.write("notes.txt", "hello")
	s.fails(1, "cut: damaged Lantern replay", "view", "cut")
	s.fails(1, "notes.txt: not a replay of any known game", "view", "notes.txt")
	s.fails(2, "nowhere/replay", "view", "nowhere/replay")
	s.fails(2, "seats 0 to 5", "view", "episode", "--seat", "6")
}

// view runs the view command until stop, which returns what it printed on standard error.
func (s shell) view(args ...string) (address, unlock string, stop func() string) {
	var stdout, stderr syncedText
	root := Root(games.All())
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	ctx, interrupt := context.WithCancel(s.Context())
	ended := make(chan int)
	go func() { ended <- app.Run(ctx, root, append([]string{"view"}, args...)) }()
	for !strings.Contains(stderr.String(), "Ctrl-C") {
		select {
		case status := <-ended:
			s.Fatalf("view exits %d: %s", status, stderr.String())
		case <-time.After(10 * time.Millisecond):
		}
	}
	return stdout.String(), regexp.MustCompile(`http://\S+`).FindString(stderr.String()), func() string {
		interrupt()
		<-ended
		return stderr.String()
	}
}

// post sends a request as a page that was opened by an unlock link does.
func (s shell) post(unlock, path, body string) {
	s.Helper()
	origin, fragment, _ := strings.Cut(unlock, "/unlock#")
	link, _ := url.ParseQuery(fragment)
	request, _ := http.NewRequestWithContext(s.Context(), http.MethodPost, origin+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+link.Get("token"))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.Fatal(err)
	}
	defer response.Body.Close()
	if answer, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
		s.Fatalf("%s answers: %s", path, answer)
	}
}

func TestCtrlCLeavesThePagesRunsInterruptedAndResumable(t *testing.T) {
	s := newShell(t)
	var outage atomic.Bool
	outage.Store(true)
	player := new(standin.Model).Script()
	s.withModel(func(call modeltest.Call) modeltest.Reply {
		if outage.Load() {
			return modeltest.Reply{Status: http.StatusServiceUnavailable}
		}
		return player(call)
	})
	s.fails(2, "view --new", "view")
	address, unlock, stop := s.view("--new")
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/new\n$`).MatchString(address) {
		t.Errorf("standard output has %q", address)
	}
	s.post(unlock, "/api/start", `{"kind":"compare","game":"tandem","set":"maxTicks=190","a":{"prompt":"Go."},
		"b":{"bot":"porter"},"model":"openai/m","max_calls":99,"max_episodes":4}`)
	s.contains(stop(), "Run 1 is interrupted", "resume 1")
	s.contains(s.ok("runs"), "interrupted: ", "Go on from where it stopped: cogarena resume 1")
	s.contains(s.ok("report", "1", "--json"), `"state": "interrupted"`, `"command": "resume 1"`)
	s.contains(s.ok("report", "1", "--markdown"), "State: interrupted, with ", "\n    cogarena resume 1\n")
	outage.Store(false)
	s.contains(s.ok("resume", "1"), "State: finished")
	s.contains(s.ok("runs"), "finished", "no verdict", "16 calls")
	s.contains(s.ok("runs", "--json"), `"outcome": "no verdict"`, `"openai/m"`, `"cost": null`)
}

func TestOnlyItsOwnerCanReadTheFileThatOpensTheBrowser(t *testing.T) {
	path, err := writeRedirect(t.TempDir(), "http://127.0.0.1:1/unlock#token=T&to=%2Fnew")
	if err != nil {
		t.Fatal(err)
	}
	if stat, _ := os.Stat(path); runtime.GOOS != "windows" && stat.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", stat.Mode())
	}
	shell{t}.contains(shell{t}.read(path), "url=http://127.0.0.1:1/unlock#token=T&amp;to=%2Fnew")
}
