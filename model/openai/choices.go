package openai

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"cogarena/model"
	"cogarena/model/internal/provider"
)

// A model's name only says where to start. Refusals teach the rest.
var (
	// openAIReasoner needs max_completion_tokens, and refuses a temperature while it thinks.
	openAIReasoner = regexp.MustCompile(`^(gpt-[5-9]|o\d)`)
	neverThinks    = regexp.MustCompile(`^(chatgpt|gpt-[34])|non-reasoning`)
	alwaysThinks   = regexp.MustCompile(`^(o\d|gpt-oss|gpt-[\d.]+-astra|gpt-6\.\d+-sol)`)
	// noTemplateSwitch is a model whose thinking no chat template controls.
	noTemplateSwitch = regexp.MustCompile(`^(gpt-|o\d|chatgpt|gemini|grok|claude)`)
	paysForWrites    = regexp.MustCompile(`^gpt-(5\.[6-9]|[6-9])`)
)

var (
	wantsNewLimit   = regexp.MustCompile(`maxcompletiontokens|unsupported parameter\W+maxtokens`)
	refusesNewLimit = regexp.MustCompile(
		`(unrecogni[sz]ed|unknown|unsupported|extra).*maxcompletiontokens|maxcompletiontokens.*not permitted`)
	blamesTemplate = regexp.MustCompile(`chattemplatekwargs|enablethinking`)
	blamesEffort   = regexp.MustCompile(`reasoning|effort|thinking|'(none|minimal)'`)
	blamesCache    = regexp.MustCompile(`promptcache`)
)

func (c chat) Choices(request model.Request) ([]provider.Choice, *model.Error) {
	name := strings.ToLower(path.Base(c.model)) // a gateway puts the maker's name first
	if openAIReasoner.MatchString(name) && (request.Thinks() || alwaysThinks.MatchString(name)) {
		request.Temperature = nil
	}
	choices := []provider.Choice{provider.Temperature(request), tokenLimit(name, request.MaxTokens)}
	if !noTemplateSwitch.MatchString(name) {
		// vLLM and llama.cpp pass this to the model's chat template.
		fields := provider.Fields{"chat_template_kwargs": map[string]bool{"enable_thinking": request.Thinks()}}
		choices = append(choices, extra("template", blamesTemplate, fields))
	}
	if paysForWrites.MatchString(c.model) {
		// By default each whole prompt is written to the cache, at a surcharge, and no later prompt matches it.
		choices = append(choices, extra("cache", blamesCache, provider.Fields{"prompt_cache_options": explicit}))
		if request.Cache {
			choices = slices.Insert(choices, 0, cacheMark(request))
		}
	}
	return append(choices, effort(name, request.Effort)), nil
}

var explicit = provider.Fields{"mode": "explicit"}

func cacheMark(request model.Request) provider.Choice {
	system, user := provider.MarkedTexts(request, provider.Fields{"prompt_cache_breakpoint": explicit})
	fields := provider.Fields{"messages": messages(system, user), "prompt_cache_key": request.PrefixKey()}
	return provider.CacheMark(fields)
}

func extra(name string, blame *regexp.Regexp, forms ...provider.Fields) provider.Choice {
	return provider.Choice{Name: name, Forms: append(forms, nil), Blame: blame, Extra: true}
}

// tokenLimit prefers the older name, since servers that lack the newer one ignore it and set no limit.
func tokenLimit(name string, tokens int) provider.Choice {
	older, newer := provider.Fields{"max_tokens": tokens}, provider.Fields{"max_completion_tokens": tokens}
	if openAIReasoner.MatchString(name) {
		return provider.Choice{Name: "limit", Forms: []provider.Fields{newer, older}, Blame: refusesNewLimit}
	}
	return provider.Choice{Name: "limit", Forms: []provider.Fields{older, newer}, Blame: wantsNewLimit}
}

func effort(name, asked string) provider.Choice {
	levels := []string{"none", "minimal", "low"}
	switch {
	case asked != "":
		levels = []string{asked}
	case neverThinks.MatchString(name):
		levels = nil
	case alwaysThinks.MatchString(name):
		levels = []string{"low"}
	}
	var forms []provider.Fields
	for _, level := range levels {
		forms = append(forms, provider.Fields{"reasoning_effort": level})
	}
	choice := extra("effort", blamesEffort, forms...)
	choice.Asked = asked != ""
	return choice
}
