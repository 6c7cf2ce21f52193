package wasm

import (
	"bytes"
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"cogarena/game/frames"
	"cogarena/game/protocol"
	"cogarena/internal/viewer/review"
)

// gcPercent trades a few megabytes for a quicker first frame: the collector shares the page's one thread.
const gcPercent = 400

// Main gives web/static/bundle.js the documents that a server would, for a replay of any of the games.
// It never returns.
func Main(games ...protocol.Protocol) {
	debug.SetGCPercent(gcPercent)
	var playback *frames.Playback
	var reviewer *review.Reviewer
	js.Global().Set("cogarena", map[string]any{
		"open": export(func(args []js.Value) (any, error) {
			data := make([]byte, args[0].Length())
			js.CopyBytesToGo(data, args[0])
			file, err := protocol.Games(games).ReadReplay(bytes.NewReader(data))
			if err != nil {
				return nil, err
			}
			reviewer = review.New(file.Protocol.Game(), file.Replay, nil)
			playback, err = frames.New(file.Protocol, file.Replay)
			return nil, err
		}),
		"overview": export(func([]js.Value) (any, error) {
			return struct {
				*frames.Overview
				Sides []review.Side `json:"sides"`
			}{playback.Overview(), reviewer.Sides()}, nil
		}),
		"review": export(func(args []js.Value) (any, error) {
			return reviewer.Side(context.Background(), args[0].Int())
		}),
		"frames": export(func(args []js.Value) (any, error) {
			return playback.Frames(frames.Range{
				From: args[0].Int(), Stride: args[1].Int(), Count: args[2].Int(), Observer: args[3].Int(),
			})
		}),
		"verification": export(func([]js.Value) (any, error) { return playback.Verification(), nil }),
	})
	select {}
}

// export makes a JavaScript function that returns JSON text, or an Error.
func export(call func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		document, err := call(args)
		var text []byte
		if err == nil {
			text, err = json.Marshal(document)
		}
		if err != nil {
			return js.Global().Get("Error").New(err.Error())
		}
		return string(text)
	})
}
