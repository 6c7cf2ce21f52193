package spend

import (
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:generate python3 ../../tools/prices.py prices.csv
//go:embed prices.csv
var priceTable string

// listing is a row of the table.
type listing struct {
	Price
	flex bool
}

// listings are by the providers' names for the models.
var listings = sync.OnceValue(func() map[string]listing {
	const minimumColumn, flexColumn = 5, 6
	rows := map[string]listing{}
	for line := range strings.Lines(priceTable) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		cells := strings.Split(strings.TrimSpace(line), ",")
		if price, ok := parsePrice(cells[1:minimumColumn]); ok {
			price.CacheMinimum, _ = strconv.Atoi(cells[minimumColumn])
			rows[cells[0]] = listing{price, cells[flexColumn] == "1"}
		}
	}
	return rows
})

var (
	// variant ends the name of a snapshot or an alias, or one of OpenRouter's ways of routing a model.
	variant = regexp.MustCompile(`(-\d{4}-?\d\d-?\d\d|-latest)?(:\w+)?$`)
	// takesMarks matches a model on its maker's own API. Marks for the cache mean nothing on the other.
	takesMarks = regexp.MustCompile(`^(anthropic/(.*/)?claude-|openai/gpt-)`)
)

// lookUp finds a model under any route, and under a gateway's name for it such as "anthropic/claude-haiku-4.5".
func lookUp(name string) (listing, bool) {
	route, onRoute, _ := strings.Cut(name, "/")
	own := path.Base(onRoute)
	if strings.HasPrefix(own, "claude-") {
		own = strings.ReplaceAll(own, ".", "-")
	}
	for _, candidate := range []string{onRoute, own, variant.ReplaceAllString(own, "")} {
		if listed, known := listings()[candidate]; known {
			if !takesMarks.MatchString(name) {
				listed.CacheMinimum = 0
			}
			listed.flex = listed.flex && route == "openai"
			return listed, true
		}
	}
	return listing{}, false
}

// Models names Anthropic's and OpenAI's own models that have a price, leaving out snapshots and aliases.
func Models() (names []string) {
	for name := range listings() {
		for _, full := range []string{"anthropic/" + name, "openai/" + name} {
			if takesMarks.MatchString(full) && !strings.Contains(name, "/") && variant.FindString(name) == "" {
				names = append(names, full)
			}
		}
	}
	slices.Sort(names)
	return names
}

// CheckFlex refuses a model that is not known to have the flex tier.
func CheckFlex(name string) error {
	if listed, _ := lookUp(name); listed.flex {
		return nil
	}
	var offered []string
	for name, listed := range listings() {
		if listed.flex && variant.FindString(name) == "" {
			offered = append(offered, "openai/"+name)
		}
	}
	slices.Sort(offered)
	return fmt.Errorf("%s has no flex tier: leave out --flex, or name a model that has one: %s",
		name, strings.Join(offered, ", "))
}
