package pack

import (
	"bytes"
	"cmp"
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
	// minTags is how many tags the platform wants on a game.
	minTags = 3
	// connectTimeoutKey is the only setting by which the platform's runner knows how long a lobby waits.
	connectTimeoutKey = "player_connect_timeout_seconds"
)

// manifest has, apart from the game's Log, only the fields that old and new versions of the platform both accept.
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
	Log     *protocol.LogHints `json:"log,omitempty"`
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

// manifestOf describes a game from its own types and docs. A release with no version gives a template.
func manifestOf(p protocol.Protocol, release Release, image string) ([]byte, error) {
	g, info := p.Game(), p.Game().Info()
	m := manifest{Tags: tags(p), EpisodeMinutes: episodeMinutes, Game: gameSection{
		Name: release.Name, Version: release.Version, Owner: release.Owner, Description: info.Summary,
		Runnable: runnable{Type: "game", Image: image, Run: []string{serverPath(p)}},
	}}
	m.Game.Viewer.Bundle = ViewerFolder
	if !release.NoLogHints {
		m.Game.Log = new(p.Traits().Log)
		m.Game.Log.Objective = cmp.Or(m.Game.Log.Objective, info.Summary)
	}
	var configErr, resultsErr, manualErr error
	m.Game.Config, configErr = schema.Config(g)
	m.Game.Results, resultsErr = resultsSchema(g)
	m.Game.manual, manualErr = manualOf(p)
	err := errors.Join(configErr, resultsErr, manualErr)
	if err == nil {
		err = m.addVariants(p, release)
	}
	if err == nil {
		err = m.addPlayers(p, image)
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

// tags adds general ones to a game's own, until there are enough for the platform.
func tags(p protocol.Protocol) []string {
	all := slices.Clone(p.Traits().Tags)
	motive := "cooperative"
	if p.Game().Info().Competitive() {
		motive = "competitive"
	}
	for _, tag := range []string{"llm", motive, "cogarena"} {
		if len(all) < minTags && !slices.Contains(all, tag) {
			all = append(all, tag)
		}
	}
	return all
}

// addPlayers lists the bundled players, and seats them in the certification episode.
func (m *manifest) addPlayers(p protocol.Protocol, image string) error {
	config, err := settings.ForVariant(p.Game(), game.CertificationVariant)
	if err != nil {
		return err
	}
	info, seats, bundled := p.Game().Info(), config.Terms().Seats(), p.Traits().Bundled
	if len(bundled) == 0 {
		bundled = []protocol.Bundled{{ID: "baseline", Bot: info.Fallback}}
	}
	// The platform refuses a bundled player that has no seat.
	bundled = bundled[:min(len(bundled), seats)]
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
	for seat := range seats {
		m.Certification.Seats = append(m.Certification.Seats, fixtureSeat{bundled[seat%len(bundled)].ID})
	}
	return nil
}

func playerEnv(policy protocol.Bundled) map[string]string {
	if policy.Bot != "" {
		return map[string]string{player.EnvBot: policy.Bot}
	}
	return map[string]string{player.EnvPrompt: policy.Prompt}
}

func (m *manifest) addVariants(p protocol.Protocol, release Release) error {
	g := p.Game()
	for _, v := range g.Info().Variants {
		config, err := gameConfig(g, v)
		if err == nil && release.Protocol != "" {
			config[p.Traits().VersionSetting] = release.Protocol
		}
		switch {
		case err != nil:
			return fmt.Errorf("variant %s: %w", v.ID, err)
		case v.ID == game.CertificationVariant:
			m.Certification.Config = config
		default:
			m.Variants = append(m.Variants, variant{v.ID, v.Title, v.Summary, config})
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
	config := game.Object{
		"num_agents": terms.Seats(), "players": game.Players(terms.Names),
		connectTimeoutKey: terms.Timing.Lobby.Seconds(),
	}
	decoder := json.NewDecoder(strings.NewReader(v.Settings))
	decoder.UseNumber()
	err = decoder.Decode(&config)
	return config, err
}
