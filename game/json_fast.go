//go:build amd64 || arm64

package game

import fastjson "github.com/segmentio/encoding/json"

func appendJSON(text []byte, value any) ([]byte, error) {
	return fastjson.Append(text, value, fastjson.TrustRawMessage)
}

func decodeJSON(text []byte, value any) error { return fastjson.Unmarshal(text, value) }
