package workbench

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/player"
	"cogarena/internal/socket"
)

// exitGrace is how long a program has to exit by itself after the episode, or to ask for another.
var exitGrace = 2 * time.Second

// maxFailure is how many characters of a program's account of its failure are kept.
const maxFailure = 300

// program is one running exec: command.
type program struct {
	key   programKey
	token string
	ctx   context.Context
	kill  context.CancelFunc
	// exited is closed once the command has ended, and hungUp once the last of its reports has been read.
	exited, hungUp chan struct{}
	// attached is set once it has asked for the socket that player.EnvEpisodesURL names.
	attached atomic.Bool
	// expiry runs while it is idle. The lock of Programs guards it.
	expiry *time.Timer

	mu        sync.Mutex
	socket    *socket.Socket // nil unless that socket is open
	sitting   *sitting       // the latest
	dismissed bool
	// gone says how it went, once it can play no more.
	gone string
}

// sitting is a program's part in one episode.
type sitting struct {
	program    *program
	name       string
	invitation player.Invitation
	fail       context.CancelCauseFunc
	// left is closed when the program has reported, or is gone. The report is empty in the second case.
	left   chan struct{}
	report player.Report
	once   sync.Once
}

func newProgram(key programKey) *program {
	p := &program{key: key, token: rand.Text(), exited: make(chan struct{}), hungUp: make(chan struct{})}
	p.ctx, p.kill = context.WithCancel(context.Background())
	return p
}

func (p *program) run(command *exec.Cmd) {
	defer close(p.exited)
	defer p.kill()
	status := cmp.Or(runShell(command), errors.New("exit status 0"))
	// A failure that it reported says more than its exit status.
	if p.attached.Load() {
		closedWithin(p.hungUp, exitGrace)
	}
	p.markGone(status.Error())
}

func closedWithin(event <-chan struct{}, limit time.Duration) bool {
	select {
	case <-event:
		return true
	case <-time.After(limit):
		return false
	}
}

func (p *program) markGone(how string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.gone = cmp.Or(p.gone, how)
	if p.sitting != nil {
		p.sitting.leave(player.Report{}, p.gone)
	}
}

// sit gives the program its next seat.
func (p *program) sit(name string, invitation player.Invitation, fail context.CancelCauseFunc) *sitting {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sitting = &sitting{program: p, name: name, invitation: invitation, fail: fail, left: make(chan struct{})}
	if p.gone != "" {
		p.sitting.leave(player.Report{}, p.gone)
	}
	p.invite()
	return p.sitting
}

// invite sends what the program waits for, if its socket is open. The caller holds the lock.
func (p *program) invite() {
	switch {
	case p.socket == nil:
	case p.dismissed:
		p.socket.Finish()
	case p.sitting != nil:
		p.socket.Send(protocol.Text(&p.sitting.invitation))
	}
}

// converse reads the program's reports until its socket ends.
func (p *program) converse(s *socket.Socket) {
	p.mu.Lock()
	p.socket = s
	p.invite()
	p.mu.Unlock()
	for {
		frame, err := s.Read()
		if err != nil {
			break
		}
		report := player.Report{}
		if !frame.Decode(&report) {
			report = player.Report{Failure: "its report on the episode is not in the right form"}
		}
		p.mu.Lock()
		p.sitting.leave(report, "it left its seat")
		p.mu.Unlock()
	}
	close(p.hungUp)
	// A process that has died is better described by its exit status, which is about to be known.
	if !closedWithin(p.exited, exitGrace) {
		p.markGone("it hung up")
	}
}

// dismiss tells a program that stays that there are no more episodes.
func (p *program) dismiss() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.dismissed = true
	p.invite()
}

// await waits for the program to exit, and kills it once grace has ended.
func (p *program) await(grace context.Context) {
	defer context.AfterFunc(grace, p.kill)()
	<-p.exited
}

// leave notes the first way in which the program left the episode.
func (s *sitting) leave(report player.Report, how string) {
	s.once.Do(func() {
		s.report = report
		close(s.left)
		s.fail(cmp.Or(s.failure(), fmt.Errorf("%s ended before the episode did (%s)", s.name, how)))
	})
}

func (s *sitting) failure() error {
	if s.report.Failure == "" {
		return nil
	}
	return fmt.Errorf("%s failed: %s", s.name, game.PrintableLine(game.Cut(s.report.Failure, maxFailure)))
}

// end waits for the program's report on an episode that went well, if it is the kind that gives one.
func (s *sitting) end(grace context.Context, wentWell bool) (stays bool, failure error) {
	if !wentWell || !s.program.attached.Load() {
		return false, nil
	}
	select {
	case <-s.left:
		return s.report.Stays && s.report.Failure == "", s.failure()
	case <-grace.Done():
		return false, nil
	}
}
