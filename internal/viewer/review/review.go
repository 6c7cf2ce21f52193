// Package review makes the review that the viewer's page shows, on a server or in WebAssembly.
// Its documents are mirrored in web/static/shell/types.js.
package review

import (
	"context"
	"strconv"
	"strings"
	"sync"

	"cogarena/analysis"
	"cogarena/game"
)

// Options says how to review the side of a seat, given as a number. An empty one is the side to begin with.
type Options func(seat string) (analysis.Options, error)

// Reviewer reviews each side of one finished episode when it is first asked for. It is safe for concurrent use.
type Reviewer struct {
	game    game.Game
	replay  game.Replay
	options Options

	// mu lets one review run at a time, however many pages ask.
	mu    sync.Mutex
	sides map[int]*Document
}

// New prepares the reviews of a replay. With nil options, it goes by what the replay says of who played.
func New(g game.Game, replay game.Replay, options Options) *Reviewer {
	if options == nil {
		options = func(seat string) (bare analysis.Options, err error) {
			bare.Seat = analysis.DefaultSeat(game.PoliciesOf(g.Info(), replay))
			if seat != "" {
				bare.Seat, err = analysis.FindSeat(g, replay, seat)
			}
			return bare, err
		}
	}
	return &Reviewer{game: g, replay: replay, options: options, sides: map[int]*Document{}}
}

// Side is a group of seats that can be reviewed.
type Side struct {
	// Name is empty unless the game has teams.
	Name  string `json:"name"`
	Seats []int  `json:"seats"`
	// First marks the side to begin with.
	First bool `json:"first"`
}

// Sides lists the sides, without reviewing any.
func (r *Reviewer) Sides() (sides []Side) {
	info := r.game.Info()
	for seat := range r.replay.Config().Terms().Seats() {
		side := info.Side(seat)
		if side == len(sides) {
			sides = append(sides, Side{First: side == info.Side(r.firstSeat())})
		}
		if len(info.Teams) > 1 {
			sides[side].Name = info.Teams[side]
		}
		sides[side].Seats = append(sides[side].Seats, seat)
	}
	return sides
}

func (r *Reviewer) firstSeat() int {
	options, _ := r.options("") // Only a seat that is named can be wrong.
	return options.Seat
}

// Document is a review, with the rest of what the page needs to show it.
type Document struct {
	*analysis.Review
	Turns []game.Account `json:"turns"`
	// LeakWords has each of the leaks in words.
	LeakWords []string `json:"leak_words"`
	// Decimals is how many places a score is written to.
	Decimals int `json:"decimals"`
}

// Side reviews the side of a seat. The first side is reviewed for the same seat as the review command would choose,
// so that the two agree where team-mates' scores differ.
func (r *Reviewer) Side(ctx context.Context, seat int) (*Document, error) {
	options, err := r.options(strconv.Itoa(seat))
	if err != nil {
		return nil, err
	}
	info := r.game.Info()
	side := info.Side(seat)
	if first := r.firstSeat(); info.Side(first) == side {
		options.Seat = first
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.sides[side] == nil {
		found, err := analysis.Episode(ctx, r.game, r.replay, options)
		if err != nil {
			return nil, err
		}
		r.sides[side] = newDocument(found)
	}
	return r.sides[side], nil
}

func newDocument(found *analysis.Review) *Document {
	_, decimals, _ := strings.Cut(found.Points(0), ".")
	document := &Document{Review: found, Turns: []game.Account{}, LeakWords: []string{}, Decimals: len(decimals)}
	for _, turn := range found.Turns {
		document.Turns = append(document.Turns, turn.Account)
	}
	for _, leak := range found.Leaks {
		document.LeakWords = append(document.LeakWords, leak.InWords())
	}
	return document
}
