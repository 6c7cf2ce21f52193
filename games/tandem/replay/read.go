package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
	"cogarena/games/tandem/replay/cursor"
	"cogarena/games/tandem/sim"
	"cogarena/games/tandem/view"
)

// maxUnhashed is the most ticks without a hash that a file may ask to have simulated.
const maxUnhashed = 2400

// Recognises looks for the magic bytes.
func Recognises(file []byte) bool { return bytes.HasPrefix(file, []byte(magic)) }

// Read parses a replay. It leaves the settings in the file's header to readSetup.
func Read(file []byte, readSetup func(header []byte) (*Setup, error)) (game.Replay, error) {
	p := parser{Cursor: cursor.Cursor{Rest: file}, Replay: new(Replay)}
	if err := p.readOpening(readSetup); err != nil {
		return nil, fmt.Errorf("reading the header: %w", err)
	}
	for len(p.Rest) > 0 {
		at := len(file) - len(p.Rest)
		if err := p.readRecord(); err != nil {
			return nil, fmt.Errorf("reading the record at byte %d: %w", at, err)
		}
	}
	p.inferHalt()
	if err := p.arrange(); err != nil {
		return nil, err
	}
	return p.Replay, nil
}

var errCutShort = errors.New("the file is cut short")

type parser struct {
	cursor.Cursor
	*Replay
	// latest is the time of the last record of each type.
	latest [debugRecord + 1]uint32
}

// text takes a string, and repairs its UTF-8.
func (p *parser) text() []byte {
	text := p.Sized()
	if utf8.Valid(text) {
		return text
	}
	p.repairs++
	return bytes.ToValidUTF8(text, []byte("\uFFFD"))
}

func (p *parser) readOpening(readSetup func([]byte) (*Setup, error)) (err error) {
	opening, format, name, version := p.Bytes(uint32(len(magic))), p.U16(), string(p.text()), string(p.text())
	p.U64() // when it was written
	config := p.text()
	switch {
	case p.Short:
		return errCutShort
	case string(opening) != magic || name != gameName:
		return errors.New("it is not Tandem's")
	case format != formatVersion || version != gameVersion:
		summary := game.Object{"format": format, "gameVersion": version}
		if json.Valid(config) {
			summary["config"] = json.RawMessage(config)
		}
		why := fmt.Sprintf("it has format %d and game version %s, but this program reads %d and %q",
			format, recording.Quote(version), formatVersion, gameVersion)
		return &game.Unsupported{Why: why, Summary: jsondoc.Summary(summary)}
	}
	p.headerText = config
	p.setup, err = readSetup(config)
	if err != nil {
		return err
	}
	return p.readCourse(config)
}

func (p *parser) readRecord() error {
	kind := p.U8()
	if kind == hashRecord {
		return p.readHash()
	}
	if kind < hashRecord || kind > debugRecord {
		return fmt.Errorf("unknown type %d", kind)
	}
	time, index := p.U32(), int(p.U8())
	var fact any
	switch kind {
	case inputRecord:
		p.U8()
		p.inputs++
	case joinRecord:
		fact = Join{index, string(p.text())}
		p.U16()   // the slot
		p.Sized() // the token
	case leaveRecord:
		fact = Leave{index}
	case chatRecord:
		fact = p.readChat(p.text())
	case debugRecord:
		p.Bytes(p.U32())
	}
	switch {
	case p.Short:
		return errCutShort
	case time < p.latest[kind]:
		return errors.New("its time runs backward")
	case fact != nil:
		p.Add(int((int64(time)*sim.TicksPerSecond+999)/1000), fact)
	}
	p.latest[kind] = time
	return nil
}

func (p *parser) readHash() error {
	tick, hash := int64(p.U32()), p.U64()
	switch {
	case p.Short:
		return errCutShort
	case tick <= int64(p.LastTick()):
		p.Rest, p.moreFollows = nil, true // only the first game counts
	case tick > int64(p.hashes.count())+maxUnhashed:
		return fmt.Errorf("it is for tick %d, but only %d hashes come before it", tick, p.hashes.count())
	default:
		p.hashes.add(sim.TickHash{Tick: int(tick), Hash: hash})
	}
	return nil
}

// chat has the keys of every kind of JSON record.
type chat struct {
	K string `json:"k"`
	view.Record
	Q                      []int64 `json:"q"` // hides the record's own, which would take a list of any length
	Policy, Kind, Baseline string
	recording.Failure
	Remaining int `json:"remaining_s"`
	Results   json.RawMessage
}

// writtenChat is a JSON record as the file has it.
type writtenChat struct {
	kind string
	text []byte
	// fact is nil if the record was skipped.
	fact any
}

// readChat returns a record's fact, or nil for one that is to be skipped.
func (p *parser) readChat(text []byte) (fact any) {
	c := chat{Record: view.Record{Turn: sim.None, Seat: sim.None}}
	if err := json.Unmarshal(text, &c); err == nil && c.K == "result" {
		p.results = c.Results
		return nil
	} else if err == nil {
		fact = c.fact()
	}
	p.chats = append(p.chats, writtenChat{c.K, text, fact})
	return fact
}

func (c *chat) fact() any {
	switch seated := c.Seat == sim.Fore || c.Seat == sim.Aft; {
	case c.K == "budget_guard":
		return &BudgetGuard{c.Turn, c.Remaining}
	case c.K == "register" && seated:
		return &Registration{c.Seat, c.Alias, c.Policy, c.Kind, c.Baseline}
	case c.K == "fallback" && seated:
		return &Fallback{c.Turn, c.Seat, c.Failure}
	case c.K == "order" && seated && len(c.Q) >= len(c.Record.Q):
		copy(c.Record.Q[:], c.Q)
		return new(c.Record)
	}
	return nil
}

// inferHalt works out from the results when the host ended play.
func (p *parser) inferHalt() {
	var results Results
	if json.Unmarshal(p.results, &results) != nil {
		return
	}
	switch results.EndRule {
	case sim.EndWallClock.String():
		p.Add(max(0, results.FinalTick-max(1, p.setup.Rules.GameOverTicks)), Halt{sim.EndWallClock})
	case sim.EndHostError.String():
		p.Add(p.LastTick(), Halt{sim.EndHostError})
	}
}

// arrange puts the entries in the order in which they apply, and checks the roster's changes.
func (p *parser) arrange() error {
	rank := func(entry Entry) int {
		switch entry.Fact.(type) {
		case Leave:
			return 0
		case Join:
			return 1
		}
		return 2
	}
	slices.SortStableFunc(p.entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Tick, b.Tick), rank(a)-rank(b))
	})
	present := 0
	for _, entry := range p.entries {
		switch fact := entry.Fact.(type) {
		case Join:
			if fact.Index != present || present == sim.Seats {
				return fmt.Errorf("at tick %d a player joins as number %d, with %d present",
					entry.Tick, fact.Index, present)
			}
			present++
		case Leave:
			if fact.Index >= present {
				return fmt.Errorf("at tick %d player number %d leaves, with %d present",
					entry.Tick, fact.Index, present)
			}
			present--
		}
	}
	return nil
}
