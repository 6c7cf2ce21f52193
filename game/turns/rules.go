// Package turns makes a full game out of its rules.
//
// An author writes four types (settings, state, view and order) and the functions of [Rules]. [New] adds prompts,
// reply reading, talk, replays, results, schemas, the player protocol and a viewer, and returns a value for
// cogarena.Main. docs/adding-a-game.md is the guide.
package turns

import (
	"io/fs"

	"cogarena/game"
)

// Rules define a game with settings C, state S, view V and order O.
//
// All four are plain structs with exported fields, which the kit copies, hashes and encodes by itself. The functions
// must depend only on their arguments: no clock, no global that changes, and no map's order of iteration.
// Name, Summary, Seats, Starter, Bots, Limits, Explain, Start, View, Step and Score are required.
type Rules[C, S, V, O any] struct {
	// Name is the game's name on the command line, in lower case. Title, for people, defaults to it with a capital.
	Name, Title string
	// Summary is one sentence about the game.
	Summary string

	// Seats is the usual number of seats. The setting num_agents may be anything from MinSeats to MaxSeats, which
	// both default to Seats.
	Seats, MinSeats, MaxSeats int
	// Teams names the sides of a team game; seat s plays for Teams[s%len(Teams)], and shares its score.
	Teams []string
	// Cooperative says that all the seats share one score. With neither this nor Teams, each plays for itself.
	Cooperative bool

	// Settings holds the defaults. Each field has json and help tags, and each number a range; see package settings.
	Settings C
	// Validate, if set, refuses settings that do not go together. Its error names the keys and the fix.
	Validate func(settings C, seats int) error
	// Variants are named changes to the settings. "default" and "certification" are added unless they are listed.
	Variants []game.Variant
	// Limits bounds a match's length and scores.
	Limits func(settings C, seats int) Limits

	// Explain states the rules to a model, with the configured numbers. The kit adds how to read a turn and reply.
	Explain func(settings C, seats int) string
	// Starter is a strategy prompt for users to begin from. HTML comments in it do not reach the model.
	Starter string

	// Start returns the opening position.
	Start func(c *Context, settings C) S
	// Acts reports whether a seat gives an order in the coming turn. The match is over when none does.
	// Without it, every seat acts in every turn.
	Acts func(state *S, seat Seat) bool
	// View returns all that a seat knows. Models, programs, people and bots see the state only through it.
	View func(state *S, seat Seat) V
	// Check, if set, repairs an order that fits its tags, or refuses it. The seat reads the error and tries once
	// more. A repaired order must pass unchanged. Check has only the view, so its error cannot give a secret away.
	Check func(view V, order *O) error
	// Legal, if set, lists the orders that a seat may give. The seat is shown the list, and any other order is
	// refused, after Check has repaired it. An empty list means that this turn's orders are not listed.
	Legal func(view V) []O
	// Phase, if set, names the kind of decision that a view calls for. The default is "turn".
	Phase func(view V) string
	// Step runs one tick, which is a whole turn unless Limits.Ticks is set. orders holds each seat's latest order,
	// so an order stands until the seat gives another; Context.Acted says which are this turn's.
	Step func(c *Context, state *S, orders []O)
	// Score is what a seat would get if the match stopped now. It lies within Limits.
	Score func(state *S, seat Seat) float64
	// Results, if set, returns a struct whose tagged fields are added to the results. A field that lists a number
	// for each seat, and is tagged measure:"true", also appears in the workbench's reports.
	Results func(state *S) any

	// Talk, if set, lets seats add a message to their orders.
	Talk *Talk[S, O]
	// NoteRunes caps the private notes that a seat hands to its next turn, and AsideRunes its line for spectators.
	// The defaults are 400 and 140, and Off leaves the field out.
	NoteRunes, AsideRunes int
	// History is how many of the latest events, and of the latest messages, a seat is shown. The default is 20.
	History int

	// Bots are the built-in policies, weakest first.
	Bots []Bot[V, O]
	// Fallback names the bot that stands in when a policy gives no usable order. The default is the first.
	Fallback string
	// Champion names the strongest bot. The default is the last.
	Champion string
	// ReviewBudget is how many turns of the champion's play one review may simulate: about half a second's worth.
	// The default is 4,000.
	ReviewBudget int
	// Drill has the figures of the game's generated suite of drills. Until they are measured, it offers none.
	Drill game.DrillTraits

	// Spectate, if set, returns what spectators are shown. The default is the whole state.
	Spectate func(state *S) any
	// Board, if set, holds the page files of a custom board; see docs/viewer.md.
	Board fs.FS
	// Tags classify the game on the platform, beside those that the kit gives it.
	Tags []string
}

// Off turns off notes, asides or history.
const Off = -1

// Limits bound a match.
type Limits struct {
	// Turns is the most turns in a match. The kit ends play after that many.
	Turns int
	// Orders is the most orders that one seat gives, for estimates of cost. The default is Turns.
	Orders int
	// Ticks is how many times Step runs in a turn, unless it calls Context.EndTurn. The default is 1.
	Ticks int
	// Every score lies between these two.
	MinScore, MaxScore float64
}

// Talk says how messages travel between seats.
type Talk[S, O any] struct {
	// Runes caps a message. The default is 200.
	Runes int
	// Delay is how many turns a message is held back. With none, it is read in the next turn.
	Delay int
	// Hears reports whether a message reaches a seat. It is given the state in which the message was sent, and the
	// order that it came with. Without it, every seat hears everything.
	Hears func(state *S, order O, from, to Seat) bool
}

// Bot is a built-in policy. Like a model, it knows only its view, its notes and what it has heard.
type Bot[V, O any] struct {
	Name, Summary string
	// Play returns the bot's order. It is a fault if the rules refuse it.
	Play func(c *BotContext, view V) O
}
