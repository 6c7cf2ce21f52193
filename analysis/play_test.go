package analysis_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"cogarena/analysis"
	"cogarena/episode"
	"cogarena/examples/firebreak"
	"cogarena/examples/salvage"
	"cogarena/game"
	"cogarena/game/settings"
	"cogarena/games"
	"cogarena/games/lantern/sim"
)

var everyGame = append(games.All(), salvage.Game, firebreak.Game)

// A turn is spoiled by a weak bot's orders, or by one of these.
const standStill, goAnywhere = "still", "random"

// spoilers lists the ways for each game, the usual one first. Other games take their first bot.
var spoilers = map[string][]string{
	"lantern": {"moth", standStill, goAnywhere}, "tandem": {"mule", standStill, goAnywhere}, "cooking": {standStill},
}

// spoiledOrder is the text of an order that stands still or goes anywhere.
func spoiledOrder(name, spoiler string, random *rand.Rand) []byte {
	switch name + " " + spoiler {
	case "lantern " + standStill:
		return []byte(`{"intent":"wait"}`)
	case "lantern " + goAnywhere:
		return fmt.Appendf(nil, `{"intent":"scout","target":[%d,%d]}`, random.IntN(sim.Width), random.IntN(sim.Height))
	case "tandem " + standStill:
		return []byte(`{"effort":0,"yield":0}`)
	}
	signed := func() float64 { return 2*random.Float64() - 1 }
	return fmt.Appendf(nil, `{"drive":[%.2f,%.2f],"effort":0.8,"twist":%.2f}`, signed(), signed(), signed())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func configOf(g game.Game, changes string) game.Config {
	config := g.NewConfig()
	if changes != "" {
		must(0, settings.ApplyAll(config, []byte(changes)))
	}
	return config
}

// readOrder reads an order as a model's reply would be.
func readOrder(question game.Question, text []byte) game.Order {
	var object game.Object
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	must(0, decoder.Decode(&object))
	return must(question.Read(object))
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// trial is an episode in which one bot plays seat 0's side, and the stand-in any other.
type trial struct {
	game    game.Game
	variant string
	seed    int64
	bot     string
	// spoiler gives the orders of spoiledSeats in the spoiled turns.
	spoiler               string
	spoiled, spoiledSeats []int
	// mend lists mistakes whose better orders are played.
	mend []analysis.Mistake
}

func newTrial(name string, seed int64) trial {
	g := must(everyGame.Find(name)).Game()
	info := g.Info()
	spoiler := info.Bots[0].Name
	if ways := spoilers[name]; ways != nil {
		spoiler = ways[0]
	}
	return trial{game: g, variant: info.Variants[0].ID, seed: seed, bot: info.Champion(), spoiler: spoiler}
}

func (tr trial) start() (*episode.Episode, []string) {
	info := tr.game.Info()
	config := configOf(tr.game, info.Variants[slices.Index(info.VariantIDs(), tr.variant)].Settings)
	bots := make([]string, config.Terms().Seats())
	for seat := range bots {
		bots[seat] = tr.bot
		if info.Side(seat) != 0 {
			bots[seat] = info.StandIn()
		}
	}
	config.SetSeedAndNames(tr.seed, bots)
	return must(episode.New(tr.game, config, episode.Bots(len(bots), bots...))), bots
}

// play returns the finished match, and the turns in which seat 0 was asked.
func (tr trial) play() (match game.Match, turns []int) {
	e, turns := tr.playUntil(func(*episode.Episode) bool { return false })
	return e.Match(), turns
}

func (tr trial) playUntil(stop func(*episode.Episode) bool) (e *episode.Episode, turns []int) {
	e, bots := tr.start()
	for !e.Over() && !stop(e) {
		for _, request := range e.Pending() {
			if request.Seat == 0 && !slices.Contains(turns, request.Turn) {
				turns = append(turns, request.Turn)
			}
			must(0, e.TakeOver(request.Seat, episode.Bot(bots[request.Seat])))
			must(0, tr.interfere(e, request))
		}
		must(e.Step())
	}
	return e, turns
}

// expected is the mean score if the champion plays on after a turn, in some variations that no review uses. In a game
// with parts, those after the turn's are not played.
func (tr trial) expected(turn, variations int) (mean float64) {
	const firstUnused = 100_000
	part := 0
	after, _ := tr.playUntil(func(e *episode.Episode) bool {
		pending := e.Pending()
		if len(pending) > 0 && pending[0].Turn > turn {
			return true
		}
		part = partOf(e)
		return false
	})
	_, bots := tr.start()
	for seat := range bots {
		if info := tr.game.Info(); info.Side(seat) == 0 {
			must(0, after.TakeOver(seat, episode.Bot(info.Champion())))
		}
	}
	for variation := range variations {
		e := after.Rollout()
		e.Match().(game.Varier).Vary(firstUnused + variation)
		for !e.Over() && partOf(e) == part {
			must(e.Step())
		}
		outcome := e.Match().Outcome()
		if len(outcome.Parts) == 0 {
			mean += outcome.Scores[0] / float64(variations)
		}
		for _, scores := range outcome.Parts {
			mean += scores[0] / float64(variations*len(outcome.Parts))
		}
	}
	return mean
}

func partOf(e *episode.Episode) int {
	if teller, ok := e.Match().(game.PartTeller); ok {
		return teller.Part(0)
	}
	return 0
}

func (tr trial) interfere(e *episode.Episode, request game.Request) error {
	mended := slices.IndexFunc(tr.mend, func(m analysis.Mistake) bool {
		return m.Turn == request.Turn && m.Seat == request.Seat
	})
	switch {
	case mended >= 0 && request.Kind == game.KindAction:
		return e.TakeOver(request.Seat, episode.Bot(tr.game.Info().Champion()))
	case mended >= 0:
		return e.Give(request, readOrder(e.Match().Ask(request), tr.mend[mended].BetterMove.Order))
	case !slices.Contains(tr.spoiled, request.Turn) || !slices.Contains(tr.spoiledSeats, request.Seat):
		return nil
	case request.Kind == game.KindAction:
		return e.Give(request, nil)
	case tr.spoiler == standStill || tr.spoiler == goAnywhere:
		random := rand.New(rand.NewPCG(uint64(tr.seed), uint64(request.Turn<<8|request.Seat)))
		return e.Give(request, readOrder(e.Match().Ask(request), spoiledOrder(tr.game.Info().Name, tr.spoiler, random)))
	}
	return e.Give(request, e.Match().BotOrder(request, tr.spoiler))
}

// spoil picks, by the seed, a few of the turns in a row, and for them the whole side or one seat of it.
func (tr trial) spoil(turns []int, count int, oneSeat bool, draw int) trial {
	random := rand.New(rand.NewPCG(uint64(tr.seed), uint64(draw)))
	first := random.IntN(max(len(turns)-count, 0) + 1)
	tr.spoiled, tr.spoiledSeats = turns[first:min(first+count, len(turns))], nil
	_, bots := tr.start()
	for seat := range bots {
		if tr.game.Info().Side(seat) == 0 {
			tr.spoiledSeats = append(tr.spoiledSeats, seat)
		}
	}
	if oneSeat {
		tr.spoiledSeats = []int{tr.spoiledSeats[random.IntN(len(tr.spoiledSeats))]}
	}
	return tr
}

func (tr trial) replay() game.Replay {
	match, _ := tr.play()
	return must(tr.game.ReadReplay(match.Replay()))
}

func (tr trial) review(t testing.TB, options analysis.Options) *analysis.Review {
	t.Helper()
	review, err := analysis.Episode(t.Context(), tr.game, tr.replay(), options)
	if err != nil {
		t.Fatalf("%s, seed %d: %v", tr.game.Info().Name, tr.seed, err)
	}
	return review
}
