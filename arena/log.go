package arena

import (
	"cogarena/episode"
	"cogarena/internal/store"
)

// looseEntries is enough for the packing to find what entries have in common.
const looseEntries = 24

// packedLog packs a decision log as it grows, since hundreds of episodes in play
// would otherwise hold a megabyte of prompts each. Packed pieces unpack as one.
type packedLog struct {
	packed []byte
	loose  []episode.Entry
}

func (l *packedLog) add(entry episode.Entry) {
	if l.loose = append(l.loose, entry); len(l.loose) == looseEntries {
		l.packed, l.loose = l.bytes(), nil
	}
}

func (l *packedLog) bytes() []byte {
	return append(l.packed, store.Pack(episode.EncodeLog(l.loose))...)
}
