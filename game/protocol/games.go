package protocol

import (
	"errors"
	"fmt"
	"io"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/internal/files"
)

// MaxReplayMiB limits a replay's unpacked size.
const MaxReplayMiB = 64

// Games are the games that a host was handed.
type Games []Protocol

// Names lists the games as the command line knows them.
func (games Games) Names() []string {
	names := make([]string, len(games))
	for i, p := range games {
		names[i] = p.Game().Info().Name
	}
	return names
}

// Find returns the game of that name.
func (games Games) Find(name string) (Protocol, error) {
	for _, p := range games {
		if p.Game().Info().Name == name {
			return p, nil
		}
	}
	return nil, game.Unknown("game", name, games.Names())
}

// ReplayFile is a replay together with its game.
type ReplayFile struct {
	game.Replay
	Protocol Protocol
	// Bytes are the unpacked file.
	Bytes []byte
}

// ReadReplay finds the game from a replay's bytes, which may be in gzip or zlib, and parses them.
func (games Games) ReadReplay(file io.Reader) (*ReplayFile, error) {
	data, err := files.Unpack(file, MaxReplayMiB)
	if err != nil {
		return nil, err
	}
	for _, p := range games {
		if !p.Game().Recognises(data) {
			continue
		}
		replay, err := p.Game().ReadReplay(data)
		if unsupported, ok := errors.AsType[*game.Unsupported](err); ok {
			if unsupported.Summary == nil {
				unsupported.Summary = jsondoc.Outline(data)
			}
			return nil, fmt.Errorf("this %s replay cannot be played or checked, because %w; "+
				"`cogarena replay summary` shows what it says of itself", p.Game().Info().Title, unsupported)
		}
		if err != nil {
			return nil, fmt.Errorf("damaged %s replay: %w", p.Game().Info().Title, err)
		}
		return &ReplayFile{Replay: replay, Protocol: p, Bytes: data}, nil
	}
	return nil, errors.New("not a replay of any known game")
}
