package env

import "cogarena/game"

// StateWriter is a Codec that can show a critic the whole position, hidden things included.
type StateWriter interface {
	// WriteState writes the same features for every position of a configuration, from its first to its last.
	WriteState(*Row)
}

// Planner is a Game whose seats take plans, which a learner can give in place of each tick's action.
type Planner interface {
	// PlanFields describes a plan in numbers.
	PlanFields() []Field
	// Plan spells one number for each field as a model would. Like a model's, the plan may not be legal.
	Plan(match game.Match, plan []float64) game.Object
}
