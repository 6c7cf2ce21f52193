// Package files reads input of a limited size, and writes a file whole or not at all.
package files

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"fmt"
	"io"
)

var (
	gzipMagic = []byte{0x1f, 0x8b}
	zlibMagic = []byte{0x78}
)

// Unpack reads all of r, which may be in gzip or zlib, and refuses more than limitMiB, packed or unpacked.
func Unpack(r io.Reader, limitMiB int) ([]byte, error) {
	data, err := ReadAll(r, limitMiB)
	if err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(data, gzipMagic):
		r, err = gzip.NewReader(bytes.NewReader(data))
	case bytes.HasPrefix(data, zlibMagic):
		r, err = zlib.NewReader(bytes.NewReader(data))
	default:
		return data, nil
	}
	if err == nil {
		data, err = ReadAll(r, limitMiB)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot unpack it: %w", err)
	}
	return data, nil
}

// ReadAll reads all of r, and refuses more than limitMiB.
func ReadAll(r io.Reader, limitMiB int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limitMiB)<<20+1))
	if len(data) > limitMiB<<20 {
		return nil, fmt.Errorf("it is over the limit of %d MiB", limitMiB)
	}
	return data, err
}
