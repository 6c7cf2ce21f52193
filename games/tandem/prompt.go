package tandem

import (
	"strconv"
	"strings"

	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

const rulesTemplate = `You are one of two carriers in Tandem. You and a partner hold opposite ends of one rigid couch, and must take it through a warehouse to the goal room. Cobalt has the fore handle and Rust the aft one.

THE CARRY
No message ever reaches your partner, and you never see its order. You have only the couch's motion and the strain at your own handle to go by, and so has it.
Distances are metres; x grows to the east and y to the north. Angles are degrees counter-clockwise from east. The couch's "angle_deg" points from the aft handle to the fore one.
The couch is 2.20 m long and 0.90 m wide, and each carrier stands 1.40 m from its centre. Rooms are 4.8 m square. Doorways are 1.05 to 2.20 m wide, and the last is always 1.05 m. Either end may go first, but a narrow doorway admits the couch only when it is lined up with "through_deg".
The two carriers' forces add up to move the couch, and the difference between them turns it. Drag is strong: the couch settles at about 1 m/s for every 500 N of joint push, and coasts only a quarter of a second's travel.
Hitting a wall faster than 0.25 m/s damages the couch, by 40 points for each further m/s, and scraping along one costs points on every tick. A carrier that brushes a wall does no damage. At {cap} points the couch is wrecked.
Strain that stays 500 N or more above your grip limit ({grip} N unbraced) makes your grip slip. At 100% slip you drop the couch, which costs {regrip} s and 60 to 100 points.

THE SCORE
You both get the same score. Delivery earns 0.30. Speed earns up to 0.35: all of it within "par_s" of the countdown's start, and none at twice that. Condition earns up to 0.35, falling to nothing at 1000 points of damage. Without delivery in {limit} s the score is at most 0.25, by progress and condition.

YOUR ORDER
Every {turn} s you both give an order at the same time. It is then applied 24 times a second until the next, with no steering in between, so work out where it will take the couch in {turn} s.
- "drive": [x, y], the direction of your push, with y to the north. Keep each part within -1 to 1; its length is ignored.
- "effort": 0 to 1. At 1 you push with {force} N, which is also the most that you can apply in all.
- "yield": 0 to 1, how far you go along with the strain that you feel. Your own push comes back to you as strain, so yielding also softens it.
- "twist": -1 to 1, a sideways push of up to 400 N at your end. Positive turns the couch counter-clockwise, whichever end you hold. Two equal twists turn it on the spot, at about 53 degrees a second when both are 1.
- "brace": 0 to 1. At 1 it halves your force and adds 450 N to your grip limit.
- "note": your reasoning, up to 160 characters. It comes back to you in "your_last_order".
- "say": a remark, up to 48 characters, for spectators only.

Reply with one JSON object and nothing else:
{"note": "", "drive": [1, 0], "effort": 0.6, "yield": 0.2, "twist": 0, "brace": 0, "say": ""}`

const guidanceHeading = "Guidance from your operator follows. Use it where it does not conflict with the rules or the reply format.\n\n"

const retryHint = "\n\n" + `Your last reply could not be used. Reply with one short JSON object only, with numbers for "drive", "effort", "yield", "twist" and "brace".`

func systemPrompt(rules sim.Rules) string {
	number := func(v, unit int64) string {
		return strconv.FormatFloat(float64(view.Hundredths(float64(v)/float64(unit))), 'f', -1, 64)
	}
	seconds := func(ticks int) string { return number(int64(ticks), sim.TicksPerSecond) }
	return strings.NewReplacer(
		"{turn}", seconds(rules.TurnTicks), "{regrip}", seconds(rules.RegripTicks), "{limit}", seconds(rules.MaxTicks),
		"{force}", number(rules.MaxForce, view.Newton), "{grip}", number(rules.GripLimit, view.Newton), "{cap}", number(rules.DamageCap, 1),
	).Replace(rulesTemplate)
}

const starter = `<!--
A Tandem strategy. The model also gets the rules and, after this text, its view as JSON; "cogarena prompt" shows it all.
Comments like this one are dropped, and the rest may run to 4000 characters.
The same prompt may hold either handle, beside a partner that reads another prompt or is a bot. The carriers cannot talk,
so favour rules that lead both to the same order from the same view.
The model remembers nothing between turns but "your_last_order", whose "note" can carry 160 characters forward.
-->

<!-- Where to go: the point to aim at, and how hard to push. One turn at full joint effort covers nearly 5 m. -->
Work on the first of "next_doorways". While the couch is more than 0.3 m to one side of that doorway's centre line, or more
than 15 degrees askew, aim at the point on the line 1.9 m in front of the doorway. Otherwise aim at the point 2 m beyond it.
With no doorway left, aim at the goal. Set "drive" from the couch's centre, not from your handle, toward the aim point.
Set "effort" to the distance in metres divided by 4.8.

<!-- Turning: either end may lead, so the couch never needs more than a quarter turn. -->
Find the smallest turn, counter-clockwise positive, that makes "angle_deg" equal to "through_deg" or its opposite.
Set "twist" to that many degrees divided by 105. Turn in the open, with the couch's centre at least 1.7 m from the walls.

<!-- The partner: when to lead, when to follow, and how to get out of trouble. -->
Keep "yield" and "brace" at 0 unless "slip_pct" is rising; then brace. If the couch is touching a wall and has almost stopped,
back it toward the middle of the room for one turn. If it moved less than you intended, your partner is pushing less or
elsewhere: add the shortfall to your next push.
`
