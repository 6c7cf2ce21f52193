// Package gym steps batches of episodes for a learner, who calls in for each turn
// and gets flat arrays back. It is all that stands behind the Python package.
package gym

import (
	"cmp"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/game/protocol"
	"cogarena/game/settings"
)

// seedLimit is where following seeds wrap round. Every game takes those below it.
const seedLimit = 1 << 31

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
	slots   []slot
	threads int
	restart bool
	started bool
}

// Frame is where a batch writes. Each slice runs by episode and then, but for Done, by learner.
type Frame struct {
	Observations []byte
	// Rewards are those of the step, and Scores their sums over the episode that it belonged to.
	Rewards, Scores []float64
	// Asked marks the learners whose next action will count.
	Asked []bool
	// Done marks the episodes that the step ended.
	Done []bool
}

// Description is what a learner needs to know of a batch.
type Description struct {
	env.Spaces
	Seats []int `json:"seats"` // the learners'
}

// New sets up a batch, which Reset must start.
func New(games protocol.Games, options Options) (*Batch, error) {
	if options.Episodes < 1 || options.Episodes > MaxEpisodes {
		return nil, fmt.Errorf("num_envs is %d, but must be 1 to %d", options.Episodes, MaxEpisodes)
	}
	if options.Threads < 0 {
		return nil, fmt.Errorf("threads is %d, but must be at least 1, or 0 for one a core", options.Threads)
	}
	l, err := options.lineUp(games)
	if err != nil {
		return nil, err
	}
	b := &Batch{lineUp: l, slots: make([]slot, options.Episodes), restart: options.Restart}
	b.threads = min(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
	for i := range b.slots {
		b.slots[i] = slot{lineUp: l, paid: make([]float64, len(l.learners))}
		if b.slots[i].config, err = options.config(l.game); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Describe gives the learners' seats and spaces.
func (b *Batch) Describe() Description { return Description{b.spaces, b.learners} }

// Sizes gives the number of episodes, of learners in each, of bytes in an observation and of numbers in an action.
func (b *Batch) Sizes() (episodes, learners, observationBytes, actionFields int) {
	return len(b.slots), len(b.learners), b.observationBytes, len(b.spaces.Action)
}

// Reset starts episode i on seed+i. Each episode that follows it adds the size of the batch.
func (b *Batch) Reset(seed int64, out Frame) error {
	trial := b.slots[0].config
	trial.SetSeedAndNames(seed, b.names)
	if err := settings.Validate(trial); err != nil {
		return err
	}
	return b.begin(out, func(i int) int64 { return following(seed, i) })
}

// Next starts the episodes that follow the present ones.
func (b *Batch) Next(out Frame) error {
	if !b.started {
		return errNotStarted
	}
	return b.begin(out, func(i int) int64 { return following(b.slots[i].seed, len(b.slots)) })
}

func following(seed int64, by int) int64 {
	if by == 0 {
		return seed
	}
	return (seed + int64(by)) & (seedLimit - 1)
}

func (b *Batch) begin(out Frame, seed func(i int) int64) error {
	clear(out.Rewards)
	clear(out.Scores)
	clear(out.Done)
	b.started = true
	return b.each(func(i int) error {
		if err := b.slots[i].start(seed(i)); err != nil {
			return err
		}
		b.observe(i, out)
		return nil
	})
}

// Step plays every episode on to a learner's next turn. Actions run by episode,
// learner and field. A reply, by learner, takes the place of its action in the
// first episode. If any of them is refused, nothing has moved.
func (b *Batch) Step(actions []float64, replies map[int]string, out Frame) error {
	if !b.started {
		return errNotStarted
	}
	if b.slots[0].episode.Over() {
		return stateError("the episode is over: call reset")
	}
	ready, err := b.readReplies(replies)
	if err := cmp.Or(err, b.fit(actions)); err != nil {
		return err
	}
	width := len(actions) / len(b.slots)
	return b.each(func(i int) error {
		if i == 0 {
			return b.step(i, actions, ready, out)
		}
		return b.step(i, actions[i*width:], nil, out)
	})
}

func (b *Batch) step(i int, actions []float64, ready []game.Order, out Frame) error {
	s, first := &b.slots[i], i*len(b.learners)
	if err := s.step(actions, ready); err != nil {
		return err
	}
	s.pay(out.Rewards[first:], out.Scores[first:])
	out.Done[i] = s.episode.Over()
	if out.Done[i] && b.restart {
		if err := s.start(following(s.seed, len(b.slots))); err != nil {
			return err
		}
	}
	b.observe(i, out)
	return nil
}

func (b *Batch) observe(i int, out Frame) {
	first := i * len(b.learners)
	b.slots[i].observe(out.Observations[first*b.observationBytes:], out.Asked[first:])
}

// fit clips the actions in place.
func (b *Batch) fit(actions []float64) error {
	fields := b.spaces.Action
	for row := 0; len(actions) > 0; row, actions = row+1, actions[len(fields):] {
		for i := range fields {
			fitted, ok := fields[i].Fit(actions[i])
			if !ok {
				return b.refuse(row, &fields[i], actions[i])
			}
			actions[i] = fitted
		}
	}
	return nil
}

func (b *Batch) refuse(row int, field *env.Field, value float64) error {
	whose := fmt.Sprintf("seat %d", b.learners[row%len(b.learners)])
	if len(b.slots) > 1 {
		whose += fmt.Sprintf(" of env %d", row/len(b.learners))
	}
	return field.Refuse("the action of "+whose, value)
}

// share is how many episodes a thread takes at a time: enough to be worth waking it.
const share = 8

// each visits every episode. After a fault in a game, the batch must be reset.
func (b *Batch) each(visit func(i int) error) error {
	var next atomic.Int64
	work := func() (err error) {
		defer contain(&err)
		for first := 0; first < len(b.slots); {
			first = int(next.Add(share)) - share
			for i := first; i < min(first+share, len(b.slots)); i++ {
				if err := visit(i); err != nil {
					return err
				}
			}
		}
		return nil
	}
	var helpers errgroup.Group
	for range min(b.threads, len(b.slots)/share) - 1 {
		helpers.Go(work)
	}
	err := cmp.Or(work(), helpers.Wait())
	b.started = err == nil
	return err
}

// Record returns the first episode's match, once it is over.
func (b *Batch) Record() (game.Match, error) {
	if !b.started || !b.slots[0].episode.Over() {
		return nil, stateError("the episode is not over: step it to its end, and ask before the next reset")
	}
	return b.slots[0].episode.Match(), nil
}
