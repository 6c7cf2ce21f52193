package wire

import (
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
)

type connection struct {
	number int
	// inV2 is set while its latest greeting is that of protocol v2.
	inV2 bool
}

func (s *session) Join(seat int, socket protocol.Socket) {
	inV2 := s.seats[seat].v2 != nil || s.seats[seat].kind == "" && s.greetsInV2(socket)
	s.connections[socket] = connection{s.accepted, inV2}
	s.accepted++
	s.match.SetConnected(seat, true)
	s.sendConfig(seat, socket)
	switch {
	case s.final != nil:
		socket.Send(s.closingFrame(seat))
	case !s.started:
		s.publish()
	case !s.Room.Paced() && s.shown:
		// With no clock, no other observation comes until this one is answered.
		socket.Send(s.observation(seat))
	}
}

func (s *session) sendConfig(seat int, socket protocol.Socket) {
	if c := s.connections[socket]; c.inV2 {
		socket.Send(v2PlayerConfig(s.match.World(), seat, s.match.Alias(seat)))
	} else {
		socket.Send(playerConfig(s.match.World(), seat, s.match.Alias(seat), c.number))
	}
}

func (s *session) Leave(seat int, socket protocol.Socket) {
	delete(s.connections, socket)
	s.match.SetConnected(seat, s.Room.Connected(seat))
	if v2 := s.seats[seat].v2; v2 != nil && !s.Listening(seat) {
		v2.owed = false // nobody is left to answer its grant
	}
}

type registration struct {
	Type      string `json:"type"`
	Protocol  any    `json:"protocol,omitempty"`
	Kind      string `json:"kind"`
	Prompt    string `json:"prompt,omitempty"`
	Baseline  string `json:"baseline,omitempty"`
	PlanSlots bool   `json:"plan_slots,omitempty"`
}

// policyOf reads the kinds that both versions have. Any other is scripted.
func policyOf(kind, baseline string) game.Policy {
	if kind == replay.KindExternal {
		return game.Policy{Kind: game.External}
	}
	return game.Policy{Kind: game.Scripted, Bot: cooking.Game{}.Info().BotCalled(baseline)}
}

func (s *session) register(seat int, r *registration) {
	policy, prompt := policyOf(game.Fold(r.Kind), r.Baseline), ""
	if game.Fold(r.Kind) == replay.KindPrompt {
		policy, prompt = game.Policy{Kind: game.Prompted}, game.CutLine(r.Prompt, cooking.MaxPrompt)
	}
	if !s.Register(seat, policy, prompt) {
		return
	}
	s.seats[seat].wantsSlots = r.PlanSlots
	s.settle(seat, policy)
	if r.Protocol == playerProtocolV2 || r.Kind == kindNative {
		s.Room.Warn(seat, "it speaks protocol v2 but was greeted in v1 (pass --set player_protocol=v2)")
	}
}

// settle fixes a seat's kind and version, and greets again any socket that was greeted in the other.
func (s *session) settle(seat int, policy game.Policy) {
	s.seats[seat].kind = replay.KindOf(policy)
	s.greetAgain(seat)
}

func (s *session) greetAgain(seat int) {
	for _, socket := range s.Room.Sockets(seat) {
		if c := s.connections[socket]; c.inV2 != (s.seats[seat].v2 != nil) {
			s.connections[socket] = connection{c.number, !c.inV2}
			s.sendConfig(seat, socket)
		}
	}
}

func (s *session) Begin(time.Time) {
	s.started = true
	anybody := false
	for seat, entry := range s.match.Report().Seats() {
		s.seats[seat].kind = entry.Kind
		s.greetAgain(seat)
		s.match.SetConnected(seat, s.Room.Connected(seat))
		anybody = anybody || s.Room.Connected(seat)
	}
	if !anybody {
		s.match.Abandon()
	}
}
