// Package view is what a seat sees, and what it answers. A view has no field
// for the partner's order, force or strain. Its lengths are metres from the
// middle of the warehouse, with y upward.
package view

// Point is a place or a velocity: x and y.
type Point [2]Decimal

// View is one seat's knowledge at the start of a turn.
type View struct {
	Turn      int       `json:"turn"`
	Of        int       `json:"of"`
	Clock     Clock     `json:"clock"`
	You       Carrier   `json:"you"`
	Partner   Carrier   `json:"partner"`
	Couch     Couch     `json:"couch"`
	Strain    Strain    `json:"strain"`
	Condition Condition `json:"condition"`
	Route     Route     `json:"route"`
	Room      Room      `json:"room"`
	LastOrder *Record   `json:"your_last_order"`
}

// Clock is in seconds.
type Clock struct {
	Elapsed Decimal `json:"elapsed_s"`
	Par     Decimal `json:"par_s"`
	Left    Decimal `json:"left_s"`
}

// Carrier is where a seat stands.
type Carrier struct {
	Alias  string `json:"alias"`
	Handle string `json:"handle"`
	Pos    Point  `json:"pos"`
}

// Couch is the load's pose and motion.
type Couch struct {
	Pos    Point   `json:"pos"`
	Angle  Decimal `json:"angle_deg"`
	Vel    Point   `json:"vel"`
	Speed  Decimal `json:"speed"`
	Spin   Decimal `json:"spin_deg_s"`
	Length Decimal `json:"length_m"`
	Width  Decimal `json:"width_m"`
}

// Strain is what the seat feels at its own handle, in newtons.
type Strain struct {
	Vec       [2]int64 `json:"vec"`
	Newtons   int64    `json:"newtons"`
	GripLimit int64    `json:"grip_limit_newtons"`
	Headroom  int64    `json:"headroom_pct"`
	Slip      int64    `json:"slip_pct"`
	Note      string   `json:"note,omitempty"`
}

// Condition is the harm done so far.
type Condition struct {
	Damage         int64    `json:"damage"`
	Percent        Decimal  `json:"condition_pct"`
	DamageLastTurn int64    `json:"damage_last_turn"`
	Touching       []string `json:"touching"`
	Drops          int      `json:"drops"`
}

// Route is the way ahead.
type Route struct {
	Progress     Decimal   `json:"progress_pct"`
	Cell         [2]int64  `json:"cell"`
	DoorsCleared int       `json:"doors_cleared"`
	DoorsTotal   int       `json:"doors_total"`
	NextDoorways []Doorway `json:"next_doorways"`
	Goal         Goal      `json:"goal"`
}

// Doorway is one that has yet to be cleared.
type Doorway struct {
	Centre   Point   `json:"centre"`
	Width    Decimal `json:"width_m"`
	Through  Decimal `json:"through_deg"`
	Distance Decimal `json:"dist_m"`
}

// Goal is the middle of the last room.
type Goal struct {
	Centre   Point   `json:"centre"`
	Distance Decimal `json:"dist_along_route_m"`
}

// Room is what stands nearby.
type Room struct {
	Walls   []Wall   `json:"walls"`
	Pillars []Pillar `json:"pillars"`
}

// Wall is a rectangle, from low to high on each axis.
type Wall struct {
	X [2]Decimal `json:"x"`
	Y [2]Decimal `json:"y"`
}

// Pillar is a square.
type Pillar struct {
	Centre Point   `json:"centre"`
	Size   Decimal `json:"size_m"`
}
