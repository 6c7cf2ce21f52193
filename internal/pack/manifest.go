package pack

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/game/schema"
	"cogarena/game/settings"
	"cogarena/internal/player"
)

const (
	// episodeMinutes is the platform's limit on an episode, which every game's time budget is well within.
	episodeMinutes = 20
	// connectTimeoutKey is the only setting by which the platform's runner knows how long a lobby waits.
	connectTimeoutKey = "player_connect_timeout_seconds"
)

// manifest has only the fields that old and new versions of the platform both accept.
type manifest struct {
	Tags           []string      `json:"tags"`
	EpisodeMinutes int           `json:"episode_timeout_minutes"`
	Game           gameSection   `json:"game"`
	Players        []runnable    `json:"player"`
	Variants       []variant     `json:"variants"`
	Certification  certification `json:"certification"`
}

type gameSection struct {
	Name        string   `json:"name"`
	Version     string   `json:"version,omitempty"`
	Description string   `json:"description"`
	Owner       string   `json:"owner"`
	Runnable    runnable `json:"runnable"`
	Viewer      struct {
		Bundle string `json:"bundle"`
	} `json:"replay_viewer"`
	Config  *jsonschema.Schema `json:"config_schema"`
	Results *jsonschema.Schema `json:"results_schema"`
	manual
}

type runnable struct {
	Type        string            `json:"type"`
	ID          string            `json:"id,omitempty"`
	Name        string            `json:"name,omitempty"`
	Description string            `json:"description,omitempty"`
	Image       string            `json:"image"`
	Run         []string          `json:"run"`
	Env         map[string]string `json:"env,omitempty"`
}

type variant struct {
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Config      game.Object `json:"game_config"`
}

type certification struct {
	Config game.Object   `json:"game_config"`
	Seats  []fixtureSeat `json:"players"`
}

type fixtureSeat struct {
	Player string `json:"player_id"`
}

// manifest describes a game from its own types and docs. A release with no version gives a template.
func (c Clone) manifest(p protocol.Protocol, release Release, image string) ([]byte, error) {
	g, info := p.Game(), p.Game().Info()
	m := manifest{Tags: p.Traits().Tags, EpisodeMinutes: episodeMinutes, Game: gameSection{
		Name: release.Name, Version: release.Version, Owner: release.Owner, Description: info.Summary,
		Runnable: runnable{Type: "game", Image: image, Run: []string{serverPath(p)}},
	}}
	m.Game.Viewer.Bundle = ViewerFolder
	m.addPlayers(p, image)
	var configErr, resultsErr, manualErr error
	m.Game.Config, configErr = schema.Config(g)
	m.Game.Results, resultsErr = schema.Results(g)
	m.Game.manual, manualErr = c.manual(info.Name)
	err := errors.Join(configErr, resultsErr, manualErr)
	if err == nil {
		err = m.addVariants(g)
	}
	if err != nil {
		return nil, fmt.Errorf("describing %s: %w", info.Title, err)
	}
	var document bytes.Buffer
	encoder := json.NewEncoder(&document)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err = encoder.Encode(m)
	return document.Bytes(), err
}

func (m *manifest) addPlayers(p protocol.Protocol, image string) {
	info, bundled := p.Game().Info(), p.Traits().Bundled
	for _, policy := range bundled {
		description := "A model follows a short prompt."
		if bot := slices.Index(info.BotNames(), policy.Bot); bot >= 0 {
			description = info.Bots[bot].Summary
		}
		m.Players = append(m.Players, runnable{
			Type: "player", ID: policy.ID, Name: policy.ID, Description: description,
			Image: image, Run: []string{playerPath(p)}, Env: playerEnv(policy),
		})
	}
	for seat := range info.Seats {
		m.Certification.Seats = append(m.Certification.Seats, fixtureSeat{bundled[seat%len(bundled)].ID})
	}
}

func playerEnv(policy protocol.Bundled) map[string]string {
	if policy.Bot != "" {
		return map[string]string{player.EnvBot: policy.Bot}
	}
	return map[string]string{player.EnvPrompt: policy.Prompt}
}

func (m *manifest) addVariants(g game.Game) error {
	for _, v := range g.Info().Variants {
		config, err := gameConfig(g, v)
		switch {
		case err != nil:
			return fmt.Errorf("variant %s: %w", v.ID, err)
		case v.ID == game.CertificationVariant:
			m.Certification.Config = config
		default:
			m.Variants = append(m.Variants, variant{ID: v.ID, Name: v.Title, Description: v.Summary, Config: config})
		}
	}
	return nil
}

// gameConfig is a variant's settings, with the defaults that the platform itself reads.
func gameConfig(g game.Game, v game.Variant) (game.Object, error) {
	resolved, err := settings.ForVariant(g, v.ID)
	if err != nil {
		return nil, err
	}
	terms := resolved.Terms()
	var players []game.Player
	for _, name := range terms.Names {
		players = append(players, game.Player{Name: name})
	}
	config := game.Object{"num_agents": len(players), "players": players, connectTimeoutKey: terms.Timing.Lobby.Seconds()}
	decoder := json.NewDecoder(strings.NewReader(v.Settings))
	decoder.UseNumber()
	err = decoder.Decode(&config)
	return config, err
}
