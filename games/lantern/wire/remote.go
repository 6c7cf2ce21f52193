package wire

import (
	"encoding/json"
	"fmt"
	"strconv"

	"cogarena/game"
	"cogarena/game/protocol"
)

// idsPerTick makes a version 2 id out of a tick and an attempt.
const idsPerTick = 10

// decision has the keys of both versions, since a player does not say which it speaks.
type decision struct {
	Type       string             `json:"type"`
	Protocol   string             `json:"protocol"`
	DecisionID *string            `json:"decision_id"`
	ID         int                `json:"id"`
	Slot       int                `json:"slot"`
	Role       string             `json:"role"`
	Attempt    int                `json:"attempt"`
	TimeoutMS  int64              `json:"timeout_ms"`
	Transport  protocol.Transport `json:"transport"`
	View       json.RawMessage    `json:"view,omitempty"`
	// Observation is the view again, under its name in version 3.
	Observation json.RawMessage     `json:"observation"`
	Prompts     game.PromptSettings `json:"prompt_configuration"`
}

// remote is the exchange with one seat that decides for itself.
type remote struct {
	// speaksV2 is known from its first answer. That version has no stop exchange.
	speaksV2 bool
	// The latest offer's ids in versions 3 and 2.
	decisionID *string
	id         string
}

func (s *session) Offer(offer protocol.Offer) {
	s.BaseSession.Offer(offer)
	r, id := &s.remotes[offer.Seat], offer.Tick*idsPerTick+offer.Attempt
	r.decisionID, r.id = new(fmt.Sprintf("lantern-%d-%d-%d", offer.Tick, offer.Seat, offer.Attempt)), strconv.Itoa(id)
	transport, view := offer.Transport(), offer.Question.View()
	request := &decision{
		Type: "decision", Protocol: version3, DecisionID: r.decisionID, ID: id,
		Slot: offer.Seat, Role: s.match.World().Cogs[offer.Seat].Role(), Attempt: offer.Attempt,
		TimeoutMS: transport.BudgetMS, Transport: transport, View: view, Observation: view, Prompts: s.prompts,
	}
	if s.isLean(offer.Seat) {
		request.View = nil
	}
	s.Send(offer.Seat, protocol.Text(request))
}

// takeAction reads an action, if it is the first to name the open offer.
func (s *session) takeAction(seat int, m *message) {
	r := &s.remotes[seat]
	if !s.Waiting(seat) || string(m.DecisionID) != *r.decisionID && string(m.ID) != r.id {
		s.Room.Warn(seat, "its action does not name the open decision")
		return
	}
	r.speaksV2 = m.Protocol == version2
	s.Accept(seat, m.answer())
}

func (m *message) answer() protocol.Answer {
	switch {
	case m.Protocol != version2 && m.Protocol != version3:
		return protocol.Answer{Cause: game.CauseParse}
	case m.Source == "fallback":
		return protocol.Answer{Cause: causeCalled(string(m.Cause)), GiveUp: true}
	case m.Response != "":
		return protocol.Answer{Text: string(m.Response)}
	}
	return protocol.Answer{Text: string(m.Order)}
}

func causeCalled(name string) game.Cause {
	switch name {
	case "no_endpoint", "no_credentials":
		return game.CauseNoCredentials
	case "timeout":
		return game.CauseTimeout
	}
	return game.CauseTransport
}

func (s *session) sendStops() {
	for seat, r := range s.remotes {
		if s.Decides(seat) && !r.speaksV2 {
			s.stops.Send(s.Room, seat, r.decisionID, s.match.Reason())
		}
	}
}
