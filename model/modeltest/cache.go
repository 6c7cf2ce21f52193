package modeltest

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
	"time"
)

const (
	entryLife = 5 * time.Minute
	// usualMinimum is the fewest tokens that most models cache.
	usualMinimum = 1024
)

var (
	minimums = map[string]int{
		"claude-haiku-4-5": 4096, "claude-haiku-5-5": 512, "claude-sonnet-5-5": 512, "claude-opus-5-5": 512,
	}
	// writesByDefault caches each whole prompt, unless it is told that marks are explicit.
	writesByDefault = regexp.MustCompile(`^gpt-(5\.6|6)`)
)

// promptCache holds when each prefix was last used. An entry exists only once the reply that wrote it has begun.
type promptCache struct{ used sync.Map }

// cacheUse is the tokens that one call reads or writes.
type cacheUse struct {
	key           string
	read, written int
}

func (c *promptCache) lookUp(call Call) cacheUse {
	prefix := call.Marked
	if options, _ := call.Body["prompt_cache_options"].(object); writesByDefault.MatchString(call.Model) &&
		options["mode"] != "explicit" {
		prefix = call.System + call.User
	}
	if Tokens(prefix) < cmp.Or(minimums[call.Model], usualMinimum) {
		return cacheUse{}
	}
	route, _ := call.Body["prompt_cache_key"].(string)
	key := strings.Join([]string{call.Model, route, prefix}, "\n")
	if used, found := c.used.Load(key); found && time.Since(used.(time.Time)) < entryLife {
		return cacheUse{key: key, read: Tokens(prefix)}
	}
	return cacheUse{key: key, written: Tokens(prefix)}
}

func (c *promptCache) keep(use cacheUse) {
	if use.key != "" {
		c.used.Store(use.key, time.Now())
	}
}
