//go:build unix

package main

import (
	"bytes"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"cogarena/internal/server/servertest"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

// smallRun has 8 episodes of four calls each.
const (
	smallRun   = "eval tandem @anthropic/claude-haiku-4-5 porter --set maxTicks=190 --seeds 1..8 --jobs 4"
	smallCalls = 32
	refusedKey = "a-refused-key"
)

// fleet is a queue of its own, a folder, and a model that holds back its replies from some call on.
type fleet struct {
	*testing.T
	program, dir, on string
	provider         *modeltest.Server
	answered, held   *atomic.Int32
	release          chan struct{}
}

func newFleet(t *testing.T, program, address string, holdFrom int) fleet {
	t.Parallel()
	f := fleet{T: t, program: program, dir: t.TempDir(), release: make(chan struct{})}
	f.on = " --temporal " + address + " --queue " + strings.ReplaceAll(t.Name(), "/", "-")
	f.answered, f.held = new(atomic.Int32), new(atomic.Int32)
	f.provider = modeltest.New(t, func(call modeltest.Call) modeltest.Reply {
		if call.Header.Get("X-Api-Key") == refusedKey {
			return modeltest.Reply{Status: http.StatusUnauthorized, Text: "no such key"}
		}
		if call.Number >= holdFrom {
			f.held.Add(1)
			select {
			case <-f.release:
			case <-t.Context().Done():
			}
		}
		f.answered.Add(1)
		return modeltest.Reply{Text: `{"drive": [1, 0]}`}
	})
	return f
}

func keyFor(provider *modeltest.Server, key string) []string {
	return []string{"ANTHROPIC_BASE_URL=" + provider.URL, "ANTHROPIC_API_KEY=" + key}
}

// member is a process whose output can be read while it runs.
type member struct {
	*exec.Cmd
	output string
}

func (f fleet) start(line string, env ...string) member {
	m := member{exec.CommandContext(f.Context(), f.program, strings.Fields(line)...), filepath.Join(f.TempDir(), "out")}
	output, err := os.Create(m.output)
	if err != nil {
		f.Fatal(err)
	}
	defer output.Close()
	m.Dir, m.Stdout, m.Stderr, m.Env = f.dir, output, output, append([]string{}, env...)
	if err := m.Start(); err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = m.Wait() })
	return m
}

func (f fleet) worker(flags string, env ...string) member {
	m := f.start("worker"+f.on+flags, env...)
	servertest.Eventually(f.T, "the worker is up", func() bool { return strings.Contains(m.said(), "Working on") })
	return m
}

func (m member) said() string {
	output, _ := os.ReadFile(m.output)
	return string(output)
}

func (m member) name() string {
	host, _ := os.Hostname()
	return fmt.Sprintf("the worker on %s (pid %d): ", host, m.Process.Pid)
}

// expect waits for a process, and checks how it ends and what it said.
func (f fleet) expect(m member, succeeds bool, wants ...string) {
	f.Helper()
	if err := m.Wait(); (err == nil) != succeeds {
		f.Fatalf("%v ends with %v: %s", m.Args, err, m.said())
	}
	for _, want := range wants {
		if !strings.Contains(m.said(), want) {
			f.Errorf("%q is missing from: %s", want, m.said())
		}
	}
}

func (f fleet) expectCalls(want int32) {
	f.Helper()
	if got := f.answered.Load(); got != want {
		f.Errorf("%d calls were paid for, want %d", got, want)
	}
}

// killMidRun kills a command while each of its four batches has a call in flight, and returns their worker.
func (f fleet) killMidRun() member {
	worker, run := f.worker("", keyFor(f.provider, modeltest.Key)...), f.start(smallRun+f.on)
	servertest.Eventually(f.T, "every batch waits", func() bool { return f.held.Load() == 4 })
	_ = run.Process.Kill()
	_ = run.Wait()
	return worker
}

