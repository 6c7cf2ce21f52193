package turns

import "slices"

// Message is something that a seat said.
type Message struct {
	Turn int    `json:"turn"`
	From Seat   `json:"from"`
	Text string `json:"text"`
}

// sent is a message with the seats that it reaches, its sender among them.
type sent struct {
	Message
	audience seatSet
}

// send posts the message of an order, if it has one.
func (m *match) send(from Seat, given *order) {
	if given.Say == "" {
		return
	}
	message := sent{Message: Message{m.turn, from, given.Say}}
	for to := range Seat(m.config.Seats) {
		if to == from || m.world.hears(given.move, from, to) {
			message.audience = message.audience.with(to)
		}
	}
	m.talk = append(m.talk, message)
}

// hasReached reports whether a seat can read a message yet.
func (m *match) hasReached(message sent, seat Seat) bool {
	return message.From == seat || message.audience.has(seat) && message.Turn+m.kit.talkDelay < m.turn
}

// heard returns the latest messages that have reached a seat, oldest first.
func (m *match) heard(seat Seat) (messages []Message) {
	// One turn's messages must always fit, whatever the history.
	limit := max(m.kit.history, m.config.Seats)
	for i := len(m.talk) - 1; i >= 0 && len(messages) < limit; i-- {
		if m.hasReached(m.talk[i], seat) {
			messages = append(messages, m.talk[i].Message)
		}
	}
	slices.Reverse(messages)
	return messages
}

func (m *match) notes(seat Seat) string {
	if latest := m.standing[seat]; latest != nil {
		return latest.Notes
	}
	return ""
}
