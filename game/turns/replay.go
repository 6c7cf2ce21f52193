package turns

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"cogarena/game"
	"cogarena/game/jsondoc"
	"cogarena/game/recording"
	"cogarena/game/settings"
)

// leastRowBytes is fewer than any row takes, so it bounds the rows in a file.
const leastRowBytes = 40

// replay implements game.Replay.
type replay struct {
	config *config
	// orders are the rows of that type, by turn and then by seat.
	orders   []row
	ticks    int
	policies []seatPolicy
	// reason is empty for a match that is still being played.
	reason string

	// file and fileRows are what Verify compares with. Only a replay that was read has them.
	file     *replayFile
	fileRows []json.RawMessage
	// unknownRows holds the type of each of the file's rows that a later server may have added, by its index.
	unknownRows map[int]string
}

func newReplay(c *config, rows []row, ticks int) *replay {
	r := &replay{config: c, ticks: ticks}
	for _, entry := range rows {
		if entry.Type == rowOrder {
			r.orders = append(r.orders, entry)
		}
	}
	return r
}

func (k *kit) Recognises(data []byte) bool { return jsondoc.NamesProtocol(data, k.replayFamily()) }

func (k *kit) ReadReplay(data []byte) (game.Replay, error) {
	file := new(replayFile)
	if err := jsondoc.Read(data, file); err != nil {
		return nil, err
	}
	if err := recording.CheckLabel("protocol", file.Protocol, k.replayProtocol()); err != nil {
		return nil, err
	}
	c := k.NewConfig().(*config)
	_, err := settings.Apply(c, file.Config)
	if err == nil {
		err = settings.Validate(c)
	}
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	r := &replay{config: c.published(), file: file, unknownRows: map[int]string{}}
	r.policies, err = jsondoc.ReadList[seatPolicy]("policies", file.Policies, c.Seats)
	if err != nil {
		return nil, err
	}
	r.fileRows, err = jsondoc.ReadList[json.RawMessage]("events", file.Events, len(file.Events)/leastRowBytes)
	if err != nil {
		return nil, err
	}
	for i, text := range r.fileRows {
		if err := r.readRow(i, text); err != nil {
			return nil, fmt.Errorf("events[%d]: %w", i, err)
		}
	}
	if r.reason == "" {
		return nil, errors.New("its events have no end")
	}
	return r, nil
}

var (
	sources  = []game.Source{game.FromBot, game.FromModel, game.FromPlayer, game.FromFallback}
	rowTypes = []string{rowOrder, rowEvent, rowHash, rowEnd}
	reasons  = []string{reasonComplete, reasonDeadline, reasonFault}
)

// readRow keeps what re-simulation needs: the orders and the end. Verify checks the rest.
func (r *replay) readRow(index int, text json.RawMessage) (err error) {
	var read struct {
		row
		Order game.Object `json:"order"`
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&read)
	if read.Type != "" && !slices.Contains(rowTypes, read.Type) {
		r.unknownRows[index] = read.Type
		return nil
	}
	if err != nil {
		return err
	}
	switch entry := read.row; entry.Type {
	case rowEnd:
		if !slices.Contains(reasons, entry.Reason) || entry.Tick < 0 {
			return errors.New("the end needs a tick and a known reason")
		}
		r.ticks, r.reason = entry.Tick, entry.Reason
	case rowOrder:
		inOrder := len(r.orders) == 0 || compareOrders(r.orders[len(r.orders)-1], entry) < 0
		if !inOrder || !slices.Contains(sources, entry.Source) {
			return errors.New("an order is out of sequence, or has an unknown source")
		}
		entry.Order, err = r.config.kit.parseOrder(read.Order, r.config.Seats)
		r.orders = append(r.orders, entry)
	}
	return err
}

func compareOrders(a, b row) int {
	return cmp.Or(cmp.Compare(a.Turn, b.Turn), cmp.Compare(a.Seat, b.Seat))
}

func (r *replay) Config() game.Config { return r.config.published() }

