// Package wasm is the whole main of a static viewer:
//
//	func main() { wasm.Main(mygame.Game) }
//
// Built with GOOS=js GOARCH=wasm, that program is the bundle's viewer.wasm. Run
// as an ordinary program, it writes the bundle's page files into the folder that
// its argument names, as web.WriteBundle does.
package wasm
