// Package unpack reads input of a limited size.
package unpack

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

// Any reads all of r, which may be in gzip or zlib, and refuses more than limitMiB, packed or unpacked.
func Any(r io.Reader, limitMiB int) ([]byte, error) {
	data, err := Plain(r, limitMiB)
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
		data, err = Plain(r, limitMiB)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot unpack it: %w", err)
	}
	return data, nil
}

// Plain reads all of r, and refuses more than limitMiB.
func Plain(r io.Reader, limitMiB int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limitMiB)<<20+1))
	if len(data) > limitMiB<<20 {
		return nil, fmt.Errorf("it is over the limit of %d MiB", limitMiB)
	}
	return data, err
}
