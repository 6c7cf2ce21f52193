package wire

import (
	"cmp"
	"strings"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/sprite"
)

type registration struct {
	Type     string  `json:"type"`
	Prompt   *string `json:"prompt,omitempty"`
	Scripted *string `json:"scripted"`
	Policy   string  `json:"policy"`
}

// player implements protocol.Player.
type player struct {
	registration protocol.Frame
	seated       bool
}

// Player returns the bundled player, which enters a prompt or else a bot: the porter, unless it is told another.
func (Protocol) Player(settings protocol.PlayerSettings) (protocol.Player, error) {
	info := tandem.Game{}.Info()
	// A chat holds only 64 KiB, so the prompt is cut here and not left to the server.
	prompt, bot := tandem.Clip(settings.Prompt, info.PromptCap), strings.ToLower(strings.TrimSpace(settings.Bot))
	if !info.HasBot(bot) {
		bot = tandem.Porter
	}
	entry := registration{Type: "register", Prompt: &prompt, Scripted: &bot, Policy: bot}
	if prompt != "" {
		entry.Scripted, entry.Policy = nil, string(game.FromModel)
	}
	entry.Policy = cmp.Or(tandem.Clip(settings.Label, tandem.MaxLabel), entry.Policy)
	return &player{registration: binaryFrame(sprite.Chat(game.AppendJSON(nil, &entry)))}, nil
}

func (p *player) Connected() []protocol.Frame { return []protocol.Frame{p.registration} }

func (p *player) Receive(frame protocol.Frame) (replies []protocol.Frame, done bool) {
	if !frame.Binary {
		return nil, false
	}
	// The reference server drops a registration that comes before it has seated the socket.
	if !p.seated {
		p.seated, replies = true, p.Connected()
	}
	return append(replies, binaryFrame(sprite.Ready())), false
}
