// Package view is what a Lantern seat knows. Its types have no field for anything hidden from that seat, and a policy
// is shown nothing else.
package view

import (
	"encoding/json"

	"cogarena/games/lantern/sim"
)

// Moment places a view in the match.
type Moment struct {
	Turn  int    `json:"turn"`
	Of    int    `json:"of"`
	Half  int    `json:"half"`
	Act   string `json:"act"`
	Clock Clock  `json:"clock"`
}

// Clock gives times in seconds. Only a hider who is building learns the hunt's length.
type Clock struct {
	ActLeft  float64 `json:"act_left_s"`
	HuntLeft float64 `json:"hunt_left_s,omitempty"`
}

// Crate is a crate and its centre.
type Crate struct {
	ID    string `json:"id"`
	Pos   [2]int `json:"pos"`
	State string `json:"state"`
}

// Sound is a noise, heard near where it was made.
type Sound struct {
	Kind string `json:"kind"`
	Pos  [2]int `json:"pos"`
	Age  int    `json:"age_ticks"`
}

// Hider is a hider's view.
type Hider struct {
	Moment
	You        HiderSelf       `json:"you"`
	Map        json.RawMessage `json:"map"`
	Crates     []Crate         `json:"crates"`
	Team       []HiderMate     `json:"team"`
	Seekers    []SeenSeeker    `json:"seekers_seen"`
	Beams      []Beam          `json:"beams"`
	Sounds     []Sound         `json:"sounds"`
	FoundCount int             `json:"found_count"`
	LastOrder  *sim.OrderText  `json:"your_last_order"`
}

// HiderSelf is what a hider knows of itself.
type HiderSelf struct {
	Alias     string  `json:"alias"`
	Pos       [2]int  `json:"pos"`
	Aim       int     `json:"aim"`
	Crawl     bool    `json:"crawl"`
	Found     bool    `json:"found"`
	Hidden    float64 `json:"hidden_s"`
	LocksLeft int     `json:"locks_left"`
}

// HiderMate is a member of the hiding team.
type HiderMate struct {
	Alias  string  `json:"alias"`
	Pos    [2]int  `json:"pos"`
	Found  bool    `json:"found"`
	Hidden float64 `json:"hidden_s"`
}

// SeenSeeker is a seeker in a hider's line of sight.
type SeenSeeker struct {
	Alias string `json:"alias"`
	Pos   [2]int `json:"pos"`
	Aim   int    `json:"aim"`
	Dist  int    `json:"dist"`
}

// Beam points to a seeker whose light falls near the hider.
type Beam struct {
	Bearing int    `json:"bearing"`
	Band    string `json:"band"`
}

// Seeker is a seeker's view.
type Seeker struct {
	Moment
	You        SeekerSelf      `json:"you"`
	Map        json.RawMessage `json:"map"`
	Lit        Lit             `json:"lit"`
	Team       []SeekerMate    `json:"team"`
	Sounds     []Sound         `json:"sounds"`
	Found      []Find          `json:"found"`
	FoundCount int             `json:"found_count"`
	HidersLeft int             `json:"hiders_left"`
	LastOrder  *sim.OrderText  `json:"your_last_order"`
}

// SeekerMate is a member of the seeking team.
type SeekerMate struct {
	Alias     string `json:"alias"`
	Pos       [2]int `json:"pos"`
	Aim       int    `json:"aim"`
	Heartbeat string `json:"heartbeat"`
}

// SeekerSelf is what a seeker knows of itself.
type SeekerSelf struct {
	SeekerMate
	Prying *string `json:"prying"`
}

// Lit is what the team's three lanterns show.
type Lit struct {
	Crates []Crate    `json:"crates"`
	Hiders []LitHider `json:"hiders"`
}

// LitHider is a hider in the light, not yet found.
type LitHider struct {
	Alias  string `json:"alias"`
	Pos    [2]int `json:"pos"`
	LitBy  string `json:"lit_by"`
	Streak int    `json:"streak_ticks"`
}

// Find is a hider who has been found, so many seconds into the hunt.
type Find struct {
	Alias string  `json:"alias"`
	At    float64 `json:"at_s"`
	By    string  `json:"by"`
	Mode  string  `json:"mode"`
}
