package game

// ExecutionTeller is a Replay that holds each seat's controls, tick by tick.
type ExecutionTeller interface {
	// Execution returns the controls that followed from the answer to a request, or nil if it governed no tick.
	Execution(Request) *Execution
}

// Execution is one seat's controls over the ticks from Start up to End, as the platform's trajectories give them.
type Execution struct {
	Start int     `json:"start_tick"`
	End   int     `json:"end_tick"`
	Hz    float64 `json:"tick_hz"`
	// Encoding names the bytes of one tick: "i8-i8-i8-u8", "u8-u8" or "u8".
	Encoding string `json:"control_encoding"`
	Controls []byte `json:"seat_controls_b64"`
}
