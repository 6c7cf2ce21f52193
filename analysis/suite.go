package analysis

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"cogarena/episode"
	"cogarena/game"
)

// candidates is how many of an episode's positions are tried, for the one in which the order matters most.
const candidates = 8

// SourceBot is the bot that plays a policy's seats up to a generated position: on most seeds the champion, and on the
// rest the game's company, which gets into positions that the champion never would.
func SourceBot(info *game.Info, seed int64) string {
	if rand.NewPCG(uint64(seed), 0).Uint64()%3 == 0 {
		return info.CompanyBot()
	}
	return info.Champion()
}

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
	random := rand.New(rand.NewPCG(uint64(s.terms.Seed), math.MaxUint64))
	random.Shuffle(len(all), func(a, b int) { all[a], all[b] = all[b], all[a] })
	all = all[:min(len(all), candidates)]
	for _, p := range all {
		_, appraises := p.opening.(game.Appraiser)
		p.appraised = appraises && p.Request.Kind == game.KindOrder
	}
	return sharpest(ctx, all), context.Cause(ctx)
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
			if count == 1 || !p.appraised {
				stakes[p] = p.stake(count)
			}
		}
		slices.SortStableFunc(positions, func(a, b *Position) int { return cmp.Compare(stakes[b], stakes[a]) })
		positions = positions[:(len(positions)+1)/2]
	}
	return positions[0]
}

// stake is how far apart the values of the game's bots lie in a position. Its roll-outs are not those that value
// answers, so a position that was picked by luck brings none with it.
func (p *Position) stake(rollOuts int) float64 {
	var values sample
	for _, bot := range p.study.info.BotNames() {
		choice := p.settle(Choice{Bot: bot})
		if p.appraised {
			values = append(values, p.appraise(choice))
			continue
		}
		p.study.coarse(p.after(choice), rollOuts)
		values = append(values, p.after(choice).coarse.mean())
	}
	return slices.Max(values) - slices.Min(values)
}
