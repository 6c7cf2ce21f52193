package turns_test

import (
	"testing"

	"cogarena/examples/salvage"
	"cogarena/game/gametest"
)

// The template's rules cost next to nothing, so these measure the kit.

func BenchmarkEpisode(b *testing.B) {
	config := gametest.Config(b, salvage.Game.Game(), "", 1)
	b.ReportAllocs()
	for b.Loop() {
		gametest.Play(b, salvage.Game, config, "broker")
	}
}

func BenchmarkRolloutCopy(b *testing.B) {
	g := salvage.Game.Game()
	match := g.Start(gametest.Config(b, g, "", 1))
	b.ReportAllocs()
	for b.Loop() {
		match.Rollout()
	}
}
