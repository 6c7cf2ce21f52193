package game

// AppendJSON appends a value of one of a game's own types, which always encode.
// A json.RawMessage in it is trusted to be valid and compact, and copied as it is.
func AppendJSON(text []byte, value any) []byte {
	text, err := appendJSON(text, value)
	if err != nil {
		panic(err)
	}
	return text
}

// AppendKeys adds the keys of a value to the JSON object with which text ends. Neither may be empty.
func AppendKeys(text []byte, value any) []byte {
	brace := len(text) - 1
	text = AppendJSON(text[:brace], value)
	text[brace] = ','
	return text
}

// DecodeJSON is a faster json.Unmarshal, for what AppendJSON wrote. After an error, value holds nothing of use.
func DecodeJSON(text []byte, value any) error { return decodeJSON(text, value) }
