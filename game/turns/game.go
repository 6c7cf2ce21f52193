package turns

import (
	"io/fs"
	"reflect"
	"slices"
	"sync"
	"time"

	"cogarena/docs"
	"cogarena/game"
	"cogarena/game/protocol"
)

// dialFor is how long the bundled player tries to reach its server.
const dialFor = time.Minute

// kit is a game made from Rules. It implements game.Game and protocol.Protocol.
type kit struct {
	logic
	info   game.Info
	traits protocol.Traits
	board  fs.FS

	minSeats, maxSeats int
	// The caps are 0 for a field that the game does not have.
	talkRunes, noteRunes, asideRunes  int
	talkDelay, history                int
	talkIsOpen, hasPhases, dealsRoles bool

	order       *shape
	viewType    reflect.Type
	resultsType reflect.Type
	// schemas holds the order's JSON Schema for each number of seats that has been asked for.
	schemas sync.Map
}

func (k *kit) Game() game.Game { return k }

func (k *kit) Info() *game.Info { return &k.info }

func (k *kit) Traits() *protocol.Traits { return &k.traits }

// Manual leaves the readme to be generated from the rules.
func (k *kit) Manual() protocol.Manual { return docs.Manual("kit") }

func (k *kit) newTraits(ownTags []string) protocol.Traits {
	motive := "cooperative"
	switch {
	case k.maxSeats == 1:
		motive = "solo"
	case k.info.FreeForAll:
		motive = "free-for-all"
	case len(k.info.Teams) > 0:
		motive = "teams"
	}
	tags := slices.Concat(ownTags, []string{motive, "turn-based", "llm"})
	slices.Sort(tags)
	return protocol.Traits{
		PlatformName: k.info.Name, Executable: k.info.Name,
		Health: `{"ok":true}`, ReplayType: "application/json", DialFor: dialFor,
		Tags:    slices.Compact(tags),
		Bundled: []protocol.Bundled{{ID: "baseline", Bot: k.info.Fallback}},
	}
}
