package store

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"cogarena/arena/schedule"
	"cogarena/arena/spend"
)

func openRun(t *testing.T, dir string) (*Store, *Run) {
	t.Helper()
	s, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	run, err := s.Create(t.Context(),
		&schedule.Schedule{Variants: []string{"v"}, Seeds: []int64{1, 2, 3}, Lineups: [][]int{{0}}}, spend.Unlimited,
		Status{})
	if err != nil {
		t.Fatal(err)
	}
	return s, run
}

func TestAStoreIsPrivate(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd ?#% name")
	openRun(t, dir)
	entries, _ := os.ReadDir(dir)
	paths := []string{dir}
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	for _, path := range paths {
		if stat, err := os.Stat(path); err != nil || stat.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v, %v", path, stat.Mode(), err)
		}
	}
	if ignored, _ := os.ReadFile(filepath.Join(dir, ".gitignore")); string(ignored) != "*\n" || !Exists(dir) {
		t.Errorf(".gitignore holds %q", ignored)
	}
}

func TestAStoreInAFolderOfOtherThingsHidesOnlyItself(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	openRun(t, dir)
	ignored, _ := os.ReadFile(filepath.Join(dir, ".gitignore"))
	if !strings.HasPrefix(string(ignored), "/store.db*\n") {
		t.Errorf(".gitignore holds %q", ignored)
	}
}

func TestACommitIsWholeOrNothing(t *testing.T) {
	s, run := openRun(t, t.TempDir())
	episode := func(index int) Episode {
		return Episode{Result: schedule.Result{Index: index}, Replay: Pack([]byte("replay"))}
	}
	if err := s.Commit(t.Context(), run, []Episode{episode(1)}); err != nil {
		t.Fatal(err)
	}
	if err := s.Commit(t.Context(), run, []Episode{episode(0), episode(1)}); err == nil {
		t.Error("an episode was stored twice")
	}
	if results, err := s.Results(t.Context(), run); err != nil || results[0] != nil || results[1] == nil {
		t.Errorf("the results are %v, %v", results, err)
	}
}

func TestOneCommandPlaysARunAtATime(t *testing.T) {
	s, run := openRun(t, t.TempDir())
	release, err := s.Claim(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Claim(t.Context(), run); err == nil {
		t.Error("the run was claimed twice")
	}
	release()
	if release, err = s.Claim(t.Context(), run); err != nil {
		t.Fatal(err)
	}
	release()
}

func TestAStoreFromALaterReleaseIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	s, _ := openRun(t, dir)
	if _, err := s.db.ExecContext(t.Context(), "PRAGMA user_version = 99"); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "format 99") {
		t.Errorf("got %v", err)
	}
}

// scanHook is a column that calls a function as its row is read.
type scanHook func()

func (hook scanHook) Scan(any) error {
	hook()
	return nil
}

func TestARunThatEndsAsItIsReadIsNotTakenForInterrupted(t *testing.T) {
	dir := t.TempDir()
	player, run := openRun(t, dir)
	reader, _ := openRun(t, dir)
	release, err := player.Claim(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	finish := sync.OnceFunc(func() {
		run.State = Finished
		if err := player.Update(t.Context(), run); err != nil {
			t.Error(err)
		}
		release()
	})
	var h Heading
	if err := reader.find(t.Context(), "1", ", 0", &h, scanHook(finish)); err != nil || h.State != Finished {
		t.Errorf("it is read as %+v, %v", h, err)
	}
}
