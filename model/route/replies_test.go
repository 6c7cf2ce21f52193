package route_test

import (
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cogarena/model"
)

func TestReplyShapes(t *testing.T) {
	const (
		finished, cut, refused = model.StopFinished, model.StopTokenLimit, model.StopRefusal

		a, b     = `{"type":"text","text":"a"}`, `{"type":"text","text":"b"}`
		thinking = `{"type":"thinking","thinking":"hm","text":"hm"}`
		saysA    = `"choices":[{"message":{"content":"a"}}]`
		odd      = `"id":7,"model":null,"created":1767000000.25,"system_fingerprint":1,"usage":[],"error":{}`
	)
	for _, test := range []struct {
		via, body, text string
		stop            model.Stop
	}{
		{"anthropic", `{"content":[],"stop_reason":"max_tokens"}`, "", cut},
		{"anthropic", `{"content":null,"stop_reason":"model_context_window_exceeded"}`, "", cut},
		{"anthropic", `{"content":[],"stop_reason":"refusal"}`, "", refused},
		{"anthropic", `{"content":[` + thinking + `,` + a + `,` + b + `]}`, "ab", finished},
		{"anthropic", `{"content":[{"type":"text","text":"a\udc00` + "\xff" + `"}]}`, "a\uFFFD\uFFFD", finished},
		{"anthropic", `{"content":[` + a + `],` + odd + `}`, "a", finished},
		{"anthropic", `{"content":[` + a + `],"stop_sequence":0,"usage":{"input_tokens":"5"}}`, "a", finished},
		{"anthropic", `{"content":"a","stop_reason":"end_turn"}`, "a", finished},
		{"openai", `{"choices":[{"message":{"content":null,"reasoning":"hm"},"finish_reason":"length"}]}`, "", cut},
		{"openai", `{"choices":[{"message":{"content":""},"finish_reason":"model_length"}],"error":null}`, "", cut},
		{"openai", `{"choices":[{"finish_reason":null,"native_finish_reason":"MAX_TOKENS"}]}`, "", cut},
		{"openai", `{"choices":[{"message":{"refusal":"no"},"finish_reason":"stop"}]}`, "no", refused},
		{"openai", `{"choices":[{"finish_reason":"content_filter: PROHIBITED_CONTENT"}]}`, "", refused},
		{"openai", `{"choices":[{"message":{"content":[` + thinking + `,` + a + `,` + b + `]}}]}`, "ab", finished},
		{"openai", `{"choices":[{"index":"0","logprobs":[],"message":{"content":"a","refusal":{}}}]}`, "a", finished},
		{"openai", `{` + saysA + `,` + odd + `}`, "a", finished},
		{"openai", "\uFEFF\n\n{" + saysA + `,"error":""}`, "a", finished},
	} {
		header := http.Header{"Content-Type": {"text/plain"}}
		client, _ := connect(t, test.via, always(reply{Body: test.body, Header: header}))
		got, err := client.Complete(t.Context(), question)
		if err != nil || got.Text != test.text || got.Stop != test.stop {
			t.Errorf("%s gives %+v, %v", test.body, got, err)
		}
	}
}

func TestUsageIsWhatIsBilled(t *testing.T) {
	const prompt = `"prompt_tokens":1500,"completion_tokens":20`
	tokens := func(input, output, read, written int) model.Usage {
		return model.Usage{InputTokens: input, OutputTokens: output, CacheReadTokens: read, CacheWriteTokens: written}
	}
	usages := map[string]model.Usage{
		``:                              {},
		prompt:                          tokens(1500, 20, 0, 0),
		prompt + `,"total_tokens":2320`: tokens(1500, 820, 0, 0),
		prompt + `,"completion_tokens_details":{"reasoning_tokens":800}`:                    tokens(1500, 820, 0, 0),
		prompt + `,"total_tokens":1520,"completion_tokens_details":{"reasoning_tokens":15}`: tokens(1500, 20, 0, 0),
		prompt + `,"prompt_tokens_details":{"cached_tokens":900,"cache_write_tokens":40}`:   tokens(1500, 20, 900, 40),
		`"input_tokens":100,"cache_read_input_tokens":1000,"cache_creation_input_tokens":400,
			"output_tokens":90,"output_tokens_details":{"thinking_tokens":70}`: tokens(1500, 90, 1000, 400),
		`"prompt_tokens":"1500","completion_tokens":20.0,"total_tokens":null,"cost":null`: tokens(1500, 20, 0, 0),
		`"prompt_tokens":-1,"completion_tokens":-1,"cost":-1`:                             {},

		`"cost":0`:    {Charge: new(0.0)},
		`"cost":0.25`: {Charge: new(0.25)},
		`"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":2}`: {Charge: new(2.25)},
	}
	onBothAPIs(t, func(t *testing.T, via string) {
		for members, want := range usages {
			usage := `"usage":{` + members + `}}`
			client, _ := connect(t, via, always(reply{
				Body: `{"stop_reason":"end_turn","choices":[{"finish_reason":"stop"}],` + usage,
			}))
			if got, err := client.Complete(t.Context(), question); err != nil || !cmp.Equal(got.Usage, want) {
				t.Errorf("%s gives %+v, %v", members, got.Usage, err)
			}
			for _, failed := range []string{`{"choices":[],`, `{"choices":[{"finish_reason":"error"}],`} {
				client, _ = connect(t, via, always(reply{Body: failed + usage}))
				if got := failureOf(t, client, question); !cmp.Equal(got.Usage, want) {
					t.Errorf("%s%s gives %+v", failed, members, got.Usage)
				}
			}
		}
	})
}
