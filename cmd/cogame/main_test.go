//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/pack"
	"cogarena/internal/player"
	"cogarena/internal/replytest"
	"cogarena/internal/server"
	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

// install links cogame under every entry-point name, as an image does.
func install(t *testing.T) (bin string) {
	cogame := testenv.Build(t, "cogame")
	for _, p := range games.All() {
		for _, name := range []string{p.Traits().Executable, p.Traits().Executable + "-player"} {
			if err := os.Symlink(cogame, filepath.Join(filepath.Dir(cogame), name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	return filepath.Dir(cogame)
}

func process(t *testing.T, program string, env map[string]string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), program)
	command.Env = []string{}
	for name, value := range env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

// deployment is a server process with a player process in every seat, each with a prompt.
type deployment struct {
	server  *exec.Cmd
	players []*exec.Cmd
	dir     string
}

func host(t *testing.T, bin string, p protocol.Protocol, options servertest.Options) deployment {
	h := deployment{dir: t.TempDir()}
	program := filepath.Join(bin, p.Traits().Executable)
	h.server = process(t, program, servertest.Environment(t, p, h.dir, options))
	log, _ := h.server.StderrPipe()
	if err := h.server.Start(); err != nil {
		t.Fatal(err)
	}
	first, _ := bufio.NewReader(log).ReadString('\n')
	go io.Copy(io.Discard, log) //nolint:errcheck // It only keeps the pipe from filling.
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(first)
	if address == "" {
		t.Fatalf("the server says %q", first)
	}
	for slot := range options.Seats(t, p) {
		player := process(t, program+"-player", map[string]string{
			player.EnvURL:   fmt.Sprintf("ws://%s/player?slot=%d&token=%s", address, slot, servertest.Token(slot)),
			"PLAYER_PROMPT": "Win.",
		})
		if err := player.Start(); err != nil {
			t.Fatal(err)
		}
		h.players = append(h.players, player)
	}
	return h
}

// finish expects every process to exit 0, and audits the artifacts.
func (h deployment) finish(t *testing.T, p protocol.Protocol) (results string) {
	for _, command := range append(h.players, h.server) {
		if err := command.Wait(); err != nil {
			t.Errorf("%s: %v", command.Path, err)
		}
	}
	results = string(h.file(t, "results.json"))
	gametest.AuditArtifacts(t, p.Game(), h.file(t, "replay"), []byte(results))
	return results
}

func (h deployment) file(t *testing.T, name string) []byte {
	return servertest.AwaitFile(t, filepath.Join(h.dir, name))
}

// unreliable is by turns throttled, wrong and right.
func unreliable(call modeltest.Call) modeltest.Reply {
	switch call.Number {
	case 1:
		return modeltest.Reply{Status: http.StatusTooManyRequests, Header: http.Header{"Retry-After-Ms": {"20"}}}
	case 2:
		return modeltest.Reply{Text: "I would rather not say."}
	}
	return modeltest.Reply{Text: replytest.Order("here ✅"), Delay: 5 * time.Millisecond}
}

func TestProcesses(t *testing.T) {
	bin := install(t)
	for _, p := range games.All() {
		name := p.Game().Info().Name
		t.Run(name+" finishes against an unreliable model", func(t *testing.T) {
			t.Parallel()
			h := host(t, bin, p, servertest.Quick(t, p, modeltest.New(t, unreliable).Env("anthropic")))
			h.file(t, "results.json")
			// This skips the linger.
			_ = h.server.Process.Signal(syscall.SIGTERM)
			if results := h.finish(t, p); !strings.Contains(results, `"reason":"complete"`) {
				t.Errorf("the results are %s", results)
			}
			var metrics struct{ Seats []episode.Tally }
			if err := json.Unmarshal(h.file(t, "metrics.json"), &metrics); err != nil {
				t.Fatal(err)
			}
			var total episode.Tally
			for _, tally := range metrics.Seats {
				total.Add(tally)
			}
			// The stand-in's usable reply is not an order in every game.
			isKey := func(key string) bool { return gjson.Get(replytest.Order(""), key).Exists() }
			if total.Decided == 0 && slices.ContainsFunc(p.Game().Info().OrderKeys, isKey) ||
				total.Causes[game.CauseParse] == 0 || total.Causes[game.CauseTransport] == 0 {
				t.Errorf("the tallies add up to %+v", total)
			}
		})
		t.Run(name+" keeps its episode on SIGTERM", func(t *testing.T) {
			t.Parallel()
			provider := modeltest.New(t, func(modeltest.Call) modeltest.Reply {
				return modeltest.Reply{Delay: modeltest.Forever}
			})
			h := host(t, bin, p, servertest.Options{Env: provider.Env("anthropic")})
			servertest.Eventually(t, "a model is called", func() bool { return len(provider.Calls()) > 0 })
			// Those that signal a process often signal its group too.
			for range 100 {
				_ = h.server.Process.Signal(syscall.SIGTERM)
			}
			if results := h.finish(t, p); !strings.Contains(results, `"reason":"deadline"`) {
				t.Errorf("the results are %s", results)
			}
		})
		t.Run(name+" says what is missing", func(t *testing.T) {
			for suffix, want := range map[string]string{
				"": "exit status 2: " + server.EnvConfig, "-player": "exit status 1: " + player.EnvURL,
			} {
				output, err := process(t, filepath.Join(bin, p.Traits().Executable+suffix), nil).CombinedOutput()
				status, variable, _ := strings.Cut(want, ": ")
				if fmt.Sprint(err) != status || !strings.Contains(string(output), variable) ||
					strings.Count(string(output), "\n") != 1 {
					t.Errorf("it ends with %v and %q, want %s", err, output, want)
				}
			}
		})
	}
}

// An image holds the workbench's own main package, built with the hosted tag.
func TestTheWorkbenchStaysOutOfHostedPrograms(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-tags", pack.HostedTag, "-deps", ".", "../cogarena")
	imports, err := list.Output()
	if err != nil || !strings.Contains(string(imports), "cogarena/internal/server") {
		t.Fatalf("listing the imports: %v", err)
	}
	for _, heavy := range []string{"sqlite", "temporal", "go-containerregistry", "cogarena/arena"} {
		if strings.Contains(string(imports), heavy) {
			t.Errorf("a hosted program imports %s", heavy)
		}
	}
}
