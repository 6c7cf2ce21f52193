package wire

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// controlState never changes: no person takes over a seat.
const controlState = `{"control_mode":"policy","tick_mode":"fixed"}`

// maxTalk is declared for speech that nothing carries.
const maxTalk = 140

type object = map[string]any

var observationShape = []int{view.MaxTokens, len(view.Token{})}

// playerConfig describes the game to a seat.
func playerConfig(w *sim.World, seat int, alias string, connection int) protocol.Frame {
	text, _ := json.Marshal(object{
		"game": replay.PlatformName, "type": "player_config", "protocol": playerProtocol,
		"slot": seat, "connection_id": "player-" + strconv.Itoa(connection), "alias": alias,
		"layout": w.Kitchen.Name, "max_steps": w.MaxSteps, "num_agents": sim.Seats,
		"action_names": sim.ActionNames, "observation_shape": observationShape,
		"control_state": json.RawMessage(controlState),
		"policy_env":    policyEnv(w), "observation": view.NewLegend(w.TicketSlots()),
	})
	return protocol.Frame{Data: text}
}

// policyEnv describes the tokens and actions in the terms of the mettagrid engine.
func policyEnv(w *sim.World) object {
	legend := view.NewLegend(w.TicketSlots())
	return object{
		"obs_features": legend.Features, "tags": legend.Tags, "action_names": sim.ActionNames,
		"vibe_action_names": []string{}, "move_energy_cost": nil,
		"observation_kind": "token", "observation_dtype": "uint8",
		"observation_low": json.Number("0.0"), "observation_high": json.Number("255.0"),
		"num_agents": sim.Seats, "observation_shape": observationShape,
		"egocentric_shape": []int{view.Window, view.Window},
		"talk":             object{"enabled": true, "max_length": maxTalk, "cooldown_steps": 0},
	}
}

const (
	tokensKey    = `"observation":`
	paddingToken = `[255,255,255],`
	// observationBytes is room for a frame of nothing but padding.
	observationBytes = len(paddingToken)*view.MaxTokens + 256
)

var paddingTokens = strings.Repeat(paddingToken, view.MaxTokens)

// observationFrame is written by hand, since four go out on every tick and most of each is padding.
func observationFrame(w *sim.World, seat int, tokens []view.Token, padded bool) protocol.Frame {
	room := observationBytes
	if !padded {
		room -= (view.MaxTokens - len(tokens)) * len(paddingToken)
	}
	text := append(make([]byte, 0, room),
		`{"game":"`+replay.PlatformName+`","type":"observation","protocol":"`+playerProtocol+`","slot":`...)
	text = append(game.AppendInt(text, seat), `,"step":`...)
	text = append(game.AppendInt(text, w.Tick), `,`+tokensKey...)
	text = append(appendTokens(text, tokens, padded), `,"scores":`...)
	// What the protocol calls scores here are the dishes that each seat has served.
	for i := range w.Cogs {
		text = append(game.AppendInt(append(text, "[,"[min(i, 1)]), int(w.Cogs[i].Delivered)), ".0"...)
	}
	text = append(text, `],"control_state":`+controlState+`}`...)
	return protocol.Frame{Data: text}
}

// appendTokens writes an observation, which is never empty, as a list of triples.
func appendTokens(text []byte, tokens []view.Token, padded bool) []byte {
	text = append(text, '[')
	for _, token := range tokens {
		for i, value := range token {
			text = game.AppendInt(append(text, "[,,"[i]), int(value))
		}
		text = append(text, "],"...)
	}
	if padded {
		text = append(text, paddingTokens[len(tokens)*len(paddingToken):]...)
	}
	text[len(text)-1] = ']'
	return text
}

// readTokens reads the list with which text starts, if it is spelt as appendTokens spells it, and returns what follows.
func readTokens(text []byte, into *view.Observation) (tokens []view.Token, rest []byte, ok bool) {
	if len(text) == 0 || text[0] != '[' {
		return nil, nil, false
	}
	at := 1
	for count := range into {
		for i := range into[count] {
			if at >= len(text) || text[at] != "[,,"[i] {
				return nil, nil, false
			}
			at++
			start, value := at, 0
			for ; at < len(text) && text[at]-'0' <= 9 && value <= math.MaxUint8; at++ {
				value = 10*value + int(text[at]-'0')
			}
			if at == start || value > math.MaxUint8 || text[start] == '0' && at > start+1 {
				return nil, nil, false
			}
			into[count][i] = byte(value)
		}
		if !bytes.HasPrefix(text[at:], []byte("],")) {
			rest, ok = bytes.CutPrefix(text[at:], []byte("]]"))
			return into[:count+1], rest, ok
		}
		at += len("],")
	}
	return nil, nil, false
}

type planFrame struct {
	Type     string `json:"type"`
	Protocol string `json:"protocol"`
	Turn     int    `json:"turn"`
	Step     int    `json:"step"`
	view.Plan
	Source string `json:"src"`
	// Tokens know a cog only by its slot, and plans only by its alias. These join
	// the two, for a player that registered with plan_slots.
	HandoffSlot *int `json:"handoff_slot,omitempty"`
	YieldSlot   *int `json:"yield_slot,omitempty"`
}

// snapshot is a spectator's frame, and also the players' final one.
type snapshot struct {
	Protocol    string             `json:"protocol,omitempty"`
	Game        string             `json:"game"`
	Type        string             `json:"type"`
	Step        int                `json:"step"`
	MaxSteps    int                `json:"max_steps"`
	Layout      string             `json:"layout"`
	Dishes      int                `json:"dishes"`
	Scores      [sim.Seats]float64 `json:"scores"`
	Delivered   [sim.Seats]uint16  `json:"delivered"`
	Aliases     [sim.Seats]string  `json:"aliases"`
	PlayerNames [sim.Seats]string  `json:"player_names"`
	Connected   [sim.Seats]bool    `json:"connected"`
	Paused      bool               `json:"paused"`
	Done        bool               `json:"done"`
	Reason      string             `json:"reason"`
	Stations    json.RawMessage    `json:"stations"`
	Cogs        [sim.Seats]cog     `json:"cogs"`
	Feed        []replay.FeedLine  `json:"feed"`
	Names       []string           `json:"names,omitempty"`
}

type cog struct {
	Slot      int    `json:"slot"`
	Alias     string `json:"alias"`
	Name      string `json:"name"`
	Kind      string `json:"kind"`
	X         int    `json:"x"`
	Y         int    `json:"y"`
	Carrying  string `json:"carrying"`
	Say       string `json:"say"`
	Connected bool   `json:"connected"`
}
