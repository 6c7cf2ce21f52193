package modeltest

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"cogarena/model"
)

// bytesPerToken gives the token counts a plausible size.
const bytesPerToken = 4

type object = map[string]any

// content is a string or a list of text blocks. Marked is its text up to the last mark for the cache.
type content struct{ text, marked string }

func (c *content) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &c.text) == nil {
		return nil
	}
	var blocks []struct {
		Type, Text string
		Control    struct{ Type string } `json:"cache_control"`
		Breakpoint struct{ Mode string } `json:"prompt_cache_breakpoint"`
	}
	if err := json.Unmarshal(data, &blocks); err != nil {
		return err
	}
	for _, block := range blocks {
		if block.Type != "text" || strings.TrimSpace(block.Text) == "" {
			return errors.New("a block must hold text")
		}
		c.text += block.Text
		if block.Control.Type == "ephemeral" || block.Breakpoint.Mode == "explicit" {
			c.marked = c.text
		}
	}
	return nil
}

func readCall(r *http.Request) (Call, error) {
	call := Call{Path: r.URL.EscapedPath(), Header: r.Header, Slot: -1}
	var request struct {
		Model    string
		System   content
		Messages []struct {
			Role    string
			Content content
		}
	}
	body, err := io.ReadAll(r.Body)
	if err = errors.Join(err, json.Unmarshal(body, &call.Body), json.Unmarshal(body, &request)); err != nil {
		return call, err
	}
	system, user := request.System, content{}
	for _, message := range request.Messages {
		if message.Role == "system" {
			system = message.Content
		} else {
			user = message.Content
		}
	}
	call.Model, call.System, call.User = cmp.Or(r.PathValue("model"), request.Model), system.text, user.text
	call.Marked = system.marked
	if user.marked != "" {
		call.Marked = system.text + user.marked
	}
	if slot := r.Header.Get("X-Coworld-Player-Slot"); slot != "" {
		call.Slot, err = strconv.Atoi(slot)
	}
	return call, err
}

// Tokens is the count that the server reports for a text. A call's input is its System and User together.
func Tokens(text string) int { return (len(text) + bytesPerToken - 1) / bytesPerToken }

func message(call Call, reply Reply, use cacheUse) object {
	stops := map[model.Stop]string{model.StopTokenLimit: "max_tokens", model.StopRefusal: "refusal"}
	content := []object{}
	if reply.Text != "" {
		content = append(content, object{"type": "text", "text": reply.Text})
	}
	return object{
		"id": "msg_" + strconv.Itoa(call.Number), "type": "message", "role": "assistant", "model": call.Model,
		"content": content, "stop_reason": cmp.Or(stops[reply.Stop], "end_turn"),
		"usage": object{
			"input_tokens": Tokens(call.System+call.User) - use.read - use.written, "output_tokens": Tokens(reply.Text),
			"cache_read_input_tokens": use.read, "cache_creation_input_tokens": use.written,
		},
	}
}

func completion(call Call, reply Reply, use cacheUse) object {
	stops := map[model.Stop]string{model.StopTokenLimit: "length", model.StopRefusal: "content_filter"}
	asked, _ := call.Body["service_tier"].(string)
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
		"usage": object{
			"prompt_tokens": Tokens(call.System + call.User), "completion_tokens": Tokens(reply.Text),
			"prompt_tokens_details": object{"cached_tokens": use.read, "cache_write_tokens": use.written},
		},
		"service_tier": cmp.Or(reply.Tier, asked, "default"),
	}
}
