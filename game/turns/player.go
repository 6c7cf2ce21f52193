package turns

import (
	"cogarena/game"
	"cogarena/game/protocol"
)

// player is the bundled player. It enters a prompt or a bot, which the server then plays.
type player struct{ protocol.BasePlayer }

func (k *kit) Player(settings protocol.PlayerSettings) (protocol.Player, error) {
	entry := promptFrame{Type: "prompt", Prompt: settings.Prompt, Policy: settings.Label}
	if bot, scripted := k.botCalled(settings.Bot); scripted {
		if bot == "" {
			return nil, game.Unknown(k.info.Name+" bot", settings.Bot, k.info.BotNames())
		}
		entry.Prompt, entry.Scripted = "", bot
	}
	return &player{protocol.BasePlayer{Opening: []protocol.Frame{textFrame(&entry)}}}, nil
}

func (p *player) Receive(frame protocol.Frame) (replies []protocol.Frame, done bool) {
	kind := readIncoming(frame).text("type")
	if kind == "welcome" {
		replies = p.Connected()
	}
	return replies, kind == "final"
}
