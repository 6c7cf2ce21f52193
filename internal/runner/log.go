package runner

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

// adding returns a Spec.Log that adds each entry, and passes it on to next if there is one.
func (l *packedLog) adding(next func(episode.Entry)) func(episode.Entry) {
	return func(entry episode.Entry) {
		l.loose = append(l.loose, entry)
		if len(l.loose) == looseEntries {
			l.packed, l.loose = l.bytes(), nil
		}
		if next != nil {
			next(entry)
		}
	}
}

func (l *packedLog) bytes() []byte {
	return append(l.packed, store.Pack(episode.EncodeLog(l.loose))...)
}
