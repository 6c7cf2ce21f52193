package spend

import (
	_ "embed"
	"path"
	"regexp"
	"strings"
	"sync"
)

//go:generate python3 ../../tools/prices.py prices.csv
//go:embed prices.csv
var priceTable string

// listPrices are the providers' own, by their names for the models.
var listPrices = sync.OnceValue(func() map[string]Price {
	prices := map[string]Price{}
	for line := range strings.Lines(priceTable) {
		name, amounts, _ := strings.Cut(line, ",")
		if price, ok := parsePrice(amounts); ok {
			prices[name] = price
		}
	}
	return prices
})

// variant ends the name of a snapshot or an alias, or one of OpenRouter's ways of routing a model.
var variant = regexp.MustCompile(`(-\d{4}-?\d\d-?\d\d|-latest)?(:\w+)?$`)

// listPrice finds a model under any route, and under a gateway's name for it such as "anthropic/claude-haiku-4.5".
func listPrice(name string) (Price, bool) {
	_, name, _ = strings.Cut(name, "/")
	own := path.Base(name)
	if strings.HasPrefix(own, "claude-") {
		own = strings.ReplaceAll(own, ".", "-")
	}
	for _, candidate := range []string{name, own, variant.ReplaceAllString(own, "")} {
		if price, known := listPrices()[candidate]; known {
			return price, true
		}
	}
	return Price{}, false
}
