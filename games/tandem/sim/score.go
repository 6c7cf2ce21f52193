package sim

// DeliveryScore is what a delivery earns by itself. Scores are in millionths.
const DeliveryScore = 300_000

// SpeedScore is what a delivery at a tick earns for its speed: 0.35 up to par, and nothing from twice that.
func (c *Course) SpeedScore(tick int64) int64 {
	return 35 * min(max(2_000_000-tick*1_000_000/c.Par, 0), 1_000_000) / 100
}

// ConditionScore is what a delivery earns for the couch's condition: up to 0.35.
func ConditionScore(condition int64) int64 { return 350 * condition }

// PartialScore is the whole score of a couch that is not delivered: up to 0.25.
func PartialScore(progress, condition int64) int64 { return 250 * progress * condition / Permille }
