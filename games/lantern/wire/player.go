package wire

import (
	"encoding/json"
	"strings"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
)

type registration struct {
	Type     string `json:"type"`
	Kind     string `json:"kind,omitempty"`
	Prompt   string `json:"prompt"`
	Scripted string `json:"scripted"`
	Policy   string `json:"policy"`
}

// player implements protocol.Player.
type player struct {
	registration registration
}

// Player returns the bundled player, which enters a prompt or a bot.
func (p Protocol) Player(settings protocol.PlayerSettings) (protocol.Player, error) {
	entry := registration{Type: "register", Prompt: settings.Prompt, Scripted: botCalled(settings.Bot), Policy: settings.Label}
	switch named := strings.TrimSpace(settings.Bot); {
	case entry.Scripted != "":
		entry.Prompt = ""
	case named != "" && named != "0" && !strings.EqualFold(named, "false") && !strings.EqualFold(named, "no"):
		return nil, game.Unknown("lantern bot", named, p.Game().Info().BotNames())
	case strings.TrimSpace(entry.Prompt) == "":
		entry.Prompt = lantern.DefaultStrategy
	}
	return &player{registration: entry}, nil
}

func (p *player) Connected() []protocol.Frame { return []protocol.Frame{frameOf(&p.registration)} }

func (p *player) Receive(frame protocol.Frame) (replies []protocol.Frame, done bool) {
	var m struct {
		Type string `json:"type"`
		Done bool   `json:"done"`
	}
	if frame.Binary || json.Unmarshal(frame.Data, &m) != nil {
		return nil, false
	}
	if m.Type == "welcome" {
		return p.Connected(), false
	}
	return nil, m.Done && m.Type == ""
}
