package episode

// The files of an episode's folder.
const (
	ReplayFile    = "replay"
	ResultsFile   = "results.json"
	DecisionsFile = "decisions.jsonl"
)
