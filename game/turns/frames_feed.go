package turns

import (
	"slices"
	"strings"

	"cogarena/game"
	"cogarena/game/frames"
)

// noteStep makes the feed's lines of the match's rows and messages, each from an index on.
func (r *renderer) noteStep(firstRow, firstMessage int) {
	r.events = r.events[:0]
	rows := r.rows[firstRow:]
	for _, entry := range rows {
		if entry.Type == rowOrder {
			r.noteOrder(entry, rows)
		}
	}
	r.noteTalk(firstMessage)
	for _, entry := range rows {
		if entry.Type == rowEvent {
			event := frames.Event{Tone: frames.Plain, Seat: entry.Seat, Text: entry.Text, Mark: entry.Highlight}
			if r.kit.history > 0 {
				event.Known = frames.Everyone
			}
			r.events = append(r.events, event)
		}
	}
}

// noteOrder lists an order, unless one of the step's rows is the game's own account of that seat.
func (r *renderer) noteOrder(entry row, step []row) {
	seat, alias, own := entry.Seat, Seat(entry.Seat).String(), frames.Only(entry.Seat)
	r.orderTurns[seat] = entry.Turn
	if entry.Source == game.FromFallback {
		var cause game.Cause
		if len(entry.Failures) > 0 {
			cause = entry.Failures[len(entry.Failures)-1].Cause
		}
		r.events = append(r.events, frames.FellBack(seat, alias, string(cause)))
	}
	if !slices.ContainsFunc(step, func(other row) bool { return other.Type == rowEvent && other.Seat == seat }) {
		text := alias + ": " + entry.Order.moveText()
		r.events = append(r.events, frames.Event{Tone: frames.Plain, Seat: seat, Text: text, Known: own})
	}
	if entry.Order.Aside != "" {
		r.events = append(r.events, frames.Said(seat, "(aside) "+entry.Order.Aside, own))
	}
}

// noteTalk shows a message to spectators and its sender when it is sent, and to the rest when it reaches them.
func (r *renderer) noteTalk(firstNew int) {
	reached := func(message sent) bool { return message.Turn+r.kit.talkDelay < r.turn }
	for ; r.delivered < firstNew && reached(r.talk[r.delivered]); r.delivered++ {
		message := r.talk[r.delivered]
		event := frames.Said(int(message.From), "", frames.Audience(message.audience)&^frames.Only(int(message.From)))
		event.SeatText = message.Text
		r.events = append(r.events, event)
	}
	for _, message := range r.talk[firstNew:] {
		event := frames.Said(int(message.From), message.Text, frames.Only(int(message.From)))
		if listeners, private := r.listeners(message); private {
			event.Text, event.SeatText = "(to "+listeners+") "+message.Text, message.Text
		}
		if reached(message) {
			event.Known = frames.Audience(message.audience)
			r.delivered++
		}
		r.events = append(r.events, event)
	}
}

// listeners names those who hear a message, and reports whether any seat does not.
func (r *renderer) listeners(message sent) (names string, private bool) {
	var hearing []string
	for seat := range Seat(r.config.Seats) {
		if seat != message.From && message.audience.has(seat) {
			hearing = append(hearing, seat.String())
		}
	}
	if len(hearing) == 0 {
		return "nobody", r.config.Seats > 1
	}
	return strings.Join(hearing, ", "), len(hearing) < r.config.Seats-1
}
