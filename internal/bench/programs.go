package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"cogarena/arena/workbench"
	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/internal/player"
	"cogarena/internal/runner"
)

// MeasurePrograms times an episode, as a run plays it, with an exec: program in every seat. The command must call
// PlayProgram. The cost is this process's and the programs' together, less their start-up. It is left out for a game
// that run_player cannot play.
func MeasurePrograms(ctx context.Context, p protocol.Protocol, command string, atLeast time.Duration) ([]Cost, error) {
	if _, ok := p.(env.ClientProvider); !ok {
		return nil, nil
	}
	games, e := protocol.Games{p}, workbench.Episode{Game: p.Game().Info().Name}
	_, config, err := e.Resolve(games)
	if err != nil {
		return nil, err
	}
	e.Seats = slices.Repeat([]workbench.Policy{{Command: command}}, config.Terms().Seats())
	var printed bytes.Buffer
	host := runner.Player{Games: games, Stderr: &printed, Programs: new(workbench.Programs)}
	timed := -1 // The first episode starts the programs.
	play := func(seed int64) (int, error) {
		e.Seed, timed = seed, timed+1
		assignment := runner.Assignment{Episode: e, Lineup: make([]int, len(e.Seats))}
		_, _, err := host.Play(ctx, assignment, workbench.Options{})
		return 1, err
	}
	var rate Rate
	if _, err = play(0); err == nil {
		rate, err = Measure(ctx, p.Game(), protocol.Benchmark{
			Name: "episode, an exec: program in every seat, theirs included",
			Prepare: func(_ protocol.Play, seed int64) (func() (int, error), error) {
				return func() (int, error) { return play(seed) }, nil
			},
		}, atLeast, 1)
	}
	host.Programs.Close()
	theirs, unread := sumDurations(printed.String(), len(e.Seats))
	if err != nil || unread != nil {
		return nil, errors.Join(err, unread)
	}
	return []Cost{{rate.Game, rate.Name, 1000/rate.PerSecond + 1000*theirs.Seconds()/float64(timed)}}, nil
}

// sumDurations adds up what count programs printed.
func sumDurations(printed string, count int) (sum time.Duration, err error) {
	words := strings.Fields(printed)
	for _, word := range words {
		used, unread := time.ParseDuration(word)
		sum, err = sum+used, errors.Join(err, unread)
	}
	if err != nil || len(words) != count {
		return 0, fmt.Errorf("the programs did not each give their CPU time: %q", printed)
	}
	return sum, nil
}

// PlayProgram is run_player without Python: it reads every observation, and answers with zeros. It then prints
// the CPU time that it used after its first episode.
func PlayProgram(ctx context.Context, p protocol.Protocol, out io.Writer) error {
	learner, err := player.NewLearner(ctx, p, player.LearnerOptions{Getenv: os.Getenv, Log: os.Stderr})
	if err != nil {
		return err
	}
	defer learner.Close("")
	var observation []byte
	var action []float64
	var began time.Duration
	for episodes := 0; ctx.Err() == nil; {
		turn, err := learner.Next(time.Second)
		switch {
		case errors.Is(err, player.ErrNotYet):
			continue
		case errors.Is(err, player.ErrFinished):
			_, err := fmt.Fprintln(out, cpuTime()-began)
			return err
		case err != nil:
			return err
		case turn.First:
			spaces := turn.Spaces()
			observation, action = make([]byte, spaces.ObservationBytes()), make([]float64, len(spaces.Action))
			episodes++
			if episodes == 2 {
				began = cpuTime()
			}
		}
		_, err = turn.Observe(observation)
		if err := errors.Join(err, learner.Act(action)); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}
