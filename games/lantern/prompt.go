package lantern

import (
	"strconv"
	"strings"

	"cogarena/games/lantern/sim"
)

const rulesTemplate = `You control one cog in Lantern, a game of hide and seek in a dark vault, three against three. Team Moth hides in the first half and team Owl in the second. Your view's "you" has "locks_left" when you are a hider and "heartbeat" when you are a seeker.

THE MATCH
The floor is 1235 by 659 pixels; x grows to the right and y downward. Walls are [x, y, width, height]. Angles run from 0 to 255: 0 east, 64 north, 128 west, 192 south.
Each half has a build act of {prep} s, in which only the hiders move, and then a hunt of {hunt} s, for which the seekers leave their pen.
A team scores for every moment of the hunt that each of its hiders stays unfound. The team with more hidden time wins, so hide long and find fast.
A hider is found after {lockOn} s of unbroken lantern light, or at once when a seeker with a clear line comes within 24 px.
A lantern shines {range} px, {cone} degrees to each side of its aim, and glows {bubble} px all round. Walls and crates block light and sight.
A seeker's heartbeat gives the distance to the nearest hider, through walls: burning is up to 120 px, hot 260, warm 450, cool 750, and cold is more. It reads cold on the first turn of a hunt.

CRATES AND NOISE
There are {crates} crates, each 48 px square. Walking into a loose crate pushes it. Each hider may lock {locks}, standing still beside one for {lock} s. A locked crate yields only to a seeker who pries at it for {pry} s, which destroys it.
Seekers hear footsteps within 260 px and pushing within 420 px, at roughly the right place. Everybody hears a crate break within 900 px.
Hiders walk 66 px a second and seekers 72. A hider can crawl: silent, but at 40% of the speed.

YOUR ORDER
Every {turn} s you give one order, and a controller carries it out until the next. It heads straight for its goal and finds no paths, so pick targets that you can reach in a straight line.
Hider intents:
- hide, scout: go to the target and stay there.
- push: get behind the named loose crate and push it toward the target.
- lock: go to the named loose crate and lock it.
- flee: run from the nearest seeker that you see, or whose beam is near.
- wait: stand still.
Seeker intents:
- sweep, beeline, hold: go to the target and stay there.
- chase: run at the nearest lit hider; failing that, at where you last lit one, or else at the target.
- pry: go to the named locked crate, or else the nearest, and break it.
- wait: stand still.
A seeker's "aim" points the lantern: sweep swings it from side to side, target follows your goal, track follows the latest sound (your own steps too), and hold keeps it fixed. All but hold turn to a lit hider by themselves.

Reply with one JSON object and nothing else:
{"intent": "hide", "target": [240, 329], "crate": null, "aim": "target", "crawl": false, "note": "", "say": ""}
"intent" is required. "target" is [x, y] on the floor. "crate" is an id such as "C4", for push, lock and pry. "crawl" is for hiders. "note" (your reasoning, up to 140 characters) and "say" (a remark, up to 32) reach spectators only, never another player.`

func systemPrompt(rules sim.Rules) string {
	seconds := func(ticks int) string {
		return strconv.FormatFloat(float64(ticks*100/sim.TicksPerSecond)/100, 'f', -1, 64)
	}
	return strings.NewReplacer(
		"{prep}", seconds(rules.PrepTicks), "{hunt}", seconds(rules.HuntTicks), "{turn}", seconds(rules.TurnTicks),
		"{lockOn}", seconds(rules.LockOnTicks), "{lock}", seconds(rules.LockTicks), "{pry}", seconds(rules.PryTicks),
		"{range}", strconv.Itoa(rules.LanternRange), "{bubble}", strconv.Itoa(rules.Bubble),
		"{cone}", strconv.Itoa((rules.ConeBrads*360+sim.FullTurn/2)/sim.FullTurn),
		"{crates}", strconv.Itoa(rules.CrateCount), "{locks}", strconv.Itoa(rules.MaxLocks),
	).Replace(rulesTemplate)
}

func retryHint(hider bool) string {
	return `Your last reply could not be used. Reply with one short JSON object only, whose "intent" is one of ` + intentsOf(hider) + "."
}

func intentsOf(hider bool) string {
	var names []string
	for intent, name := range sim.IntentNames {
		if sim.Intent(intent).Suits(hider) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

const hidingAdvice = `When hiding: stay far from your team-mates, so that one find does not lead to the next. Spend the build act
walking, not crawling, to a place that has a wall or a crate between it and the middle of the floor. Go round walls with
one straight leg a turn. If there is time, lock a crate across the way in. In the hunt, wait while "beams" and
"seekers_seen" are empty. When they are not, crawl to the far side of the nearest cover.`

const seekingAdvice = `When seeking: leave the pen northward, to about [617, 480], before turning. Then seeker 1 takes the west, 2 the
middle and north, and 3 the east. Use "aim": "sweep" while you travel. Compare the three heartbeats, and your position with
your last target: go on while yours is hot or burning, and look behind every wall and crate within 120 px once it burns.
Chase any hider in "lit". Pry only when your heartbeat is burning beside a locked crate.`

// DefaultStrategy is the prompt of a bundled player that is given none.
const DefaultStrategy = hidingAdvice + "\n\n" + seekingAdvice

const starter = `<!--
A Lantern strategy. The model also gets the rules and, after this text, its view as JSON; "cogarena prompt" shows it all.
Comments like this one are dropped, and the rest may run to 4000 characters.
One prompt plays both roles and all three seats of a team. Seats cannot talk, so divide the work by alias: -1, -2, -3.
The model remembers nothing between turns but "your_last_order", whose "note" can carry 140 characters forward.
-->

<!-- Hiding: where to go, what to push and lock, when to crawl and when to run. The controller finds no paths. -->
` + hidingAdvice + `

<!-- Seeking: who covers which ground, how to read heartbeats and sounds, and when prying is worth its time. -->
` + seekingAdvice + "\n"
