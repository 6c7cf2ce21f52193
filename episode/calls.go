package episode

import (
	"slices"
	"sync"
	"time"
)

// callHistory holds the start times of the last minute's attempts, over all seats.
type callHistory struct {
	mu     sync.Mutex
	starts []time.Time
}

// admit notes an attempt, unless perMinute are in the last minute already. Zero sets no limit.
func (h *callHistory) admit(perMinute int) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	for len(h.starts) > 0 && time.Since(h.starts[0]) >= time.Minute {
		h.starts = h.starts[1:]
	}
	if perMinute > 0 && len(h.starts) >= perMinute {
		return false
	}
	h.starts = append(h.starts, time.Now())
	return true
}

// refund takes back an attempt that was admitted just after a time, and never made.
func (h *callHistory) refund(after time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if index, _ := slices.BinarySearchFunc(h.starts, after, time.Time.Compare); index < len(h.starts) {
		h.starts = slices.Delete(h.starts, index, index+1)
	}
}

func (h *callHistory) latest() time.Time {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.starts) == 0 {
		return time.Time{}
	}
	return h.starts[len(h.starts)-1]
}
