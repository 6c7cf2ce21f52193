package game

import (
	"bytes"
	"encoding/json"
	"math/bits"

	fastjson "github.com/segmentio/encoding/json"
)

// AppendJSON appends a value of one of a game's own types, which always encode.
// A json.RawMessage in it is trusted to be valid and compact, and copied as it is.
func AppendJSON(text []byte, value any) []byte {
	var err error
	if bits.UintSize == 64 {
		text, err = fastjson.Append(text, value, fastjson.TrustRawMessage)
	} else {
		// The fast encoder sorts fields by a 64-bit int, so here it would misplace those of embedded structs.
		buffer := bytes.NewBuffer(text)
		encoder := json.NewEncoder(buffer)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(value)
		text = bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	}
	if err != nil {
		panic(err)
	}
	return text
}
