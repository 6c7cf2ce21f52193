package wire

import (
	"cmp"
	"encoding/json"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/tandem"
	"cogarena/games/tandem/bots/mover"
	"cogarena/games/tandem/view"
	"cogarena/games/tandem/wire/sprite"
)

type registration struct {
	Type     string  `json:"type"`
	Prompt   *string `json:"prompt,omitempty"`
	Scripted *string `json:"scripted"`
	Policy   string  `json:"policy"`
}

type decisionMessage struct {
	Type      string `json:"type"`
	Turn      int    `json:"turn"`
	AttemptID string `json:"attempt_id"`
	Action    any    `json:"action"`
}

// player implements protocol.Player.
type player struct {
	protocol.BasePlayer
	seated bool
	mover  mover.Mover
}

// Player returns the bundled player, which enters a prompt or else a bot: the porter, unless it is told another.
func (Protocol) Player(settings protocol.PlayerSettings) (protocol.Player, error) {
	info := tandem.Game{}.Info()
	// A chat holds only 64 KiB, so the prompt is cut here and not left to the server.
	prompt, bot := game.Clip(settings.Prompt, info.PromptCap), cmp.Or(info.BotCalled(settings.Bot), tandem.Porter)
	entry := registration{Type: "register", Prompt: &prompt, Scripted: &bot, Policy: bot}
	switch {
	case prompt != "":
		entry.Scripted, entry.Policy = nil, string(game.FromModel)
	case bot == tandem.Mover:
		entry.Prompt, entry.Scripted = nil, nil // it decides for itself, so it needs no server that knows it
	}
	entry.Policy = cmp.Or(game.Clip(settings.Label, tandem.MaxLabel), entry.Policy)
	return &player{BasePlayer: entry.opening()}, nil
}

func (r *registration) opening() protocol.BasePlayer {
	return protocol.BasePlayer{Opening: []protocol.Frame{protocol.Binary(sprite.Chat(game.AppendJSON(nil, r)))}}
}

func (m *turnMessage) answer(order any) protocol.Frame {
	return protocol.Text(&decisionMessage{"decision", m.Turn, m.AttemptID, order})
}

func (p *player) Receive(frame protocol.Frame) (replies []protocol.Frame, done bool) {
	if !frame.Binary {
		return p.answerTurn(frame.Data)
	}
	// The reference server drops a registration that comes before it has seated the socket.
	if !p.seated {
		p.seated, replies = true, p.Connected()
	}
	return append(replies, protocol.Binary(sprite.Ready())), false
}

// answerTurn answers a turn, which only the mover is sent.
func (p *player) answerTurn(text []byte) (replies []protocol.Frame, done bool) {
	var m turnMessage
	var seen view.View
	if json.Unmarshal(text, &m) != nil || m.Type != "turn" || json.Unmarshal(m.View, &seen) != nil {
		return nil, m.Type == "final"
	}
	return []protocol.Frame{m.answer(p.mover.Decide(&seen))}, false
}
