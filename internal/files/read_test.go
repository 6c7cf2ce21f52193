package files

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"io"
	"strings"
	"testing"
)

func TestUnpackReadsUpToTheLimit(t *testing.T) {
	for name, pack := range map[string]func(io.Writer) io.WriteCloser{
		"gzip": func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) },
		"zlib": func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) },
	} {
		packed := func(size int) []byte {
			var file bytes.Buffer
			w := pack(&file)
			_, _ = w.Write(make([]byte, size))
			w.Close()
			return file.Bytes()
		}
		if data, err := Unpack(bytes.NewReader(packed(1<<20)), 1); err != nil || len(data) != 1<<20 {
			t.Errorf("%s at the limit: %d bytes, %v", name, len(data), err)
		}
		if _, err := Unpack(bytes.NewReader(packed(1<<20+1)), 1); err == nil ||
			!strings.Contains(err.Error(), "over the limit of 1 MiB") {
			t.Errorf("%s past the limit: %v", name, err)
		}
		if _, err := Unpack(bytes.NewReader(packed(1000)[:15]), 1); err == nil {
			t.Errorf("%s cut short was accepted", name)
		}
	}
}
