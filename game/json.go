package game

import fastjson "github.com/segmentio/encoding/json"

// AppendJSON appends a value of one of a game's own types, which always encode.
// A json.RawMessage in it is trusted to be valid, and copied as it is.
func AppendJSON(text []byte, value any) []byte {
	text, err := fastjson.Append(text, value, fastjson.TrustRawMessage)
	if err != nil {
		panic(err)
	}
	return text
}
