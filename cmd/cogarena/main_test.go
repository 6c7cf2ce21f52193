//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"cogarena/arena/report"
	"cogarena/internal/server/servertest"
	"cogarena/internal/standin"
	"cogarena/internal/testenv"
	"cogarena/model/modeltest"
)

// modelRun has 40 episodes of four calls each, with four calls in flight.
const (
	modelRun   = "eval tandem @anthropic/claude-haiku-4-5 porter --set maxTicks=190 --seeds 1..40 --jobs 4 --json"
	modelCalls = 160
	inFlight   = 4
)

// lab is an empty folder and a model server that can be made to hang.
type lab struct {
	*testing.T
	program, dir string
	provider     *modeltest.Server
	// The provider answers until it has answered answerUpTo calls, and leaves later ones hanging.
	answerUpTo, answered, hanging *atomic.Int32
}

func newLab(t *testing.T, program string, answerUpTo int32) lab {
	l := lab{
		T: t, program: program, dir: t.TempDir(), answerUpTo: new(atomic.Int32), answered: new(atomic.Int32),
		hanging: new(atomic.Int32),
	}
	l.answerUpTo.Store(answerUpTo)
	l.provider = modeltest.New(t, func(call modeltest.Call) modeltest.Reply {
		if int32(call.Number) >= l.answerUpTo.Load() {
			l.hanging.Add(1)
			return modeltest.Reply{Delay: modeltest.Forever}
		}
		l.answered.Add(1)
		return modeltest.Reply{
			Text: fmt.Sprintf(`{"drive": [1, 0], "effort": 0.%d}`, 100+crc32.ChecksumIEEE([]byte(call.User))%900),
		}
	})
	return l
}

type process struct {
	*exec.Cmd
	stdout, stderr *bytes.Buffer
}

// start runs a command line, with the model's key or without.
func (l lab) start(withKey bool, line string, more ...string) process {
	p := process{
		exec.CommandContext(l.Context(), l.program, append(strings.Fields(line), more...)...), new(bytes.Buffer),
		new(bytes.Buffer),
	}
	p.Dir, p.Stdout, p.Stderr, p.Env = l.dir, p.stdout, p.stderr, []string{}
	for name, value := range l.provider.Env("anthropic") {
		if withKey {
			p.Env = append(p.Env, name+"="+value)
		}
	}
	if err := p.Start(); err != nil {
		l.Fatal(err)
	}
	l.Cleanup(func() { _ = p.Wait() })
	return p
}

// awaitHang returns once every job is stuck on a call, and so has dealt with all its replies.
func (l lab) awaitHang() {
	servertest.Eventually(l.T, "every call hangs", func() bool { return l.hanging.Load() == inFlight })
	l.answerUpTo.Store(1 << 30)
}

// figures waits for a report, and drops what depends on the clock.
func (l lab) figures(p process) report.Report {
	l.Helper()
	var r report.Report
	if err := p.Wait(); err != nil || json.Unmarshal(p.stdout.Bytes(), &r) != nil {
		l.Fatalf("%v ends with %v: %s", p.Args, err, p.stderr)
	}
	for _, policy := range r.Policies {
		if policy.Model != nil {
			policy.Model.LatencyMS = 0
		}
	}
	r.Run = 0
	return r
}

func (l lab) expectUnbroken(got, want report.Report) {
	l.Helper()
	// The calls that were left hanging are billed too.
	if sent := int64(len(l.provider.Calls())); got.Calls != sent || got.UnusedCalls != sent-modelCalls {
		l.Errorf("%d calls were sent, and the report has %d, %d of them unused", sent, got.Calls, got.UnusedCalls)
	}
	got.Calls, got.UnusedCalls, got.Cost = want.Calls, 0, want.Cost
	got.Policies[0].Model.Cost = want.Policies[0].Model.Cost
	if !reflect.DeepEqual(got, want) || got.Episodes != 40 || l.answered.Load() != modelCalls {
		l.Errorf("after %d replies the report is\n%+v\nand an unbroken run's\n%+v", l.answered.Load(), got, want)
	}
}

