package game

// The least that a generated suite must do to be offered.
const (
	LeastCorrelation = 0.8
	LeastSaving      = 1.5
)

// Appraiser is a Match whose roll-outs are too noisy to tell one order from another, and that can judge an order
// without them. Only a generated suite uses it. Without it, the suite values orders by roll-outs, as a review does.
type Appraiser interface {
	// Appraise is called once on a new Rollout, in which the request for an order is open, and may change it. It gives
	// the score that the seat's side can expect if the seat gives that order: in a game with Info.Parts, the part's.
	Appraise(Request, Order) float64
}

// DrillTraits say how far a game's generated suite of drills can be trusted. docs/drill.md says how to measure that.
// With the zero value, which stands for unmeasured, the game offers none.
type DrillTraits struct {
	Trust
	// Parts has the same figures for a suite of only one of Info.Parts, by its name.
	Parts map[string]Trust
}

// Trust is how a suite did on policies whose true scores were known, and which it was not tuned on.
type Trust struct {
	// Correlation is Spearman's, between the suite's values and the scores of episodes.
	Correlation float64 `json:"rank_correlation"`
	// Saving is how many times more calls episodes take to measure a gap with the same noise.
	Saving float64 `json:"saving"`
}

// Proven reports whether the suite is a better buy than episodes.
func (t Trust) Proven() bool { return t.Correlation >= LeastCorrelation && t.Saving >= LeastSaving }

// Of gives the figures for one part, or for the whole game if that is empty.
func (d DrillTraits) Of(part string) Trust {
	if part == "" {
		return d.Trust
	}
	return d.Parts[part]
}
