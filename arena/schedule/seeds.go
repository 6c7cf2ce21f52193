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
			return nil, usage.Errorf("--seeds has %q, but takes whole numbers and rising ranges, as in 1..200 or 3,7,10..20", part)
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

// DrawSeedsIfNone gives a schedule without seeds some that nobody has tuned on.
func (p *Schedule) DrawSeedsIfNone(count int) {
	if p.Seeds != nil {
		return
	}
	for seen := map[int64]bool{}; len(p.Seeds) < count; {
		if seed := episode.DrawSeed(); !seen[seed] {
			seen[seed], p.Seeds = true, append(p.Seeds, seed)
		}
	}
}
