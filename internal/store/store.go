// Package store keeps runs, their episodes and the model replies that they paid for, in SQLite.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver
)

// DefaultDir is where runs live unless the user says otherwise.
const DefaultDir = ".cogarena"

const (
	databaseFile = "store.db"
	// In WAL mode a commit survives the death of the process without a sync, and readers never block the writer.
	connectionOptions = "?_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=synchronous(normal)&_pragma=foreign_keys(on)"
)

// migrations take the schema from each version to the next; the version is their count. Released ones never change.
var migrations = []string{`
	CREATE TABLE runs (
		id        INTEGER PRIMARY KEY AUTOINCREMENT,
		uid       TEXT NOT NULL UNIQUE,
		started   INTEGER NOT NULL,
		version   TEXT NOT NULL,
		headline  TEXT NOT NULL,
		planned   INTEGER NOT NULL,
		finished  INTEGER NOT NULL DEFAULT 0,
		max_calls INTEGER NOT NULL,
		max_cost  REAL NOT NULL,
		plan      TEXT NOT NULL
	) STRICT;
	CREATE TABLE episodes (
		run    INTEGER NOT NULL REFERENCES runs,
		number INTEGER NOT NULL,
		result TEXT NOT NULL,
		PRIMARY KEY (run, number)
	) STRICT, WITHOUT ROWID;
	CREATE TABLE recordings (
		run       INTEGER NOT NULL,
		number    INTEGER NOT NULL,
		replay    BLOB NOT NULL,
		decisions BLOB,
		PRIMARY KEY (run, number),
		FOREIGN KEY (run, number) REFERENCES episodes
	) STRICT;
	CREATE TABLE replies (
		episode TEXT NOT NULL,
		call    TEXT NOT NULL,
		payer   TEXT NOT NULL REFERENCES runs (uid),
		cost    REAL NOT NULL,
		reply   TEXT NOT NULL,
		PRIMARY KEY (episode, call, payer)
	) STRICT;
	CREATE INDEX replies_by_payer ON replies (payer, cost);`,
}

// Store is an open store. It is safe for concurrent use, also by several processes.
type Store struct {
	Dir string
	db  *sql.DB
}

// Exists reports whether dir holds a store, so that a command that only reads need not make one.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return err == nil
}

// Open opens the store in dir, making or upgrading it if need be.
func Open(ctx context.Context, dir string) (*Store, error) {
	s := &Store{Dir: dir}
	if err := s.open(ctx); err != nil {
		if s.db != nil {
			s.db.Close()
		}
		return nil, fmt.Errorf("opening the store %s: %w", dir, err)
	}
	return s, nil
}

func (s *Store) open(ctx context.Context) error {
	path, err := filepath.Abs(filepath.Join(s.Dir, databaseFile))
	if err != nil {
		return err
	}
	if err := makePrivateDir(s.Dir); err != nil {
		return err
	}
	// SQLite does not wait for a rival while it switches to WAL, so processes take turns at setting up.
	setUp := flock.New(filepath.Join(s.Dir, "open.lock"))
	if err := setUp.Lock(); err != nil {
		return err
	}
	defer setUp.Close()
	if !Exists(s.Dir) {
		// SQLite gives its journals the mode of this file.
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return err
		}
	}
	if s.db, err = sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+connectionOptions); err != nil {
		return err
	}
	// Goroutines then queue here, and not by sleeping on SQLite's lock.
	s.db.SetMaxOpenConns(1)
	return s.migrate(ctx)
}

// makePrivateDir hides a store from other users and from git, since it holds prompts
// and replies. In a folder that has other things in it, only the store's own files are hidden.
func makePrivateDir(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	ignore := filepath.Join(dir, ".gitignore")
	if err == nil && len(entries) == 0 {
		return errors.Join(os.Chmod(dir, 0o700), os.WriteFile(ignore, []byte("*\n"), 0o600))
	}
	if _, missing := os.Stat(ignore); err == nil && missing != nil {
		return os.WriteFile(ignore, []byte("/"+databaseFile+"*\n/open.lock\n/run-*.lock\n"), 0o600)
	}
	return err
}

func (s *Store) migrate(ctx context.Context) error {
	var version int
	if err := s.db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version); err != nil || version == len(migrations) {
		return err
	}
	if version > len(migrations) {
		return fmt.Errorf("it has format %d, and this release reads up to format %d: upgrade cogarena", version, len(migrations))
	}
	if _, err := s.db.ExecContext(ctx, "PRAGMA journal_mode = wal"); err != nil {
		return err
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, strings.Join(migrations[version:], "")+fmt.Sprintf("PRAGMA user_version = %d", len(migrations)))
		return err
	})
}

func (s *Store) transact(ctx context.Context, change func(*sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It fails only after a commit.
	if err := change(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// each calls scan for every row of a query.
func (s *Store) each(ctx context.Context, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return fmt.Errorf("reading the store: %w", err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return fmt.Errorf("reading the store: %w", err)
		}
	}
	return rows.Err()
}

// Close closes the store.
func (s *Store) Close() error { return s.db.Close() }
