package schedule

import (
	"strconv"
	"strings"

	"cogarena/episode"
	"cogarena/internal/usage"
)

// MaxEpisodes limits a run, whose results are held in memory.
const MaxEpisodes = 2_000_000

// ParseSeeds reads a list such as "1..200" or "3,7,10..20".
func ParseSeeds(text string) ([]int64, error) {
	var seeds []int64
	seen := map[int64]bool{}
	for part := range strings.SplitSeq(text, ",") {
		from, to, isRange := strings.Cut(part, "..")
		if !isRange {
			to = from
		}
		first, badFirst := strconv.ParseInt(strings.TrimSpace(from), 10, 64)
		last, badLast := strconv.ParseInt(strings.TrimSpace(to), 10, 64)
		if badFirst != nil || badLast != nil || last < first {
			return nil,
				usage.Errorf("--seeds has %q, but takes whole numbers and rising ranges, as in 1..200 or 3,7,10..20",
					part)
		}
		if uint64(last-first) >= uint64(MaxEpisodes-len(seeds)) {
			return nil, usage.Errorf("--seeds names more than the %d episodes that a run may have", MaxEpisodes)
		}
		for offset := range last - first + 1 {
			seed := first + offset
			if seen[seed] {
				return nil, usage.Errorf("--seeds names %d twice, and a copy would pass for more evidence", seed)
			}
			seen[seed], seeds = true, append(seeds, seed)
		}
	}
	return seeds, nil
}

// DrawSeeds adds seeds that nobody has tuned on, until the schedule has count.
func (s *Schedule) DrawSeeds(count int) {
	seen := map[int64]bool{}
	for _, seed := range s.Seeds {
		seen[seed] = true
	}
	for len(s.Seeds) < count {
		if seed := episode.DrawSeed(); !seen[seed] {
			seen[seed], s.Seeds = true, append(s.Seeds, seed)
		}
	}
}
