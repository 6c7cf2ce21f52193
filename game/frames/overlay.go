package frames

import "cogarena/game"

// Overlay is some orders that could be given at one position. The page draws them over the board, with a legend,
// while it is paused on that tick.
type Overlay struct {
	Tick int `json:"tick"`
	// Title heads the legend, and names the overlay's mark on the timeline.
	Title string `json:"title"`
	Moves []Move `json:"moves"`
}

// Move is one order of an Overlay.
type Move struct {
	// Label says whose order it is. Moves with the same label, such as one policy's samples, look alike.
	Label string `json:"label"`
	// Role is empty for any order but the one played and the better one.
	Role Role `json:"role,omitempty"`
	// Order is the order in a few words.
	Order string `json:"order"`
	// Value is the score that the order is expected to lead to, if that is known.
	Value *float64 `json:"value,omitempty"`
	// Path and Target are as a game.Account has them.
	Path   []game.Point `json:"path,omitempty"`
	Target *game.Point  `json:"target,omitempty"`
}

// Role gives a Move the look that it has in a review.
type Role string

// The roles.
const (
	Played Role = "played"
	Better Role = "better"
)
