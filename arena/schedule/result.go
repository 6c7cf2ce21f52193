package schedule

import (
	"hash/maphash"

	"cogarena/arena/workbench"
	"cogarena/episode"
	"cogarena/model"
)

// Result is what a report needs of one played episode. Like Schedule, it is part of the store's format.
type Result struct {
	Index    int         `json:"index"`
	Scores   []float64   `json:"scores"`
	Measures [][]float64 `json:"measures"`
	// Cut marks an episode that a deadline or a fault ended.
	Cut bool `json:"cut,omitempty"`
	// Failed marks one that an error or a stop cut short. It is kept to be read, and has no score.
	Failed bool `json:"failed,omitempty"`
	// Roles is by seat, in a game that has them.
	Roles []string `json:"roles,omitempty"`
	// Bots holds, by seat, the built-in bot that a program asked for, if any did.
	Bots []string `json:"bots,omitempty"`
	// Reply answers an episode that is only a question.
	Reply *model.Response `json:"reply,omitempty"`
	// Tallies is by seat, and empty if only bots played.
	Tallies []episode.Tally `json:"tallies,omitempty"`
	// Drilled is a drill's question and answer.
	Drilled *workbench.Drilled `json:"drilled,omitempty"`
}

var fingerprintSeed = maphash.MakeSeed()

// Fingerprint folds the episode's outcome into an earlier fingerprint. It is good within one process only.
func (r *Result) Fingerprint(earlier uint64) uint64 {
	var hash maphash.Hash
	hash.SetSeed(fingerprintSeed)
	maphash.WriteComparable(&hash, earlier)
	for _, score := range r.Scores {
		maphash.WriteComparable(&hash, score)
	}
	for _, measure := range r.Measures {
		for _, value := range measure {
			maphash.WriteComparable(&hash, value)
		}
	}
	return hash.Sum64()
}

// MeanOver averages by-seat values over the seats that a policy has in a line-up, if it has any.
func MeanOver(values []float64, lineup []int, policy int) (mean float64, seated bool) {
	seats := 0.0
	for seat, occupant := range lineup {
		if occupant == policy {
			// A running mean is exact when all the seats have the same value.
			seats++
			mean += (values[seat] - mean) / seats
		}
	}
	return mean, seats > 0
}
