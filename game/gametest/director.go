package gametest

import (
	"context"

	"cogarena/episode"
	"cogarena/game"
)

// director is a stage that sets the stride, and can stop the match at a tick.
type director struct {
	episode.NoObserver
	stride int
	match  game.Match
	stopAt int
	ending game.Ending
}

func (d *director) Stride() int { return d.stride }

func (d *director) Pace(context.Context) {
	if d.match != nil && d.match.Tick() == d.stopAt {
		d.match.Stop(d.ending)
	}
}
