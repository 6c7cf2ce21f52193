package wire

import (
	"cmp"
	"encoding/json"
	"strings"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

const maxTask = 140

// player implements protocol.Player.
type player struct {
	// It has no opening frames: the server speaks first.
	protocol.BasePlayer
	registration registration
	bot          string
	seat         bots.Seat
	cook         *bots.Cook // nil until a player_config has come
}

// Player returns the bundled player. A prompt wins over a bot, and brigade plays for a bot that is unknown.
func (Protocol) Player(settings protocol.PlayerSettings) (protocol.Player, error) {
	if prompt := strings.TrimSpace(settings.Prompt); prompt != "" {
		entry := registration{Type: "register", Kind: replay.KindPrompt, Prompt: prompt, PlanSlots: true}
		return &player{bot: cooking.Brigade, registration: entry}, nil
	}
	bot := cmp.Or(cooking.Game{}.Info().BotCalled(settings.Bot), cooking.Brigade)
	entry := registration{Type: "register", Kind: replay.KindScripted, Baseline: bot}
	return &player{bot: bot, registration: entry}, nil
}

// serverFrame has the keys that the player reads, of every frame.
type serverFrame struct {
	planFrame
	Slot     int    `json:"slot"`
	Alias    string `json:"alias"`
	Layout   string `json:"layout"`
	MaxSteps int    `json:"max_steps"`
	// Observation is the tokens, or in a player_config their description.
	Observation json.RawMessage `json:"observation"`
}

func (p *player) Receive(frame protocol.Frame) (replies []protocol.Frame, done bool) {
	var f serverFrame
	if !frame.Decode(&f) {
		return nil, false
	}
	switch {
	case f.Type == "player_config":
		p.seat, p.cook = bots.Seat{Slot: f.Slot, Alias: f.Alias, Kitchen: f.Layout, MaxSteps: f.MaxSteps}, nil
		if sim.FindKitchen(f.Layout) != nil && f.Slot >= 0 && f.Slot < sim.Seats && f.MaxSteps > 0 {
			p.cook = bots.New(p.bot, p.seat)
		}
		return []protocol.Frame{protocol.Text(&p.registration)}, false
	case f.Type == "observation":
		return []protocol.Frame{p.act(f.Step, f.Observation)}, false
	case f.Type == "plan" && p.cook != nil:
		f.HandoffSeat, f.YieldSeat = validSlot(f.HandoffSlot), validSlot(f.YieldSlot)
		p.cook.Follow(f.Plan)
	}
	return nil, f.Type == "final"
}

func validSlot(slot *int) *int {
	if slot == nil || *slot < 0 || *slot >= sim.Seats {
		return nil
	}
	return slot
}

// act stands still in a kitchen that it does not recognise, so that the others need not wait for it.
func (p *player) act(step int, tokens []byte) protocol.Frame {
	chosen, task := sim.Noop, "lost"
	if obs, ok := p.read(step, tokens); ok {
		chosen = p.cook.Act(step, obs)
		task = p.cook.Task()
	}
	infos := struct {
		Name string `json:"policy_name"`
		Task string `json:"task"`
	}{p.seat.Alias, game.Cut(task, maxTask)}
	return protocol.Text(&action{
		Type: "action", Name: new(chosen.String()), RequestID: requestID(step), Infos: game.AppendJSON(nil, &infos),
	})
}

// read decodes an observation, and reports whether the bot can act on it.
func (p *player) read(step int, tokens []byte) (*view.Observation, bool) {
	var obs view.Observation
	if p.cook == nil || step < 0 || step > p.seat.MaxSteps || json.Unmarshal(tokens, &obs) != nil {
		return nil, false
	}
	return &obs, obs.Fits(sim.FindKitchen(p.seat.Kitchen), p.seat.Slot)
}
