package wire

import (
	"cmp"
	"strings"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/lantern"
	"cogarena/games/lantern/bots/shade"
	"cogarena/games/lantern/replay"
)

type registration struct {
	Type     string `json:"type"`
	Kind     string `json:"kind,omitempty"`
	Prompt   string `json:"prompt"`
	Scripted string `json:"scripted,omitempty"`
	Policy   string `json:"policy"`
}

// player implements protocol.Player.
type player struct {
	protocol.BasePlayer
	// shade runs in the player and decides for itself, so it needs no server that knows it.
	shade shade.Bot
}

// Player returns the bundled player, which enters a prompt or a bot.
func (p Protocol) Player(settings protocol.PlayerSettings) (protocol.Player, error) {
	entry := registration{Type: "register", Prompt: settings.Prompt, Policy: settings.Label}
	entry.Scripted = botCalled(settings.Bot)
	named := strings.TrimSpace(settings.Bot)
	switch {
	case entry.Scripted == lantern.Shade:
		entry = registration{Type: "register", Kind: "external", Policy: cmp.Or(entry.Policy, lantern.Shade)}
	case entry.Scripted != "":
		entry.Prompt = ""
	case named != "" && named != "0" && !strings.EqualFold(named, "false") && !strings.EqualFold(named, "no"):
		return nil, game.Unknown("lantern bot", named, p.Game().Info().BotNames())
	case strings.TrimSpace(entry.Prompt) == "":
		entry.Prompt = lantern.DefaultStrategy()
	}
	return &player{BasePlayer: protocol.BasePlayer{Opening: []protocol.Frame{protocol.Text(&entry)}}}, nil
}

// serverFrame has the keys that a player reads, of every frame.
type serverFrame struct {
	decision
	StopID string `json:"stop_id"`
	Done   bool   `json:"done"`
}

func (p *player) Receive(frame protocol.Frame) (replies []protocol.Frame, done bool) {
	var m serverFrame
	if !frame.Decode(&m) {
		return nil, false
	}
	switch m.Type {
	case "welcome":
		replies = p.Connected()
	case "decision":
		replies = append(replies, protocol.Text(p.decide(&m.decision)))
	case "stop":
		replies = append(replies, protocol.Stopped(m.StopID, m.DecisionID))
	}
	return replies, m.Done
}

type action struct {
	Type       string  `json:"type"`
	Protocol   string  `json:"protocol"`
	DecisionID *string `json:"decision_id"`
	ID         int     `json:"id"`
	Source     string  `json:"source"`
	Cause      string  `json:"cause,omitempty"`
	Order      any     `json:"order,omitempty"`
	// Training is always null: version 3 wants the key, and no model was called.
	Training any `json:"training_attempt"`
}

// view finds the view under the name that the request's version has for it.
func (d *decision) view() []byte {
	if d.Protocol == version2 {
		return d.View
	}
	return d.Observation
}

// answer gives an order in the request's version.
func (d *decision) answer(order any) *action {
	answer := &action{
		Type: "action", Protocol: d.Protocol, DecisionID: d.DecisionID, ID: d.ID, Source: "external", Order: order,
	}
	if d.Protocol == version2 {
		answer.Source = replay.SourceModel
	}
	return answer
}

func (p *player) decide(request *decision) *action {
	if order, ok := p.shade.Read(request.Role, request.view()); ok {
		return request.answer(order.Text())
	}
	answer := request.answer(nil)
	answer.Source, answer.Cause = replay.SourceFallback, "bad_view"
	return answer
}
