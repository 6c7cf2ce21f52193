package lantern_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"cogarena/game"
	"cogarena/game/settings"
	"cogarena/games/lantern"
	"cogarena/games/lantern/replay"
	"cogarena/games/lantern/sim"
	"cogarena/internal/vectors"
)

// referenceEpisode is an entry of the vectors' index.
type referenceEpisode struct {
	File, Views, Replies string
	Seats                []string
	Ticks                int `json:"tick_count"`
}

func referenceEpisodes(t testing.TB) []referenceEpisode {
	return vectors.Load[[]referenceEpisode](t, "lantern/index.json")
}

func readReplay(t testing.TB, data []byte) game.Replay {
	t.Helper()
	recorded, err := lantern.Game{}.ReadReplay(data)
	if err != nil {
		t.Fatal(err)
	}
	return recorded
}

func configure(t testing.TB, variant, changes string) *lantern.Config {
	t.Helper()
	config, err := settings.ForVariant(lantern.Game{}, variant)
	if err == nil {
		err = settings.ApplyAll(config, []byte(changes))
	}
	if err != nil {
		t.Fatal(err)
	}
	return config.(*lantern.Config)
}

func marshal(t testing.TB, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// drive plays a match up to a tick. Answered, if not nil, follows each turn's orders.
func drive(m game.Match, ticks int, decide func(game.Request) game.Decision, answered func()) {
	for !m.Over() && m.Tick() < ticks {
		if requests, turn := m.Open(); turn {
			var decisions []game.Decision
			for _, request := range requests {
				decisions = append(decisions, decide(request))
			}
			m.Answer(decisions)
			if answered != nil {
				answered()
			}
		}
		m.Advance(ticks - m.Tick())
	}
	m.Stop(game.EndDeadline)
}

// scripted has a bot decide, without its free text, which the vectors leave out.
func scripted(m game.Match, request game.Request, bot string) game.Decision {
	order := m.BotOrder(request, bot).(sim.Order)
	order.Note, order.Say = "", ""
	return game.Decision{Request: request, Order: order, Source: game.FromBot}
}

// playBots plays a whole match, with the bots filling the seats in order.
func playBots(config game.Config, bots ...string) game.Match {
	m := lantern.Game{}.Start(config)
	decide := func(r game.Request) game.Decision { return scripted(m, r, bots[r.Seat%len(bots)]) }
	drive(m, config.Terms().Ticks, decide, nil)
	return m
}

// restage starts a match like a reference episode's, and returns what decides for its seats.
func restage(t *testing.T, episode referenceEpisode) (game.Config, game.Match, func(game.Request) game.Decision) {
	recorded := readReplay(t, vectors.Read(t, "lantern/"+episode.File))
	m := lantern.Game{}.Start(recorded.Config())
	for seat, driver := range episode.Seats {
		if driver == "orders" || driver == "replies" {
			m.Seat(seat, game.Policy{Kind: game.Prompted})
		}
	}
	replies := recordedReplies(t, episode)
	return recorded.Config(), m, func(request game.Request) game.Decision {
		switch driver := episode.Seats[request.Seat]; driver {
		case "orders":
			decision, _ := recorded.Recorded(request)
			return decision
		case "replies":
			return answerWith(m, request, replies[[2]int{request.Turn, request.Seat}])
		default:
			return scripted(m, request, driver)
		}
	}
}

func TestEveryReferenceReplayVerifies(t *testing.T) {
	for _, name := range vectors.Glob(t, "lantern/replays/*.json.gz") {
		data := vectors.Read(t, name)
		if !(lantern.Game{}).Recognises(data) {
			t.Errorf("%s is not recognised", name)
		}
		if _, err := readReplay(t, data).Verify(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPlayingAReferenceEpisodeWritesItsReplay(t *testing.T) {
	for _, episode := range referenceEpisodes(t) {
		if slices.Contains(episode.Seats, "controls") {
			continue // random bytes, which only re-simulation can follow
		}
		t.Run(episode.File, func(t *testing.T) {
			_, m, decide := restage(t, episode)
			drive(m, episode.Ticks, decide, nil)
			if diff := vectors.Diff(t, vectors.Read(t, "lantern/"+episode.File), m.Replay()); diff != "" {
				t.Errorf("%.3000s", diff)
			}
		})
	}
}

type recorded struct {
	Map       json.RawMessage
	Keyframes []replay.Keyframe
}

func TestScriptedResultsMatchTheReference(t *testing.T) {
	for _, want := range vectors.Lines[map[string]json.RawMessage](t, "lantern/results.jsonl") {
		variant := vectors.Decode[string](t, want["variant"])
		if variant == "cert" {
			variant = "certification"
		}
		m := playBots(configure(t, variant, fmt.Sprintf(`{"seed":%s}`, want["seed"])),
			vectors.Decode[[]string](t, want["seats"])...)
		got := vectors.Decode[map[string]json.RawMessage](t, m.Results())
		keyframes := vectors.Decode[recorded](t, m.Replay()).Keyframes
		got["last_digest"] = marshal(t, keyframes[len(keyframes)-1].Digest)
		got["variant"], got["seats"] = want["variant"], want["seats"]
		for key := range want {
			if diff := vectors.Diff(t, want[key], got[key]); diff != "" {
				t.Errorf("%s, seed %s, %s:\n%s", variant, want["seed"], key, diff)
			}
		}
	}
}

func TestTheGoldenDigestsAndTheMapMatchTheReference(t *testing.T) {
	got := vectors.Decode[recorded](t,
		playBots(configure(t, "certification", `{}`), lantern.Warden, lantern.Moth).Replay())
	want := vectors.Load[struct{ Digests []replay.Keyframe }](t, "lantern/golden_digests.json").Digests
	if !slices.EqualFunc(got.Keyframes, want,
		func(a, b replay.Keyframe) bool { return a.Tick == b.Tick && a.Digest == b.Digest }) {
		t.Error("the digests differ")
	}
	if diff := vectors.Diff(t, vectors.Read(t, "lantern/map.json"), got.Map); diff != "" {
		t.Error(diff)
	}
}