func TestWorkersPlayADrill(t *testing.T) {
	program, address := testenv.Build(t, "cogarena"), startTemporal(t)
	f := newFleet(t, program, address, math.MaxInt)
	f.worker("", keyFor(f.provider, modeltest.Key)...)
	f.expect(f.start("play tandem porter --set maxTicks=190 --out episode"), true)
	f.expect(f.start("drill --from episode --turn 1 --samples 3 @anthropic/claude-haiku-4-5 mule"+f.on), true,
		"as played", "Paid for 3 model calls")
}

func TestWorkersCallOnTheFlexTier(t *testing.T) {
	f := newFleet(t, testenv.Build(t, "cogarena"), startTemporal(t), smallCalls)
	f.worker("", "OPENAI_BASE_URL="+f.provider.URL+"/v1")
	onFlex := strings.Replace(smallRun, "anthropic/claude-haiku-4-5", "openai/gpt-6-luna --flex", 1)
	run := f.start(onFlex + f.on + " --json")
	f.expect(run, true, fmt.Sprintf(`"flex_calls": %d`, smallCalls))
}

func TestWorkersThatCannotPlay(t *testing.T) {
	program, address := testenv.Build(t, "cogarena"), startTemporal(t)

	t.Run("are named and left out", func(t *testing.T) {
		f := newFleet(t, program, address, 4)
		// With its one job held up, the worker that can play leaves the other batches to those that cannot.
		f.worker(" --jobs 1", keyFor(f.provider, modeltest.Key)...)
		run := f.start(smallRun + f.on)
		servertest.Eventually(t, "the second episode begins", func() bool { return f.held.Load() > 0 })
		elsewhere := modeltest.New(t, modeltest.Saying(`{"drive": [0, 1]}`))
		other := f
		other.program = otherBuild(t, program)
		lines := []string{
			f.worker("").name(),
			f.worker("", keyFor(f.provider, refusedKey)...).name(),
			f.worker("", keyFor(elsewhere, modeltest.Key)...).name() + "it calls anthropic/claude-haiku-4-5 at ",
			other.worker("", keyFor(f.provider, modeltest.Key)...).name() + "it is cogarena ",
		}
		for _, line := range lines {
			servertest.Eventually(t, line, func() bool { return strings.Contains(run.said(), "Leaving out "+line) })
		}
		close(f.release)
		f.expect(run, true)
		f.expectCalls(smallCalls)
		if len(elsewhere.Calls()) > 0 || strings.Count(run.said(), "Leaving out") != len(lines) {
			t.Errorf("%d calls went to the other endpoint; the command said: %s", len(elsewhere.Calls()), run.said())
		}
	})
	t.Run("end the run if they are all", func(t *testing.T) {
		f := newFleet(t, program, address, 0)
		keyless, refused := f.worker(""), f.worker("", keyFor(f.provider, refusedKey)...)
		run := f.start(smallRun + f.on)
		f.expect(run, false, "ANTHROPIC_API_KEY", "no such key")
		listing := f.start("runs --json")
		f.expect(listing, true, "no worker on queue")
		if strings.Contains(listing.said(), "no such key") {
			t.Errorf("the run's public reason quotes the provider: %s", listing.said())
		}
		_, verdict, _ := strings.Cut(run.said(), "no worker on queue")
		if !strings.Contains(verdict, keyless.name()) || !strings.Contains(verdict, refused.name()) {
			t.Errorf("the error does not name both: %s", run.said())
		}
	})
	t.Run("include those with another script", func(t *testing.T) {
		f := newFleet(t, program, address, 0)
		stale := f
		stale.dir = t.TempDir()
		for dir, bot := range map[string]string{f.dir: "mule", stale.dir: "porter"} {
			script := "#!/bin/sh\nPLAYER_SCRIPTED=" + bot + " " + program + " player tandem"
			if err := os.WriteFile(filepath.Join(dir, "bot.sh"), []byte(script), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		worker := stale.worker(" --allow-exec")
		f.expect(f.start("eval tandem exec:./bot.sh --seeds 1"+f.on), false, worker.name()+"its copy of bot.sh differs")
	})
	t.Run("do not choose the endpoint", func(t *testing.T) {
		f := newFleet(t, program, address, smallCalls)
		f.worker("")
		refusing := modeltest.New(t, func(modeltest.Call) modeltest.Reply {
			<-f.release
			return modeltest.Reply{Status: http.StatusUnauthorized}
		})
		f.worker(" --jobs 1", keyFor(refusing, refusedKey)...)
		run := f.start(smallRun + f.on)
		servertest.Eventually(t, "the first endpoint is called", func() bool { return len(refusing.Calls()) > 0 })
		f.worker("", keyFor(f.provider, modeltest.Key)...)
		close(f.release)
		f.expect(run, true, "tried again")
		f.expectCalls(smallCalls)
	})
}

func TestAKilledClusterRunIsResumedLocally(t *testing.T) {
	program, address := testenv.Build(t, "cogarena"), startTemporal(t)

	t.Run("while its batches go on", func(t *testing.T) {
		f := newFleet(t, program, address, 10)
		f.killMidRun()
		resume := f.start("resume last", keyFor(f.provider, modeltest.Key)...)
		servertest.Eventually(t, "it collects", func() bool { return strings.Contains(resume.said(), "Collecting") })
		close(f.release)
		f.expect(resume, true)
		f.expectCalls(smallCalls)
	})
	t.Run("with no worker left", func(t *testing.T) {
		f := newFleet(t, program, address, 10)
		worker := f.killMidRun()
		_ = worker.Process.Kill()
		_ = worker.Wait()
		close(f.release)
		f.expect(f.start("resume last", keyFor(f.provider, modeltest.Key)...), true)
		// Only the calls that were in flight are made again.
		f.expectCalls(smallCalls + 4)
	})
	t.Run("but not at another endpoint", func(t *testing.T) {
		f := newFleet(t, program, address, 10)
		f.killMidRun()
		close(f.release)
		elsewhere := modeltest.New(t, modeltest.Saying("{}"))
		f.expect(f.start("resume last", keyFor(elsewhere, modeltest.Key)...), false, f.provider.URL, elsewhere.URL)
	})
	t.Run("behind TLS and a key", func(t *testing.T) {
		const secret = "planted-temporal-key"
		gate, env := guardTemporal(t, address, secret)
		f := newFleet(t, program, gate.Listener.Addr().String(), 10)
		key := keyFor(f.provider, modeltest.Key)
		f.expect(f.start("worker"+f.on, env[0]), false, "connecting to Temporal")
		f.expect(f.start("worker"+f.on, append(env, "TEMPORAL_ADDRESS=127.0.0.1:1")...), false, "without the TLS")
		f.worker("", append(key, env...)...)
		run := f.start(smallRun+f.on, env...)
		servertest.Eventually(t, "every batch waits", func() bool { return f.held.Load() == 4 })
		_ = run.Process.Kill()
		_ = run.Wait()

		refused := f.start("resume last", key...)
		f.expect(refused, false, "only its cluster holds", "--abandon-batches")
		f.expectCalls(10)
		close(f.release)
		f.expect(f.start("resume last --abandon-batches", key...), true)
		written, _ := filepath.Glob(filepath.Join(f.dir, ".cogarena", "*"))
		for _, path := range append(written, run.output, refused.output) {
			if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(secret)) {
				t.Errorf("%s holds the key", path)
			}
		}
	})
}

// guardTemporal puts TLS and an API key in front of a server, and returns the variables that pass both.
func guardTemporal(t *testing.T, address, key string) (gate *httptest.Server, env []string) {
	var plain http.Protocols
	plain.SetUnencryptedHTTP2(true)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
	proxy.Transport = &http.Transport{Protocols: &plain}
	gate = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	gate.Config.ErrorLog = proxy.ErrorLog
	gate.EnableHTTP2 = true
	gate.StartTLS()
	t.Cleanup(gate.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: gate.Certificate().Raw})
	return gate, []string{"TEMPORAL_TLS_SERVER_CA_CERT_DATA=" + string(authority), "TEMPORAL_API_KEY=" + key}
}

// otherBuild is the same program with another checksum, by which a build that is not of a clean commit is known.
func otherBuild(t *testing.T, program string) string {
	data, _ := os.ReadFile(program)
	path := filepath.Join(t.TempDir(), "cogarena")
	if err := os.WriteFile(path, append(data, 0), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}
