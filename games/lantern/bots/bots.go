// Package bots holds Lantern's two baselines, which read the true state.
package bots

import "cogarena/games/lantern/sim"

// move is an order that names no crate.
func move(intent sim.Intent, target sim.Point, aim sim.AimMode, note string) sim.Order {
	return sim.Order{Intent: intent, Target: target, Crate: sim.NoCrate, Aim: aim, Note: note}
}

// crawl is a hider's silent move.
func crawl(intent sim.Intent, target sim.Point, note string) sim.Order {
	return sim.Order{Intent: intent, Target: target, Crate: sim.NoCrate, Crawl: true, Note: note}
}
