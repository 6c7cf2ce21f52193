package workbench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
)

// Time limits for a program that has yet to give its first answer. They are variables so that tests need not wait.
var (
	// correctionPatience follows a registration or an answer that did not count. The program may send another form.
	correctionPatience = 2 * time.Second
	// doubtPatience follows a registration that counted, but perhaps not as the program meant it.
	doubtPatience = 15 * time.Second
	// registerPatience is for registering or, where a seat may act without that, for its first action.
	registerPatience = 30 * time.Second
)

// ErrDecidesNothing is wrapped by the error for a program whose seat a bot would have played.
var ErrDecidesNothing = errors.New("decides nothing")

// monitor stands between a room and its session, and fails the episode when a program turns out to decide nothing.
// A server would let a bot play for it, and that bot's score would pass for the program's.
// The room's lock guards it.
type monitor struct {
	protocol.Room
	protocol.Session
	protocol protocol.Protocol
	fail     context.CancelCauseFunc
	// programs holds the seats that exec: policies play.
	programs map[int]*programState
}

// programState is how far a program has come towards its first answer.
type programState struct {
	name                        string
	registered, asked, answered bool
	// askedToAct is set by the first request for an action, which one for a plan may come before.
	askedToAct bool
	// problem is the session's first warning since the program connected or registered.
	problem   string
	deadlines []*time.Timer
}

func newMonitor(p protocol.Protocol, seats []Policy, fail context.CancelCauseFunc) *monitor {
	m := &monitor{protocol: p, fail: fail, programs: map[int]*programState{}}
	for seat, policy := range seats {
		if policy.Command != "" {
			m.programs[seat] = &programState{name: policy.PublicName()}
		}
	}
	return m
}

func (m *monitor) host(config game.Config, match game.Match, room protocol.Room) protocol.Session {
	m.Room = room
	m.Session = m.protocol.Host(config, match, m)
	return m
}

// Receive notices a registration that the session could not read at all, such as one in another game's kind of frame.
func (m *monitor) Receive(seat int, socket protocol.Socket, frame protocol.Frame) {
	m.Session.Receive(seat, socket, frame)
	p := m.programs[seat]
	if p != nil && !p.registered && !p.asked && bytes.Contains(frame.Data, []byte("register")) {
		m.Warn(seat, "its registration is not in this game's form")
	}
}

func (m *monitor) Register(seat int, policy game.Policy, prompt string) bool {
	counted := m.Room.Register(seat, policy, prompt)
	if p := m.programs[seat]; p != nil && counted {
		p.registered, p.problem = true, ""
		p.stopDeadlines()
	}
	return counted
}

func (m *monitor) Warn(seat int, problem string) {
	p := m.programs[seat]
	if p == nil || p.answered {
		return
	}
	switch {
	// By the hosted clock an answer may be merely late, and the game's own deadlines deal with that.
	case p.asked && !m.Paced() && p.problem != problem:
		p.problem = problem
		m.failAfter(correctionPatience, p, problem)
	case p.problem == "":
		p.problem = problem
		if !p.registered && !m.protocol.Traits().PlayersAct {
			m.failAfter(correctionPatience, p, problem)
		}
	}
}

func (m *monitor) Offer(offer protocol.Offer) {
	m.Session.Offer(offer)
	p := m.programs[offer.Seat]
	if p == nil || p.answered {
		return
	}
	first, firstAction := !p.asked, offer.Kind == game.KindAction && !p.askedToAct
	p.asked, p.askedToAct = true, p.askedToAct || firstAction
	if first && p.problem != "" {
		m.failAfter(doubtPatience, p, fmt.Sprintf("%s, and it gave no answer in %v", p.problem, doubtPatience))
	} else if firstAction {
		m.failAfter(registerPatience, p, fmt.Sprintf("it sent no valid action in %v", registerPatience))
	}
}

// Poll takes any reply to an order as an answer: if the order is unusable, the tally shows that.
func (m *monitor) Poll(request game.Request) (protocol.Answer, bool) {
	answer, ready := m.Session.Poll(request)
	p := m.programs[request.Seat]
	if p != nil && !p.answered && ready && (answer.Order != nil || !m.protocol.Traits().PlayersAct) {
		p.answered = true
		p.stopDeadlines()
	}
	return answer, ready
}

// checkPolicy refuses a program whose seat has gone to a bot that it did not ask for.
func (m *monitor) checkPolicy(seat int, policy game.Policy) error {
	p := m.programs[seat]
	switch {
	case p == nil || policy.Kind != game.Scripted || m.protocol.Traits().PlayersAct:
		return nil
	case !p.registered:
		return m.decidesNothing(p, cmp.Or(p.problem, fmt.Sprintf("it did not register within %v", registerPatience)))
	case p.problem != "":
		return m.decidesNothing(p, fmt.Sprintf("%s, so %s would play for it", p.problem, policy.Bot))
	}
	return nil
}

// checkAnswers refuses a finished episode in which a program was asked and never answered.
func (m *monitor) checkAnswers() error {
	for _, p := range m.programs {
		if p.asked && !p.answered {
			return m.decidesNothing(p, cmp.Or(p.problem, "it gave no answer in time in the whole episode"))
		}
	}
	return nil
}

func (m *monitor) failAfter(wait time.Duration, p *programState, problem string) {
	err := m.decidesNothing(p, problem)
	p.deadlines = append(p.deadlines, time.AfterFunc(wait, func() { m.fail(err) }))
}

func (p *programState) stopDeadlines() {
	for _, deadline := range p.deadlines {
		deadline.Stop()
	}
	p.deadlines = nil
}

func (m *monitor) decidesNothing(p *programState, problem string) error {
	example := m.protocol.Traits().Example
	return fmt.Errorf(
		"%s %w: %s. A program that plays %s itself registers with %s in %s, and answers with %s",
		p.name, ErrDecidesNothing, problem, m.protocol.Game().Info().Title,
		example.Registration, cmp.Or(example.Envelope, "a text frame"), example.Answer)
}