func TestInterruptedRuns(t *testing.T) {
	program := testenv.Build(t, "cogarena")
	reference := newLab(t, program, 1<<30)
	unbroken := reference.figures(reference.start(true, modelRun))

	for signal, status := range map[syscall.Signal]string{
		syscall.SIGINT: "exit status 130", syscall.SIGKILL: "signal: killed",
	} {
		t.Run("resume after "+signal.String(), func(t *testing.T) {
			t.Parallel()
			l := newLab(t, program, 70)
			run := l.start(true, modelRun)
			l.awaitHang()
			if err := l.start(true, "resume last").Wait(); err == nil {
				t.Error("a second command played the same run")
			}
			_ = run.Process.Signal(signal)
			if err := run.Wait(); fmt.Sprint(err) != status {
				t.Errorf("it ends with %v: %s", err, run.stderr)
			}
			l.expectUnbroken(l.figures(l.start(true, "resume last --json")), unbroken)
		})
	}
	t.Run("a terminal closes during play", func(t *testing.T) {
		t.Parallel()
		l := newLab(t, program, 6)
		play := l.start(true, "play tandem @anthropic/claude-haiku-4-5 porter --seed 1 --set maxTicks=480")
		servertest.Eventually(t, "a call hangs", func() bool { return l.hanging.Load() == 1 })
		_ = play.Process.Signal(syscall.SIGHUP)
		_ = play.Wait()
		l.answerUpTo.Store(1 << 30)
		turns := l.start(true, "turns 1.0 --seat 0")
		if turns.Wait() != nil || strings.Count(turns.stdout.String(), "reply 1") != 6 {
			t.Errorf("play said %s, and its turns are %s", play.stderr, turns.stdout)
		}
		r := l.figures(l.start(true, "resume 1 --json"))
		if r.Episodes != 1 || r.Calls != 11 || l.answered.Load() != 10 {
			t.Errorf("after %d replies the report is %+v", l.answered.Load(), r)
		}
	})
	t.Run("on a cluster", func(t *testing.T) {
		t.Parallel()
		testCluster(t, program, unbroken)
	})
}

// startTemporal tries again if the server exits, since another test may take a free port before Temporal binds it.
func startTemporal(t *testing.T) string {
	for range 3 {
		if address, up := tryTemporal(t); up {
			return address
		}
	}
	t.Fatal("Temporal did not start")
	return ""
}

func tryTemporal(t *testing.T) (address string, up bool) {
	temporal := testenv.Program(t, "temporal")
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address = listener.Addr().String()
	listener.Close()
	host, port, _ := net.SplitHostPort(address)
	server := exec.CommandContext(t.Context(), temporal, "server", "start-dev", "--headless", "--ip", host, "--port",
		port)
	running, exited := context.WithCancel(context.Background())
	go func() {
		defer exited()
		if output, err := server.CombinedOutput(); t.Context().Err() == nil {
			t.Logf("Temporal exited with %v: %s", err, output)
		}
	}()
	t.Cleanup(func() { <-running.Done() })
	servertest.Eventually(t, "Temporal is up", func() bool {
		up = exec.CommandContext(running, temporal, "operator", "namespace", "describe", "-n", "default",
			"--address", address).Run() == nil
		return up || running.Err() != nil
	})
	return address, up
}

