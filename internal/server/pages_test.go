package server_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"cogarena/episode"
	"cogarena/game"
	"cogarena/game/frames"
	"cogarena/game/gametest"
	"cogarena/game/protocol"
	"cogarena/internal/server"
	"cogarena/internal/viewer"
)

const delay = 10

// delayedSession has seat 0 decide for itself, and releases each snapshot delay ticks late.
type delayedSession struct {
	protocol.Session
	match game.Match
	room  protocol.Room
}

func hostDelayed(p protocol.Protocol) func(game.Config, game.Match, protocol.Room) protocol.Session {
	return func(config game.Config, match game.Match, room protocol.Room) protocol.Session {
		room.Register(0, game.Policy{Kind: game.External}, "")
		return &delayedSession{p.Host(config, match, gametest.NewRoom(config.Terms().Seats())), match, room}
	}
}

func (s *delayedSession) Begin(time.Time) {}

func (s *delayedSession) Show() { s.room.Publish(s.match.Tick()+delay, nil) }

func TestPagesKeepTheSpectatorsDelay(t *testing.T) {
	for _, p := range allGames {
		t.Run(p.Game().Info().Name, func(t *testing.T) {
			info := p.Game().Info()
			config := gametest.Config(t, p.Game(), "", 1)
			local := map[int]episode.Seat{}
			for slot := 1; slot < config.Terms().Seats(); slot++ {
				local[slot] = episode.Seat{Policy: game.Policy{Bot: info.Fallback}}
			}
			room := server.NewRoom(p, config, server.RoomOptions{
				Tokens: []string{"seat", "other"}, SpectatorToken: "trusted", Local: local, Host: hostDelayed(p),
				Decisions: func() []episode.Entry { return []episode.Entry{{Summary: "private"}} },
			})
			room.Gather(t.Context(), time.Now(), 0)
			get := func(path string, into any) int {
				answer := httptest.NewRecorder()
				room.Routes().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/client/film/"+path, nil))
				_ = json.Unmarshal(answer.Body.Bytes(), into)
				return answer.Code
			}

			for match := room.Match(); match.Tick() < 2*delay; {
				stepOnBots(match, info.Fallback)
				if match.Over() {
					break // Nothing is held back after the end.
				}
				room.Show()
				late := max(match.Tick()-delay, 0)
				for token, want := range map[string]int{"": late, "seat": late, "trusted": match.Tick()} {
					var overview frames.Overview
					var got []frames.Frame
					get("overview?token="+token, &overview)
					get("frames?from=9999&stride=1&count=1&eye=1&token="+token, &got)
					if overview.Ticks != want || got[0].Tick != want {
						t.Fatalf("at tick %d, token %q is shown ticks %d and %d, want %d",
							match.Tick(), token, overview.Ticks, got[0].Tick, want)
					}
				}
			}

			for token, want := range map[string]int{"": 0, "seat": 0, "trusted": 1} {
				var log viewer.Log
				if get("decisions?seat=0&token="+token, &log); len(log.Decisions) != want {
					t.Errorf("token %q is given %d decisions", token, len(log.Decisions))
				}
				var offer struct{ Sides []any }
				get("overview?token="+token, &offer)
				if status := get("analysis?seat=0&token="+token, new(any)); status != 403 || offer.Sides != nil {
					t.Errorf("token %q is offered a review of %v during play, with status %d", token, offer.Sides,
						status)
				}
			}
			for query, want := range map[string]int{
				"slot=0&token=seat": 200, "slot=0": 403, "slot=1&token=seat": 403, "slot=0&token=trusted": 403,
			} {
				if status := get("glimpse?"+query, new(frames.PlayerPage)); status != want {
					t.Errorf("a glimpse with %s has status %d, want %d", query, status, want)
				}
			}
		})
	}
}

func stepOnBots(match game.Match, bot string) {
	if requests, turn := match.Open(); turn {
		var decisions []game.Decision
		for _, request := range requests {
			order := match.BotOrder(request, bot)
			decisions = append(decisions, game.Decision{Request: request, Order: order, Source: game.FromBot})
		}
		match.Answer(decisions)
	}
	match.Advance(1)
}
