package episode

import "math/rand/v2"

// DrawSeed returns a fresh seed that every game accepts.
func DrawSeed() int64 { return int64(rand.Int32()) }
