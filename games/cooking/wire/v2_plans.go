package wire

import (
	"time"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
)

const (
	// grantGap follows a reply. The reference's player dies on a grant that comes while it is still sending one.
	grantGap = 10 * time.Millisecond
	// longestGrant is the most time that a grant may state.
	longestGrant = time.Minute
	// maxEvidenceBytes is many times the evidence of a call with the longest reply that a profile allows.
	maxEvidenceBytes = 1 << 20
)

// planner is the server's side of the model calls that a native seat's player makes.
type planner struct {
	profile profile
	window  window // the latest
	// attemptID names the latest grant. It is owed until the player replies, however late.
	attemptID string
	owed      bool
	answer    protocol.Answer
	answered  bool
	// justReplied is set by a reply, until the session next learns the time and can set quietUntil.
	justReplied bool
	quietUntil  time.Time
}

func (p *planner) noteTime(now time.Time) {
	if p.justReplied {
		p.justReplied, p.quietUntil = false, now.Add(grantGap)
	}
}

// take keeps a progress or reply frame, and reports whether it was for the grant that is owed.
func (p *planner) take(m *v2Message) bool {
	if !p.owed || m.WindowID != p.window.ID || m.AttemptID != p.attemptID {
		return false
	}
	if m.Type == "plan_progress" {
		if len(m.Evidence) <= maxEvidenceBytes {
			p.answer.Evidence = string(m.Evidence)
		}
		return true
	}
	p.owed, p.answered, p.justReplied = false, true, true
	if m.Response == nil {
		p.answer.Cause, p.answer.GiveUp = game.CauseTransport, true
	} else {
		p.answer.Text = *m.Response
	}
	return true
}

// Ready holds a grant back until the seat's player has finished with the one before. None follows the last tick.
func (s *session) Ready(request game.Request, now time.Time) time.Time {
	if request.Kind != game.KindPlan {
		return now
	}
	v2 := s.seats[request.Seat].v2
	if v2.owed || s.match.Over() {
		return now.Add(untilWoken)
	}
	v2.noteTime(now)
	return v2.quietUntil
}

// Offer grants an attempt at a plan. An action needs no offer, because the observation is the request.
func (s *session) Offer(offer protocol.Offer) {
	if offer.Kind != game.KindPlan {
		return
	}
	v2, user := s.seats[offer.Seat].v2, offer.Prompt.User
	if v2.window.ID == "" || v2.window.Step != offer.Tick {
		question := offer.Question.(*cooking.Question)
		digest := question.Digest()
		v2.window = window{
			ID: newID(), Slot: offer.Seat, Turn: digest.Turn, Step: offer.Tick, Alias: digest.Alias,
			System: offer.Prompt.System, User: user, LegalStations: digest.LegalStations, Allies: question.Allies(),
			Observation: digest, Profile: v2.profile,
		}
	}
	v2.attemptID, v2.owed, v2.answer, v2.answered = newID(), true, protocol.Answer{}, false
	timeout := min(max(offer.Limit.Round(time.Millisecond), time.Millisecond), longestGrant)
	s.Send(offer.Seat, protocol.Text(&grantFrame{
		v2Head: headOf("plan_grant"), Window: &v2.window, AttemptID: v2.attemptID, AttemptIndex: offer.Attempt - 1,
		User: user, Timeout: decimal(float64(timeout.Milliseconds()) / 1000),
	}))
}

// installedFrame tells a seat the outcome of the turn that was asked on a tick.
func (p *planner) installedFrame(delivery *replay.Delivery, asked int) protocol.Frame {
	frame := installedFrame{
		v2Head: headOf("plan_installed"), WindowID: p.window.ID, Slot: delivery.Seat, Turn: delivery.Turn,
		Cause: delivery.Cause,
	}
	if p.window.ID == "" || p.window.Step != asked {
		frame.WindowID = newID() // the turn had no grant
	}
	if delivery.Cause == "" {
		frame.Plan = &delivery.Plan
	}
	return protocol.Text(&frame)
}
