package arena_test

import (
	"cmp"
	"math"
	"strings"
	"testing"

	"cogarena/arena"
	"cogarena/arena/report"
	"cogarena/arena/schedule"
	"cogarena/arena/workbench"
	"cogarena/games"
	"cogarena/internal/standin"
	"cogarena/model/modeltest"
)

// longPrompt evaluates a strategy that takes the stable prefix past a thousand tokens.
func longPrompt(modelName string, flex bool) arena.Request {
	r := request(schedule.Eval, briefTandem, "1..2", "say 0.5 0", "porter")
	r.Policies[0].Prompt += strings.Repeat("\nKeep the couch level.", 150)
	r.Policies[0].Model, r.Prices, r.Setup.Flex = modelName, nil, flex
	return r
}

func TestReportsAndEstimatesAllowForSavings(t *testing.T) {
	for _, test := range []struct {
		model             string
		askFlex           bool
		tier              string
		cache, flex       bool
		estimated, report string
	}{
		{model: "anthropic/claude-haiku-4-5"},
		{model: "openai/local"},
		{model: "anthropic/claude-haiku-5-5", cache: true, estimated: "provider's cache", report: "cache served"},
		{model: "openai/gpt-6-luna", cache: true, estimated: "provider's cache", report: "less than the full price"},
		{model: "openai/gpt-6-luna", askFlex: true, cache: true, flex: true, estimated: "flex", report: "by the flex"},
		{model: "openai/gpt-6-luna", askFlex: true, tier: "default", cache: true, report: "did not serve"},
	} {
		b := newBench(t, func(call modeltest.Call) modeltest.Reply {
			reply := carrier(call)
			reply.Tier = test.tier
			return reply
		})
		planned, err := b.Schedule(t.Context(), longPrompt(test.model, test.askFlex))
		b.must(err)
		estimate, err := b.Estimate(t.Context(), planned, arena.Options{})
		b.must(err)
		r := b.finish(longPrompt(test.model, test.askFlex))
		expectText(t, strings.Join(estimate.InWords(planned), " "), test.estimated)
		expectText(t, r.SpendInWords(), test.report)
		if !test.cache {
			if r.Saved != nil || estimate.Saved.Total() != 0 || b.server.Calls()[1].Marked != "" {
				t.Errorf("%+v: saved %+v, and expected to save %+v", test, r.Saved, estimate.Saved)
			}
			continue
		}
		use, price := r.Policies[0].Model, planned.Prices[test.model]
		full := (price.Input*float64(use.InputTokens) + price.Output*float64(use.OutputTokens)) / 1e6
		if saved := r.Saved; saved.Cache <= 0 || test.flex != (saved.Flex > 0) ||
			math.Abs(*r.Cost+saved.Cache+saved.Flex-full) > 1e-8 {
			t.Errorf("%+v: paid %v of %v, and saved %+v", test, *r.Cost, full, saved)
		}
		if test.askFlex != (use.InTimeShare == nil) {
			t.Errorf("%+v: the share in time is %v", test, use.InTimeShare)
		}
	}
}

func TestFlexRepliesServeOtherRunsUntimed(t *testing.T) {
	b := newBench(t, carrier)
	b.public = true
	b.finish(longPrompt("openai/gpt-6-luna", true))
	again := b.finish(longPrompt("openai/gpt-6-luna", false))
	if use := again.Policies[0].Model; again.Calls != 0 || use.Untimed != use.Turns || use.InTimeShare != nil {
		t.Errorf("the second run paid for %d calls, and used the model as %+v", again.Calls, use)
	}
}

func TestFlexIsRefusedBeforeAnyCall(t *testing.T) {
	b := newBench(t, carrier)
	hosted := longPrompt("openai/gpt-6-luna", true)
	hosted.Setup.HostedTiming = true
	for want, r := range map[string]arena.Request{
		"claude-haiku-5-5 has no flex tier": longPrompt("anthropic/claude-haiku-5-5", true),
		"gpt-6.2-sol has no flex tier":      longPrompt("openai/gpt-6.2-sol", true),
		"cannot go with --hosted-timing":    hosted,
	} {
		if _, err := b.Schedule(t.Context(), r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// BenchmarkSavings plays each game's starter prompt against a server that caches as the providers document, and
// reports the share of the full price that was saved, beside the estimate's.
func BenchmarkSavings(b *testing.B) {
	for _, p := range games.All() {
		for _, name := range []string{
			"anthropic/claude-haiku-4-5", "anthropic/claude-haiku-5-5", "openai/gpt-6-luna", "openai/gpt-6-luna flex",
		} {
			info := p.Game().Info()
			b.Run(info.Name+"/"+name, func(b *testing.B) {
				run := newBench(b, new(standin.Model).Script())
				r := request(schedule.Eval, info.Name, "1..4")
				modelName, flex := strings.CutSuffix(name, " flex")
				starter, err := info.CleanPrompt(info.Starter)
				run.must(err)
				r.Policies = []workbench.Policy{{Name: "starter", Prompt: starter, Model: modelName}}
				r.Setup.Flex = flex
				planned, err := run.Schedule(b.Context(), r)
				run.must(err)
				estimate, err := run.Estimate(b.Context(), planned, arena.Options{})
				run.must(err)
				figures := run.finish(r)
				saved := cmp.Or(figures.Saved, &report.Saved{})
				b.ReportMetric(float64(figures.Calls), "calls")
				b.ReportMetric(100*(saved.Cache+saved.Flex)/(*figures.Cost+saved.Cache+saved.Flex), "%saved")
				b.ReportMetric(100*estimate.Saved.Total()/(estimate.Total.Cost+estimate.Saved.Total()), "%estimated")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}
