package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"cogarena/game/loose"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/wire/board"
	"cogarena/games/tandem/wire/sprite"
)

// delayedStride thins out the spectators' frames while the server may have to keep them all until the end.
const delayedStride = 8

// session implements protocol.Session.
type session struct {
	protocol.BaseSession
	config *tandem.Config
	match  *tandem.Match

	// renderer follows the match, but only as far as somebody has needed a frame.
	renderer *renderer
	greet    greeter
	clients  map[protocol.Socket]*client
	// offers holds each seat's open attempt, if it has one.
	offers [sim.Seats]*turnMessage

	// due is when the tick being shown may end. It is zero until Hold has seen that tick.
	due, lastDue time.Time
	endedAt      time.Time
}

// client is what the session knows of one player's socket.
type client struct {
	// shown is nil for a lean socket, which gets no board.
	shown board.Shown
	// ready says that it has sent Ready since its last frame, and offered that it has been sent the open turn.
	ready, offered bool
}

func (c *client) lean() bool { return c.shown == nil }

// Host opens a match's lobby.
func (Protocol) Host(config game.Config, match game.Match, room protocol.Room) protocol.Session {
	s := &session{
		BaseSession: protocol.NewBaseSession(room, sim.Seats),
		config:      config.(*tandem.Config),
		match:       match.(*tandem.Match),
		clients:     map[protocol.Socket]*client{},
	}
	s.renderer = newRenderer(s.match.Walk())
	s.greet = newGreeter(s.match.World.Course)
	return s
}

func (s *session) current() *renderer {
	s.renderer.runTo(s.match.Tick())
	return s.renderer
}

func (s *session) Join(seat int, socket protocol.Socket) {
	c := &client{}
	s.clients[socket] = c
	if !protocol.IsLean(socket) {
		c.shown = board.Shown{}
		for _, frame := range s.greet(seat, s.current().scene.Frame(seat, c.shown)) {
			socket.Send(frame)
		}
	}
	s.sendFinal(seat, socket)
}

func (s *session) Leave(_ int, socket protocol.Socket) { delete(s.clients, socket) }

func (s *session) Receive(seat int, socket protocol.Socket, frame protocol.Frame) {
	if !frame.Binary {
		s.takeDecision(seat, frame.Data)
	} else if sprite.IsReady(frame.Data) {
		s.clients[socket].ready = true
	} else if text, ok := sprite.LeadingChat(frame.Data); ok {
		s.register(seat, text)
	}
}

// register reads a registration. Its values are loosely typed, so that one odd value does not void it.
func (s *session) register(seat int, text []byte) {
	var keys map[string]any
	if json.Unmarshal(text, &keys) != nil || keys["type"] != "register" {
		return
	}
	_, hasPrompt := keys["prompt"]
	_, hasBot := keys["scripted"]
	info := tandem.Game{}.Info()
	prompt := game.Clip(loose.String(keys["prompt"]), info.PromptCap)
	bot := info.BotCalled(loose.String(keys["scripted"]))

	policy := game.Policy{Label: game.Clip(loose.String(keys["policy"]), tandem.MaxLabel)}
	switch {
	case prompt != "":
		policy.Kind = game.Prompted
	// Only players of the later protocol leave the prompt out, and they know two bots.
	case hasBot && !hasPrompt && bot != tandem.Porter && bot != tandem.Mule:
		policy.Kind = game.External
	default:
		policy.Bot = cmp.Or(bot, tandem.Porter)
	}
	if !s.Register(seat, policy, prompt) {
		return
	}
	named, defaulted := loose.String(keys["scripted"]), policy.Kind == game.Scripted && bot == ""
	switch {
	case defaulted && named != "":
		s.WarnUnknownBot(seat, named)
	case defaulted && hasPrompt:
		s.Room.Warn(seat, `its registration has an empty "prompt" and no bot`)
	case defaulted:
		s.Room.Warn(seat, `its registration has neither "scripted" nor "prompt"`)
	case policy.Kind == game.External && named != "":
		s.Room.Warn(seat, fmt.Sprintf(`with no "prompt" key, "scripted":%.40q leaves every decision to it`, named))
	}
}

func (s *session) Greet(live bool) []protocol.Frame {
	shown := newRenderer(s.match.Walk())
	if live {
		shown.runTo(s.match.Tick())
		shown.unsent = nil
	}
	return s.greet(board.Spectator, shown.frame(s.liveControls()))
}

func (s *session) liveControls() playbackState {
	return playbackState{Playing: true, Speed: 1, LastTick: s.config.MaxTicks}
}

func (s *session) Show() {
	s.due = time.Time{}
	for seat := range sim.Seats {
		for _, socket := range s.Room.Sockets(seat) {
			if c := s.clients[socket]; !c.lean() {
				c.ready = false
				socket.Send(protocol.Binary(s.current().scene.Frame(seat, c.shown)))
			}
		}
	}
	stride := 1
	if s.AnyDecides() {
		stride = delayedStride
	}
	if tick := s.match.Tick(); tick%stride == 0 || s.match.Over() {
		s.Room.Publish(math.MaxInt32, func() []protocol.Frame {
			shown := s.current()
			// A first spectator is not told again of all that came before it.
			shown.unsent = slices.DeleteFunc(shown.unsent, func(n stateEvent) bool { return n.Tick <= tick-stride })
			return []protocol.Frame{protocol.Binary(shown.frame(s.liveControls()))}
		})
	}
}

// Hold keeps to 24 ticks a second, unless fast mode is on and every player is ready.
func (s *session) Hold(now time.Time) time.Time {
	if !s.Room.Paced() || s.config.FastMode && s.allReady() {
		s.lastDue = now
		return now
	}
	if s.due.IsZero() {
		// Counting from the last deadline avoids drift, but time lost to a decision is not made up.
		s.due = s.lastDue.Add(period)
		if s.due.Before(now) {
			s.due = now.Add(period)
		}
		s.lastDue = s.due
	}
	return s.due
}

func (s *session) allReady() bool {
	for _, c := range s.clients {
		if !c.ready && !c.lean() {
			return false
		}
	}
	return s.Room.Connected(sim.Fore) || s.Room.Connected(sim.Aft)
}
