package runner

import (
	"bytes"
	"maps"
	"sync"

	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/episode"
	"cogarena/game"
	"cogarena/internal/stats"
	"cogarena/internal/store"
)

const (
	// A policy is hopeless once it has lost this many turns, and they are most of its turns.
	hopelessTurns = 40
	// lostTurnWeight is how many decided turns make up for a lost one, at the least share that earns a score.
	lostTurnWeight = int(report.LeastDecided / (1 - report.LeastDecided))
	// trialWidth bounds a policy's episodes in play until one has ended, since it may fail only in later turns.
	trialWidth = 3
	// sampleRunes is how much of a failed reply is kept to show.
	sampleRunes = 400
)

// monitor follows how many of their turns a run's policies decide, turn by turn where it can.
// It is safe for concurrent use.
type monitor struct {
	schedule *schedule.Schedule
	// changed is signalled after each decision.
	changed chan struct{}

	mu       sync.Mutex
	policies []policyRecord
	// turns counts, by index, the turns so far of the episodes in play.
	turns   map[int]int
	samples map[int]store.Sample
}

type policyRecord struct {
	// tally includes the episodes in play.
	tally episode.Tally
	// lostShares holds the share of its turns that it lost in each finished episode, and turns their sum of turns.
	lostShares []float64
	turns      int
	// mostTurns is the most that the whole run could ask of it.
	mostTurns int
}

func newMonitor(run *store.Run) *monitor {
	s := run.Schedule
	m := &monitor{
		schedule: s, changed: make(chan struct{}, 1), policies: make([]policyRecord, len(s.Policies)),
		turns: map[int]int{}, samples: map[int]store.Sample{},
	}
	maps.Copy(m.samples, run.Samples)
	for index := 0; index < s.Size() && !s.OnlyBots(); index++ {
		for _, policy := range s.Lineup(index) {
			m.policies[policy].mostTurns += s.MaxTurns
		}
	}
	return m
}

// decided takes a decision of an episode in play.
func (m *monitor) decided(index int, entry episode.Entry) {
	if len(entry.Attempts) == 0 {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	policy := m.schedule.Lineup(index)[entry.Seat]
	m.policies[policy].tally.Add(entry.Tally())
	m.turns[index]++
	m.keepSample(policy, entry)
	select {
	case m.changed <- struct{}{}:
	default:
	}
}

func (m *monitor) keepSample(policy int, entry episode.Entry) {
	if _, kept := m.samples[policy]; !kept && entry.Source == game.FromFallback && len(entry.Attempts) > 0 {
		first := entry.Attempts[0]
		m.samples[policy] = store.Sample{
			Cause: first.Cause, Detail: first.Detail, Reply: game.Cut(first.Reply, sampleRunes),
		}
	}
}

// finished takes a whole episode, whether its decisions were seen one by one or not.
func (m *monitor) finished(e store.Episode) {
	if e.Tallies == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	_, followed := m.turns[e.Index]
	delete(m.turns, e.Index)
	lineup, byPolicy := m.schedule.Lineup(e.Index), make([]episode.Tally, len(m.policies))
	for seat, tally := range e.Tallies {
		byPolicy[lineup[seat]].Add(tally)
	}
	for policy, tally := range byPolicy {
		record := &m.policies[policy]
		if tally.Turns > 0 {
			record.lostShares = append(record.lostShares, float64(tally.Fallbacks())/float64(tally.Turns))
			record.turns += tally.Turns
		}
		if followed {
			continue
		}
		record.tally.Add(tally)
		if _, kept := m.samples[policy]; !kept && tally.Fallbacks() > 0 {
			log, _ := store.Unpack(e.Decisions)
			_ = episode.ScanLog(bytes.NewReader(log), func(entry episode.Entry) {
				m.keepSample(lineup[entry.Seat], entry)
			})
		}
	}
}

// scoreless returns a policy's tally, and whether it is sure to get no score. Only episodeEnded can have changed
// more than the count of its turns.
func (m *monitor) scoreless(policy int, episodeEnded bool) (episode.Tally, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	record := &m.policies[policy]
	lost, allowed := record.tally.Fallbacks(), 1-report.LeastDecided
	scoreless := lost >= hopelessTurns && lost > record.tally.Decided
	// Company that slips now and then is the same company for A and for B. Answers at given positions are worth reading
	// even without a score.
	if episodeEnded && policy < m.schedule.Entrants && !m.schedule.Pinned() && report.DecidedTooFew(record.tally) {
		size := float64(record.turns) / float64(len(record.lostShares))
		scoreless = scoreless || float64(lost) > allowed*float64(record.mostTurns) ||
			stats.SurelyAbove(record.lostShares, size, allowed)
	}
	var copied episode.Tally
	copied.Add(record.tally)
	return copied, scoreless
}

// width is how many episodes a policy may have in play. It starts at one, and grows as the policy proves itself.
func (m *monitor) width(policy int) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	record := &m.policies[policy]
	width := 1 + max(record.tally.Decided-lostTurnWeight*record.tally.Fallbacks(), len(record.lostShares)/2)
	if len(record.lostShares) == 0 {
		return min(width, trialWidth)
	}
	return width
}

// turnsPlayed counts the turns so far of an episode in play.
func (m *monitor) turnsPlayed(index int) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.turns[index]
}

// callsPerTurn is above one where first attempts fail.
func (m *monitor) callsPerTurn() float64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	var calls, turns int
	for _, record := range m.policies {
		if record.tally.Calls > 0 {
			calls, turns = calls+record.tally.Calls, turns+record.tally.Turns
		}
	}
	return max(float64(calls)/float64(max(turns, 1)), 1)
}

func (m *monitor) failedAttempts() map[int]store.Sample {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.samples)
}
