package wire

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"cogarena/game/loose"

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
	protocol.BaseSession
	match   *lantern.Match
	names   []string
	prompts game.PromptSettings
	turns   turnFrames
	remotes [sim.Seats]remote

	started bool
	stops   protocol.Stops
	// done is the closing frame, once it has been sent.
	done *protocol.Frame
}

// Host opens a match's lobby.
func (Protocol) Host(config game.Config, match game.Match, room protocol.Room) protocol.Session {
	return &session{
		BaseSession: protocol.NewBaseSession(room, sim.Seats), match: match.(*lantern.Match),
		names: config.Terms().Names, prompts: config.(*lantern.Config).PromptSettings,
	}
}

func (s *session) Join(seat int, socket protocol.Socket) {
	socket.Send(protocol.Text(&welcome{
		Type: "welcome", Protocol: version1, Slot: seat, Alias: sim.Aliases[seat],
		Team: sim.Teams[seat%2], HidesInHalf: seat%2 + 1, Turns: s.match.World().Turns(),
	}))
	if s.done != nil {
		socket.Send(*s.done)
	}
}

// message has the keys of every frame that a player sends. They are loosely
// typed, so that one odd value does not void a frame.
type message struct {
	Type string `json:"type"`

	Kind     loose.StringField `json:"kind"`
	Scripted json.RawMessage   `json:"scripted"`
	Prompt   loose.StringField `json:"prompt"`
	Policy   loose.StringField `json:"policy"`

	Protocol   loose.StringField `json:"protocol"`
	ID         json.RawMessage   `json:"id"`
	DecisionID loose.StringField `json:"decision_id"`
	StopID     loose.StringField `json:"stop_id"`
	Source     loose.StringField `json:"source"`
	Cause      loose.StringField `json:"cause"`
	Response   loose.StringField `json:"response"`
	Order      json.RawMessage   `json:"order"`
}

func (s *session) Receive(seat int, socket protocol.Socket, frame protocol.Frame) {
	var m message
	if !frame.Decode(&m) {
		return
	}
	switch m.Type {
	case "register":
		s.register(seat, &m)
	case "action":
		s.takeAction(seat, &m)
	case "decision":
		s.Room.Warn(seat, `its answer has the type "decision"`)
	case "stopped":
		s.stops.Confirm(seat, socket, string(m.StopID))
	}
}

func (s *session) register(seat int, m *message) {
	var scripted any // a bot's name, or true for the warden
	_ = json.Unmarshal(m.Scripted, &scripted)
	named := strings.TrimSpace(loose.String(scripted))
	bot := botCalled(named)
	if scripted == true {
		bot = lantern.Warden
	}
	policy := game.Policy{Kind: game.Scripted, Bot: bot, Label: game.Cut(string(m.Policy), maxLabel)}
	prompt := ""
	// Only versions 2 and 3 give a kind.
	switch {
	case m.Kind == "prompt" || m.Kind == "external" || m.Kind == "jev":
		policy.Kind, policy.Bot = game.External, ""
	case m.Kind != "" && m.Kind != "scripted":
		s.Room.Warn(seat, fmt.Sprintf("its registration has the unknown kind %.40q", m.Kind))
		return
	case m.Kind != "" && bot == "" && named != "":
		s.WarnUnknownBot(seat, named)
		return
	case m.Kind == "" && bot == "" && strings.TrimSpace(string(m.Prompt)) != "":
		policy.Kind, prompt = game.Prompted, string(m.Prompt)
	case bot == "":
		policy.Bot = lantern.Warden
	}
	if !s.Register(seat, policy, prompt) {
		return
	}
	defaulted := policy.Kind == game.Scripted && bot == ""
	switch {
	case defaulted && named != "":
		s.WarnUnknownBot(seat, named)
	case defaulted:
		s.Room.Warn(seat, `its registration has no kind "external", no prompt and no bot`)
	case policy.Kind == game.External && (named != "" || m.Prompt != ""):
		s.Room.Warn(seat, "its registration's kind leaves every decision to it, whatever the prompt or bot")
	}
}

// botCalled reads a name for one of the bots, and is empty for anything else.
func botCalled(name string) string {
	if loose.Bool(name) {
		return lantern.Warden
	}
	return lantern.Game{}.Info().BotCalled(name)
}

func (s *session) Greet(live bool) []protocol.Frame {
	if live {
		return s.snapshot(s.match.World(), s.started)
	}
	return s.snapshot(sim.New(s.match.World().Rules, 0, nil), false)
}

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
	s.Room.Publish((w.Half+1)*w.HalfTicks(), func() []protocol.Frame { return s.snapshot(w, true) })
}

func (s *session) Answered([]game.Decision) {
	s.turns.send(s.match, func(seat int) bool { return s.Listening(seat) && !s.isLean(seat) }, s.Send)
	s.publish()
}

// isLean reports whether a seat's socket is lean. A seat has at most one.
func (s *session) isLean(seat int) bool {
	return slices.ContainsFunc(s.Room.Sockets(seat), protocol.IsLean)
}

// Finish gives players a moment to answer a stop, and then sends the results whether they have or not.
func (s *session) Finish(now time.Time) time.Time {
	if s.stops.Begin(now) {
		s.sendStops()
	}
	if until := s.stops.Until(s.Room, now); until.After(now) {
		return until
	}
	if s.done == nil {
		s.done = new(protocol.Text(&done{true, s.match.Results()}))
		s.SendAll(*s.done)
	}
	return now
}
