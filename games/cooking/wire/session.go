package wire

import (
	"encoding/json"
	"slices"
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

const unknownAction = "its action is none of those in action_names"

// session implements protocol.Session.
type session struct {
	protocol.BaseSession
	config cooking.Public
	match  *cooking.Match
	seats  [sim.Seats]seat
	// accepted counts all the sockets that have ever joined, and connections holds those that are open.
	connections  map[protocol.Socket]connection
	accepted     int
	defaultsToV2 bool

	// shown is set by the first observations, which may wait for plans.
	started, shown, paused bool
	tickLength             time.Duration
	// A tick's wait for actions began at waitBegan; the next tick's may begin at restUntil.
	waitBegan, restUntil time.Time
	final                *protocol.Frame
	finishedAt           time.Time
}

type seat struct {
	// kind is empty until the seat has registered or play has begun. From then on its version is fixed.
	kind       string
	v2         *v2Seat // nil in v1
	wantsSlots bool
	// action is the latest that the seat sent, in v1 in answer to requestID. It is nil for an unknown action.
	action    game.Order
	requestID string
}

// Host opens a match's lobby.
func (Protocol) Host(config game.Config, match game.Match, room protocol.Room) protocol.Session {
	public := config.(*cooking.Config).Public
	return &session{
		BaseSession: protocol.NewBaseSession(room, sim.Seats), config: public, match: match.(*cooking.Match),
		connections: map[protocol.Socket]connection{}, tickLength: game.Seconds(public.StepSeconds),
		defaultsToV2: config.(*cooking.Config).PlayerProtocol == cooking.ProtocolV2,
	}
}

type action struct {
	Type      string          `json:"type"`
	Name      *string         `json:"action_name"`
	Index     *float64        `json:"action_index,omitempty"`
	RequestID string          `json:"request_id"`
	Infos     json.RawMessage `json:"policy_infos,omitempty"`
}

// Receive drops a frame that it cannot read, or in which a known key has the wrong type.
func (s *session) Receive(seat int, socket protocol.Socket, frame protocol.Frame) {
	if frame.Binary {
		return
	}
	if s.seats[seat].v2 != nil {
		s.receiveV2(seat, socket, frame)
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
	case a.Type == "register" && s.connections[socket].inV2 && registersInV2(frame):
		s.registerV2(seat, frame)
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
		s.Room.Warn(seat, unknownAction)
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

// Show sends each seat its observation, unless play has stopped short on a step that they have seen.
// Only v1 has an observation after the last tick.
func (s *session) Show() {
	s.waitBegan, s.shown = time.Time{}, true
	for seat := range s.seats {
		if s.Listening(seat) && (!s.match.Over() || s.match.World().Over() && s.seats[seat].v2 == nil) {
			s.Send(seat, s.observation(seat))
		}
	}
	if s.snapshotDue() {
		s.publish()
	}
}

func (s *session) observation(seat int) protocol.Frame {
	if s.seats[seat].v2 != nil {
		return s.observeV2(seat)
	}
	wantsPadding := func(socket protocol.Socket) bool { return !protocol.IsLean(socket) }
	padded := slices.ContainsFunc(s.Room.Sockets(seat), wantsPadding)
	return observationFrame(s.match.World(), seat, s.match.Observe(seat).Tokens(), padded)
}

// Hold sits out the rest of the last tick, and then waits for the actions until they are all in or late.
func (s *session) Hold(now time.Time) time.Time {
	for _, seat := range s.seats {
		if seat.v2 != nil {
			seat.v2.noteTime(now)
		}
	}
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
	if v2 := s.seats[seat].v2; v2 != nil {
		return v2.acted && v2.observed == s.match.Tick()
	}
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

// Poll gives a seat's reply to a grant, or its action. By the hosted clock Hold has done the waiting for actions, so a
// missing one stays undone.
func (s *session) Poll(request game.Request) (protocol.Answer, bool) {
	seat := request.Seat
	if request.Kind == game.KindPlan {
		return s.seats[seat].v2.answer, s.seats[seat].v2.answered
	}
	if s.hasActed(seat) && s.Room.Connected(seat) {
		return protocol.Answer{Order: s.seats[seat].action}, true
	}
	return protocol.Answer{}, s.Room.Paced()
}

func (s *session) PlanDelivered(decision game.Decision) {
	delivery := s.match.Report().LastDelivery()
	if delivery.Cause == replay.CauseDisabled {
		return
	}
	if v2 := s.seats[delivery.Seat].v2; v2 != nil {
		// In a fork, a recorded plan may reach a seat that has no prompt.
		if s.seats[delivery.Seat].kind == replay.KindPrompt {
			s.Send(delivery.Seat, v2.installedFrame(&delivery, decision.Tick))
		}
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

// Finish sends the closing frames, and keeps the sockets open for the answers to a stop or to the last observation.
func (s *session) Finish(now time.Time) time.Time {
	if s.final == nil {
		final := s.liveSnapshot()
		final.Protocol, final.Type, final.Names = "", "final", final.PlayerNames[:]
		s.final, s.finishedAt = new(protocol.Text(final)), now
		for seat := range s.seats {
			s.Send(seat, s.closingFrame(seat))
		}
	}
	var wait time.Duration
	for seat := range s.seats {
		switch v2 := s.seats[seat].v2; {
		case !s.Listening(seat):
		case v2 != nil && !v2.stopped:
			wait = stopWait
		case v2 == nil && !s.hasActed(seat):
			wait = max(wait, lastAnswerWait)
		}
	}
	return s.finishedAt.Add(wait)
}

func (s *session) closingFrame(seat int) protocol.Frame {
	if v2 := s.seats[seat].v2; v2 != nil {
		return v2.stop()
	}
	return *s.final
}
