package wire

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
)

const (
	// untilWoken is a wait that only a socket event or the deadline ends.
	untilWoken = time.Hour
	// lastAnswerWait is the time to answer the last observation. The answer decides
	// nothing, but a player cannot know that, and would fail on a closed socket.
	lastAnswerWait = time.Second
)

// session implements protocol.Session.
type session struct {
	protocol.BaseSession
	config cooking.Public
	match  *cooking.Match
	seats  [sim.Seats]seat
	// connections gives each open socket its number, and accepted counts all the sockets that have ever joined.
	connections map[protocol.Socket]int
	accepted    int

	started, paused bool
	tickLength      time.Duration
	// A tick's wait for actions began at waitBegan; the next tick's may begin at restUntil.
	waitBegan, restUntil time.Time
	final                *protocol.Frame
	closeBy              time.Time
}

type seat struct {
	prompted, wantsSlots bool
	// action is the latest that the seat sent, in answer to requestID. It is nil if that was no known action.
	action    game.Order
	requestID string
}

// Host opens a match's lobby.
func (Protocol) Host(config game.Config, match game.Match, room protocol.Room) protocol.Session {
	public := config.(*cooking.Config).Public
	return &session{
		BaseSession: protocol.NewBaseSession(room, sim.Seats), config: public, match: match.(*cooking.Match),
		connections: map[protocol.Socket]int{}, tickLength: game.Seconds(public.StepSeconds),
	}
}

func (s *session) Join(seat int, socket protocol.Socket) {
	s.connections[socket] = s.accepted
	s.accepted++
	s.match.SetConnected(seat, true)
	s.sendConfig(seat, socket)
	switch {
	case s.final != nil:
		socket.Send(*s.final)
	case !s.started:
		s.publish()
	case !s.Room.Paced():
		// With no clock, no other observation comes until this one is answered.
		socket.Send(s.observation(seat))
	}
}

func (s *session) sendConfig(seat int, socket protocol.Socket) {
	socket.Send(playerConfig(s.match.World(), seat, s.match.Alias(seat), s.connections[socket]))
}

func (s *session) Leave(seat int, socket protocol.Socket) {
	delete(s.connections, socket)
	s.match.SetConnected(seat, s.Room.Connected(seat))
}

type registration struct {
	Type      string `json:"type"`
	Kind      string `json:"kind"`
	Prompt    string `json:"prompt,omitempty"`
	Baseline  string `json:"baseline,omitempty"`
	PlanSlots bool   `json:"plan_slots,omitempty"`
}

type action struct {
	Type      string          `json:"type"`
	Name      *string         `json:"action_name"`
	Index     *float64        `json:"action_index,omitempty"`
	RequestID string          `json:"request_id"`
	Infos     json.RawMessage `json:"policy_infos"`
}

// Receive drops a frame that it cannot read, or in which a known key has the wrong type.
func (s *session) Receive(seat int, socket protocol.Socket, frame protocol.Frame) {
	if frame.Binary {
		return
	}
	var a action
	var r registration
	err := json.Unmarshal(frame.Data, &a)
	switch {
	case a.Type == "action" && err == nil && (a.Infos == nil || a.Infos[0] == '{'):
		s.act(seat, &a)
	case a.Type == "action" || a.Type == "decision":
		s.Room.Warn(seat, "its action is not in this game's form")
	case a.Type == "register" && frame.Decode(&r):
		s.register(seat, &r)
	case a.Type == "takeover" || a.Type == "release_takeover":
		s.sendConfig(seat, socket)
	}
}

func (s *session) act(seat int, a *action) {
	s.seats[seat].action, s.seats[seat].requestID = a.chosen(), a.RequestID
	step, err := strconv.Atoi(strings.TrimPrefix(a.RequestID, "step-"))
	switch {
	case err != nil || a.RequestID != requestID(step) || step > s.match.Tick():
		s.Room.Warn(seat, "its action's request_id names no step that it was shown")
	case s.seats[seat].action == nil:
		s.Room.Warn(seat, "its action is none of those in action_names")
	}
}

// chosen is nil for an unknown action, which leaves the cog standing.
func (a *action) chosen() game.Order {
	for index, name := range sim.ActionNames {
		if a.Name != nil && *a.Name == name || a.Name == nil && a.Index != nil && *a.Index == float64(index) {
			return sim.Action(index)
		}
	}
	return nil
}

