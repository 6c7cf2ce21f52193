package main

/*
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// What cogarenaNext found. After a new episode it gives that episode's first turn.
enum { cogarena_not_yet, cogarena_new_episode, cogarena_turn, cogarena_finished, cogarena_refused };

// What passes between a learner and its caller on each turn.
typedef struct {
	// The answer to the turn before, if there was one: text, or else numbers.
	const char *text;
	int64_t length;
	double *action;
	// Where the next turn's observation goes. If that is null, view is set instead, until the next call.
	uint8_t *observation;
	char *view;
	double score;
	int found;
} cogarena_exchange;
*/
import "C"

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/cgo"
	"time"
	"unsafe"

	"cogarena/game"
	"cogarena/game/env"
	"cogarena/games"
	"cogarena/internal/player"
)

// These entry points carry a player.Learner. Each returns null or an error's text. That, and the text of
// cogarenaSeat, must go to cogarenaFree.

// signalCheck is how often a wait returns to Python, which handles Ctrl-C only while its own code runs.
const signalCheck = 200 * time.Millisecond

type learner struct {
	*player.Learner
	turn   player.Turn
	spaces env.Spaces
	// found is what cogarenaNext last found, and view the last that it gave.
	found C.int
	view  *C.char
}

func withLearner(handle C.uintptr_t, use func(*learner) error) *C.char {
	return errorText(func() error { return use(cgo.Handle(handle).Value().(*learner)) })
}

func errorText(do func() error) (text *C.char) {
	defer func() {
		if fault := recover(); fault != nil {
			text = C.CString(fmt.Sprint("internal fault: ", fault))
		}
	}()
	if err := do(); err != nil {
		return C.CString(err.Error())
	}
	return nil
}

// cogarenaJoin takes the seat that an environment names. Go's own copy of that is as old as the library's loading.
//
//export cogarenaJoin
func cogarenaJoin(name, environment *C.char, oneEpisode C.bool, handle *C.uintptr_t) *C.char {
	return errorText(func() error {
		var variables map[string]string
		p, err := games.All().Find(C.GoString(name))
		if err := errors.Join(err, game.DecodeJSON([]byte(C.GoString(environment)), &variables)); err != nil {
			return err
		}
		joined, err := player.NewLearner(context.Background(), p, player.LearnerOptions{
			Getenv: func(name string) string { return variables[name] }, Log: os.Stderr, OneEpisode: bool(oneEpisode),
			Stuck: func() { os.Exit(1) },
		})
		if err == nil {
			*handle = C.uintptr_t(cgo.NewHandle(&learner{Learner: joined}))
		}
		return err
	})
}

// cogarenaNext answers the turn that it last gave, and waits for the next.
//
//export cogarenaNext
func cogarenaNext(handle C.uintptr_t, exchange *C.cogarena_exchange) *C.char {
	return withLearner(handle, func(l *learner) (err error) {
		previous := l.found
		defer func() { exchange.found = l.found }()
		if previous == C.cogarena_turn {
			l.found = C.cogarena_refused
			if err := l.answer(exchange); err != nil {
				return err
			}
		}
		if previous != C.cogarena_new_episode {
			l.turn, err = l.Next(signalCheck)
		}
		l.found = C.cogarena_not_yet
		switch {
		case errors.Is(err, player.ErrNotYet):
		case errors.Is(err, player.ErrFinished):
			l.found = C.cogarena_finished
		case err != nil:
			return err
		case l.turn.First && previous != C.cogarena_new_episode:
			l.found, l.spaces = C.cogarena_new_episode, l.turn.Spaces()
		default:
			l.found = C.cogarena_turn
			return l.show(exchange)
		}
		return nil
	})
}

func (l *learner) answer(exchange *C.cogarena_exchange) error {
	if exchange.text != nil {
		return l.Reply(C.GoStringN(exchange.text, C.int(exchange.length)))
	}
	return l.Act(unsafe.Slice((*float64)(exchange.action), len(l.spaces.Action)))
}

func (l *learner) show(exchange *C.cogarena_exchange) error {
	if exchange.observation != nil {
		earned, err := l.turn.Observe(unsafe.Slice((*byte)(exchange.observation), l.spaces.ObservationBytes()))
		exchange.score = C.double(earned)
		return err
	}
	view, err := l.turn.View()
	C.free(unsafe.Pointer(l.view))
	l.view = C.CString(string(view))
	exchange.view = l.view
	return err
}

// cogarenaSeat gives the seat's number and spaces, in JSON.
//
//export cogarenaSeat
func cogarenaSeat(handle C.uintptr_t, text **C.char) *C.char {
	return withLearner(handle, func(l *learner) error {
		*text = C.CString(string(game.AppendJSON(nil, struct {
			env.Spaces
			Seat int `json:"seat"`
		}{l.spaces, l.turn.Seat()})))
		return nil
	})
}

// cogarenaLeave frees the handle. The failure is empty if there was none.
//
//export cogarenaLeave
func cogarenaLeave(handle C.uintptr_t, failure *C.char) *C.char {
	return withLearner(handle, func(l *learner) error {
		l.Close(C.GoString(failure))
		C.free(unsafe.Pointer(l.view))
		cgo.Handle(handle).Delete()
		return nil
	})
}
