package intmath

import (
	"testing"

	"pgregory.net/rapid"
)

func TestSqrtIsExactAroundEverySquare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		root := rapid.Int64Range(1, 1<<31-1).Draw(t, "root")
		for n, want := range map[int64]int64{root*root - 1: root - 1, root * root: root, root*root + 2*root: root} {
			if got := Sqrt(n); got != want {
				t.Fatalf("Sqrt(%d) = %d, want %d", n, got, want)
			}
		}
	})
}
