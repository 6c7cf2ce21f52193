package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"cogarena/game"
	"cogarena/model"
)

const (
	barWidth = 32
	// plainInterval is the least time between progress lines when there is no terminal to redraw.
	plainInterval = 5 * time.Second
)

// progress shows how far a job has come, and any wait with its cause: as a bar
// on a terminal, and otherwise as an occasional line. It is safe for concurrent use.
type progress struct {
	out   io.Writer
	label string
	bars  *mpb.Progress
	bar   *mpb.Bar

	mu       sync.Mutex
	stage    string
	wait     model.Wait
	lastLine time.Time
}

func newPlainProgress(out io.Writer, label string) *progress {
	return &progress{out: out, label: label, lastLine: time.Now()}
}

func newProgress(out io.Writer, label string) *progress {
	p := newPlainProgress(out, label)
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.bars = mpb.New(mpb.WithOutput(out), mpb.WithWidth(barWidth))
		p.bar = p.bars.AddBar(0,
			mpb.PrependDecorators(decor.Any(func(s decor.Statistics) string {
				return p.heading() + counts(s.Current, s.Total)
			})),
			mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO),
				decor.Any(func(decor.Statistics) string { return p.waitInWords() })),
		)
	}
	return p
}

// counts is empty for a stage that has nothing to count.
func counts(done, total int64) string {
	if total == 0 {
		return ""
	}
	return fmt.Sprintf(" %d/%d", done, total)
}

// enter notes the stage that the counts are of, if the job has stages.
func (p *progress) enter(stage string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stage = stage
}

func (p *progress) heading() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return cmp.Or(p.stage, p.label)
}

// reach notes that done of total units are finished.
func (p *progress) reach(done, total int) {
	if p.bar != nil {
		p.bar.SetTotal(int64(total), false)
		p.bar.SetCurrent(int64(done))
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.lastLine) >= plainInterval {
		p.lastLine = time.Now()
		fmt.Fprintln(p.out, cmp.Or(p.stage, p.label)+counts(int64(done), int64(total)))
	}
}

// waiting notes that model calls are held up.
func (p *progress) waiting(wait model.Wait) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil && time.Now().After(p.wait.Until) {
		fmt.Fprintln(p.out, describeWait(wait))
	}
	if wait.Until.After(p.wait.Until) {
		p.wait = wait
	}
}

func (p *progress) waitInWords() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Now().After(p.wait.Until) {
		return ""
	}
	return "  " + describeWait(p.wait)
}

func describeWait(wait model.Wait) string {
	return fmt.Sprintf("waiting %v: %s", max(time.Until(wait.Until).Round(time.Second), time.Second),
		game.PrintableLine(wait.Cause))
}

// finish clears the bar.
func (p *progress) finish() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.bars.Wait()
	}
}
