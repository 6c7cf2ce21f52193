package turns_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/game/turns"
)

type (
	vaultState struct{ Coins []int }
	vaultView  struct{ Seat turns.Seat }
	vaultOrder struct {
		Take int `json:"take" range:"0..1000" help:"Coins to take."`
	}
)

// vault is a game in which everything is secret: coins, roles, orders and whose turn it is. Seat 0 acts in every
// turn and the others by chance. A message reaches only the next seat.
func vault(seats, ticks, delay int) protocol.Protocol {
	return turns.MustNew(turns.Rules[struct{}, vaultState, vaultView, vaultOrder]{
		Name: "vault", Summary: "Take coins unseen.", Starter: "Take.", Seats: seats,
		Limits: func(struct{}, int) turns.Limits {
			return turns.Limits{Turns: 6, Ticks: ticks, MinScore: -500, MaxScore: 1e6}
		},
		Explain: func(struct{}, int) string { return "Take coins." },
		Start: func(c *turns.Context, _ struct{}) (s vaultState) {
			for range c.Seats {
				s.Coins = append(s.Coins, c.Random("coins").IntN(1000))
			}
			c.Log(turns.Nobody, "open", "The vault opens")
			return s
		},
		Acts: func(s *vaultState, seat turns.Seat) bool { return seat == 0 || s.Coins[seat]%2 == 0 },
		View: func(_ *vaultState, seat turns.Seat) vaultView { return vaultView{seat} },
		Step: func(_ *turns.Context, s *vaultState, orders []vaultOrder) {
			for seat, order := range orders {
				s.Coins[seat] += order.Take + 1
			}
		},
		Score: func(s *vaultState, seat turns.Seat) float64 { return float64(s.Coins[seat] - 500) },
		Talk: &turns.Talk[vaultState, vaultOrder]{
			Delay: delay,
			Hears: func(_ *vaultState, _ vaultOrder, from, to turns.Seat) bool { return to == from+1 },
		},
		Bots: []turns.Bot[vaultView, vaultOrder]{{
			Name: "thief", Summary: "Takes what it likes.",
			Play: func(c *turns.BotContext, _ vaultView) vaultOrder {
				if c.Seat == 0 {
					c.Say = "hello"
					return vaultOrder{1}
				}
				c.Say, c.Notes, c.Aside = "psst", "mine", "watch this"
				return vaultOrder{c.Random.IntN(1000)}
			},
		}},
	})
}

// watchVault plays an episode, and returns a function that holds its playback at a tick, or -1 for the whole.
func watchVault(t *testing.T, p protocol.Protocol, seed int64) func(tick int) *frames.Playback {
	replay := gametest.Play(t, p, gametest.Config(t, p.Game(), "", seed), "thief").Replay()
	recording, err := protocol.Games{p}.ReadReplay(bytes.NewReader(replay))
	if err != nil {
		t.Fatal(err)
	}
	return func(tick int) *frames.Playback {
		playback, err := frames.Until(p, recording.Replay, tick)
		if tick < 0 {
			playback, err = frames.New(p, recording.Replay)
		}
		if err != nil {
			t.Fatal(err)
		}
		return playback
	}
}

func pageText(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestAPlayersPageDependsOnlyOnItsObservations(t *testing.T) {
	for _, ticks := range []int{1, 3} {
		p := vault(5, ticks, 0)
		one, other := watchVault(t, p, 1), watchVault(t, p, 2)
		for tick := range 6 * ticks {
			if a, b := pageText(one(tick).PlayerPage(0)), pageText(other(tick).PlayerPage(0)); a != b {
				t.Fatalf("at tick %d seat 0 can tell\n%s\nfrom\n%s", tick, a, b)
			}
		}
		if pageText(one(-1).Overview()) == pageText(other(-1).Overview()) {
			t.Error("the two episodes look the same to a spectator")
		}
	}
}

func TestALiveOpeningPositionIsKeptFromSpectators(t *testing.T) {
	p := vault(3, 1, 0)
	public := func(seed int64, tick int) string {
		playback := watchVault(t, p, seed)(tick)
		shown := []any{playback.Overview()}
		for observer := frames.Spectator; observer < 3; observer++ {
			got, _ := playback.Frames(frames.Range{Stride: 1, Count: 1, Observer: observer})
			shown = append(shown, got)
		}
		return pageText(shown)
	}
	if public(1, 0) != public(2, 0) || public(1, 1) == public(2, 1) {
		t.Errorf("the seed must show from tick 1, and not before: %s", public(1, 0))
	}
}

func TestAMessageIsShownWhenItReachesASeat(t *testing.T) {
	for _, c := range []struct{ ticks, delay, first int }{{1, 0, 1}, {1, 2, 3}, {3, 0, 3}, {3, 1, 6}} {
		whole := watchVault(t, vault(3, c.ticks, c.delay), 1)(-1)
		heard := func(events []frames.Event) (ticks []int) {
			for _, event := range events {
				if strings.HasSuffix(event.Text, "hello") {
					ticks = append(ticks, event.Tick)
				}
			}
			return ticks
		}
		sender, listener := heard(whole.PlayerPage(0).Events), heard(whole.PlayerPage(1).Events)
		if len(sender) != 6 || !slices.Equal(sender, heard(whole.Overview().Events)) {
			t.Errorf("%+v: the sender, like a spectator, must see each message once, and sees %v", c, sender)
		}
		if len(listener) != 6-c.delay || listener[0] != c.first || heard(whole.PlayerPage(2).Events) != nil {
			t.Errorf("%+v: seat 1 hears on ticks %v, or seat 2 hears too", c, listener)
		}
	}
}

func TestEverySeatIsShownWithItsScore(t *testing.T) {
	for _, seats := range []int{1, 2, 3, 20} {
		p := vault(seats, 1, 0)
		whole := watchVault(t, p, 7)(-1)
		scores := gametest.Play(t, p, gametest.Config(t, p.Game(), "", 7), "thief").Outcome().Scores
		overview := whole.Overview()
		if last := overview.Graph[len(overview.Graph)-1]; !slices.Equal(last[1:], scores) {
			t.Errorf("the graph ends at %v, and the scores are %v", last, scores)
		}
		colours := map[string]bool{}
		for _, seat := range overview.Seats {
			colours[seat.Colour] = true
		}
		winner := turns.Seat(slices.Index(scores, slices.Max(scores))).String() + " wins"
		if len(colours) != seats || (overview.Result.Title == winner) != (seats > 1) {
			t.Errorf("%d seats have %d colours, and the result %+v", seats, len(colours), overview.Result)
		}
	}
}

func TestABoardThatThePageCouldNotFindIsRefused(t *testing.T) {
	for name, refused := range map[string]bool{"board.js": false, "page/board.js": true} {
		_, err := turns.New(turns.Rules[struct{}, vaultState, vaultView, vaultOrder]{Board: fstest.MapFS{name: {}}})
		if strings.Contains(err.Error(), "set Board") != refused {
			t.Errorf("with %s: %v", name, err)
		}
	}
}
