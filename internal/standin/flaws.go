package standin

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Flaw is one way of playing badly. Unless it says otherwise, its level is the chance that it shows in a turn.
type Flaw string

// Garbled is a reply with no order in it, in any game.
const Garbled Flaw = "garbled"

// The flaws of a Lantern hider.
const (
	Exposed  Flaw = "exposed"  // picks any place to hide in, once a half
	Restless Flaw = "restless" // walks off to anywhere
	Nervous  Flaw = "nervous"  // runs from a beam or a sound
	Slow     Flaw = "slow"     // dawdles on the way to its place
)

// The flaws of a Lantern seeker.
const (
	Deaf    Flaw = "deaf"    // picks its next goal without regard to the heartbeats
	Lost    Flaw = "lost"    // walks straight at its goal, walls or no walls
	Staring Flaw = "staring" // keeps its lantern fixed
	Idle    Flaw = "idle"    // stands still
)

// The flaws of a Tandem carrier.
const (
	Hasty   Flaw = "hasty"   // pushes too hard, by its level
	Timid   Flaw = "timid"   // pushes too gently, by its level
	Shaky   Flaw = "shaky"   // misjudges the direction, by its level
	Cutting Flaw = "cutting" // makes for the doorway without lining up
	Muddled Flaw = "muddled" // twists the wrong way
)

// The flaws of a cook.
const (
	Resting  Flaw = "resting"  // stands out of the way
	Washing  Flaw = "washing"  // goes to the sink
	Fickle   Flaw = "fickle"   // takes any station
	Fussy    Flaw = "fussy"    // puts fries first
	Fenced   Flaw = "fenced"   // keeps to one half of the kitchen
	Deferent Flaw = "deferent" // hands its work to a team-mate, and gives way
)

// Each game's flaws. Lantern's are by part.
var (
	Hiding   = []Flaw{Exposed, Restless, Nervous, Slow}
	Seeking  = []Flaw{Deaf, Lost, Staring, Idle}
	Carrying = []Flaw{Hasty, Timid, Shaky, Cutting, Muddled}
	Cooking  = []Flaw{Resting, Washing, Fickle, Fussy, Fenced, Deferent}
)

// FlawsOf lists a game's flaws, by its name.
func FlawsOf(game string) []Flaw {
	return map[string][]Flaw{"lantern": slices.Concat(Hiding, Seeking), "tandem": Carrying, "cooking": Cooking}[game]
}

// Flaws is a policy: a level from 0 to 1 for each of its flaws.
type Flaws map[Flaw]float64

const marker = "Flaw: "

// Strategy writes the prompt that makes the model play so. Words added to it change nothing.
func (f Flaws) Strategy() string {
	text := "Play to win.\n"
	for _, flaw := range slices.Sorted(maps.Keys(f)) {
		text += fmt.Sprintf("%s%s %.3f\n", marker, flaw, f[flaw])
	}
	return text
}

// FlawsIn reads the flaws that a text sets. Of two levels for one flaw, the later stands.
func FlawsIn(text string) Flaws {
	flaws := Flaws{}
	for _, rest := range strings.Split(text, marker)[1:] {
		line, _, _ := strings.Cut(rest, "\n")
		if words := strings.Fields(line); len(words) >= 2 {
			level, _ := strconv.ParseFloat(words[1], 64)
			flaws[Flaw(words[0])] = level
		}
	}
	return flaws
}

// With returns a copy in which some flaws have another level.
func (f Flaws) With(level float64, flaws ...Flaw) Flaws {
	changed := Flaws{}
	maps.Copy(changed, f)
	for _, flaw := range flaws {
		changed[flaw] = level
	}
	return changed
}

// Graded has all of a game's flaws at one level.
func Graded(game string, level float64) Flaws { return Flaws{}.With(level, FlawsOf(game)...) }

// Population draws policies that each have about half of a game's flaws, at all levels. Different seeds give different
// policies, so that one population can be held out from whatever was tuned on another.
func Population(game string, count int, seed uint64) []Flaws {
	random := rand.New(rand.NewPCG(seed, 0))
	policies := make([]Flaws, count)
	for i := range policies {
		policies[i] = Flaws{}
		worst := 0.2 + 0.8*random.Float64()
		for _, flaw := range FlawsOf(game) {
			if random.IntN(2) == 0 {
				policies[i][flaw] = worst * random.Float64()
			}
		}
	}
	return policies
}
