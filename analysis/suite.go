package analysis

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"cogarena/episode"
	"cogarena/game"
)

// candidates is how many of an episode's positions are tried, for the one in which the order matters most.
const candidates = 8

// Generate plays an episode of bots, one for each seat, and picks from it a position of one of some seats: of a few
// that the seed draws, the one in which the order matters most. The part may be empty.
func Generate(
	ctx context.Context, g game.Game, config game.Config, bots []string, seats []int, part string,
) (_ *Position, err error) {
	defer catchFault(&err)
	options := Options{Seat: seats[0], Part: part}
	for seat, bot := range bots {
		options.Policies = append(options.Policies, episode.Bot(bot).Policy)
		if !slices.Contains(seats, seat) {
			options.company = append(options.company, seat)
		}
	}
	replay, err := playSource(g, config, bots, options)
	if err != nil {
		return nil, err
	}
	s, err := newDrillStudy(g, replay, options, seats)
	if err != nil {
		return nil, err
	}
	all := s.positions(seats)
	if len(all) == 0 {
		return nil, errors.New("with these settings, the seats are asked for no order or plan")
	}
	random := rand.New(rand.NewPCG(uint64(s.terms.Seed), 0))
	random.Shuffle(len(all), func(a, b int) { all[a], all[b] = all[b], all[a] })
	return sharpest(ctx, all[:min(len(all), candidates)]), context.Cause(ctx)
}

// playSource leaves the parts that are not looked at to the fallback bot, which is quick.
func playSource(g game.Game, config game.Config, bots []string, options Options) (game.Replay, error) {
	info := g.Info()
	e, err := episode.New(g, config, episode.Bots(len(bots), bots...))
	if err != nil {
		return nil, err
	}
	for !e.Over() {
		skipped := options.Part != "" && info.Parts[e.Match().(game.PartTeller).Part(options.Seat)] != options.Part
		for seat, bot := range bots {
			if skipped {
				bot = info.Fallback
			}
			must(e.TakeOver(seat, episode.Bot(bot)))
		}
		step(e)
	}
	return g.ReadReplay(e.Match().Replay())
}

// sharpest keeps the half of the positions whose stakes are highest, and looks closer at those, until one is left.
func sharpest(ctx context.Context, positions []*Position) *Position {
	stakes := map[*Position]float64{}
	for count := 1; len(positions) > 1 && ctx.Err() == nil; count *= 2 {
		for _, p := range positions {
			stakes[p] = p.stake(count)
		}
		slices.SortStableFunc(positions, func(a, b *Position) int { return cmp.Compare(stakes[b], stakes[a]) })
		positions = positions[:(len(positions)+1)/2]
	}
	return positions[0]
}

// stake is how much the game's other bots lose to the champion in a position, on average. Its roll-outs are not those
// that value answers, so a position that was picked by luck brings none with it.
func (p *Position) stake(rollOuts int) float64 {
	value := func(choice Choice) float64 {
		n := p.after(p.settle(choice))
		p.study.coarse(n, rollOuts)
		return n.coarse.mean()
	}
	var losses sample
	for _, bot := range p.study.info.BotNames() {
		losses = append(losses, value(p.champion())-value(Choice{Bot: bot}))
	}
	return losses.mean()
}
