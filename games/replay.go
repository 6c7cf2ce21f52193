package games

import (
	"errors"
	"fmt"
	"io"

	"cogarena/game"
	"cogarena/game/protocol"
	"cogarena/internal/unpack"
)

// MaxReplayMiB limits a replay's unpacked size.
const MaxReplayMiB = 64

// Recording is a replay together with its game.
type Recording struct {
	game.Replay
	Protocol protocol.Protocol
	// Bytes are the unpacked file.
	Bytes []byte
}

// ReadReplay finds the game from a replay's bytes, which may be in gzip or zlib, and parses them.
func ReadReplay(file io.Reader) (*Recording, error) {
	data, err := unpack.Any(file, MaxReplayMiB)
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
