package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/bots"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

const (
	maxTask = 140
	// A greeting in v2 does not say how long play lasts. The player assumes the default, and the most if that passes.
	usualSteps, mostSteps = 900, 2000
)

// player implements protocol.Player.
type player struct {
	// It has no opening frames: the server speaks first.
	protocol.BasePlayer
	registration registration
	bot          string
	seat         bots.Seat
	cook         *bots.Cook // nil until a player_config has come
	log          io.Writer
	inV2         bool
}

// Player returns the bundled player. A prompt wins over a bot, and brigade plays for a bot that is unknown.
func (Protocol) Player(settings protocol.PlayerSettings) (protocol.Player, error) {
	p := &player{bot: cmp.Or(cooking.Game{}.Info().BotCalled(settings.Bot), cooking.Brigade), log: settings.Log}
	p.registration = registration{Type: "register", Kind: replay.KindScripted, Baseline: p.bot}
	if prompt := strings.TrimSpace(settings.Prompt); prompt != "" {
		p.registration = registration{Type: "register", Kind: replay.KindPrompt, Prompt: prompt, PlanSlots: true}
	}
	return p, nil
}

// serverFrame has the keys that the player reads, of every frame.
type serverFrame struct {
	planFrame
	Slot      int    `json:"slot"`
	Alias     string `json:"alias"`
	Layout    string `json:"layout"`
	MaxSteps  int    `json:"max_steps"`
	RequestID string `json:"request_id"`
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
		return []protocol.Frame{p.register(&f)}, false
	case f.Type == "observation":
		return []protocol.Frame{p.act(&f)}, false
	case f.Type == "stop":
		return []protocol.Frame{stopped(f.RequestID)}, false
	case f.Type == "plan" && p.cook != nil:
		f.HandoffSeat, f.YieldSeat = validSlot(f.HandoffSlot), validSlot(f.YieldSlot)
		p.cook.Follow(f.Plan)
	}
	return nil, f.Type == "final" || f.Type == "evidence_received"
}

// register answers a greeting. In v2 it enters as external, since the reference's server voids an episode in which a
// seat of any other kind acts otherwise than its own bots would.
func (p *player) register(greeting *serverFrame) protocol.Frame {
	p.inV2 = greeting.Protocol == playerProtocolV2
	p.seat = bots.Seat{
		Slot: greeting.Slot, Alias: greeting.Alias, Kitchen: greeting.Layout, MaxSteps: greeting.MaxSteps,
	}
	hasPrompt := p.registration.Prompt != ""
	if !p.inV2 {
		bot := p.bot
		if hasPrompt {
			bot = cooking.Brigade
		}
		p.seatBot(bot)
		return protocol.Text(&p.registration)
	}
	if hasPrompt && p.log != nil {
		fmt.Fprintf(p.log, "the server speaks only protocol v2, in which this player cannot enter a prompt: %s plays\n",
			p.bot)
	}
	p.seat.MaxSteps = usualSteps
	p.seatBot(p.bot)
	return externalInV2(p.seat.Slot)
}

func externalInV2(slot int) protocol.Frame {
	return protocol.Text(&v2Registration{v2Head: headOf("register"), Kind: replay.KindExternal, Slot: &slot})
}

func actionInV2(observationID string, slot int, chosen sim.Action) protocol.Frame {
	return protocol.Text(&v2Message{
		v2Head: headOf("action"), RequestID: observationID, Slot: &slot, ActionName: chosen.String(),
	})
}

func stopped(stopID string) protocol.Frame {
	return protocol.Text(&stopFrame{headOf("stopped"), stopID, true})
}

func (p *player) seatBot(bot string) {
	p.cook = nil
	if sim.FindKitchen(p.seat.Kitchen) != nil && p.seat.Slot >= 0 && p.seat.Slot < sim.Seats && p.seat.MaxSteps > 0 {
		p.cook = bots.New(bot, p.seat)
	}
}

func validSlot(slot *int) *int {
	if slot == nil || *slot < 0 || *slot >= sim.Seats {
		return nil
	}
	return slot
}

// act stands still in a kitchen that it does not recognise, so that the others need not wait for it.
func (p *player) act(f *serverFrame) protocol.Frame {
	step, chosen, task := f.Step, sim.Noop, "lost"
	if p.inV2 && step >= usualSteps && p.seat.MaxSteps == usualSteps {
		p.seat.MaxSteps = mostSteps
		p.seatBot(p.bot)
	}
	if obs, ok := p.read(step, f.Observation); ok {
		chosen = p.cook.Act(step, obs)
		task = p.cook.Task()
	}
	if p.inV2 {
		return actionInV2(f.RequestID, p.seat.Slot, chosen)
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
