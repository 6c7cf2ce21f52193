package store

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"testing"
)

func TestAStoreThatMayNotBeReadIsNotTakenForAnEmptyOne(t *testing.T) {
	dir := t.TempDir()
	s, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(s.Close(), os.Chmod(dir, 0)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = os.Chmod(dir, 0o700) }()
	// Root may read anything, so this thread opens files as somebody else.
	const nobody = 65534
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	_ = syscall.Setfsuid(nobody)
	defer func() { _ = syscall.Setfsuid(os.Geteuid()) }()

	if _, err := Open(t.Context(), dir); !Exists(dir) || !errors.Is(err, fs.ErrPermission) {
		t.Errorf("exists: %v; error: %v", Exists(dir), err)
	}
}