func (s *session) register(seat int, r *registration) {
	policy, prompt := game.Policy{Kind: game.Scripted, Bot: cooking.Game{}.Info().BotCalled(r.Baseline)}, ""
	if game.Fold(r.Kind) == replay.KindPrompt {
		policy, prompt = game.Policy{Kind: game.Prompted}, game.CutLine(r.Prompt, cooking.MaxPrompt)
	}
	if s.Register(seat, policy, prompt) {
		s.seats[seat].prompted, s.seats[seat].wantsSlots = policy.Kind == game.Prompted, r.PlanSlots
	}
}

func (s *session) Begin(time.Time) {
	s.started = true
	anybody := false
	for seat, entry := range s.match.Report().Seats() {
		s.seats[seat].prompted = entry.Kind == replay.KindPrompt
		s.match.SetConnected(seat, s.Room.Connected(seat))
		anybody = anybody || s.Room.Connected(seat)
	}
	if !anybody {
		s.match.Abandon()
	}
}

// Show sends each seat its observation, unless play has stopped short on a step that they have seen.
func (s *session) Show() {
	s.waitBegan = time.Time{}
	if !s.match.Over() || s.match.World().Over() {
		for seat := range s.seats {
			if s.Listening(seat) {
				s.Send(seat, s.observation(seat))
			}
		}
	}
	if s.snapshotDue() {
		s.publish()
	}
}

func (s *session) observation(seat int) protocol.Frame {
	return observationFrame(s.match.World(), seat, s.match.Observe(seat))
}

// Hold sits out the rest of the last tick, and then waits for the actions until they are all in or late.
func (s *session) Hold(now time.Time) time.Time {
	switch {
	case !s.Room.Paced():
		return now
	case s.paused:
		s.waitBegan = time.Time{}
		return now.Add(untilWoken)
	case now.Before(s.restUntil):
		return s.restUntil
	case s.waitBegan.IsZero():
		s.waitBegan = now
	}
	if late := s.waitBegan.Add(game.Seconds(s.config.ActionTimeout)); s.awaitsAction() && now.Before(late) {
		return late
	}
	s.restUntil = s.waitBegan.Add(s.tickLength)
	return now
}

func requestID(step int) string { return "step-" + strconv.Itoa(step) }

func (s *session) hasActed(seat int) bool {
	return s.seats[seat].requestID == requestID(s.match.Tick())
}

// awaitsAction reports whether a seat with a socket has yet to answer the latest observation.
func (s *session) awaitsAction() bool {
	for seat := range s.seats {
		if s.Listening(seat) && !s.hasActed(seat) {
			return true
		}
	}
	return false
}

// Poll gives the seat's action. No offer is sent, because the observation is the request.
// By the hosted clock Hold has done the waiting, so a missing one stays undone.
func (s *session) Poll(seat int) (protocol.Answer, bool) {
	if s.hasActed(seat) && s.Room.Connected(seat) {
		return protocol.Answer{Order: s.seats[seat].action}, true
	}
	return protocol.Answer{}, s.Room.Paced()
}

func (s *session) PlanDelivered(game.Decision) {
	delivery := s.match.Report().LastDelivery()
	if delivery.Cause == replay.CauseDisabled {
		return
	}
	frame := planFrame{
		Type: "plan", Protocol: playerProtocol, Turn: delivery.Turn, Step: delivery.Tick,
		Plan: delivery.Plan, Source: delivery.Source(),
	}
	if s.seats[delivery.Seat].wantsSlots {
		frame.HandoffSlot, frame.YieldSlot = delivery.Plan.HandoffSeat, delivery.Plan.YieldSeat
	}
	s.Send(delivery.Seat, protocol.Text(&frame))
}

// Finish sends the final frame, and keeps the sockets open for the answers to the last observation.
func (s *session) Finish(now time.Time) time.Time {
	if s.final == nil {
		final := s.liveSnapshot()
		final.Protocol, final.Type, final.Names = "", "final", final.PlayerNames[:]
		s.final, s.closeBy = new(protocol.Text(final)), now.Add(lastAnswerWait)
		s.SendAll(*s.final)
	}
	if s.awaitsAction() {
		return s.closeBy
	}
	return now
}
