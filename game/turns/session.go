package turns

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
)

const labelRunes = 48

// session implements protocol.Session.
type session struct {
	protocol.BaseSession
	match   *match
	remotes []remote
	stops   protocol.Stops
	// published is how many of the match's rows spectators have been sent.
	published       int
	begun, finished bool
}

// remote is what is kept for a seat's player, if that decides for itself.
type remote struct {
	strategy string
	// decisionID names the latest offer. It is a number in a string, so that a player may answer with either.
	decisionID *string
}

func (k *kit) Host(_ game.Config, played game.Match, room protocol.Room) protocol.Session {
	m := played.(*match)
	seats := m.config.Seats
	return &session{BaseSession: protocol.NewBaseSession(room, seats), match: m, remotes: make([]remote, seats)}
}

func (s *session) Join(seat int, socket protocol.Socket) {
	name := s.match.kit.info.Name + ".player.v1"
	socket.Send(textFrame(&welcomeFrame{"welcome", name, seat, Seat(seat), len(s.remotes)}))
	if s.finished {
		socket.Send(s.final(seat))
	}
}

func (s *session) Receive(seat int, socket protocol.Socket, frame protocol.Frame) {
	message := readIncoming(frame)
	switch message.text("type") {
	case "prompt", "register":
		s.register(seat, message)
	case "action":
		if s.Waiting(seat) && cmp.Or(message.text("decision_id"), message.text("id")) == *s.remotes[seat].decisionID {
			s.Accept(seat, answerIn(message, frame))
		}
	case "stopped":
		s.stops.Confirm(seat, socket, message.text("stop_id"))
	}
}

func (s *session) register(seat int, message incoming) {
	info, prompt := &s.match.kit.info, message.text("prompt")
	policy := game.Policy{Kind: game.Prompted, Label: clean(message.text("policy"), labelRunes)}
	bot, scripted := s.match.kit.botCalled(message.text("scripted"))
	switch {
	case message.text("control") == "external":
		policy.Kind = game.External
	case scripted:
		policy.Kind, policy.Bot = game.Scripted, cmp.Or(info.BotCalled(message.text("baseline")), bot)
	}
	if s.Register(seat, policy, prompt) {
		s.remotes[seat].strategy = game.Cut(prompt, info.PromptCap)
	}
}

// botCalled reads a registration's "scripted". The bot is empty if a name is given that the game does not have.
func (k *kit) botCalled(name string) (bot string, scripted bool) {
	switch name = game.Fold(name); name {
	case "", "0", "false", "no":
		return "", false
	case "1", "true", "yes":
		return k.info.Fallback, true
	}
	return k.info.BotCalled(strings.TrimPrefix(name, "baseline:")), true
}

// answerIn reads an action frame.
func answerIn(message incoming, frame protocol.Frame) protocol.Answer {
	switch action := message["action"]; {
	case message.text("source") == "fallback":
		return protocol.Answer{Cause: game.CauseTransport, GiveUp: true}
	case len(action) > 0 && action[0] == '{':
		return protocol.Answer{Text: string(action)}
	case message.text("response") != "":
		return protocol.Answer{Text: message.text("response")}
	}
	// Older players put the order's keys in the frame itself.
	return protocol.Answer{Text: string(frame.Data)}
}

func (s *session) Offer(offer protocol.Offer) {
	// A seat has at most two attempts in a turn.
	const idsPerTurn = 10
	r, q, c := &s.remotes[offer.Seat], offer.Question.(*question), s.match.config
	r.decisionID = new(strconv.Itoa(offer.Turn*idsPerTurn + offer.Attempt))
	s.BaseSession.Offer(offer)
	s.Send(offer.Seat, textFrame(&decisionFrame{
		Type: "decision", DecisionID: *r.decisionID,
		Observation: decisionDetail{
			Phase: q.phase, Observation: q.observation, Input: q.Prompt(q.Rules(), r.strategy, offer.Rejected),
			LegalActions: q.legal, ActionSchema: c.kit.orderSchema(c.Seats),
			Extras: extras{offer.Attempt, offer.Rejected, c.PromptVariant, c.PromptSeed},
		},
		Transport: offer.Transport(),
	}))
}

func (s *session) Begin(time.Time) { s.begun = true }

func (s *session) Stride() int { return math.MaxInt32 }

func (s *session) Show() {
	m := s.match
	for seat := range s.remotes {
		if s.Listening(seat) {
			seen, _ := m.observe(Seat(seat))
			s.Send(seat, textFrame(&stateFrame{"state", seat, seen}))
		}
	}
	from := s.published
	if m.Over() {
		from = 0
	}
	s.published = len(m.rows)
	// Any state may hold a secret that lasts, so a delayed spectator gets none before the end.
	s.Room.Publish(math.MaxInt32, func() []protocol.Frame { return s.snapshot(true, from) })
}

// Greet keeps even the opening position from the lobby, where nobody knows yet whether a player is watching.
func (s *session) Greet(live bool) (frames []protocol.Frame) {
	if attempt(func() { frames = s.snapshot(live && s.begun, 0) }) != nil {
		return s.snapshot(false, 0)
	}
	return frames
}

// snapshot is a spectator's frame, with the events from an index on.
func (s *session) snapshot(open bool, from int) []protocol.Frame {
	m := s.match
	frame := &spectatorFrame{
		Type: "state", Game: m.kit.info.Name, Names: aliases[:len(s.remotes)], PolicyNames: m.config.names(),
		Started: s.begun, Events: []row{},
	}
	if open {
		frame.Done, frame.Turn, frame.Tick = m.Over(), m.turn, m.tick
		frame.State, frame.Scores = encode(m.world.spectate()), m.current().scores
		frame.EventsFrom, frame.Events = from, append(frame.Events, m.rows[from:]...)
	}
	if frame.Done {
		frame.Results = m.Results()
	}
	return []protocol.Frame{textFrame(frame)}
}

// Finish gives players a moment to answer a stop, and then sends the results whether they have or not.
func (s *session) Finish(now time.Time) time.Time {
	if s.stops.Begin(now) {
		for seat, r := range s.remotes {
			if s.Decides(seat) {
				s.stops.Send(s.Room, seat, r.decisionID, s.match.current().reason)
			}
		}
	}
	if until := s.stops.Until(s.Room, now); until.After(now) {
		return until
	}
	if !s.finished {
		s.finished = true
		for seat := range s.remotes {
			s.Send(seat, s.final(seat))
		}
	}
	return now
}

func (s *session) final(seat int) protocol.Frame {
	common := s.match.commonResults()
	common.Names = common.Aliases
	opening := encode(&finalFrame{"final", true, seat})
	return protocol.Frame{Data: joinObjects(opening, encode(common), s.match.current().own)}
}
