package main

/*
#include <stdbool.h>
#include <stdint.h>

// What cogarenaNext found.
enum { cogarena_not_yet, cogarena_turn, cogarena_first_turn, cogarena_finished };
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

// These entry points carry a player.Learner. Each returns null or an error's text. That and any other text that they
// give must go to cogarenaFree.

// signalCheck is how often a wait returns to Python, which handles Ctrl-C only while its own code runs.
const signalCheck = 200 * time.Millisecond

type learner struct {
	*player.Learner
	turn   player.Turn
	spaces env.Spaces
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

//export cogarenaNext
func cogarenaNext(handle C.uintptr_t, found *C.int) *C.char {
	return withLearner(handle, func(l *learner) (err error) {
		l.turn, err = l.Next(signalCheck)
		switch {
		case errors.Is(err, player.ErrNotYet):
			*found = C.cogarena_not_yet
		case errors.Is(err, player.ErrFinished):
			*found = C.cogarena_finished
		case err != nil:
			return err
		case l.turn.First:
			*found, l.spaces = C.cogarena_first_turn, l.turn.Spaces()
		default:
			*found = C.cogarena_turn
		}
		return nil
	})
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

//export cogarenaView
func cogarenaView(handle C.uintptr_t, text **C.char) *C.char {
	return withLearner(handle, func(l *learner) error {
		view, err := l.turn.View()
		if err == nil {
			*text = C.CString(string(view))
		}
		return err
	})
}

//export cogarenaObserve
func cogarenaObserve(handle C.uintptr_t, observation *C.uint8_t, score *C.double) *C.char {
	return withLearner(handle, func(l *learner) error {
		earned, err := l.turn.Observe(unsafe.Slice((*byte)(observation), l.spaces.ObservationBytes()))
		*score = C.double(earned)
		return err
	})
}

//export cogarenaAct
func cogarenaAct(handle C.uintptr_t, action *C.double) *C.char {
	return withLearner(handle, func(l *learner) error {
		return l.Act(unsafe.Slice((*float64)(action), len(l.spaces.Action)))
	})
}

//export cogarenaReply
func cogarenaReply(handle C.uintptr_t, text *C.char, length C.int) *C.char {
	return withLearner(handle, func(l *learner) error { return l.Reply(C.GoStringN(text, length)) })
}

// cogarenaLeave frees the handle. The failure is empty if there was none.
//
//export cogarenaLeave
func cogarenaLeave(handle C.uintptr_t, failure *C.char) *C.char {
	return withLearner(handle, func(l *learner) error {
		l.Close(C.GoString(failure))
		cgo.Handle(handle).Delete()
		return nil
	})
}
