package gametest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"cogarena/episode"
	"cogarena/game"
)

func (s Suite) clones(t *testing.T) { must(t, checkClones(t, s.Protocol.Game())) }

// checkClones copies an episode of each bot at a few of its turns.
func checkClones(t *testing.T, g game.Game) error {
	const positions = 3
	bots := g.Info().BotNames()
	for seed, bot := range bots {
		config := Config(t, g, game.CertificationVariant, int64(20+seed))
		seats := mixedBots(config, bot)
		uncopied, turns := start(t, g, config, seats), 0
		for ; !uncopied.Over(); turns++ {
			step(t, uncopied)
		}
		for position := range positions {
			turn := turns * position / positions
			original := start(t, g, config, seats)
			for range turn {
				step(t, original)
			}
			if err := checkCopies(original, uncopied.Match(), bots[(seed+1)%len(bots)]); err != nil {
				return fmt.Errorf("%s, copied after %d turns: %w", bot, turn, err)
			}
		}
	}
	return nil
}

// checkCopies expects an episode, a clone and a roll-out to end as want did, while other copies take another course.
// They all play at once, so that the race detector sees what they share.
func checkCopies(original *episode.Episode, want game.Match, otherBot string) error {
	original.Pending()
	tick := original.Match().Tick()
	clone, rollout := original.Clone(), original.Rollout()
	strays := []*episode.Episode{original.Clone(), original.Rollout(), original.Clone()}
	for _, stray := range strays {
		for seat := range want.Outcome().Scores {
			if err := stray.TakeOver(seat, episode.Bot(otherBot)); err != nil {
				return err
			}
		}
	}
	// One stray goes first and one last: what they share with the others, they overwrite before or after its use.
	if err := finish(strays[0]); err != nil {
		return err
	}
	if original.Match().Tick() != tick {
		return errors.New("playing a clone moved its original")
	}
	if err := finish(original, clone, rollout, strays[1]); err != nil {
		return err
	}
	if err := finish(strays[2]); err != nil {
		return err
	}
	switch {
	case !samePlay(original.Match(), want):
		return errors.New("the original plays differently once it has been copied, so the copies share something")
	case !samePlay(clone.Match(), want):
		return errors.New("a clone plays differently from its original")
	case !reflect.DeepEqual(rollout.Match().Outcome(), want.Outcome()):
		return fmt.Errorf("a roll-out ends in %+v, and its original in %+v", rollout.Match().Outcome(), want.Outcome())
	case !samePlay(strays[0].Match(), strays[2].Match()),
		!slices.Equal(strays[0].Match().Outcome().Scores, strays[1].Match().Outcome().Scores):
		return fmt.Errorf("copies that %s took over play differently from each other", otherBot)
	}
	return nil
}

// finish plays episodes to their ends in parallel. Run reports a panic as an error.
func finish(episodes ...*episode.Episode) error {
	var group errgroup.Group
	for _, e := range episodes {
		group.Go(func() error {
			_, err := e.Run(context.Background(), episode.Spec{Strict: true})
			return err
		})
	}
	return group.Wait()
}

// clonesBetweenTicks takes its copies where no turn is open, which an episode that is stepped never shows.
func (s Suite) clonesBetweenTicks(t *testing.T) {
	g := s.Protocol.Game()
	config := Config(t, g, game.CertificationVariant, 19)
	seats := mixedBots(config, g.Info().BotNames()...)
	original := start(t, g, config, seats)
	var clones, rollouts []*episode.Episode
	next := 1
	run(t, original, episode.Spec{Observer: everyTick{visit: func() {
		if original.Match().Tick() == next {
			next = 7*next + 4
			clones, rollouts = append(clones, original.Clone()), append(rollouts, original.Rollout())
		}
	}}})
	must(t, finish(slices.Concat(clones, rollouts)...))
	for i, clone := range clones {
		if !samePlay(clone.Match(), original.Match()) {
			t.Errorf("clone %d plays differently from its original", i)
		}
		if got, want := rollouts[i].Match().Outcome(), original.Match().Outcome(); !reflect.DeepEqual(got, want) {
			t.Errorf("roll-out %d ends in %+v, and its original in %+v", i, got, want)
		}
		Audit(t, g, clone.Match())
	}
}
