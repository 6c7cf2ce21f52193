// Package gym steps batches of episodes for a learner, who calls in for each turn
// and gets flat arrays back. It is all that stands behind the Python package.
package gym

import (
	"cmp"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/game/settings"
	"cogarena/internal/sketch"
)

// commonSeeds bounds the seeds that every game takes.
const commonSeeds = 1 << 31

// stateError is for a call that the state of a batch does not allow, as against one with a bad argument.
type stateError string

func (e stateError) Error() string { return string(e) }

const errNotStarted stateError = "no episode has begun: call reset first"

// contain turns a panic into an error. It must be deferred.
func contain(err *error) {
	if fault := recover(); fault != nil {
		*err = stateError(fmt.Sprint("internal fault: ", fault))
	}
}

// Batch is a number of episodes of one game and line-up. It is not safe for concurrent use.
type Batch struct {
	*lineUp
	slots     []slot
	threads   int
	skipEnded bool
	started   bool

	// actions, replies and out are those of the step in progress. Each has rows by episode and then by learner.
	actions []float64
	replies []*Reply
	out     Frame
	// stepSlot is the method step, bound once so that stepping allocates nothing.
	stepSlot func(i int) error
}

// Frame is where a batch writes. Each slice runs by episode and then, but for Done, by learner.
type Frame struct {
	Observations []byte
	// Asked marks the learners whose next action will count.
	Asked []bool
	// Values are what rewards are the changes in: the scores so far, or a review's values.
	Values []float64

	// The rest says what came of a step, and a reset leaves it alone.
	Rewards, Scores []float64
	// Unreadable marks the learners whose reply was no order.
	Unreadable []bool
	// Done marks the episodes that are over.
	Done []bool
}

// Description is what a learner needs to know of a batch.
type Description struct {
	env.Spaces
	Seats []int `json:"seats"` // the learners'
	// State is nil if the game gives none.
	State   *env.Spaces `json:"state"`
	Picture [3]int      `json:"picture"` // its shape
}

// New sets up a batch, which Reset must start.
func New(games protocol.Games, options Options) (*Batch, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	l, err := options.lineUp(games)
	if err != nil {
		return nil, err
	}
	rows := options.Episodes * len(l.learners)
	b := &Batch{
		lineUp: l, slots: make([]slot, options.Episodes), skipEnded: options.SkipEnded,
		threads: min(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0)),
		actions: make([]float64, rows*len(l.spaces.Action)), replies: make([]*Reply, rows),
	}
	b.stepSlot = b.step
	for i := range b.slots {
		b.slots[i] = slot{lineUp: l, players: make([]learner, len(l.learners))}
		if b.slots[i].config, err = options.config(l.game); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Describe gives the learners' seats and spaces.
func (b *Batch) Describe() Description {
	return Description{b.spaces, b.learners, b.state, [3]int{sketch.Height, sketch.Width, sketch.Channels}}
}

// Sizes gives the number of episodes, of learners in each, of bytes in an observation and of numbers in an action.
func (b *Batch) Sizes() (episodes, learners, observationBytes, actionFields int) {
	return len(b.slots), len(b.learners), b.observationBytes, len(b.spaces.Action)
}

// Reset starts some of the episodes afresh, each on its seed. The first Reset must start them all.
func (b *Batch) Reset(episodes []int, seeds []int64, out Frame) error {
	if !b.started && len(episodes) < len(b.slots) {
		return errNotStarted
	}
	for _, seed := range seeds {
		if seed >= 0 && seed < commonSeeds {
			continue
		}
		trial := b.slots[0].config
		trial.SetSeedAndNames(seed, b.names)
		if err := settings.Validate(trial); err != nil {
			return err
		}
	}
	return b.each(len(episodes), func(i int) error {
		s := &b.slots[episodes[i]]
		if err := s.start(seeds[i]); err != nil {
			return err
		}
		s.observe(&out, episodes[i]*len(b.learners))
		return nil
	})
}

// Observe writes again how every episode stands.
func (b *Batch) Observe(out Frame) error {
	if !b.started {
		return errNotStarted
	}
	return b.each(len(b.slots), func(i int) error {
		b.slots[i].observe(&out, i*len(b.learners))
		return nil
	})
}

// Step plays every episode on to a learner's next turn. Actions run by episode, learner and field. If any of them or
// of the replies is refused, nothing has moved.
func (b *Batch) Step(actions []float64, replies []Reply, out Frame) error {
	if err := b.checkRunning(); err != nil {
		return err
	}
	if len(replies) > 0 {
		defer clear(b.replies)
	}
	if err := b.placeReplies(replies); err != nil {
		return err
	}
	if err := b.fit(actions); err != nil {
		return err
	}
	b.out = out
	err := b.each(len(b.slots), b.stepSlot)
	b.out = Frame{} // the caller may free that memory
	return err
}

func (b *Batch) checkRunning() error {
	if !b.started {
		return errNotStarted
	}
	for i := 0; i < len(b.slots) && !b.skipEnded; i++ {
		if b.slots[i].episode.Over() {
			return stateError("the episode" + b.ofEnv(i) + " is over: call reset")
		}
	}
	return nil
}

func (b *Batch) step(i int) error {
	s, first := &b.slots[i], i*len(b.learners)
	if err := s.step(b.actions[first*len(b.spaces.Action):], b.replies[first:]); err != nil {
		return err
	}
	s.pay(&b.out, first)
	s.observe(&b.out, first)
	b.out.Done[i] = s.episode.Over()
	return nil
}

// fit takes the actions that count, as the game does.
func (b *Batch) fit(actions []float64) error {
	fields, row := b.spaces.Action, 0
	for i := range b.slots {
		for j := range b.slots[i].players {
			counts := b.slots[i].players[j].asked && b.replies[row] == nil
			for k := 0; counts && k < len(fields); k++ {
				at := row*len(fields) + k
				fitted, ok := fields[k].Fit(actions[at])
				if !ok {
					return fields[k].Refuse("the action of "+b.whose(row), actions[at])
				}
				b.actions[at] = fitted
			}
			row++
		}
	}
	return nil
}

func (b *Batch) whose(row int) string {
	return fmt.Sprint("seat ", b.learners[row%len(b.learners)], b.ofEnv(row/len(b.learners)))
}

func (b *Batch) ofEnv(episode int) string {
	if len(b.slots) == 1 {
		return ""
	}
	return fmt.Sprint(" of env ", episode)
}

// quickShare is how many episodes a thread takes at a time: enough to be worth waking it. One is, with roll-outs.
const quickShare = 8

// each visits the numbers below count. After a fault in a game, the batch must be reset.
func (b *Batch) each(count int, visit func(i int) error) (err error) {
	share := quickShare
	if b.rollOuts > 0 {
		share = 1
	}
	if threads := min(b.threads, count/share); threads > 1 {
		err = visitTogether(threads, count, share, visit)
	} else {
		err = visitRange(0, count, visit)
	}
	b.started = err == nil
	return err
}

func visitRange(first, end int, visit func(i int) error) (err error) {
	defer contain(&err)
	for i := first; i < end && err == nil; i++ {
		err = visit(i)
	}
	return err
}

func visitTogether(threads, count, share int, visit func(i int) error) error {
	var next atomic.Int64
	work := func() (err error) {
		for first := 0; first < count && err == nil; {
			first = int(next.Add(int64(share))) - share
			err = visitRange(first, min(first+share, count), visit)
		}
		return err
	}
	var helpers errgroup.Group
	for range threads - 1 {
		helpers.Go(work)
	}
	return cmp.Or(work(), helpers.Wait())
}
