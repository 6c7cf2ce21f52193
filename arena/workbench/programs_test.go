//go:build unix

package workbench

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"al.essio.dev/pkg/shellescape"

	"cogarena/games"
	"cogarena/internal/player"
	"cogarena/internal/server/servertest"
)

const envConduct = "COGARENA_TEST_CONDUCT"

// TestMain lets the test binary be a Tandem program that stays up.
func TestMain(m *testing.M) {
	if conduct := os.Getenv(envConduct); conduct != "" {
		stayAndPlay(conduct)
		return
	}
	m.Run()
}

// stayAndPlay prints its pid in each episode. In the second turn of its second, it does as conduct says.
func stayAndPlay(conduct string) {
	p, _ := games.All().Find("tandem")
	options := player.LearnerOptions{Getenv: os.Getenv, Log: os.Stderr, OneEpisode: conduct == "leave"}
	learner, err := player.NewLearner(context.Background(), p, options)
	if err != nil {
		os.Exit(4)
	}
	for episodes := 0; ; {
		turn, err := learner.Next(time.Hour)
		if err != nil && conduct == "linger" {
			time.Sleep(time.Hour)
		} else if err != nil {
			return
		}
		if turn.First {
			episodes++
			fmt.Println(os.Getpid())
		}
		switch now := episodes == 2 && turn.Number() == 1; {
		case now && conduct == "crash":
			os.Exit(3)
		case now && conduct == "fail":
			learner.Close("its act raised \x1b[2JError")
			os.Exit(1)
		case now && conduct == "hang up":
			learner.Close("")
			time.Sleep(time.Hour)
		case now && conduct == "hang":
			fmt.Println("hanging")
			time.Sleep(time.Hour)
		}
		_ = learner.Act(make([]float64, 6))
	}
}

// trial plays short episodes between such programs, and keeps what they print.
type trial struct {
	Programs
	t       *testing.T
	mu      sync.Mutex
	printed bytes.Buffer
}

func (b *trial) Write(text []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.printed.Write(text)
}

func (b *trial) output() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.printed.String()
}

// play gives the second seat to a bot, if there is only one conduct.
func (b *trial) play(ctx context.Context, run string, conducts ...string) error {
	seats := []Policy{BotPolicy("porter"), BotPolicy("porter")}
	for seat, conduct := range conducts {
		seats[seat] = Policy{Command: envConduct + "=" + shellescape.QuoteCommand([]string{conduct, os.Args[0]})}
	}
	e := Episode{Game: "tandem", Settings: []byte(`{"maxTicks":240}`), Seats: seats}
	_, err := Play(ctx, games.All(), e, Options{Programs: &b.Programs, Run: run, Stderr: b})
	return err
}

func (b *trial) mustPlay(run string, conducts ...string) {
	if err := b.play(b.t.Context(), run, conducts...); err != nil {
		b.t.Error(err)
	}
}

func (b *trial) pids() (pids []int) {
	for word := range strings.FieldsSeq(b.output()) {
		if pid, err := strconv.Atoi(word); err == nil && !slices.Contains(pids, pid) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// alive counts a process that nobody has reaped as dead.
func alive(pid int) bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return syscall.Kill(pid, 0) == nil && !bytes.Contains(status, []byte("zombie"))
}

// finish checks how many processes played, and that closing leaves none.
func (b *trial) finish(least, most int) {
	b.t.Helper()
	b.Close()
	if count := len(b.pids()); count < least || count > most {
		b.t.Errorf("%d processes played, want %d to %d", count, least, most)
	}
	servertest.Eventually(b.t, "the programs' end", func() bool { return !slices.ContainsFunc(b.pids(), alive) })
}

func TestProgramsStayUpForTheirOwnRunAndCommand(t *testing.T) {
	shorten(t, &exitGrace, servertest.Patience)
	b := &trial{t: t}
	for range 3 {
		b.mustPlay("one", "stay", "stay")
		b.mustPlay("one", "stay too", "stay")
	}
	b.mustPlay("two", "stay")
	b.finish(4, 4)

	b = &trial{t: t}
	b.mustPlay("", "leave")
	b.mustPlay("", "leave")
	b.finish(2, 2)
}

func TestEpisodesInPlayTogetherShareTheirPrograms(t *testing.T) {
	shorten(t, &exitGrace, servertest.Patience)
	b := &trial{t: t}
	var jobs sync.WaitGroup
	for range 3 {
		jobs.Go(func() {
			for range 10 {
				b.mustPlay("", "stay", "stay")
			}
		})
	}
	jobs.Wait()
	b.finish(2, 6)
}

func TestAnIdleProgramIsLetGo(t *testing.T) {
	shorten(t, &idleLimit, time.Millisecond)
	shorten(t, &exitGrace, 300*time.Millisecond)
	b := &trial{t: t}
	b.mustPlay("", "linger")
	servertest.Eventually(t, "its end", func() bool { return len(b.pids()) == 1 && !alive(b.pids()[0]) })
	b.mustPlay("", "linger")
	b.finish(2, 2)
}

func TestAProgramThatGoesWrongInALaterEpisodeFailsIt(t *testing.T) {
	for conduct, want := range map[string]string{
		"crash":   "ended before the episode did (exit status 3)",
		"fail":    "failed: its act raised",
		"hang up": "ended before the episode did (it hung up)",
		"hang":    context.Canceled.Error(),
	} {
		t.Run(conduct, func(t *testing.T) {
			shorten(t, &exitGrace, servertest.Patience)
			b := &trial{t: t}
			b.mustPlay("", conduct)
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			var interrupter sync.WaitGroup
			defer interrupter.Wait()
			if strings.HasPrefix(conduct, "hang") {
				exitGrace = 50 * time.Millisecond
			}
			if conduct == "hang" {
				interrupter.Go(func() {
					defer interrupt()
					servertest.Eventually(t, "the hang", func() bool { return strings.Contains(b.output(), "hanging") })
				})
			}
			got := fmt.Sprint(b.play(ctx, "", conduct))
			if !strings.Contains(got, want) || strings.Contains(got, "\x1b") {
				t.Errorf("got %q, want %q in it", got, want)
			}
			// A new process takes its place.
			b.mustPlay("", conduct)
			b.finish(2, 2)
		})
	}
}
