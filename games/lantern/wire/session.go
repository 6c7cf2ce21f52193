package wire

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
)

const (
	// snapshotTicks is the interval of the spectators' snapshots.
	snapshotTicks = 120
	maxLabel      = 48
)

// session implements protocol.Session.
type session struct {
	match   *lantern.Match
	room    protocol.Room
	names   []string
	turns   turnFrames
	remotes [sim.Seats]remote

	started bool
	// stopBy is when the stop exchange is given up, and done the frame that follows it.
	stopBy time.Time
	done   *protocol.Frame
}

// Host opens a match's lobby.
func (Protocol) Host(config game.Config, match game.Match, room protocol.Room) protocol.Session {
	return &session{match: match.(*lantern.Match), room: room, names: config.Terms().Names}
}

func (s *session) Join(seat int, socket protocol.Socket) {
	socket.Send(protocol.Text(&welcome{"welcome", version1, seat, sim.Aliases[seat], sim.Teams[seat%2], seat%2 + 1, s.match.World().Turns()}))
	if s.done != nil {
		socket.Send(*s.done)
	}
}

// message has the keys of every frame that a player sends. They are loosely
// typed, so that one odd value does not void a frame.
type message struct {
	Type string `json:"type"`

	Kind     json.RawMessage `json:"kind"`
	Scripted json.RawMessage `json:"scripted"`
	Prompt   json.RawMessage `json:"prompt"`
	Policy   json.RawMessage `json:"policy"`

	Protocol   json.RawMessage `json:"protocol"`
	ID         json.RawMessage `json:"id"`
	DecisionID json.RawMessage `json:"decision_id"`
	StopID     json.RawMessage `json:"stop_id"`
	Source     json.RawMessage `json:"source"`
	Cause      json.RawMessage `json:"cause"`
	Response   json.RawMessage `json:"response"`
	Order      json.RawMessage `json:"order"`
}

// text is a JSON string's value. Anything else is empty.
func text(value json.RawMessage) (s string) {
	_ = json.Unmarshal(value, &s)
	return s
}

func (s *session) Receive(seat int, socket protocol.Socket, frame protocol.Frame) {
	var m message
	if frame.Binary || json.Unmarshal(frame.Data, &m) != nil {
		return
	}
	switch m.Type {
	case "register":
		s.register(seat, &m)
	case "action":
		if !s.remotes[seat].take(&m) {
			s.room.Warn(seat, "its action does not name the open decision")
		}
	case "decision":
		s.room.Warn(seat, `its answer has the type "decision"`)
	case "stopped":
		s.remotes[seat].acknowledge(&m, socket)
	}
}

func (s *session) register(seat int, m *message) {
	named := strings.TrimSpace(text(m.Scripted))
	bot := botCalled(named)
	if string(m.Scripted) == "true" {
		bot = lantern.Warden
	}
	entrant := game.Policy{Kind: game.Scripted, Bot: bot, Label: game.Cut(text(m.Policy), maxLabel)}
	prompt := ""
	// Only versions 2 and 3 give a kind.
	switch kind := text(m.Kind); {
	case kind == "prompt" || kind == "external" || kind == "jev":
		entrant.Kind, entrant.Bot = game.External, ""
	case kind != "" && kind != "scripted":
		s.room.Warn(seat, fmt.Sprintf("its registration has the unknown kind %.40q", kind))
		return
	case kind != "" && bot == "" && named != "":
		s.room.Warn(seat, unknownBot(named))
		return
	case kind == "" && bot == "" && strings.TrimSpace(text(m.Prompt)) != "":
		entrant.Kind, prompt = game.Prompted, text(m.Prompt)
	case bot == "":
		entrant.Bot = lantern.Warden
	}
	if !s.room.Register(seat, entrant, prompt) {
		return
	}
	s.remotes[seat].decides = entrant.Kind == game.External
	defaulted := entrant.Kind == game.Scripted && bot == ""
	switch {
	case defaulted && named != "":
		s.room.Warn(seat, unknownBot(named))
	case defaulted:
		s.room.Warn(seat, `its registration has no kind "external", no prompt and no bot`)
	case entrant.Kind == game.External && (named != "" || text(m.Prompt) != ""):
		s.room.Warn(seat, "its registration's kind leaves every decision to it, whatever the prompt or bot")
	}
}

func unknownBot(name string) string {
	return fmt.Sprintf("it asks for the unknown bot %.40q", name)
}

// botCalled reads a name for one of the bots, and is empty for anything else.
func botCalled(name string) string {
	switch game.Fold(name) {
	case "1", "true", "yes":
		return lantern.Warden
	}
	return lantern.Game{}.Info().BotCalled(name)
}

func (s *session) Leave(int, protocol.Socket) {}

func (s *session) Greet(live bool) []protocol.Frame {
	if live {
		return s.snapshot(s.match.World(), s.started)
	}
	return s.snapshot(sim.New(s.match.World().Rules, 0, nil), false)
}

func (s *session) Command(protocol.Frame) {}

func (s *session) Begin(time.Time) { s.started = true }

func (s *session) Stride() int { return snapshotTicks - s.match.Tick()%snapshotTicks }

func (s *session) Show() {
	if s.match.Tick()%snapshotTicks == 0 || s.match.Over() {
		s.publish()
	}
}

// publish sends a snapshot, which is no use to a player once its half is over.
func (s *session) publish() {
	w := s.match.World()
	s.room.Publish((w.Half+1)*w.HalfTicks(), func() []protocol.Frame { return s.snapshot(w, true) })
}

func (s *session) Hold(now time.Time) time.Time { return now }

func (s *session) Answered([]game.Decision) {
	s.turns.send(s.match, s.listening, func(seat int, frame protocol.Frame) { protocol.Send(s.room, seat, frame) })
	s.publish()
}

func (s *session) PlanDelivered(game.Decision) {}

func (s *session) listening(seat int) bool { return len(s.room.Sockets(seat)) > 0 }

// Finish gives players a moment to answer a stop, and then sends the results whether they have or not.
func (s *session) Finish(now time.Time) time.Time {
	if s.stopBy.IsZero() {
		s.stopBy = now.Add(stopWait)
		s.sendStops()
	}
	for seat := range s.remotes {
		if s.remotes[seat].stopID != "" && s.listening(seat) && now.Before(s.stopBy) {
			return s.stopBy
		}
	}
	if s.done == nil {
		s.done = new(protocol.Text(&done{true, s.match.Results()}))
		for seat := range sim.Seats {
			protocol.Send(s.room, seat, *s.done)
		}
	}
	return now
}
