// Command native is the C library behind the Python package. It only carries bytes to and from package gym.
package main

/*
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// The caller's arrays, sized for the batch. Only a step and a reset use them.
typedef struct {
	uint8_t *observations;
	double *rewards, *scores;
	bool *asked, *done;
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

// cogarenaCall is gym.Server.Serve. What it returns, unless null, must go to cogarenaFree.
//
//export cogarenaCall
func cogarenaCall(handle C.int64_t, call *C.char, arrays *C.cogarena_arrays) *C.char {
	mapArrays := func(episodes, learners, observationBytes, actionFields int) ([]float64, gym.Frame) {
		seats := episodes * learners
		return unsafe.Slice((*float64)(arrays.actions), seats*actionFields), gym.Frame{
			Observations: unsafe.Slice((*byte)(arrays.observations), seats*observationBytes),
			Rewards:      unsafe.Slice((*float64)(arrays.rewards), seats),
			Scores:       unsafe.Slice((*float64)(arrays.scores), seats),
			Asked:        unsafe.Slice((*bool)(arrays.asked), seats),
			Done:         unsafe.Slice((*bool)(arrays.done), episodes),
		}
	}
	answer := server.Serve(int64(handle), []byte(C.GoString(call)), mapArrays)
	if answer == nil {
		return nil
	}
	return C.CString(string(answer))
}

//export cogarenaFree
func cogarenaFree(answer *C.char) { C.free(unsafe.Pointer(answer)) }

func main() {}
