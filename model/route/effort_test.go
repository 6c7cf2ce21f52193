package route_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"cogarena/model"
	"cogarena/model/modeltest"
)

// choicesIn writes the fields of a call that vary with the model, without quotes.
func choicesIn(call modeltest.Call) string {
	body := maps.Clone(call.Body)
	for _, name := range []string{"model", "messages", "system", "stream", "max_tokens"} {
		delete(body, name)
	}
	text, _ := json.Marshal(body)
	return strings.ReplaceAll(string(text[1:len(text)-1]), `"`, "")
}

// refusing is a server that gives the words of the first pair whose first half is in a request.
func refusing(status int, pairs ...string) modeltest.Script {
	return func(call modeltest.Call) reply {
		body, _ := json.Marshal(call.Body)
		for i := 0; i < len(pairs); i += 2 {
			if strings.Contains(string(body), pairs[i]) {
				return reply{Status: status, Text: pairs[i+1]}
			}
		}
		return reply{Text: "ok"}
	}
}

func serve(t *testing.T, name string, script modeltest.Script) (model.Client, *modeltest.Server) {
	via, _, _ := strings.Cut(name, "/")
	server := modeltest.New(t, script)
	return named(t, name, server.Getenv(via)), server
}

const (
	warm       = "temperature:0.4"
	noTemplate = "chat_template_kwargs:{enable_thinking:false},"
	newOpenAI  = "max_completion_tokens:2000,prompt_cache_options:{mode:explicit},"
)

func atEffort(level string) model.Request {
	request := question
	request.Effort, request.MaxTokens = level, 2000
	return request
}

func TestEachModelIsFirstAskedInItsOwnWay(t *testing.T) {
	for _, test := range []struct{ name, effort, want string }{
		{"anthropic/claude-haiku-4-5", "", warm},
		{"anthropic/claude-sonnet-4-20250514", "none", warm},
		{"anthropic/claude-haiku-4-5-20251001", "minimal", "thinking:{budget_tokens:1024,type:enabled}"},
		{"anthropic/claude-haiku-4-5", "max", "thinking:{budget_tokens:1744,type:enabled}"},
		{"anthropic/claude-sonnet-4-6", "", warm},
		{"anthropic/claude-sonnet-4-6", "high", "output_config:{effort:high},thinking:{type:adaptive}"},
		{"anthropic/claude-haiku-5-5", "", "thinking:{type:disabled}"},
		{"anthropic/anthropic/claude-haiku-5.5", "minimal", "output_config:{effort:low}"},
		{"anthropic/claude-opus-5", "", "thinking:{type:disabled}"},
		{"anthropic/claude-sonnet-5-6", "", "thinking:{type:between_tools}"},
		{"anthropic/claude-opus-5-5", "", "output_config:{effort:low}"},
		{"anthropic/claude-opus-5-5", "xhigh", "output_config:{effort:xhigh}"},
		{"openai/gpt-4o-mini", "", warm},
		{"openai/gpt-5.4", "", "max_completion_tokens:2000,reasoning_effort:none," + warm},
		{"openai/gpt-6-luna", "", newOpenAI + "reasoning_effort:none," + warm},
		{"openai/gpt-6-luna", "high", newOpenAI + "reasoning_effort:high"},
		{"openai/gpt-6.2-sol", "", newOpenAI + "reasoning_effort:low"},
		{"openai/openai/gpt-oss-20b", "", "reasoning_effort:low," + warm},
		{"openai/gemini-3.8-flash", "", "reasoning_effort:none," + warm},
		{"openai/local", "", noTemplate + "reasoning_effort:none," + warm},
		{"openai/local", "low", "chat_template_kwargs:{enable_thinking:true},reasoning_effort:low," + warm},
	} {
		client, server := serve(t, test.name, modeltest.Saying("ok"))
		if _, err := client.Complete(t.Context(), atEffort(test.effort)); err != nil {
			t.Fatal(err)
		}
		if got := choicesIn(server.Calls()[0]); got != test.want {
			t.Errorf("%s at %q: sent %s, want %s", test.name, test.effort, got, test.want)
		}
	}
}

