package model

import (
	"bytes"
	"encoding/json"
)

// Call is the last HTTP exchange behind a Response, as it went over the wire. It is as private as the prompt.
type Call struct {
	// Request is the body that was sent, as Shorten leaves it.
	Request json.RawMessage `json:"request"`
	// Status and Response are empty if no whole answer came. So is a Response that is too long to keep.
	Status   int    `json:"http_status,omitempty"`
	Response string `json:"raw_response,omitempty"`
	// Model and StopReason are in the provider's own words, if it gave them.
	Model      string `json:"model,omitempty"`
	StopReason string `json:"stop_reason,omitempty"`
}

// spanKey is the only key of an object that stands for a part of the prompt. Its value is where that part starts and
// ends, in the bytes of the system prompt followed by the user's message.
const spanKey = "$prompt"

// Shorten replaces the prompt's texts in a request's body by their positions, so that no log holds them twice.
// It returns nil for a body that is not JSON.
func Shorten(body []byte, request Request) json.RawMessage {
	system, stable, whole := len(request.System), request.PrefixBytes(), len(request.System)+len(request.User)
	prompt := request.System + request.User
	spans := [][2]int{{0, system}, {system, whole}, {system, stable}, {stable, whole}}
	return rewrite(body, func(value any) any {
		text, _ := value.(string)
		for _, span := range spans {
			if text != "" && text == prompt[span[0]:span[1]] {
				return map[string]any{spanKey: span}
			}
		}
		return value
	})
}

// Body returns the request as it was sent, given the prompt that it was shortened by.
func (c *Call) Body(system, user string) json.RawMessage {
	prompt := system + user
	return rewrite(c.Request, func(value any) any {
		object, _ := value.(map[string]any)
		span, _ := object[spanKey].([]any)
		if len(span) != 2 {
			return value
		}
		start, end := position(span[0]), position(span[1])
		if start < 0 || start > end || end > int64(len(prompt)) {
			return value
		}
		return prompt[start:end]
	})
}

func position(value any) int64 {
	number, _ := value.(json.Number)
	position, _ := number.Int64()
	return position
}

// Decoder returns the request's settings: all of it but the model's name and the messages.
func (c *Call) Decoder() map[string]json.RawMessage {
	var settings map[string]json.RawMessage
	_ = json.Unmarshal(c.Request, &settings) // a damaged request has none
	for _, key := range []string{"model", "system", "messages"} {
		delete(settings, key)
	}
	return settings
}

// rewrite passes every value in a JSON document through change, from the leaves up.
func rewrite(document []byte, change func(any) any) json.RawMessage {
	var visit func(any) any
	visit = func(value any) any {
		switch value := value.(type) {
		case []any:
			for i := range value {
				value[i] = visit(value[i])
			}
		case map[string]any:
			for key := range value {
				value[key] = visit(value[key])
			}
		}
		return change(value)
	}
	var root any
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	if decoder.Decode(&root) != nil {
		return nil
	}
	rewritten, _ := json.Marshal(visit(root))
	return rewritten
}
