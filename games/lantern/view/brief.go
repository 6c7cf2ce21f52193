package view

import "encoding/json"

// brief is either role's view under the same keys, less what a model cannot use or is told twice. A list that the
// role does not have is nil, and left out.
type brief struct {
	Map  json.RawMessage `json:"map"`
	Turn int             `json:"turn"`
	Half int             `json:"half"`
	Act  string          `json:"act"`

	Clock Clock `json:"clock"`
	You   struct {
		briefCog
		Aim       *int    `json:"aim,omitzero"`
		LocksLeft *int    `json:"locks_left,omitzero"`
		Prying    *string `json:"prying,omitzero"`
	} `json:"you"`
	Crates []Crate `json:"crates,omitzero"`
	Lit    *struct {
		Crates []Crate    `json:"crates"`
		Hiders []briefCog `json:"hiders"`
	} `json:"lit,omitzero"`
	Team    []briefCog   `json:"team"`
	Seekers []SeenSeeker `json:"seekers_seen,omitzero"`
	Beams   []Beam       `json:"beams,omitzero"`
	Sounds  []struct {
		Kind string `json:"kind"`
		Pos  [2]int `json:"pos"`
	} `json:"sounds"`
	Found []struct {
		Alias string `json:"alias"`
	} `json:"found,omitzero"`
	HidersLeft int `json:"hiders_left,omitzero"`
	LastOrder  *struct {
		Intent string `json:"intent"`
		Target [2]int `json:"target"`
		Crate  string `json:"crate,omitzero"`
		Aim    string `json:"aim,omitzero"`
		Crawl  bool   `json:"crawl,omitzero"`
		Note   string `json:"note"`
	} `json:"your_last_order"`
}

type briefCog struct {
	Alias     string `json:"alias"`
	Pos       [2]int `json:"pos"`
	Found     bool   `json:"found,omitzero"`
	Heartbeat string `json:"heartbeat,omitzero"`
}

// Brief shortens a view's JSON for a model. The map comes first, and stable counts the bytes up to its end.
func Brief(full []byte) (text []byte, stable int) {
	var b brief
	_ = json.Unmarshal(full, &b) // a Builder's view always fits
	if hider := b.You.LocksLeft != nil; hider {
		b.You.Aim = nil
		if b.LastOrder != nil {
			b.LastOrder.Aim = ""
		}
	}
	text, _ = json.Marshal(&b) // plain values cannot fail
	return text, len(`{"map":,`) + len(Map)
}
