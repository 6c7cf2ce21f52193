package replay

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"
	"unicode/utf8"

	"cogarena/game"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// A replay opens with these.
const (
	magic         = "COWLDTDM"
	formatVersion = 1
	gameName      = "tandem"
	gameVersion   = "1"
)

// The types of record that follow the header.
const (
	hashRecord = iota + 1
	inputRecord
	joinRecord
	leaveRecord
	chatRecord
	debugRecord
)

// maxChat is the most runes in a chat record's JSON.
const maxChat = 900

var le = binary.LittleEndian

// milliseconds is the time that a record carries for the tick about to be stepped.
func milliseconds(tick int) uint32 { return uint32(int64(tick) * 1000 / sim.TicksPerSecond) }

// Replay serialises the file. Its time stamp is zero, so the same play gives the same bytes.
func (r *Report) Replay() []byte {
	const hashBytes, entryBytes, headerBytes = 13, 264, 6 << 10
	entries, hashes := r.recording.entries, &r.recording.hashes
	file := make([]byte, 0, headerBytes+hashBytes*hashes.count()+entryBytes*len(entries))
	file = le.AppendUint16(append(file, magic...), formatVersion)
	file = le.AppendUint64(appendString(appendString(file, gameName), gameVersion), 0)
	file = appendSized(file, r.recording.appendHeader)

	for i := range hashes.count() {
		step := hashes.at(i)
		for ; len(entries) > 0 && entries[0].Tick < step.Tick; entries = entries[1:] {
			file = appendEntry(file, entries[0])
		}
		file = slices.Grow(file, hashBytes)[:len(file)+hashBytes]
		record := file[len(file)-hashBytes:]
		record[0] = hashRecord
		le.PutUint32(record[1:], uint32(step.Tick))
		le.PutUint64(record[5:], step.Hash)
	}
	for _, entry := range entries {
		file = appendEntry(file, entry)
	}
	return appendEntry(file, Entry{r.World.Tick, r.Standing()})
}

func appendString(file []byte, s string) []byte {
	return append(le.AppendUint16(file, uint16(len(s))), s...)
}

// appendSized is appendString for text that is written in place.
func appendSized(file []byte, write func([]byte) []byte) []byte {
	start := len(file)
	file = write(append(file, 0, 0))
	le.PutUint16(file[start:], uint16(len(file)-start-2))
	return file
}

func appendEntry(file []byte, entry Entry) []byte {
	begin := func(kind byte, index int) []byte {
		return append(le.AppendUint32(append(file, kind), milliseconds(entry.Tick)), byte(index))
	}
	switch fact := entry.Fact.(type) {
	case Halt:
		return file
	case Leave:
		return begin(leaveRecord, fact.Index)
	case Join:
		const noToken = ""
		file = appendString(begin(joinRecord, fact.Index), fact.Name)
		return appendString(le.AppendUint16(file, uint16(fact.Index)), noToken)
	}
	return appendSized(begin(chatRecord, 0), func(text []byte) []byte { return AppendChat(text, entry.Fact) })
}

// AppendChat adds the JSON that a file holds for a fact, cut to the format's limit.
func AppendChat(text []byte, fact any) []byte {
	start := len(text)
	tagged := func(kind string) []byte {
		return game.AppendKeys(append(append(append(text, `{"k":"`...), kind...), `"}`...), fact)
	}
	switch fact := fact.(type) {
	case *view.Record:
		text = fact.Append(text)
	case *Registration:
		text = tagged("register")
	case *Fallback:
		text = tagged("fallback")
	case *BudgetGuard:
		text = tagged("budget_guard")
	case *Results:
		text = append(game.AppendJSON(append(text, `{"k":"result","results":`...), fact), '}')
	}
	if len(text)-start <= maxChat {
		return text
	}
	return append(text[:start], fit(text[start:])...)
}

// fit brings a record within maxChat, by shortening its strings if that is enough.
func fit(record []byte) []byte {
	if utf8.RuneCount(record) <= maxChat {
		return record
	}
	if record[0] == '{' && json.Valid(record) {
		for _, limit := range [...]int{80, 40, 20, 10, 5, 2, 1, 0} {
			if shorter := clipValues(record, limit); utf8.RuneCount(shorter) <= maxChat {
				return shorter
			}
		}
	}
	return []byte(game.Clip(string(record), maxChat))
}

// clipValues clips every string but the keys in compact, valid JSON.
func clipValues(record []byte, limit int) (shorter []byte) {
	for {
		quote := bytes.IndexByte(record, '"')
		if quote < 0 {
			return append(shorter, record...)
		}
		var value string
		decoder := json.NewDecoder(bytes.NewReader(record[quote:]))
		_ = decoder.Decode(&value) // a string of valid JSON
		end := quote + int(decoder.InputOffset())
		if record[end] == ':' {
			shorter = append(shorter, record[:end]...)
		} else {
			shorter = game.AppendJSON(append(shorter, record[:quote]...), view.Text(game.Clip(value, limit)))
		}
		record = record[end:]
	}
}