func (r *replay) Recorded(request game.Request) (game.Decision, bool) {
	index, found := slices.BinarySearchFunc(r.orders, row{Turn: request.Turn, Seat: request.Seat}, compareOrders)
	if !found {
		return game.Decision{}, false
	}
	entry := r.orders[index]
	given := *entry.Order
	given.unchecked = true
	return recording.Decision(request, &given, string(entry.Source), 0, entry.Failures), true
}

func (r *replay) Summary() []byte {
	summary := r.config.header()
	if r.file != nil {
		summary.Results = r.file.Results
	}
	return jsondoc.Summary(summary)
}

func (r *replay) Verify() (game.Record, error) {
	if r.file == nil {
		return nil, errors.New("the match is still being played")
	}
	w := r.walk()
	c := check{replay: r, Checker: jsondoc.Checker{Optional: []string{"highlight", "mistake"}}}
	for compared, more := 0, true; more; {
		more = w.step()
		for ; compared < len(w.rows); compared++ {
			if err := c.matchRow(w.rows[compared]); err != nil {
				return nil, err
			}
		}
	}
	if w.err != nil {
		return nil, w.err
	}
	if !w.Over() || c.findRow() {
		return nil, recording.Mismatchf(w.tick, "the match does not end where its events do")
	}
	header := r.config.header()
	for _, key := range r.file.Unknown() {
		c.Note("key", key)
	}
	c.Survey(header.Config, r.file.Config)
	err := cmp.Or(
		c.Match("names", w.tick, header.Names, r.file.Names, nil),
		c.Match("policyNames", w.tick, header.PolicyNames, r.file.PolicyNames, nil),
		c.Match("results", w.tick, w.Results(), r.file.Results, nil),
	)
	if err != nil {
		return nil, err
	}
	return recording.Verified(w.match, c.coverage), nil
}

// check is one verification of a replay.
type check struct {
	*replay
	jsondoc.Checker
	// next is the index of the file's first row that has not been looked at.
	next int
}

// findRow moves past any unknown rows, and reports whether a row is left.
func (c *check) findRow() bool {
	for ; c.unknownRows[c.next] != ""; c.next++ {
		c.Note("event", c.unknownRows[c.next])
	}
	return c.next < len(c.fileRows)
}

func (c *check) matchRow(ours row) error {
	if !c.findRow() {
		return recording.Mismatchf(ours.Tick, "the events stop short")
	}
	index := c.next
	c.next++
	return c.Match(fmt.Sprintf("events[%d]", index), ours.Tick, encode(&ours), c.fileRows[index], nil)
}

func (c *check) coverage() game.Coverage {
	trusted := []string{"who played", "free text and failed attempts"}
	if c.reason != reasonComplete {
		trusted = append(trusted, "why play stopped")
	}
	return game.Coverage{Checked: "the orders, every turn and the results", Trusted: trusted, Unknown: c.Unknown()}
}

// walker re-simulates a replay a tick at a time.
type walker struct {
	*match
	replay *replay
	// err is why the walk could not go on: a missing order, or a fault of the rules.
	err error
}

func (r *replay) walk() *walker { return &walker{match: r.config.start(), replay: r} }

// step runs one tick, and reports false if there was none left. A match that was stopped early is then over too.
func (w *walker) step() (stepped bool) {
	if w.err != nil || w.Over() {
		return false
	}
	fault := attempt(func() {
		stepped = w.tick < w.replay.ticks && w.answer()
		switch {
		case stepped:
			w.runTick()
		case w.err != nil:
		case w.replay.reason == reasonDeadline:
			w.Stop(game.EndDeadline)
		case w.replay.reason == reasonFault:
			w.Stop(game.EndFault)
		}
	})
	if fault != nil {
		w.err = recording.Mismatchf(w.tick, "%v", fault)
	}
	return stepped && fault == nil
}

// answer gives the recorded orders, if a turn opens, and reports whether the replay has them all.
func (w *walker) answer() bool {
	requests, turn := w.Open()
	decisions := make([]game.Decision, len(requests))
	for i, request := range requests {
		var found bool
		decisions[i], found = w.replay.Recorded(request)
		if !found {
			w.err = recording.Mismatchf(w.tick, "there is no order for %v", Seat(request.Seat))
			return false
		}
	}
	if turn {
		w.Answer(decisions)
	}
	return true
}
