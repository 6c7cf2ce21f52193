package lantern_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"cogarena/game"
	"cogarena/game/gametest"
	"cogarena/games/lantern"
	"cogarena/games/lantern/sim"
	"cogarena/games/lantern/wire"
	"cogarena/internal/vectors"
)

// playScript plays a match in which cogs wait, but for the replies that are given by turn and seat.
func playScript(t *testing.T, changes string, replies map[[2]int]string) *lantern.Match {
	m := lantern.Game{}.Start(configure(t, "", changes)).(*lantern.Match)
	drive(m, m.World().Ticks(), func(r game.Request) game.Decision {
		return answerWith(m, r, []string{replies[[2]int{r.Turn, r.Seat}], `{"intent":"wait"}`})
	}, nil)
	return m
}

func TestAccountsSayWhatCameOfEachOrder(t *testing.T) {
	const intoTheWall = `{"intent":"hide","target":[1160,140]}`
	m := playScript(t, `{"prepTicks":360,"huntTicks":480}`, map[[2]int]string{
		{0, 0}: `{"intent":"lock","crate":"C6"}`,
		{1, 0}: `{"intent":"hide","target":[60,60],"crawl":true}`,
		{0, 4}: intoTheWall, {1, 4}: intoTheWall, {2, 4}: intoTheWall,
		{0, 2}: `{"intent":"hide","target":[900,60]}`,
		{1, 2}: `{"intent":"hide","target":[880,380]}`,
		{3, 2}: `{"intent":"hide","target":[640,480]}`,
	})
	var lines []string
	for _, a := range m.Accounts(0) {
		if a.Turn < 4 && (a.Seat%2 == 0 || a.Seat == 3) {
			lines = append(lines, fmt.Sprintf("%d %s, %s: %s: %s [%s]\n",
				a.Turn, m.Alias(a.Seat), a.Phase, a.Order, a.Outcome, a.Kind))
		}
	}
	gametest.Golden(t, "accounts.txt", []byte(strings.Join(lines, "")+strings.Join(m.Story(), "\n")+"\n"))
}

func TestAFindAfterTheNextOrderIsNotLaidOnTheLastPlace(t *testing.T) {
	// Moth-2 waits out turn 6, and in turn 7 walks up to Owl-2 at the mouth of the pen.
	m := playScript(t, `{"prepTicks":720,"huntTicks":480}`, map[[2]int]string{
		{0, 2}: `{"intent":"hide","target":[700,260]}`,
		{1, 2}: `{"intent":"hide","target":[860,320]}`,
		{2, 2}: `{"intent":"hide","target":[860,420]}`,
		{7, 2}: `{"intent":"hide","target":[617,520]}`,
		{7, 3}: `{"intent":"hold","target":[617,530]}`,
	})
	outcomes := map[[2]int]string{}
	for _, a := range m.Accounts(0) {
		outcomes[[2]int{a.Turn, a.Seat}] = a.Outcome
	}
	if got := outcomes[[2]int{6, 2}]; !strings.Contains(got, "was found elsewhere by") {
		t.Errorf("%s; and then %s", got, outcomes[[2]int{7, 2}])
	}
}

func TestEveryReferenceOrderHasAnAccountThatFitsTheResults(t *testing.T) {
	for _, episode := range referenceEpisodes(t) {
		recorded := readReplay(t, vectors.Read(t, "lantern/"+episode.File))
		if _, ordered := recorded.Recorded(game.Request{}); !ordered {
			continue
		}
		m, asked := lantern.Game{}.Start(recorded.Config()).(*lantern.Match), 0
		drive(m, episode.Ticks, func(r game.Request) game.Decision {
			asked++
			decision, _ := recorded.Recorded(r)
			knows := m.Knows(r.Seat)
			if !strings.HasPrefix(knows, fmt.Sprintf("at (%d,", m.World().Cogs[r.Seat].Pos.X)) {
				t.Fatalf("%s, %+v: the seat knows %q", episode.File, r, knows)
			}
			return decision
		}, nil)
		accounts, finds := m.Accounts(0), make([]float64, sim.Seats)
		for _, account := range accounts {
			if account.Phase == "seek" {
				finds[account.Seat] += float64(strings.Count(account.Outcome, "found "))
			}
		}
		outcome := m.Outcome()
		if len(accounts) != asked || !slices.Equal(finds, outcome.Measures[1]) {
			t.Errorf("%s: %d accounts of %d orders tell of the finds %v, not %v",
				episode.File, len(accounts), asked, finds, outcome.Measures[1])
		}
		terms := m.SplitScore(1)
		if outcome.Complete && math.Abs(terms[0].Points+terms[1].Points-outcome.Scores[1]) > 0.001 {
			t.Errorf("%s: %v do not add up to %v", episode.File, terms, outcome.Scores[1])
		}
	}
}

func TestAReplaysBotsAreKnownByTheirOrders(t *testing.T) {
	bots := []string{lantern.Shade, lantern.Rival, lantern.Warden, lantern.Moth, lantern.Shade, lantern.Rival}
	played := gametest.Play(t, wire.Protocol{}, configure(t, "sprint", `{"seed":5}`), bots...)
	for seat, policy := range readReplay(t, played.Replay()).(game.PolicyTeller).Policies() {
		if policy.Bot != bots[seat] {
			t.Errorf("seat %d was played by %s, not %q", seat, bots[seat], policy.Bot)
		}
	}
}

func TestVariationsDifferAndRepeat(t *testing.T) {
	start := lantern.Game{}.Start(configure(t, "", `{"seed":5}`))
	score := func(variation int) float64 {
		m := start.Rollout().(*lantern.Match)
		m.Vary(variation)
		drive(m, m.World().Ticks(), func(r game.Request) game.Decision {
			return scripted(m, r, []string{lantern.Shade, lantern.Rival}[r.Seat%2])
		}, nil)
		return m.Outcome().Scores[0]
	}
	if first, second := score(1), score(2); first == second || first != score(1) {
		t.Errorf("variations 1 and 2 score %v and %v, and 1 again %v", first, second, score(1))
	}
}
