package analysis

import "cogarena/game"

// Decisions lists what the seat of the options is asked in a replay. Each is a turn that At accepts.
func Decisions(g game.Game, replay game.Replay, options Options) (requests []game.Request, err error) {
	defer catchFault(&err)
	s, err := newDrillStudy(g, replay, options, []int{options.Seat})
	if err != nil {
		return nil, err
	}
	for _, p := range s.positions([]int{options.Seat}) {
		requests = append(requests, p.Request)
	}
	return requests, nil
}