func testCluster(t *testing.T, program string, unbroken report.Report) {
	address := startTemporal(t)
	// Each test has a queue of its own. Only workers get the key, and they have no store.
	on := func(t *testing.T) string {
		return " --temporal " + address + " --queue " + strings.ReplaceAll(t.Name(), "/", "-")
	}
	startWorker := func(l lab, flags string) process {
		l.dir = l.TempDir()
		return l.start(true, "worker"+on(l.T)+flags)
	}

	t.Run("a worker is killed", func(t *testing.T) {
		t.Parallel()
		l := newLab(t, program, 70)
		doomed, run := startWorker(l, ""), l.start(false, modelRun+on(t))
		l.awaitHang()
		_ = doomed.Process.Kill()
		startWorker(l, "")
		l.expectUnbroken(l.figures(run), unbroken)
	})
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run("the command gets "+signal.String(), func(t *testing.T) {
			t.Parallel()
			l := newLab(t, program, 70)
			first, run := startWorker(l, ""), l.start(false, modelRun+on(t))
			l.awaitHang()
			_ = run.Process.Signal(signal)
			_ = run.Wait()
			// Stopping the worker frees the calls that hang.
			_ = first.Process.Signal(syscall.SIGTERM)
			startWorker(l, "")
			l.expectUnbroken(l.figures(l.start(false, "resume last --json --jobs 4"+on(t))), unbroken)
		})
	}
	t.Run("an improvement is coached on the workers, and outlives a kill", func(t *testing.T) {
		t.Parallel()
		l, player := newLab(t, program, 0), (&standin.Model{}).Script()
		coached := make(chan struct{}, 100)
		l.provider = modeltest.New(t, func(call modeltest.Call) modeltest.Reply {
			if strings.Contains(call.System, "You coach") {
				coached <- struct{}{}
				return modeltest.Reply{Text: "```\n" + standin.Graded("cooking", 0).Strategy() + "```"}
			}
			return player(call)
		})
		start := []byte(standin.Graded("cooking", 1).Strategy())
		if err := os.WriteFile(filepath.Join(l.dir, "start.md"), start, 0o600); err != nil {
			t.Fatal(err)
		}
		startWorker(l, "")
		run := l.start(false, "improve cooking start.md --variant cramped --set max_steps=200 --max-calls 1200"+on(t))
		select {
		case <-coached:
		case <-time.After(5 * time.Minute):
			t.Fatal("the coach was never asked")
		}
		_ = run.Process.Kill()
		_ = run.Wait()
		r := l.figures(l.start(false, "resume last --json"+on(t)))
		if r.Verdict != report.BBetter || r.Calls != int64(len(l.provider.Calls())) ||
			len(coached) > len(r.Candidates) {
			t.Errorf("%d calls gave %+v", len(l.provider.Calls()), r.Improvement)
		}
	})
	t.Run("limits hold", func(t *testing.T) {
		l := newLab(t, program, 1<<30)
		startWorker(l, "")
		err := l.start(false, modelRun+" --max-calls 50"+on(t)).Wait()
		if err == nil || l.answered.Load() > 50 || l.answered.Load() < 40 {
			t.Errorf("a limit of 50 ends with %v after %d calls", err, l.answered.Load())
		}
		l.expectUnbroken(l.figures(l.start(false, "resume last --json --max-calls 160"+on(t))), unbroken)
	})
	t.Run("bots score as they do locally", func(t *testing.T) {
		l := newLab(t, program, 0)
		startWorker(l, "")
		// The second run's replays fill more than a payload.
		for _, run := range []string{
			"compare tandem mule porter --seeds 1..500 --json", "eval cooking brigade --seeds 1..120 --jobs 1 --json",
		} {
			got, want := l.figures(l.start(false, run+on(t))), l.figures(l.start(false, run))
			if !reflect.DeepEqual(got.Policies, want.Policies) {
				t.Errorf("%s gives %+v, and locally %+v", run, got.Policies, want.Policies)
			}
		}
	})
	t.Run("programs need leave", func(t *testing.T) {
		l := newLab(t, program, 0)
		marker := filepath.Join(l.dir, "ran")
		policy := fmt.Sprintf("exec:: > %s; PLAYER_SCRIPTED=mule %s player tandem", marker, program)
		wary := startWorker(l, "")
		run := l.start(false, "eval tandem --seeds 1 --json"+on(t), policy)
		if err := run.Wait(); err == nil || !strings.Contains(run.stderr.String(), "--allow-exec") {
			t.Errorf("it ends with %v: %s", err, run.stderr)
		}
		if !strings.Contains(run.stderr.String(), "`cogarena resume 1"+on(t)+"`") {
			t.Errorf("the advice would resume off the cluster: %s", run.stderr)
		}
		if _, err := os.Stat(marker); err == nil {
			t.Error("the worker ran the command")
		}
		_ = wary.Process.Signal(syscall.SIGTERM)
		if err := wary.Wait(); err != nil {
			t.Errorf("the worker ends with %v: %s", err, wary.stderr)
		}
		startWorker(l, " --allow-exec")
		if r := l.figures(l.start(false, "resume last --json"+on(t))); r.Episodes != 1 {
			t.Errorf("got %+v", r)
		}
	})
}
