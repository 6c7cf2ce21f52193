// Package episode plays one episode, a step at a time. An Episode says what is pending, applies decisions and can be
// cloned. Stepping it reads no clock and starts no goroutine; its Run adds models, players and deadlines.
package episode

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"cogarena/game"
)

// WholeReplay is the turn to follow a replay up to, so as to repeat all of it.
const WholeReplay = math.MaxInt32

// ErrNotRecorded is wrapped by the error for a request that the replay being followed does not answer.
var ErrNotRecorded = errors.New("not in the replay")

// Episode is a match and the policies that play it. It is not safe for concurrent use.
//
// A request is decided by the first of these that applies: an order passed to Give, the replay that the seat follows,
// the seat's bot. The bot is shown every request, whoever decides it, so that its memory is right when it takes over.
type Episode struct {
	match  game.Match
	info   *game.Info
	terms  *game.Terms
	seats  []seatState
	past   game.Replay
	played *stretch

	// opened is true from the match's Open to its Advance, and turn if that Open began a turn.
	opened, turn bool
	requests     []game.Request
	latestTurn   int
	// decisions answers the open requests that the game waits on. One with no Source is still to be made.
	decisions []game.Decision
	plans     []game.Decision // made, and not yet due
}

type seatState struct {
	Seat
	followsUntil int // the first turn that the replay does not decide
	// repeats keeps the seat to the replay after that too, as far as it can be.
	repeats bool
	lapses  Lapses
}

// New starts a match from a configuration that has passed its Check, and seats it.
func New(g game.Game, config game.Config, seats []Seat) (*Episode, error) {
	e, err := Seated(g.Info(), config.Terms(), g.Start(config), seats)
	if err != nil {
		return nil, err
	}
	for index, seat := range seats {
		e.match.Seat(index, seat.Policy)
	}
	return e, nil
}

// Seated makes an episode of a match that the caller started and seated, as a lobby does.
func Seated(info *game.Info, terms game.Terms, match game.Match, seats []Seat) (*Episode, error) {
	e := &Episode{match: match, info: info, terms: &terms, seats: make([]seatState, terms.Seats())}
	if err := e.setSeats(seats); err != nil {
		return nil, err
	}
	return e, nil
}

// FromReplay starts an episode that repeats a replay. The named bots fill the seats in order, and only watch until
// they take over. The match is not told who played the replay, so its own replay will label the seats differently.
func FromReplay(g game.Game, replay game.Replay, bots ...string) (*Episode, error) {
	config := replay.Config()
	count := config.Terms().Seats()
	// Only a prompt's seat is asked for plans, and any seat may have had some.
	e, err := New(g, config, slices.Repeat([]Seat{{Policy: game.Policy{Kind: game.Prompted}}}, count))
	if err != nil {
		return nil, err
	}
	if len(bots) > 0 {
		if err := e.setSeats(Bots(count, bots...)); err != nil {
			return nil, err
		}
	}
	e.Follow(replay, WholeReplay)
	return e, nil
}

func (e *Episode) setSeats(seats []Seat) error {
	if len(seats) != len(e.seats) {
		return fmt.Errorf("%s has %d seats, but %d policies were given", e.info.Name, len(e.seats), len(seats))
	}
	for index, seat := range seats {
		if err := e.TakeOver(index, seat); err != nil {
			return err
		}
	}
	return nil
}

// Match is the match, for reading and for Ask.
func (e *Episode) Match() game.Match { return e.match }

// Follow has a replay decide every seat's requests in the turns before until. A nil replay leaves them all to their
// policies again.
func (e *Episode) Follow(replay game.Replay, until int) {
	e.past = replay
	for index := range e.seats {
		e.seats[index].followsUntil = until
	}
}

// TakeOver hands a seat to another policy, from the pending turn on. The seat stops following a replay. The match's
// recording goes on naming the policy that began.
func (e *Episode) TakeOver(seat int, by Seat) error {
	if seat < 0 || seat >= len(e.seats) {
		return fmt.Errorf("%s has no seat %d: its seats are 0 to %d", e.info.Name, seat, len(e.seats)-1)
	}
	if by.Bot != "" && !e.info.HasBot(by.Bot) {
		return game.Unknown(e.info.Name+" bot", by.Bot, e.info.BotNames())
	}
	e.seats[seat] = seatState{Seat: by}
	return nil
}

// Clone returns an episode that plays on exactly as this one would, and may go to another goroutine. It only reads e.
func (e *Episode) Clone() *Episode { return e.copyWith(e.match.Clone()) }

// Rollout is a cheaper Clone whose match records nothing and cannot be asked a question: it gives only an Outcome.
func (e *Episode) Rollout() *Episode { return e.copyWith(e.match.Rollout()) }

func (e *Episode) copyWith(match game.Match) *Episode {
	c := *e
	c.match = match
	c.seats, c.requests, c.plans = slices.Clone(e.seats), slices.Clone(e.requests), slices.Clone(e.plans)
	c.decisions = append(make([]game.Decision, 0, len(e.seats)), e.decisions...)
	return &c
}
