package shade_test

import (
	"fmt"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games/lantern"
	"cogarena/games/lantern/bots/shade"
	"cogarena/games/lantern/sim"
)

// duel plays a default match between two bots, and shows each turn to watch.
func duel(t testing.TB, seed int64, bots [2]string, watch func(*sim.World)) game.Outcome {
	match := lantern.Game{}.Start(gametest.Config(t, lantern.Game{}, "default", seed)).Rollout().(*lantern.Match)
	for !match.Over() {
		if watch != nil {
			watch(match.World())
		}
		playTurn(match, bots)
	}
	return match.Outcome()
}

// playTurn has each team's bot play the next turn.
func playTurn(match *lantern.Match, bots [2]string) {
	requests, _ := match.Open()
	var decisions []game.Decision
	for _, request := range requests {
		order := match.BotOrder(request, bots[request.Seat%2])
		decisions = append(decisions, game.Decision{Request: request, Order: order, Source: game.FromBot})
	}
	match.Answer(decisions)
	match.Advance(match.World().TurnTicks)
}

func TestRivalHidesAndSeeksDifferentlyOnEachSeed(t *testing.T) {
	const seeds, block = 30, 100
	// These count the blocks of the floor that one rival is in when the hunt starts, and three turns into it.
	hides, seeks := map[sim.Point]int{}, map[sim.Point]int{}
	for seed := range int64(seeds) {
		duel(t, seed, [2]string{lantern.Rival, lantern.Rival}, func(w *sim.World) {
			blockOf := func(seat int) sim.Point {
				return sim.Point{X: w.Cogs[seat].Pos.X / block, Y: w.Cogs[seat].Pos.Y / block}
			}
			switch w.Tick {
			case w.PrepTicks:
				hides[blockOf(0)]++
			case w.PrepTicks + 3*w.TurnTicks:
				seeks[blockOf(1)]++
			}
		})
	}
	for _, blocks := range []map[sim.Point]int{hides, seeks} {
		for at, count := range blocks {
			if count > seeds/4 {
				t.Errorf("rival is in block %v on %d of %d seeds", at, count, seeds)
			}
		}
	}
}

// BenchmarkRival reports the score of each bot against rivals of each skill, with its two parts.
func BenchmarkRival(b *testing.B) {
	const firstSeed = 600_001
	for _, bot := range []string{lantern.Shade, lantern.Warden} {
		for _, skill := range [][2]int{{0, 100}, {0, 15}, {40, 60}, {85, 100}} {
			b.Run(fmt.Sprintf("%s against skill %d to %d", bot, skill[0], skill[1]), func(b *testing.B) {
				var hide, seek float64
				for seed := int64(firstSeed); b.Loop(); seed++ {
					for ; ; seed++ {
						rival := shade.Rival(seed, 1-int(seed%2))
						if skill[0] <= rival.Skill() && rival.Skill() <= skill[1] {
							break
						}
					}
					bots := [2]string{lantern.Rival, lantern.Rival}
					bots[seed%2] = bot
					parts := duel(b, seed, bots, nil).Parts
					hide, seek = hide+parts[0][seed%2], seek+parts[1][seed%2]
				}
				b.ReportMetric(hide/float64(b.N), "hide")
				b.ReportMetric(seek/float64(b.N), "seek")
				b.ReportMetric((hide+seek)/2/float64(b.N), "score")
			})
		}
	}
}

// BenchmarkEpisode times the episodes of one bot in every seat.
func BenchmarkEpisode(b *testing.B) {
	for _, bot := range []string{lantern.Shade, lantern.Rival} {
		b.Run(bot, func(b *testing.B) {
			for seed := int64(0); b.Loop(); seed++ {
				duel(b, seed, [2]string{bot, bot}, nil)
			}
		})
	}
}
