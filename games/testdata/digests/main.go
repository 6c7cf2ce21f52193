// Digests plays every bot of every game on every variant, and prints a checksum
// of each episode's files. It must print the same on any machine.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"math"
	"regexp"
	"slices"

	"cogarena/game"
	"cogarena/game/settings"
	"cogarena/games"
)

// seeds include one that a 32-bit int would cut.
var seeds = []int64{0, 7, 1<<32 - 5}

// timeStamp is the one part of a replay that may differ between runs.
var timeStamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]{8}Z`)

func main() {
	for _, p := range games.All() {
		info := p.Game().Info()
		variants, bots := info.VariantIDs(), info.BotNames()
		for i := range max(len(variants), len(bots), len(seeds)) {
			variant, bot, seed := variants[i%len(variants)], bots[i%len(bots)], seeds[i%len(seeds)]
			sum, err := digest(p.Game(), variant, seed, bot, info.Fallback)
			if err != nil {
				log.Fatalf("%s %s, seed %d: %v", info.Name, variant, seed, err)
			}
			fmt.Printf("%s %s %s %d %x\n", info.Name, variant, bot, seed, sum)
		}
	}
}

// digest has its own episode loop, since the host's would bring the model clients into three builds.
func digest(g game.Game, variant string, seed int64, bots ...string) (sum [sha256.Size]byte, err error) {
	config, err := settings.ForVariant(g, variant)
	if err != nil {
		return sum, err
	}
	config.SetSeedAndNames(seed, config.Terms().Names)
	match := g.Start(config)
	for seat := range g.Info().Seats {
		match.Seat(seat, game.Policy{Bot: bots[seat%len(bots)]})
	}
	for !match.Over() {
		if requests, turn := match.Open(); turn {
			decisions := make([]game.Decision, len(requests))
			for i, request := range requests {
				decisions[i] = game.Decision{Request: request, Order: match.BotOrder(request, bots[request.Seat%len(bots)]), Source: game.FromBot}
			}
			match.Answer(decisions)
		}
		match.Advance(math.MaxInt32)
	}
	file := match.Replay()
	replay, err := g.ReadReplay(file)
	if err == nil {
		_, err = replay.Verify()
	}
	return sha256.Sum256(slices.Concat(timeStamp.ReplaceAll(file, nil), match.Results(), match.Events())), err
}
