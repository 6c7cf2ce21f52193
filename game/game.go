// Package game is the contract between a game and everything else.
//
// A game is a value: it takes orders and gives state and events. Sockets,
// clocks, files and models belong to the host, so one simulation serves hosted
// play, the workbench, the viewer and Python.
package game

import (
	"cmp"
	"slices"
)

// Game is a fixed set of rules. It is safe for concurrent use.
type Game interface {
	// Info describes the game. Callers must not change it.
	Info() *Info
	// NewConfig returns the default configuration.
	NewConfig() Config
	// Start sets up a match from a configuration that this game made and that
	// has passed its Check. The match keeps no pointer into it.
	Start(Config) Match
	// NewResults returns a pointer to an empty results document, whose type and
	// tags (see package settings) give the results schema.
	NewResults() any
	// Recognises reports whether unpacked bytes look like this game's replay,
	// even a damaged one. It is cheap and does not parse them.
	Recognises(replay []byte) bool
	// ReadReplay parses unpacked bytes. Whatever they hold, it does not panic,
	// and neither it nor the result does work out of proportion to their size.
	ReadReplay(replay []byte) (Replay, error)
}

// Info declares a game's traits as data, so that no host needs to know its name.
type Info struct {
	Name    string // on the command line: "cooking"
	Title   string // for people: "Collab Cooking"
	Summary string // one sentence
	// Seats is the number in the first variant. A configuration's Terms give its own.
	Seats int
	// Teams names the sides of a team game; seat s plays for Teams[s%len(Teams)].
	Teams []string
	// FreeForAll says that each seat plays for a score of its own. With neither
	// this nor Teams, all the seats share one score.
	FreeForAll bool
	Variants   []Variant // the first is the default
	// VariantsArePeers says that no variant stands for the game, so comparisons and tournaments span them all.
	VariantsArePeers bool
	Bots             []Bot
	// Fallback is the bot that stands in for a model, and that carries out a
	// prompt seat's plans.
	Fallback string
	// Company is the bot that a policy is tried against or beside when the user names none. Its play should vary with
	// the seed, so that a policy cannot learn it by heart. Empty is Fallback.
	Company string
	// Parts names the stretches of an episode that do not affect each other, such as hiding and seeking, if it has any.
	// Every side plays each once, and its score is their mean. The game's matches are then PartTellers.
	Parts []string
	// Review names the champion, and says how else the game is reviewed.
	Review ReviewTraits
	// Drill says how far a generated suite of drills can be trusted, and so whether the game offers one.
	Drill DrillTraits
	// Showcase is the line-up that plays when the user names no policy.
	Showcase []string
	// Starter is a strategy prompt to begin from, explained in HTML comments.
	Starter string
	// PromptCap is the most runes of a strategy prompt that a server keeps.
	PromptCap int
	// OrderKeys are the keys by which an object in a reply is known to be an order. The main one comes first.
	OrderKeys []string
	// StrictReplies says that some form of the game's protocol refuses the replies that others repair. Its questions
	// are then StrictQuestions, and the replies of a Relayed seat are always read that way.
	StrictReplies bool
	// Measures are the game's own figures, in the order of Outcome.Measures.
	Measures []Measure
	// LooseRange says that the range of scores is only a bound, which may be far wider than play ever comes to.
	LooseRange bool
	// PlaceholderSeeds are seeds that mean "draw one" in a hosted configuration.
	PlaceholderSeeds []int64
}

// CertificationVariant is the id of a variant that every game has: the short episode by which the platform tests it.
const CertificationVariant = "certification"

// Variant is a named set of changes to the default configuration.
type Variant struct {
	ID, Title, Summary string
	// Settings is a JSON object laid over the defaults.
	Settings string
}

// Bot describes a built-in policy.
type Bot struct {
	Name, Summary string
	// Frozen marks a bot that plays exactly as the reference's does, and so the same in every release.
	Frozen bool
}

// Competitive reports whether seats can score differently.
func (i *Info) Competitive() bool { return i.FreeForAll || len(i.Teams) > 1 }

// Side numbers the group of seats that share a score with this one, from 0.
func (i *Info) Side(seat int) int {
	if i.FreeForAll {
		return seat
	}
	return seat % max(len(i.Teams), 1)
}

// CompanyBot is Company, or else Fallback.
func (i *Info) CompanyBot() string { return cmp.Or(i.Company, i.Fallback) }

// HasBot reports whether name is one of the game's bots.
func (i *Info) HasBot(name string) bool {
	return slices.ContainsFunc(i.Bots, func(b Bot) bool { return b.Name == name })
}

// BotNames lists the game's bots.
func (i *Info) BotNames() []string {
	names := make([]string, len(i.Bots))
	for n, bot := range i.Bots {
		names[n] = bot.Name
	}
	return names
}

// VariantIDs lists the game's variants.
func (i *Info) VariantIDs() []string {
	ids := make([]string, len(i.Variants))
	for n, variant := range i.Variants {
		ids[n] = variant.ID
	}
	return ids
}

// BotCalled reads a player's name for one of the bots, and is empty for anything else.
func (i *Info) BotCalled(name string) string {
	if name = Fold(name); i.HasBot(name) {
		return name
	}
	return ""
}
