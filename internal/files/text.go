package files

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTextMiB limits a prompt or a configuration.
const MaxTextMiB = 1

var errNotText = errors.New("it is not UTF-8 text; save it with that encoding")

// ReadText returns a file's text, as DecodeText does.
func ReadText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := ReadAll(file, MaxTextMiB)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	text, err := DecodeText(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// DecodeText turns bytes into text without a byte-order mark, and with LF ending its lines.
func DecodeText(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return "", errNotText
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}
