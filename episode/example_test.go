package episode_test

import (
	"fmt"
	"log"

	"cogarena/episode"
	"cogarena/games/lantern"
)

// The value of each turn of a replay, for the side of seat 0: what it scores if warden plays on from there.
func ExampleEpisode_Rollout() {
	g := lantern.Game{}
	config := g.NewConfig()
	played, err := episode.New(g, config, episode.Bots(config.Terms().Seats(), "moth", "warden"))
	orExit(err)
	orExit(played.Finish())
	replay, err := g.ReadReplay(played.Match().Replay())
	orExit(err)

	walk, err := episode.FromReplay(g, replay, "warden")
	orExit(err)
	var values []float64
	for !walk.Over() {
		rollout := walk.Rollout()
		rollout.Follow(nil, 0)
		orExit(rollout.Finish())
		values = append(values, rollout.Match().Outcome().Scores[0])
		_, err := walk.Step()
		orExit(err)
	}
	fmt.Printf("from %.2f to %.2f in %d turns\n", values[0], walk.Match().Outcome().Scores[0], len(values))
	// Output: from 0.46 to 0.33 in 33 turns
}

func orExit(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
