package game

import "cmp"

// This file is how a game explains its play to package analysis, which docs/review.md describes. All of it is
// optional: each interface says what happens without it.
//
// A review works in turns, as Request.Turn numbers them. Where a game asks for an action on every tick, a turn is all
// the ticks with one number, such as a plan interval, and a seat's order is all its actions in them. A review never
// gives the champion a recorded plan.

// ReviewTraits say how a game is reviewed.
type ReviewTraits struct {
	// Champion is the strongest bot, by whose play positions are valued. It must decide from its seat's view alone,
	// since its orders are offered as the better ones, and be able to take over from any play that it has watched.
	// Empty is the last of Info.Bots.
	Champion string
	// StandIn plays another side in roll-outs when no known bot did. Empty is Info.CompanyBot.
	StandIn string
	// Budget is how many turns of roll-outs one review may play. It stands for CPU time, which would not be
	// repeatable: choose what takes about half a second. A Meter's work counts too. Zero is 4,000.
	Budget int
	// NoLuck says that the game has no other side and no chance to speak of. All that is lost in a turn that the
	// champion would have played otherwise is then the side's own doing, even if no one order would have saved it.
	NoLuck bool
}

// Champion is Review.Champion, or else the last of the bots.
func (i *Info) Champion() string { return cmp.Or(i.Review.Champion, i.Bots[len(i.Bots)-1].Name) }

// StandIn is Review.StandIn, or else CompanyBot.
func (i *Info) StandIn() string { return cmp.Or(i.Review.StandIn, i.CompanyBot()) }

// Explainer is a Match that can say what came of each order. Without it, an account has only the order.
type Explainer interface {
	// Accounts covers each seat that was asked for anything, in the turns from first on that have been played, by turn
	// and then by seat. It only reads the match, which may be over or not and may have its next turn open, but is no
	// Rollout. A review calls it on the whole episode, and on a Clone just after one turn that was played differently.
	Accounts(first int) []Account
}

// Account says what one seat did in one turn, and what came of it. Its texts are plain, and in lower case but for
// names.
type Account struct {
	Turn int `json:"turn"`
	Seat int `json:"seat"`
	// Tick is when the turn began.
	Tick int `json:"tick"`
	// Phase is one of a few words for the stretches of play: "build", "hide", "seek". A run's losses are added up by
	// it.
	Phase string `json:"phase,omitempty"`
	// Order is the order in a few words: "crawl to (410, 220)". Empty is the Order's own String. A game of actions
	// must fill it in, with the standing plan or with what the actions were for: "fetch meat, chop it".
	Order string `json:"order"`
	// Outcome is what came of it, from the game's events, as a sentence with no subject or full stop. It may look
	// ahead: "walked into Owl-2's beam and was found 3 s later".
	Outcome string `json:"outcome,omitempty"`
	// Kind is the mistake that the events show, if any, as one of a few fixed phrases: "stuck", "found while moving",
	// "let food burn". It does not claim that points were lost, which only roll-outs can show.
	Kind string `json:"kind,omitempty"`
	// Place is where the outcome came about, or else where the seat ended the turn.
	Place *Place `json:"place,omitempty"`
	// Path is the way that the seat went in the turn, in a few points from start to end, and Target where its order
	// aimed, if anywhere. The viewer draws them, for the order played and for the better one.
	Path   []Point `json:"path,omitempty"`
	Target *Point  `json:"target,omitempty"`
}

// Point is a spot on the map, in the units of the Outline and of the viewer's board. Y grows downwards.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Place is a point with a name.
type Place struct {
	Point
	// Name is one of a few, which mean the same on every seed and read well after "at": "the pen", "a doorway".
	Name string `json:"name,omitempty"`
}

// KnowledgeTeller is a Match that can sum up a seat's view. Without it, a review points to the whole view.
type KnowledgeTeller interface {
	// Knows is a sentence or two on what matters in the seat's view, and holds nothing that is not in it: "at (410,
	// 220) behind a crate; a beam 120 px to the east; 40 s left". It is called when a turn has just opened, not on a
	// Rollout.
	Knows(seat int) string
}

