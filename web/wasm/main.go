//go:build js && wasm

// Command wasm is the static bundle's engine. It gives web/static/bundle.js the
// documents that a server would.
package main

import (
	"bytes"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"cogarena/game/film"
	"cogarena/games"
)

// gcPercent trades a few megabytes for a quicker first frame: the collector shares the page's one thread.
const gcPercent = 400

func main() {
	debug.SetGCPercent(gcPercent)
	var showing *film.Film
	open := export(func(args []js.Value) (any, error) {
		file := make([]byte, args[0].Length())
		js.CopyBytesToGo(file, args[0])
		recording, err := games.All().ReadReplay(bytes.NewReader(file))
		if err != nil {
			return nil, err
		}
		if showing, err = film.New(recording.Protocol, recording.Replay); err != nil {
			return nil, err
		}
		return showing.Overview(), nil
	})
	frames := export(func(args []js.Value) (any, error) {
		return showing.Frames(film.Shot{From: args[0].Int(), Stride: args[1].Int(), Count: args[2].Int(), Eye: args[3].Int()})
	})
	review := export(func([]js.Value) (any, error) { return showing.Review(), nil })
	js.Global().Set("cogarena", map[string]any{"open": open, "frames": frames, "review": review})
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
