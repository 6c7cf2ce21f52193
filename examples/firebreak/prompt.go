package firebreak

import "fmt"

func explain(s Settings, seats int) string {
	return fmt.Sprintf(`You are one of a crew of %d at a forest fire. You share one score: the percentage of the
forest's worth that stands at the end. A tree is worth 1 and a house %d. What catches fire or is cut down is lost.

The map is %d cells wide and %d high; x grows eastward and y southward, from 0. T is a tree, H a house, ~ a pond, * a
fire and . bare ground. A fire burns for %d ticks. In each tick it may light the trees and houses that share a side
with it: %d%% downwind, %d%% across the wind and %d%% upwind. The wind makes a quarter turn every %d to %d ticks.

There are at most %d turns of %d ticks. A turn ends early when the wind turns, and the match when no fire is left. All
give their orders at once, and work at them until the next turn. In a tick you move one cell, diagonally too and over
anything, unharmed; or you work on your own cell or one of the eight round it.
- douse: put out the fire nearest to (x, y), then the next nearest, for 1 water and one tick each. With no water you
  first go beside the nearest pond, and fill up in one tick.
- cut: fell the trees on the line of %d cells that starts at (x, y) and runs along "heading". A tree takes %d ticks.
- ring: fell the trees that share a side with (x, y), from the north clockwise.
- wait: go to (x, y) and stay.

A tank holds %d, and a tanker's %d. A feller needs one tick for a tree. The lookout alone knows the next wind. A message
reaches those within %d cells when it is sent.`,
		seats, houseWorth, width, height, burnTicks, downwindChance, crosswindChance, upwindChance,
		minWindTicks, 2*minWindTicks-1, s.Turns, s.TurnTicks, cutLength, fellTicks,
		smallTank, largeTank, s.RadioRange)
}

const starter = `<!-- The model also gets the rules and its view: the "prompt" command shows it all. -->
Houses matter most. Find the fires with houses or deep forest downwind, and ignore those that are running into bare
ground or off the map. Douse a fire at its downwind edge, and finish a small fire before starting on a large one.
Water is scarce. If you are the feller or far from a pond,
cut across the wind, ahead of a fire, or ring a house in its path.
Say which fire you are taking. If you are the lookout, pass on the forecast.`