// ScoreSplitter is a Match that can say what a score is made of. Without it, a score is split by Info.Parts.
type ScoreSplitter interface {
	// SplitScore lists terms that add up to the seat's score, but for rounding. The match is over, and no Rollout.
	SplitScore(seat int) []ScoreTerm
}

// ScoreTerm is one of the things that a score is made of.
type ScoreTerm struct {
	Name string `json:"name"` // "delivery", "damage"
	// Points is negative for a penalty.
	Points float64 `json:"points"`
	// Detail is what earned them: "hidden for 61 s of 75".
	Detail string `json:"detail,omitempty"`
}

// Outliner is a Match that can sketch its map. Without it, a run's page has no picture of where mistakes happen.
type Outliner interface {
	// Outline gives the fixed things on the map. The match is no Rollout.
	Outline() Outline
}

// Outline is a plain map.
type Outline struct {
	// Name is the same for all the matches on one map, which share a picture: "the vault", "course 9".
	Name   string  `json:"name"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Walls are drawn solid. Areas are tinted, and show their labels.
	Walls []Box `json:"walls,omitempty"`
	Areas []Box `json:"areas,omitempty"`
}

// Box is a rectangle on an Outline, from its top left corner.
type Box struct {
	Point
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Label  string  `json:"label,omitempty"`
}

// Varier is a Match whose roll-outs can be made to differ, so that their mean is not one chaotic game's score.
// Without it, a review varies a roll-out by having the fallback bot play one seat's turn now and then.
type Varier interface {
	// Vary is called once on a new Rollout, whose turn has just opened, with a number from 1 up. Play from there on
	// should differ from one number to the next, and be as good as ever: draw future chance afresh, or change the
	// bots' close choices. Whatever is drawn must depend only on the number, the seed, and the seat and turn that it is
	// for, so that two positions that are compared meet the same luck.
	Vary(variation int)
}

// Estimator is a Match whose roll-outs can stop early. Without it they run to the end of the match or, in a game with
// Info.Parts, to the end of the part, whose entry in Outcome.Parts must be final by then.
type Estimator interface {
	// Estimate is called on a Rollout as each turn opens, with the number of turns that it has played, from 0. It
	// reports true, with the score that the seat's side can expect, once the rest is known or not worth playing. In a
	// game with Info.Parts, that is the score of the part being played.
	Estimate(seat, turnsPlayed int) (score float64, ok bool)
}

// Meter is a Match in which some bots take far longer than a turn does. Without it, every turn of a roll-out takes one
// from the review's budget, whoever plays it.
type Meter interface {
	// BotWork is about how many turns could have been run in the time that bots have taken since this Rollout was made.
	// It is counted, never timed, and is taken from the budget too.
	BotWork() int
}

// PlanAdviser is a PlanReceiver that can say which plan a seat should be given. A prompt's seat is then valued by the
// fallback bot under that advice, so that its better order is one that its model could have given. Without it, the
// champion takes over the seat's actions.
type PlanAdviser interface {
	// AdvisePlan decides from the seat's view alone. It is called as a turn opens, on a Rollout too.
	AdvisePlan(seat int) Order
}

// PolicyTeller is a Replay that says who played.
type PolicyTeller interface {
	// Policies has an entry for each seat. Bot is set only where one of Info.Bots is known to have played the seat,
	// and Label is the policy's public name. A seat of which the file says nothing is External.
	Policies() []Policy
}

// PoliciesOf says who played each seat of a replay. Unless it is a PolicyTeller, only the seats' names can tell.
func PoliciesOf(info *Info, replay Replay) []Policy {
	if teller, ok := replay.(PolicyTeller); ok {
		return teller.Policies()
	}
	names := replay.Config().Terms().Names
	policies := make([]Policy, len(names))
	for seat, name := range names {
		policies[seat] = Policy{Kind: External, Label: name}
		if bot := info.BotCalled(name); bot != "" {
			policies[seat].Kind, policies[seat].Bot = Scripted, bot
		}
	}
	return policies
}
