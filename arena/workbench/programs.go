package workbench

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"cogarena/internal/player"
)

// exitGrace is how long a program has to exit by itself after the episode.
var exitGrace = 2 * time.Second

// programs are the running exec: players of one episode.
type programs struct {
	output io.Writer
	// fail is told when one of them exits, which is an error only while play goes on.
	fail context.CancelCauseFunc

	outputMu sync.Mutex
	running  sync.WaitGroup
	kills    []context.CancelFunc
}

func (p *programs) start(policy Policy, address string) {
	ctx, kill := context.WithCancel(context.Background())
	p.kills = append(p.kills, kill)
	command := shellCommand(ctx, policy.Command)
	command.Env = append(os.Environ(), player.EnvURL+"="+address, player.EnvLegacyURL+"="+address)
	command.Stdout, command.Stderr, command.WaitDelay = p, p, exitGrace
	p.running.Go(func() {
		how := "exit status 0"
		if err := runShell(command); err != nil {
			how = err.Error()
		}
		p.fail(fmt.Errorf("%s ended before the episode did (%s)", policy.PublicName(), how))
	})
}

// Write passes on what any of the programs prints.
func (p *programs) Write(text []byte) (int, error) {
	if p.output == nil {
		return len(text), nil
	}
	p.outputMu.Lock()
	defer p.outputMu.Unlock()
	return p.output.Write(text)
}

func (p *programs) stop() {
	killAll := func() {
		for _, kill := range p.kills {
			kill()
		}
	}
	defer killAll()
	defer time.AfterFunc(exitGrace, killAll).Stop()
	p.running.Wait()
}
