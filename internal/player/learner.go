package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"cogarena/game/env"
	"cogarena/game/protocol"
)

// defaultLabel is the public name of a learner that the environment gives none.
const defaultLabel = "python"

// stuckAfter is longer than the workbench itself would wait before it killed the program.
var stuckAfter = 3 * time.Second

// The errors by which Learner.Next gives no turn, though nothing is wrong.
var (
	ErrNotYet   = errors.New("no decision is wanted yet")
	ErrFinished = errors.New("there is no more to play")
)

// LearnerOptions set up a Learner.
type LearnerOptions struct {
	Getenv func(string) string
	// Log takes what whoever runs the program should know.
	Log io.Writer
	// OneEpisode leaves after the first episode, even if the workbench has more.
	OneEpisode bool
	// Stuck, if set, is called from another goroutine if the learner is still open some time after its workbench has
	// gone. Nothing else would then end the process.
	Stuck func()
}

// Learner plays the seat that the environment names, with decisions that its caller makes: Next, then Act or Reply,
// and so on until ErrFinished. In the workbench it goes on to further episodes. It is not safe for concurrent use.
type Learner struct {
	LearnerOptions
	protocol protocol.Protocol
	provider env.ClientProvider
	ctx      context.Context
	stop     context.CancelFunc
	timer    *time.Timer

	// workbench is nil if the seat is on any other server.
	workbench *workbench
	// seat is nil between episodes.
	seat     *seat
	finished bool
}

// Turn is a request for a decision.
type Turn struct {
	env.Turn
	// First marks the first of an episode.
	First bool
}

// NewLearner begins to connect, in the background. The caller must Close it.
func NewLearner(ctx context.Context, p protocol.Protocol, options LearnerOptions) (*Learner, error) {
	provider, ok := p.(env.ClientProvider)
	if !ok {
		return nil, fmt.Errorf("%s has no form in numbers, so a learner cannot play it", p.Game().Info().Name)
	}
	l := &Learner{LearnerOptions: options, protocol: p, provider: provider, timer: time.NewTimer(0)}
	l.ctx, l.stop = context.WithCancel(ctx)
	if err := l.start(); err != nil {
		l.Close(err.Error())
		return nil, err
	}
	return l, nil
}

func (l *Learner) start() (err error) {
	first := Invitation{Game: l.protocol.Game().Info().Name, Address: addressIn(l.Getenv), Timed: true}
	episodes := l.Getenv(EnvEpisodesURL)
	if episodes == "" && first.Address == "" {
		return fmt.Errorf("%s is not set, so there is no seat to take: start the program with "+
			"`cogarena play %s \"exec:COMMAND\"`", EnvURL, first.Game)
	}
	if episodes == "" {
		return l.accept(first)
	}
	if l.workbench, err = joinWorkbench(l.ctx, episodes, l.watchForClose); err != nil {
		return err
	}
	invitation, invited := <-l.workbench.invitations
	if !invited {
		l.finished = true
		return nil
	}
	// A wrapper that has put another address in the environment, such as a proxy's, would be bypassed from now on.
	l.OneEpisode = l.OneEpisode || invitation.Address != first.Address
	invitation.Address = first.Address
	return l.accept(invitation)
}

func (l *Learner) watchForClose() {
	select {
	case <-l.ctx.Done():
	case <-time.After(stuckAfter):
		if l.Stuck != nil {
			l.Stuck()
		}
	}
}

// accept takes a seat.
func (l *Learner) accept(invitation Invitation) error {
	if name := l.protocol.Game().Info().Name; invitation.Game != name {
		return fmt.Errorf("the program plays %s, but the episode is of %s", name, invitation.Game)
	}
	address, err := parseAddress(invitation.Address)
	if err != nil {
		return err
	}
	if l.workbench != nil {
		setParameters(address, map[string]string{protocol.LeanParameter: "1"})
	}
	client := l.provider.Client(cmp.Or(l.Getenv(EnvLabel), defaultLabel))
	l.seat = takeSeat(l.ctx, l.protocol, client, address, invitation.Timed)
	return nil
}

// Next waits for a turn. It gives ErrNotYet if none comes in time, unless the workbench is playing an episode, since
// that ends a program itself when it is interrupted.
func (l *Learner) Next(wait time.Duration) (Turn, error) {
	for !l.finished {
		if l.seat == nil {
			if err := l.awaitSeat(wait); err != nil {
				return Turn{}, err
			}
			continue
		}
		first := l.seat.open == nil
		turn, err := l.seat.next(l.timer, wait)
		if err == nil && turn == nil {
			err = l.leave()
		}
		if err != nil {
			return Turn{}, err
		}
		if turn != nil && l.seat.begin(turn) {
			return Turn{turn, first}, nil
		}
	}
	return Turn{}, ErrFinished
}

func (l *Learner) awaitSeat(wait time.Duration) error {
	l.timer.Reset(wait)
	select {
	case <-l.timer.C:
		return ErrNotYet
	case invitation, invited := <-l.workbench.invitations:
		if !invited {
			l.finished = true
			return nil
		}
		return l.accept(invitation)
	}
}

// leave follows the end of a seat's turns. A socket that dies is no error, since the platform would count one against
// the policy.
func (l *Learner) leave() error {
	s := l.seat
	l.seat, l.finished = nil, l.workbench == nil || l.OneEpisode
	switch {
	case errors.Is(s.failure, env.ErrOtherGame):
		return fmt.Errorf("the program plays %s, but %w", s.info.Name, env.ErrOtherGame)
	case s.failure != nil:
		return s.failure
	case l.workbench != nil:
		l.workbench.report(l.ctx, Report{Stays: !l.finished})
	case s.open == nil:
		fmt.Fprintln(l.Log, "the server never asked this program for a decision, so the seat's score is not its own;",
			"a server that has only the first version of the protocol never does")
	case s.lost != nil:
		fmt.Fprintln(l.Log, "leaving early:", s.lost)
	}
	return nil
}

// Act answers the turn that Next gave, with one number for each field of the action.
func (l *Learner) Act(action []float64) error { return l.seat.act(action) }

// Reply answers the turn that Next gave, with an order in a model's words or the label of a choice.
func (l *Learner) Reply(text string) error { return l.seat.reply(text) }

// Close leaves the seat, if there is one. A failure is passed on to the workbench, which may show it in public.
func (l *Learner) Close(failure string) {
	if failure != "" && l.workbench != nil {
		l.workbench.report(l.ctx, Report{Failure: failure})
	}
	l.stop()
	l.finished = true
}
