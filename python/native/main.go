// Command native is the C library behind the Python package. It only carries bytes to and from package gym.
package main

/*
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// The caller's arrays, sized for the batch. Only a step and a reset use them.
typedef struct {
	double *rewards, *scores, *values;
	bool *asked, *unreadable, *done;
	double *actions;
} cogarena_arrays;
*/
import "C"

import (
	"unsafe"

	"cogarena/games"
	"cogarena/internal/gym"
)

var server = gym.Server{Games: games.All()}

// cogarenaCall is gym.Server.Serve. Output takes the observations, states or picture of a call that gives them. What
// it returns, unless null, must go to cogarenaFree.
//
//export cogarenaCall
func cogarenaCall(handle C.int64_t, call *C.char, arrays *C.cogarena_arrays, output *C.uint8_t) *C.char {
	mapOutput := func(bytes int) []byte { return unsafe.Slice((*byte)(output), bytes) }
	mapArrays := func(episodes, learners, observationBytes, actionFields int) ([]float64, gym.Frame) {
		seats := episodes * learners
		return unsafe.Slice((*float64)(arrays.actions), seats*actionFields), gym.Frame{
			Observations: mapOutput(seats * observationBytes),
			Rewards:      unsafe.Slice((*float64)(arrays.rewards), seats),
			Scores:       unsafe.Slice((*float64)(arrays.scores), seats),
			Values:       unsafe.Slice((*float64)(arrays.values), seats),
			Asked:        unsafe.Slice((*bool)(arrays.asked), seats),
			Unreadable:   unsafe.Slice((*bool)(arrays.unreadable), seats),
			Done:         unsafe.Slice((*bool)(arrays.done), episodes),
		}
	}
	answer := server.Serve(int64(handle), []byte(C.GoString(call)), gym.Memory{Arrays: mapArrays, Output: mapOutput})
	if answer == nil {
		return nil
	}
	return C.CString(string(answer))
}

//export cogarenaFree
func cogarenaFree(answer *C.char) { C.free(unsafe.Pointer(answer)) }

func main() {}
