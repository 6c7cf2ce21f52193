package arena_test

import (
	"fmt"
	"strings"
	"testing"

	"cogarena/arena"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/examples/salvage"
	"cogarena/game"
	"cogarena/game/protocol"
)

// declared is a game with other figures for its suite.
type declared struct {
	protocol.Protocol
	game declaredGame
}

type declaredGame struct {
	game.Game
	info *game.Info
}

func (d declared) Game() game.Game { return d.game }

func (d declaredGame) Info() *game.Info { return d.info }

func TestOnlyAGameThatHasProvedItsSuiteOffersOne(t *testing.T) {
	for trust, refusal := range map[game.Trust]string{
		{}:                               "nobody has measured",
		{Correlation: 0.79, Saving: 9}:   "was 0.79",
		{Correlation: 0.95, Saving: 0.5}: "2.0 times more calls",
		{Correlation: 0.8, Saving: 1.5}:  "",
	} {
		g := salvage.Game.Game()
		info := *g.Info()
		info.Drill.Trust = trust
		games := protocol.Games{declared{salvage.Game, declaredGame{g, &info}}}
		b := newBench(t, nil)
		b.Games = games
		planned, err := b.Schedule(t.Context(), arena.Request{
			Kind: schedule.Drill, Setup: workbench.Episode{Game: info.Name}, Seeds: []int64{1, 2},
			Policies: []workbench.Policy{workbench.BotPolicy(info.Fallback)},
		})
		if refusal != "" {
			if said := fmt.Sprint(err); !strings.Contains(said, refusal) || !strings.Contains(said, "the better buy") {
				t.Errorf("with %+v: %v", trust, err)
			}
			continue
		}
		b.must(err)
		started, err := b.Start(t.Context(), planned, arena.Options{})
		b.must(err)
		r, err := b.await(started.Run)
		if err != nil || len(r.Drill.Positions) != 2 || r.Drill.Positions[1].Policies[0].Value == nil {
			t.Errorf("the suite gave %+v, %v", r, err)
		}
	}
}
