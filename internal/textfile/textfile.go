// Package textfile reads the files that people write by hand.
package textfile

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cogarena/internal/unpack"
)

// MaxMiB limits a prompt or a configuration.
const MaxMiB = 1

var errNotText = errors.New("it is not UTF-8 text; save it with that encoding")

// Read returns a file's text, as Decode does.
func Read(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := unpack.Plain(file, MaxMiB)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	text, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Decode turns bytes into text without a byte-order mark, and with LF ending its lines.
func Decode(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return "", errNotText
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}
