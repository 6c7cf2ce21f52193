package model

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// cacheLife is how long an entry outlives its last use on Anthropic's API. On OpenAI's it is longer.
	cacheLife = 5 * time.Minute
	// A write costs a quarter more and a read nine tenths less, so one read pays for writesPerRead.
	writesPerRead = 3
	// maxCredit keeps a long run of reads from paying for writes long after the reads have stopped.
	maxCredit = 10 * writesPerRead
	// forgetAfter is when a prefix that was not worth marking gets another chance.
	forgetAfter = time.Hour
	// maxUnreadWrites is how many writes in a row may go unread before a prefix must repeat to be marked.
	maxUnreadWrites = 8
	// maxPrefixes bounds the memory of a worker that runs for weeks.
	maxPrefixes = 10_000
)

// Marker marks stable prefixes for one model's cache, for as long as the reads that come pay for the writes.
// All the clients that it wraps share what it learns. The zero value is ready to use.
type Marker struct {
	mu       sync.Mutex
	prefixes map[string]*prefix
	// unreadWrites counts the writes, of any prefix, since the last read.
	unreadWrites int
}

type prefix struct {
	// credit is how many more writes may go unread.
	credit int
	// writing is true while the call that will make the entry is on its way. Others would only write it again.
	writing bool
	// tried and answered are when a marked call was last sent, and last answered.
	tried, answered time.Time
}

// Wrap returns a client that may mark a prefix of at least minBytes. With 0 it marks none.
func (m *Marker) Wrap(inner Client, minBytes int) Client { return &markingClient{inner, m, minBytes} }

type markingClient struct {
	Client
	marker   *Marker
	minBytes int
}

func (c *markingClient) Complete(ctx context.Context, request Request) (Response, error) {
	if c.minBytes == 0 || request.PrefixBytes() < c.minBytes {
		return c.Client.Complete(ctx, request)
	}
	marked := c.marker.begin(request.PrefixKey())
	request.Cache = marked != nil
	response, err := c.Client.Complete(ctx, request)
	if marked != nil {
		c.marker.end(marked, response.Usage, err)
	}
	return response, err
}

// begin returns the prefix's record if the call should mark it.
func (m *Marker) begin(key string) *prefix {
	m.mu.Lock()
	defer m.mu.Unlock()
	p, seen := m.prefixes[key]
	if !seen || time.Since(p.tried) > forgetAfter {
		p = m.add(key)
	}
	if p.writing || p.credit <= 0 || !seen && m.unreadWrites >= maxUnreadWrites {
		return nil
	}
	p.tried, p.writing = time.Now(), time.Since(p.answered) > cacheLife
	return p
}

func (m *Marker) add(key string) *prefix {
	if m.prefixes == nil || len(m.prefixes) >= maxPrefixes {
		m.prefixes = map[string]*prefix{}
	}
	m.prefixes[key] = &prefix{credit: writesPerRead, tried: time.Now()}
	return m.prefixes[key]
}

func (m *Marker) end(p *prefix, usage Usage, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p.writing = false
	if err != nil {
		// A gateway that cannot take the mark may fail as if it were down.
		if failure, ok := errors.AsType[*Error](err); ok && failure.Kind == Unavailable && p.answered.IsZero() {
			p.credit--
		}
		return
	}
	p.answered = time.Now()
	switch {
	case usage.CacheReadTokens > 0:
		p.credit, m.unreadWrites = min(p.credit+writesPerRead, maxCredit), 0
	case usage.CacheWriteTokens > 0:
		p.credit--
		m.unreadWrites++
	}
}
