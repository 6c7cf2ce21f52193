//go:build !amd64 && !arm64

package game

import (
	"bytes"
	"encoding/json"
)

// appendJSON does without the fast encoder, which misplaces the fields of embedded structs on a 32-bit processor and
// would be a twelfth of the viewer's WebAssembly.
func appendJSON(text []byte, value any) ([]byte, error) {
	buffer := bytes.NewBuffer(text)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}

func decodeJSON(text []byte, value any) error { return json.Unmarshal(text, value) }
