package wire

import (
	"encoding/json"
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
)

// stopWait is the time to answer a stop. The rest of the protocol's two seconds is for closing the sockets.
const stopWait = 1900 * time.Millisecond

// v2Seat is what the server keeps of a seat that speaks protocol v2.
type v2Seat struct {
	// observationID names the latest observation, which was of the step observed.
	observationID string
	observed      int
	acted         bool

	stopID  string
	stopped bool

	planner
}

// greetsInV2 lets a player's URL override the config.
func (s *session) greetsInV2(socket protocol.Socket) bool {
	switch socket.Parameter(versionParameter) {
	case cooking.ProtocolV1:
		return false
	case cooking.ProtocolV2:
		return true
	}
	return s.defaultsToV2
}

// registersInV2 reports whether a registration, sent after a greeting in v2, is in that version.
func registersInV2(frame protocol.Frame) bool {
	var marks struct {
		Protocol, Kind any
		Slot           json.RawMessage
	}
	frame.Decode(&marks)
	return marks.Protocol == playerProtocolV2 ||
		marks.Protocol == nil && marks.Slot != nil && marks.Kind != replay.KindPrompt
}

func (s *session) registerV2(seat int, frame protocol.Frame) {
	var r v2Registration
	if !frame.Decode(&r) {
		s.Room.Warn(seat, "a key of its registration has the wrong type")
		return
	}
	chosen, problem := r.read(seat)
	if problem != "" {
		s.Room.Warn(seat, problem)
		return
	}
	policy, prompt := policyOf(r.Kind, r.Baseline), ""
	if r.Kind == kindNative {
		policy, prompt = game.Policy{Kind: game.Relayed}, r.Prompt
	}
	if s.Register(seat, policy, prompt) {
		s.seats[seat].v2 = &v2Seat{planner: planner{profile: chosen}}
		s.settle(seat, policy)
	}
}

// receiveV2 drops a frame that is malformed or out of turn.
func (s *session) receiveV2(seat int, socket protocol.Socket, frame protocol.Frame) {
	var m v2Message
	if !frame.Decode(&m) || m.Protocol != "" && m.Protocol != playerProtocolV2 {
		s.Room.Warn(seat, "its frame is not in the form of "+playerProtocolV2)
		return
	}
	switch v2 := s.seats[seat].v2; m.Type {
	case "action":
		s.actV2(seat, &m)
	case "plan_progress", "plan_reply":
		if !v2.take(&m) {
			s.Room.Warn(seat, "its "+m.Type+" does not name the window and attempt of its open grant")
		}
	case "stopped":
		if v2.stopID != "" && m.RequestID == v2.stopID && !v2.stopped {
			v2.stopped = true
			socket.Send(protocol.Text(&stopFrame{v2Head: headOf("evidence_received"), RequestID: v2.stopID}))
		}
	}
}

// actV2 keeps the first answer to the latest observation.
func (s *session) actV2(seat int, m *v2Message) {
	switch v2 := s.seats[seat].v2; {
	case m.Slot == nil || *m.Slot != seat:
		s.Room.Warn(seat, "its action's slot is not its own")
	case m.RequestID == "" || m.RequestID != v2.observationID:
		s.Room.Warn(seat, "its action's request_id is not that of the latest observation")
	case !v2.acted:
		v2.acted, s.seats[seat].action = true, nil
		if chosen, known := sim.ActionNamed(m.ActionName); known {
			s.seats[seat].action = chosen
		} else {
			s.Room.Warn(seat, unknownAction)
		}
	}
}

// observeV2 gives each step's observation an id of its own, which it keeps if it is sent again.
func (s *session) observeV2(seat int) protocol.Frame {
	v2, step := s.seats[seat].v2, s.match.Tick()
	if v2.observationID == "" || v2.observed != step {
		v2.observationID, v2.observed, v2.acted = newID(), step, false
	}
	return v2ObservationFrame(v2.observationID, seat, step, s.match.Observe(seat))
}

func (v *v2Seat) stop() protocol.Frame {
	if v.stopID == "" {
		v.stopID = newID()
	}
	return protocol.Text(&stopFrame{v2Head: headOf("stop"), RequestID: v.stopID})
}
