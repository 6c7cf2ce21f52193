package viewer_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"cogarena/episode"
	"cogarena/examples/firebreak"
	"cogarena/examples/salvage"
	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/games"
	"cogarena/internal/replytest"
	"cogarena/internal/viewer"
	"cogarena/model"
)

var allGames = append(games.All(), salvage.Game, firebreak.Game)

// shelf is a library of one episode, which a test may replace.
type shelf struct {
	viewer.Episode
	handler http.Handler
}

func newShelf(e viewer.Episode) *shelf {
	s := &shelf{Episode: e}
	s.handler = viewer.Library(allGames, func(context.Context, string) (viewer.Episode, error) {
		return s.Episode, nil
	})
	return s
}

func (s *shelf) get(path string, into any) int {
	answer := httptest.NewRecorder()
	s.handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, viewer.Link("a", -1, -1)+"film/"+path, nil))
	_ = json.Unmarshal(answer.Body.Bytes(), into)
	return answer.Code
}

// logged plays a short episode, in which a model has the first seat and fails at its call number failAt, if any.
func logged(t *testing.T, p protocol.Protocol, seed int64, failAt int) viewer.Episode {
	t.Helper()
	config, calls := gametest.Config(t, p.Game(), game.CertificationVariant, seed), 0
	seats := gametest.Prompted(config, "Play.", gametest.ModelFunc(
		func(context.Context, model.Request) (model.Response, error) {
			calls++
			if calls == failAt {
				return model.Response{}, &model.Error{Kind: model.KeyRefused}
			}
			// A replay must not seem to differ for having rounded a number or cut a text.
			reply := replytest.Order(fmt.Sprint("<note> ", seed, strings.Repeat(" long", 50)))
			const extras = `{"effort":0.33333,"twist":-0.7777,"target":[40.6,90.2],"handoff":"Cog-B",` +
				`"yield_to":"Cog-C",`
			return model.Response{Text: extras + reply[1:]}, nil
		}))
	for seat := 1; seat < len(seats); seat++ {
		seats[seat] = episode.Seat{Policy: game.Policy{Bot: p.Game().Info().Fallback}}
	}
	e, err := episode.New(p.Game(), config, seats)
	if err != nil {
		t.Fatal(err)
	}
	var log bytes.Buffer
	if _, err := e.Run(t.Context(),
		episode.Spec{Strict: true, Log: episode.LogTo(&log)}); (err != nil) != (failAt > 0) {
		t.Fatalf("playing: %v", err)
	}
	return viewer.Episode{Replay: e.Match().Replay(), Decisions: log.Bytes()}
}

func TestALogIsShownOnlyAsFarAsItCanBeTrusted(t *testing.T) {
	for _, p := range allGames {
		own, other := logged(t, p, 1, 0), logged(t, p, 2, 0)
		read := func(text []byte) (log viewer.Log) {
			newShelf(viewer.Episode{Replay: own.Replay, Decisions: text}).get("decisions?seat=0", &log)
			return log
		}
		name, whole := p.Game().Info().Name, read(own.Decisions)
		if whole.Warning != "" || len(whole.Decisions) < 2 {
			t.Fatalf("%s: its own log has %d decisions and the warning %q", name, len(whole.Decisions), whole.Warning)
		}
		saved := "\ufeff" + strings.ReplaceAll(string(own.Decisions), "\n", "\r\n\r\n")
		if log := read([]byte(saved)); log.Warning != "" || len(log.Decisions) != len(whole.Decisions) {
			t.Errorf("%s: saved by an editor, it has %d decisions: %s", name, len(log.Decisions), log.Warning)
		}
		cut := slices.Concat([]byte(`{"format":1,"se`+"\n"), own.Decisions)
		if log := read(cut); !strings.HasPrefix(log.Warning, "Line 1 ") || len(log.Decisions) != len(whole.Decisions) {
			t.Errorf("%s: with a cut line, it has %d decisions: %s", name, len(log.Decisions), log.Warning)
		}
		if log := read(other.Decisions); !strings.Contains(log.Warning, "another episode") || len(log.Decisions) > 0 {
			t.Errorf("%s: another episode's log has %d decisions: %s", name, len(log.Decisions), log.Warning)
		}
	}
}

func TestAnOpenPageNeverMixesTwoEpisodes(t *testing.T) {
	first, second := logged(t, allGames[0], 1, 0), logged(t, allGames[1], 1, 0)
	s := newShelf(first)
	var loaded, later struct{ Game, Edition string }
	s.get("overview", &loaded)
	s.Episode = second
	s.get("overview", &later)
	if later.Game == loaded.Game || later.Edition == loaded.Edition {
		t.Fatalf("a new page is given %+v after %+v", later, loaded)
	}
	s.get("overview?edition="+loaded.Edition, &later)
	if later != loaded {
		t.Errorf("the open page is given %+v, want %+v", later, loaded)
	}
	status := newShelf(second).get("frames?from=0&stride=1&count=1&eye=-1&edition="+loaded.Edition, new(any))
	if status != http.StatusGone {
		t.Errorf("a server that no longer has its episode answers with status %d", status)
	}
}

func TestAnEpisodeThatWasCutShortHasNoScore(t *testing.T) {
	for _, p := range allGames {
		e, info := logged(t, p, 1, 2), p.Game().Info()
		// Cooking's replay does not tell a fault from a deadline, so only its keeper knows.
		e.Failed = info.Name == "cooking"
		var overview frames.Overview
		var verification frames.Verification
		s := newShelf(e)
		s.get("overview", &overview)
		s.get("review", &verification)
		if result := overview.Result; result.Title != "Cut short" || !strings.HasSuffix(result.Detail, "no score") {
			t.Errorf("%s: the result is %+v", info.Name, result)
		}
		story := strings.Join(verification.Story, " ")
		if !e.Failed && !strings.HasSuffix(story, "there is no score.") {
			t.Errorf("%s: the story is %q, and the warning %q", info.Name, story, verification.Warning)
		}
	}
}

func TestOnlyThePartThatCountsIsScored(t *testing.T) {
	p, _ := allGames.Find("lantern")
	match := gametest.Play(t, p, gametest.Config(t, p.Game(), "sprint", 3), "moth", "warden")
	half := match.Tick() / 2
	for only, from := range map[episode.Part]int{
		{Index: 0, Seat: 0}: 0, {Index: 1, Seat: 0}: half, {Index: 1, Seat: 1}: 0,
	} {
		var overview struct {
			Counted struct{ From, To int }
			Result  frames.Headline
		}
		newShelf(viewer.Episode{Replay: match.Replay(), Only: &only}).get("overview", &overview)
		score := fmt.Sprintf("scores %.3f", match.Outcome().Parts[only.Index][only.Seat])
		c := overview.Counted
		if c.From != from || c.To != from+half || !strings.HasSuffix(overview.Result.Title, score) {
			t.Errorf("%+v: got %+v, want ticks from %d and %q", only, overview, from, score)
		}
	}
}
