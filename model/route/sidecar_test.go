package route_test

import (
	"encoding/json"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"cogarena/model"
	"cogarena/model/modeltest"
	"cogarena/model/route"
)

func TestTheSidecarIsAskedInTheFormatOfItsModel(t *testing.T) {
	for name, path := range map[string]string{
		"self-hosted/qwen3-8b": "/v1/chat/completions", "anthropic/claude-haiku-4.5": "/v1/messages",
	} {
		server := modeltest.New(t, modeltest.Saying("hello"))
		client := route.Hosted(t.Context(), lookup("COWORLD_LLM_ENDPOINT", server.URL, "COWORLD_LLM_MODEL", name,
			"OPENAI_API_KEY", "sidecar"), "", nil)
		response, err := client.Complete(t.Context(), model.Request{System: "s", User: "u", MaxTokens: 9, Seat: 3})
		if err != nil || response.Text != "hello" {
			t.Fatalf("%s gives %+v, %v", name, response, err)
		}
		call := server.Calls()[0]
		if call.Path != path || call.Model != name || call.Slot != 3 || call.Header.Get("Authorization") != "" {
			t.Errorf("the call to %s is %+v", name, call)
		}
	}
}

func TestACallsRecordGivesBackTheRequestAndHoldsNoPromptOrKey(t *testing.T) {
	request := model.Request{System: "<rules> é", User: "strategy, view", Stable: len("strategy,"), MaxTokens: 9}
	for _, name := range []string{"anthropic/claude-haiku-4-5", "openai/gpt-6"} {
		for _, reply := range []modeltest.Reply{
			{Text: "hello"}, {Status: http.StatusUnauthorized, Text: "bad key " + modeltest.Key},
		} {
			request.Cache = reply.Status == 0
			server := modeltest.New(t, func(modeltest.Call) modeltest.Reply { return reply })
			provider, _, _ := strings.Cut(name, "/")
			client, _ := route.Named(name, server.Getenv(provider))
			response, _ := client.Complete(t.Context(), request)
			var sent map[string]any
			err := json.Unmarshal(response.Call.Body(request.System, request.User), &sent)
			if want := server.Calls()[0].Body; err != nil || !reflect.DeepEqual(sent, want) {
				t.Errorf("%s was sent %v, but the record has %v", name, want, sent)
			}
			kept := string(response.Call.Request) + response.Call.Response
			for _, unwanted := range []string{"rules", "strategy", "view", modeltest.Key} {
				if strings.Contains(kept, unwanted) || response.Call.Status != max(reply.Status, http.StatusOK) {
					t.Errorf("the record has the status %d and holds %s", response.Call.Status, kept)
				}
			}
		}
	}
}
