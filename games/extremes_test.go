package games_test

import (
	"fmt"
	"math"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/game/settings"
	"cogarena/games"
)

func TestBotsPlayAtBothEndsOfEveryRange(t *testing.T) {
	for _, p := range games.All() {
		g := p.Game()
		lineUp := []string{g.Info().Showcase[0], g.Info().Fallback}
		for _, setting := range settings.Describe(g.NewConfig()) {
			for _, end := range []float64{setting.Range.Low, setting.Range.High} {
				if setting.Hosted || math.IsInf(end, 0) {
					continue
				}
				t.Run(fmt.Sprintf("%s/%s=%.0f", g.Info().Name, setting.Key, end), func(t *testing.T) {
					config := gametest.Config(t, g, game.CertificationVariant, 1)
					if err := settings.ApplyAll(config, fmt.Appendf(nil, `{%q:%.0f}`, setting.Key, end)); err != nil {
						t.Fatal(err)
					}
					if config.Check() != nil {
						return // this end needs other settings changed too
					}
					gametest.Audit(t, g, gametest.Play(t, p, config, lineUp...))
				})
			}
		}
	}
}
