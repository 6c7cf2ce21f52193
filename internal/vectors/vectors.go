// Package vectors reads the reference implementations' recorded outputs, in
// place, for the conformance tests. Names are relative to the vectors folder,
// as in "lantern/map.json".
package vectors

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cogarena/internal/testenv"
)

// Path locates a vector on disk.
func Path(t testing.TB, name string) string {
	t.Helper()
	dir := filepath.Join(testenv.Root(t), "..", "shared", "vectors")
	if _, err := os.Stat(dir); err != nil {
		testenv.Missing(t, "needs the reference vectors in "+dir)
	}
	return filepath.Join(dir, name)
}

// Glob returns the names that match a pattern, and fails if there are none.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	dir := Path(t, "")
	names, _ := filepath.Glob(filepath.Join(dir, pattern))
	if len(names) == 0 {
		t.Fatalf("no vector matches %s", pattern)
	}
	for i, name := range names {
		names[i] = filepath.ToSlash(name[len(dir)+1:])
	}
	return names
}

// Read returns a vector's bytes, unpacked if its name ends in .gz.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(t, name))
	if err == nil && strings.HasSuffix(name, ".gz") {
		var unpacked io.Reader
		if unpacked, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(unpacked)
		}
	}
	if err != nil {
		t.Fatalf("reading %s: %v", name, err)
	}
	return data
}

// Decode parses JSON into a T.
func Decode[T any](t testing.TB, data []byte) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("decoding %.200q: %v", data, err)
	}
	return value
}

// Load parses a vector that is one JSON value.
func Load[T any](t testing.TB, name string) T {
	t.Helper()
	return Decode[T](t, Read(t, name))
}

// Lines parses a vector that is one JSON value a line.
func Lines[T any](t testing.TB, name string) []T {
	t.Helper()
	var rows []T
	for line := range bytes.Lines(Read(t, name)) {
		rows = append(rows, Decode[T](t, line))
	}
	return rows
}

// Diff compares two JSON texts by value, and is empty if they are equal.
func Diff(t testing.TB, want, got []byte) string {
	t.Helper()
	wanted, gotten := Decode[any](t, want), Decode[any](t, got)
	if reflect.DeepEqual(wanted, gotten) {
		return ""
	}
	return cmp.Diff(wanted, gotten)
}