func TestRefusedFieldsAreLearnt(t *testing.T) {
	for title, test := range map[string]struct {
		name, effort string
		script       modeltest.Script
		refusals     int
		want         string
	}{
		"a model that must think": {"openai/gemini-9", "", refusing(400,
			`"none"`, "Reasoning is mandatory for this endpoint and cannot be disabled.",
			`"minimal"`, "Unsupported value: 'minimal'. Supported values are: 'low' and 'high'.",
		), 2, "reasoning_effort:low," + warm},
		"a renamed reasoning model": {"openai/m", "", refusing(400,
			"max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
			"temperature", "'temperature' is not supported while reasoning.",
			"chat_template", "Unknown parameter: 'chat_template_kwargs'.",
		), 3, "max_completion_tokens:2000,reasoning_effort:none"},
		"a strict server": {"openai/gpt-6-luna", "", refusing(422,
			"reasoning_effort", "reasoning_effort: Extra inputs are not permitted",
			"prompt_cache", "prompt_cache_options: Extra inputs are not permitted",
			"max_completion", "max_completion_tokens: Extra inputs are not permitted",
		), 3, warm},
		"a server that does not say why": {"openai/m", "", refusing(400, "chat_template", "Bad request"), 1, warm},
		"a chat template's own check": {"openai/m", "", refusing(500,
			`"none"`, "Unexpected reasoning effort none",
		), 1, noTemplate + "reasoning_effort:minimal," + warm},
		"a model with no such setting": {"openai/gpt-4o", "high", refusing(400,
			"reasoning_effort", "Unrecognized request argument supplied: reasoning_effort",
		), 1, warm},
		"a Claude that must think": {"anthropic/m", "", refusing(400,
			"temperature", "`temperature` is deprecated for this model.",
			"disabled", `"thinking.type.disabled" is not supported for this model.`,
			"between_tools", `"thinking.type.between_tools" is not supported for this model.`,
		), 3, "output_config:{effort:low}"},
		"an old gateway": {"anthropic/claude-haiku-5-5", "", refusing(400,
			"thinking", "thinking: Extra inputs are not permitted",
		), 1, ""},
	} {
		client, server := serve(t, test.name, test.script)
		for range 2 {
			if got, err := client.Complete(t.Context(), atEffort(test.effort)); got.Text != "ok" {
				t.Errorf("%s: got %+v, %v", title, got, err)
			}
		}
		calls := server.Calls()
		if got := choicesIn(calls[len(calls)-1]); got != test.want || len(calls) != test.refusals+2 {
			t.Errorf("%s: call %d sent %s", title, len(calls), got)
		}
	}
}

func TestAnEffortThatCannotBeMetIsAnError(t *testing.T) {
	script := refusing(400,
		`"xhigh"`, "Unsupported value: 'reasoning_effort' does not support 'xhigh' with this model.",
		`"thinking"`, "Thinking cannot be disabled for this model.")
	for name, effort := range map[string]string{
		"openai/gpt-6-luna": "xhigh", "anthropic/claude-opus-5-5": "none", model.Default: "high",
	} {
		client, _ := serve(t, name, script)
		request := question
		request.Effort = effort
		if got := failureOf(t, client, request); got.Kind != model.Rejected || !strings.Contains(got.Public, "effort") {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestARefusalOfSomethingElseTeachesNothing(t *testing.T) {
	client, server := serve(t, "openai/m", refusing(400, "long view", "cannot read {temperature, reasoning_effort}"))
	long := question
	long.User = "a long view"
	if got := failureOf(t, client, long); got.Kind != model.Rejected {
		t.Errorf("got %v", got)
	}
	if _, err := client.Complete(t.Context(), question); err != nil {
		t.Fatal(err)
	}
	if calls := server.Calls(); choicesIn(calls[len(calls)-1]) != choicesIn(calls[0]) {
		t.Errorf("sent %s, and later %s", choicesIn(calls[0]), choicesIn(calls[len(calls)-1]))
	}
}
