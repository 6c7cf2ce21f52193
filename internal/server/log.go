package server

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"time"

	"cogarena/game"
	"cogarena/internal/uri"
)

const (
	// logBacklog is how many lines may wait to be posted; later ones are only printed.
	logBacklog     = 256
	logPostTimeout = 2 * time.Second
)

// logForwarder prints log lines, and posts them to a URI on a best-effort basis.
type logForwarder struct {
	io.Writer
	lines  chan []byte
	posted chan struct{}
	cancel context.CancelFunc
}

func forwardLog(stderr io.Writer, address string) *logForwarder {
	ctx, cancel := context.WithCancel(context.Background())
	f := &logForwarder{
		Writer: stderr, lines: make(chan []byte, logBacklog), posted: make(chan struct{}), cancel: cancel,
	}
	go func() {
		defer close(f.posted)
		for line := range f.lines {
			if address == "" {
				continue
			}
			response, err := uri.Send(ctx, http.MethodPost, address, "text/plain", line, logPostTimeout)
			if err == nil {
				response.Body.Close()
			}
		}
	}()
	return f
}

func (f *logForwarder) Write(line []byte) (int, error) {
	select {
	case f.lines <- bytes.Clone(line):
	default:
	}
	return f.Writer.Write(line)
}

// Close gives the backlog a moment to go out.
func (f *logForwarder) Close() {
	close(f.lines)
	defer f.cancel()
	defer time.AfterFunc(logPostTimeout, f.cancel).Stop()
	<-f.posted
}

// failureLog is a room that also logs why attempts failed.
type failureLog struct {
	*Room
	log *slog.Logger
}

func (f failureLog) Answered(decisions []game.Decision) {
	f.Room.Answered(decisions)
	for _, decision := range decisions {
		f.note(decision)
	}
}

func (f failureLog) PlanDelivered(plan game.Decision) {
	f.Room.PlanDelivered(plan)
	f.note(plan)
}

func (f failureLog) note(decision game.Decision) {
	for _, failure := range decision.Failures {
		// A seat that cannot be asked at all would say so every turn.
		if failure.Attempt > 0 {
			f.log.Warn("attempt failed", "slot", decision.Seat, "turn", decision.Turn, "attempt", failure.Attempt,
				"cause", failure.Cause, "detail", failure.Detail)
		}
	}
}
