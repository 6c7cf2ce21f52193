package wire

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode/utf8"

	"cogarena/game/protocol"
	"cogarena/games/cooking"
	"cogarena/games/cooking/replay"
	"cogarena/games/cooking/sim"
	"cogarena/games/cooking/view"
)

// The players of protocol v2 reject a key that they do not know, so none may be added to the server's frames.

// kindNative is the seat whose player calls the model.
const kindNative = "native"

// The bounds of a profile.
const (
	maxModelName = 256
	maxMaxTokens = 4096
)

// v2Head opens every frame.
type v2Head struct {
	Type     string `json:"type"`
	Protocol string `json:"protocol"`
}

func headOf(frameType string) v2Head { return v2Head{frameType, playerProtocolV2} }

// newID makes a random UUID. It is no secret, and crypto/rand would be dead weight in the viewer's WebAssembly.
func newID() string {
	const version, variant = 0x4000, 0x8000
	a, b := rand.Uint64(), rand.Uint64()
	return fmt.Sprintf("%08x-%04x-%04x-%04x-%012x",
		a>>32, uint16(a>>16), version|uint16(a)>>4, variant|uint16(b)>>2, b>>16)
}

// decimal is a number that is written with a fraction, since the protocol tells 1.0 from 1.
type decimal float64

func (d decimal) MarshalJSON() ([]byte, error) {
	text := strconv.FormatFloat(float64(d), 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return []byte(text), nil
}

func v2PlayerConfig(w *sim.World, seat int, alias string) protocol.Frame {
	text, _ := json.Marshal(struct {
		v2Head
		Slot      int    `json:"slot"`
		Alias     string `json:"alias"`
		Layout    string `json:"layout"`
		PolicyEnv object `json:"policy_env"`
	}{headOf("player_config"), seat, alias, w.Kitchen.Name, policyEnv(w)})
	return protocol.Frame{Data: text}
}

func v2ObservationFrame(id string, seat, step int, obs *view.Observation) protocol.Frame {
	text := fmt.Appendf(make([]byte, 0, observationBytes),
		`{"type":"observation","protocol":%q,"request_id":%q,"slot":%d,"step":%d,"observation":`,
		playerProtocolV2, id, seat, step)
	return protocol.Frame{Data: append(appendTokens(text, obs.Tokens(), true), '}')}
}

// profile is how a native seat's player calls its model. The server only repeats it.
type profile struct {
	Model       string  `json:"model"`
	MaxTokens   int     `json:"max_tokens"`
	Temperature decimal `json:"temperature"`
	TopP        int     `json:"top_p"`
}

var defaultProfile = profile{Model: "anthropic/claude-haiku-4.5", MaxTokens: 900, Temperature: 1, TopP: 1}

func (p *profile) valid() bool {
	return p.Model != "" && utf8.RuneCountInString(p.Model) <= maxModelName && p.TopP == 1 &&
		1 <= p.MaxTokens && p.MaxTokens <= maxMaxTokens && 0 <= p.Temperature && p.Temperature <= 1
}

// window is one seat's plan turn. Both attempts carry the same.
type window struct {
	ID            string       `json:"window_id"`
	Slot          int          `json:"slot"`
	Turn          int          `json:"turn"`
	Step          int          `json:"step"`
	Alias         string       `json:"alias"`
	System        string       `json:"system"`
	User          string       `json:"user"`
	LegalStations []string     `json:"legal_stations"`
	Allies        []string     `json:"ally_aliases"`
	Observation   *view.Digest `json:"observation"`
	Profile       profile      `json:"profile"`
}

type grantFrame struct {
	v2Head
	Window       *window `json:"window"`
	AttemptID    string  `json:"attempt_id"`
	AttemptIndex int     `json:"attempt_index"`
	User         string  `json:"user"`
	Timeout      decimal `json:"timeout_seconds"`
}

type installedFrame struct {
	v2Head
	WindowID string     `json:"window_id"`
	Slot     int        `json:"slot"`
	Turn     int        `json:"turn"`
	Plan     *view.Plan `json:"plan"`
	Cause    string     `json:"cause"`
}

// stopFrame is "stop", "stopped" or "evidence_received".
type stopFrame struct {
	v2Head
	RequestID string `json:"request_id"`
	Joined    bool   `json:"joined,omitempty"`
}

// v2Message has the keys that the server reads, of every frame from a player but a registration.
type v2Message struct {
	v2Head
	RequestID  string `json:"request_id"`
	Slot       *int   `json:"slot"`
	ActionName string `json:"action_name"`

	WindowID  string          `json:"window_id,omitempty"`
	AttemptID string          `json:"attempt_id,omitempty"`
	Evidence  json.RawMessage `json:"evidence,omitempty"`
	Response  *string         `json:"response,omitempty"`
}

type v2Registration struct {
	v2Head
	Kind     string          `json:"kind"`
	Slot     *int            `json:"slot"`
	Prompt   string          `json:"prompt,omitempty"`
	Baseline string          `json:"baseline,omitempty"`
	Profile  json.RawMessage `json:"profile,omitempty"`
}

// read gives a native seat's profile, or else says in a clause why the registration cannot count.
func (r *v2Registration) read(seat int) (_ profile, problem string) {
	chosen := defaultProfile
	switch runes := utf8.RuneCountInString(r.Prompt); {
	case r.Slot == nil || *r.Slot != seat:
		problem = "its registration's slot is not its own"
	case r.Kind == replay.KindScripted || r.Kind == replay.KindExternal:
	case r.Kind != kindNative:
		problem = "its registration's kind is not native, scripted or external"
	case runes == 0 || runes > cooking.MaxPrompt:
		problem = fmt.Sprintf("its prompt has %d characters, and must have 1 to %d", runes, cooking.MaxPrompt)
	case json.Unmarshal(r.Profile, &chosen) != nil || string(r.Profile) == "null" || !chosen.valid():
		problem = "its registration's profile is missing or out of range"
	}
	return chosen, problem
}
