package anthropic

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"cogarena/model"
	"cogarena/model/internal/provider"
)

// The versions of Claude at which thinking changed, in tenths.
const (
	firstWithEffort       = 46 // earlier ones take a budget of tokens
	firstToThinkByDefault = 50 // these also refuse a temperature
	firstToAlwaysThink    = 55 // apart from Haiku
)

const (
	leastBudget = 1024
	// orderTokens is the room that a budget leaves for the order.
	orderTokens = 256
)

var (
	claudeName   = regexp.MustCompile(`claude-(?:([a-z]+)-)?(\d)(?:[-.](\d)(?:\D|$))?`)
	blamesEffort = regexp.MustCompile(`thinking|effort|outputconfig|reasoning|betweentools`)

	noThinking   = provider.Fields{"thinking": anthropic.NewThinkingConfigDisabledParam()}
	betweenTools = provider.Fields{"thinking": anthropic.NewThinkingConfigBetweenToolsParam()}
)

// claude is what a model's name tells. It only says where to start: refusals teach the rest.
type claude struct {
	family  string
	version int // 0 for another model
}

func readName(name string) claude {
	parts := claudeName.FindStringSubmatch(name)
	if parts == nil {
		return claude{}
	}
	major, _ := strconv.Atoi(parts[2])
	minor, _ := strconv.Atoi(parts[3])
	return claude{parts[1], 10*major + minor}
}

func (c claude) before(version int) bool { return c.version != 0 && c.version < version }

func (m messages) Choices(request model.Request) ([]provider.Choice, *model.Error) {
	c := readName(m.model)
	effort := provider.Choice{Name: "effort", Blame: blamesEffort, Extra: true, Asked: request.Effort != ""}
	switch {
	case !request.Thinks():
		effort.Forms = c.leastThinking(effort.Asked)
	case !c.before(firstWithEffort):
		effort.Forms = []provider.Fields{c.atEffort(request.Effort)}
	case request.MaxTokens >= leastBudget+orderTokens:
		effort.Forms = []provider.Fields{withBudget(request)}
	default:
		return nil, &model.Error{Kind: model.Rejected, Public: fmt.Sprintf(
			"%s can think only with a limit of at least %d output tokens: raise the limit, or leave out the effort",
			m.model, leastBudget+orderTokens)}
	}
	effort.Forms = append(effort.Forms, nil)
	if c.version >= firstToThinkByDefault || c.version != 0 && request.Thinks() {
		request.Temperature = nil
	}
	choices := []provider.Choice{provider.Temperature(request), effort}
	// The platform's sidecar caches prefixes by itself.
	if request.Cache && !m.namesSeat {
		choices = slices.Insert(choices, 0, cacheMark(request))
	}
	return choices, nil
}

func cacheMark(request model.Request) provider.Choice {
	mark := provider.Fields{"cache_control": provider.Fields{"type": "ephemeral"}}
	system, user := provider.MarkedTexts(request, mark)
	return provider.CacheMark(provider.Fields{
		"system": system, "messages": []provider.Fields{{"role": "user", "content": user}},
	})
}

// leastThinking lists the ways to think little, best first. Only those that stop it altogether meet a demand for none.
func (c claude) leastThinking(noneAtAll bool) []provider.Fields {
	low := c.atEffort("low")
	switch {
	case c.before(firstToThinkByDefault):
		return nil
	case noneAtAll:
		return []provider.Fields{noThinking, betweenTools}
	case c.version < firstToAlwaysThink, c.family == "haiku":
		return []provider.Fields{noThinking, betweenTools, low}
	case c.family == "sonnet":
		return []provider.Fields{betweenTools, low}
	}
	return []provider.Fields{low}
}

func (c claude) atEffort(level string) provider.Fields {
	if level == "minimal" {
		level = "low" // Anthropic's least
	}
	fields := provider.Fields{"output_config": anthropic.OutputConfigParam{Effort: anthropic.OutputConfigEffort(level)}}
	if c.before(firstToThinkByDefault) {
		fields["thinking"] = anthropic.ThinkingConfigAdaptiveParam{}
	}
	return fields
}

// withBudget spreads the levels evenly from the least budget to all the room that there is.
func withBudget(request model.Request) provider.Fields {
	levels := model.Efforts[1:]
	spare := request.MaxTokens - orderTokens - leastBudget
	budget := leastBudget + spare*max(slices.Index(levels, request.Effort), 0)/(len(levels)-1)
	return provider.Fields{"thinking": anthropic.ThinkingConfigParamOfEnabled(int64(budget))}
}
