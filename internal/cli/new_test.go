package cli

import (
	"os"
	"testing"

	"cogarena/internal/testenv"
)

func TestNewSaysWhatToDo(t *testing.T) {
	clone := testenv.Root(t)
	s := newShell(t)
	s.fails(2, "pass --clone", "new", "dice")
	s.fails(2, "small letter", "new", "../Dice", "--clone", clone)
	s.fails(2, "called lantern already", "new", "lantern", "--clone", clone)
	if entries, _ := os.ReadDir("."); len(entries) > 0 {
		t.Errorf("a refusal left %v behind", entries)
	}
	s.contains(s.ok("new", "dice", "--clone", clone, "--dir", "my games/dice"), "cd 'my games/dice'\n")
	s.fails(2, "holds files already", "new", "dice", "--clone", clone, "--dir", "my games")
}
