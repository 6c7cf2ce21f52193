package workbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"sync"
	"time"

	"cogarena/internal/listen"
	"cogarena/internal/player"
	"cogarena/internal/socket"
)

// idleLimit is how long a program is kept with no episode to play. It is a variable so that tests need not wait.
var idleLimit = time.Minute

// leastIdleRoom is how many programs may always be kept idle.
const leastIdleRoom = 12

// Programs starts the exec: policies of any number of episodes, and keeps those that ask to stay up between them.
// The zero value is ready for use, and must be closed. It is safe for concurrent use.
type Programs struct {
	// Dir, if set, is where they run, and Env, if set, is their environment in place of this process's.
	Dir string
	Env []string

	mu sync.Mutex
	// server takes the sockets by which programs ask to stay.
	server *listen.Server
	// running holds every program that has not exited, by its token.
	running map[string]*program
	// idle holds those that wait for an episode, the latest to arrive last.
	idle []*program
	// seated counts those that are in an episode, and mostSeated is the most that ever were.
	seated, mostSeated int
	closed             bool

	exits    sync.WaitGroup
	outputMu sync.Mutex
}

// programKey says which programs can stand for each other.
type programKey struct{ run, game, command string }

// seat puts a program into an episode, and tells fail if it leaves. That is an error only while play goes on.
func (p *Programs) seat(
	run string, policy Policy, invitation player.Invitation, output io.Writer, fail context.CancelCauseFunc,
) (*sitting, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, errors.New("no more programs are being started")
	}
	key := programKey{run, invitation.Game, policy.Command}
	chosen := p.takeIdle(key)
	if chosen == nil {
		if err := p.listen(); err != nil {
			return nil, err
		}
		chosen = newProgram(key)
		p.running[chosen.token] = chosen
		command := p.command(chosen, invitation.Address, output)
		p.exits.Go(func() {
			chosen.run(command)
			p.mu.Lock()
			defer p.mu.Unlock()
			delete(p.running, chosen.token)
			p.dropIdle(chosen)
		})
	}
	p.seated++
	p.mostSeated = max(p.mostSeated, p.seated)
	return chosen.sit(policy.PublicName(), invitation, fail), nil
}

// command is how a program is started, for its first seat.
func (p *Programs) command(starting *program, address string, output io.Writer) *exec.Cmd {
	command := shellCommand(starting.ctx, starting.key.command)
	command.Dir, command.Env = p.Dir, p.Env
	command.Env = append(command.Environ(),
		player.EnvURL+"="+address, player.EnvLegacyURL+"="+address,
		fmt.Sprintf("%s=ws://%s/?token=%s", player.EnvEpisodesURL, p.server.Address, starting.token))
	shared := &sharedWriter{&p.outputMu, output}
	command.Stdout, command.Stderr, command.WaitDelay = shared, shared, exitGrace
	return command
}

func (p *Programs) takeIdle(key programKey) *program {
	for _, kept := range slices.Backward(p.idle) {
		if kept.key == key {
			p.dropIdle(kept)
			return kept
		}
	}
	return nil
}

// dropIdle reports whether the program was idle.
func (p *Programs) dropIdle(kept *program) bool {
	at := slices.Index(p.idle, kept)
	if at >= 0 {
		kept.expiry.Stop()
		p.idle = slices.Delete(p.idle, at, at+1)
	}
	return at >= 0
}

func (p *Programs) listen() (err error) {
	if p.server == nil {
		p.running = map[string]*program{}
		p.server, err = listen.Loopback(0, http.HandlerFunc(p.serve))
	}
	return err
}

func (p *Programs) serve(w http.ResponseWriter, request *http.Request) {
	p.mu.Lock()
	asking := p.running[request.URL.Query().Get("token")]
	p.mu.Unlock()
	if asking == nil || asking.attached.Swap(true) {
		http.Error(w, "wrong token, or its socket was opened already", http.StatusForbidden)
		return
	}
	socket.Serve(w, request, asking.converse)
}

// release ends the sittings of an episode. It keeps the programs that ask for that, if the episode went well, and waits
// for the others to exit. Its error is a failure that one of them reported too late to stop play.
func (p *Programs) release(sittings []*sitting, wentWell bool) (err error) {
	grace, cancel := context.WithTimeout(context.Background(), exitGrace)
	defer cancel()
	var leaving []*program
	for _, s := range sittings {
		stays, failure := s.end(grace, wentWell)
		if err == nil {
			err = failure
		}
		if !p.unseat(s.program, stays) {
			s.program.dismiss()
			leaving = append(leaving, s.program)
		}
	}
	for _, left := range leaving {
		left.await(grace)
	}
	return err
}

// unseat reports whether it kept the program.
func (p *Programs) unseat(left *program, stays bool) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.seated--
	if !stays || p.closed || p.running[left.token] == nil {
		return false
	}
	p.idle = append(p.idle, left)
	left.expiry = time.AfterFunc(idleLimit, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.retire(left)
	})
	// Room for two full line-ups lets a comparison keep both of its policies, and bounds a tournament's memory.
	if len(p.idle) > max(leastIdleRoom, 2*p.mostSeated) {
		p.retire(p.idle[0])
	}
	return true
}

// retire ends a program in the background, if it is idle.
func (p *Programs) retire(kept *program) {
	if p.dropIdle(kept) {
		kept.dismiss()
		time.AfterFunc(exitGrace, kept.kill)
	}
}

// Close ends the programs that were kept, and waits for them to exit, and for those of any episode in play.
func (p *Programs) Close() {
	p.mu.Lock()
	p.closed = true
	for len(p.idle) > 0 {
		p.retire(p.idle[0])
	}
	server := p.server
	p.mu.Unlock()
	p.exits.Wait()
	if server != nil {
		server.Close()
	}
}

// sharedWriter passes on what any of the programs prints, if there is anywhere to.
type sharedWriter struct {
	mu     *sync.Mutex
	output io.Writer
}

func (w *sharedWriter) Write(text []byte) (int, error) {
	if w.output == nil {
		return len(text), nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.output.Write(text)
}
