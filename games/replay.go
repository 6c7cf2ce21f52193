package games

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"

	"cogarena/game"
	"cogarena/game/protocol"
)

// MaxReplayBytes limits a replay's unpacked size.
const MaxReplayBytes = 64 << 20

// Recording is a replay together with its game.
type Recording struct {
	game.Replay
	Protocol protocol.Protocol
	// Bytes are the unpacked file.
	Bytes []byte
}

// ReadReplay finds the game from a replay's bytes, which may be in gzip or zlib, and parses them.
func ReadReplay(file io.Reader) (*Recording, error) {
	data, err := unpack(file)
	if err != nil {
		return nil, err
	}
	for _, p := range All() {
		if !p.Game().Recognises(data) {
			continue
		}
		replay, err := p.Game().ReadReplay(data)
		if err != nil {
			return nil, fmt.Errorf("damaged %s replay: %w", p.Game().Info().Title, err)
		}
		return &Recording{Replay: replay, Protocol: p, Bytes: data}, nil
	}
	return nil, errors.New("not a replay of any known game")
}

func unpack(file io.Reader) ([]byte, error) {
	data, err := readLimited(file)
	if err != nil {
		return nil, err
	}
	var packed io.Reader
	switch {
	case bytes.HasPrefix(data, []byte{0x1f, 0x8b}):
		packed, err = gzip.NewReader(bytes.NewReader(data))
	case bytes.HasPrefix(data, []byte{0x78}):
		packed, err = zlib.NewReader(bytes.NewReader(data))
	default:
		return data, nil
	}
	if err == nil {
		data, err = readLimited(packed)
	}
	if err != nil {
		return nil, fmt.Errorf("unpacking the replay: %w", err)
	}
	return data, nil
}

func readLimited(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxReplayBytes+1))
	if len(data) > MaxReplayBytes {
		return nil, fmt.Errorf("it is over the limit of %d MiB", MaxReplayBytes>>20)
	}
	return data, err
}
