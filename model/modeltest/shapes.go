package modeltest

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"

	"cogarena/model"
)

// bytesPerToken gives the token counts a plausible size.
const bytesPerToken = 4

type object = map[string]any

func readCall(r *http.Request) (Call, error) {
	call := Call{Path: r.URL.EscapedPath(), Header: r.Header, Slot: -1}
	var request struct {
		Model, System string
		Messages      []struct{ Role, Content string }
	}
	body, err := io.ReadAll(r.Body)
	if err = errors.Join(err, json.Unmarshal(body, &call.Body), json.Unmarshal(body, &request)); err != nil {
		return call, err
	}
	call.Model, call.System = cmp.Or(r.PathValue("model"), request.Model), request.System
	for _, message := range request.Messages {
		if message.Role == "system" {
			call.System = message.Content
		} else {
			call.User = message.Content
		}
	}
	if slot := r.Header.Get("X-Coworld-Player-Slot"); slot != "" {
		call.Slot, err = strconv.Atoi(slot)
	}
	return call, err
}

// Tokens is the count that the server reports for a text. A call's input is its System and User together.
func Tokens(text string) int { return (len(text) + bytesPerToken - 1) / bytesPerToken }

func message(call Call, reply Reply) object {
	stops := map[model.Stop]string{model.StopTokenLimit: "max_tokens", model.StopRefusal: "refusal"}
	content := []object{}
	if reply.Text != "" {
		content = append(content, object{"type": "text", "text": reply.Text})
	}
	return object{
		"id": "msg_" + strconv.Itoa(call.Number), "type": "message", "role": "assistant", "model": call.Model,
		"content": content, "stop_reason": cmp.Or(stops[reply.Stop], "end_turn"),
		"usage": object{"input_tokens": Tokens(call.System + call.User), "output_tokens": Tokens(reply.Text)},
	}
}

func completion(call Call, reply Reply) object {
	stops := map[model.Stop]string{model.StopTokenLimit: "length", model.StopRefusal: "content_filter"}
	var content any
	if reply.Text != "" {
		content = reply.Text
	}
	return object{
		"id": "chatcmpl-" + strconv.Itoa(call.Number), "object": "chat.completion", "model": call.Model,
		"choices": []object{{
			"index": 0, "message": object{"role": "assistant", "content": content},
			"finish_reason": cmp.Or(stops[reply.Stop], "stop"),
		}},
		"usage": object{"prompt_tokens": Tokens(call.System + call.User), "completion_tokens": Tokens(reply.Text)},
	}
}
