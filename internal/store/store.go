// Package store keeps runs, their episodes and the model replies that they paid for, in SQLite.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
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
	connectionOptions = "?_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=synchronous(normal)" +
		"&_pragma=foreign_keys(on)&_pragma=temp_store(memory)"
)

// addedTables are made in any store that lacks them. Release 0.1.0 ignores them, so they leave the format as it is,
// and that release can still resume the runs that it began.
var addedTables = []string{statusesTable, batchesTable, reviewsTable, stepsTable, briefsTable, waitsTable}

const statusesTable = `statuses (
	run    INTEGER PRIMARY KEY,
	state  TEXT NOT NULL,
	reason TEXT NOT NULL,
	status TEXT NOT NULL
) STRICT`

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
	// readOnly is why the store cannot be written, if it cannot.
	readOnly error
}

// Exists reports whether dir holds a store, so that a command that only reads need not make one.
// A folder that may not be entered counts, so that it is reported as that and not as empty.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return err == nil || errors.Is(err, fs.ErrPermission)
}

// Open opens the store in dir, making or upgrading it if need be. One that cannot be written is opened for reading.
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
	// SQLite does not wait for a rival while it switches to WAL, so processes take turns at setting up.
	setUp := flock.New(filepath.Join(s.Dir, "open.lock"))
	defer setUp.Close()
	if err = makePrivateDir(s.Dir); err == nil {
		err = setUp.Lock()
	}
	if err == nil {
		err = checkWritable(path)
	}
	if err != nil && Exists(s.Dir) {
		s.readOnly = fmt.Errorf("the store %s can only be read: %w", s.Dir, err)
		if err = s.openToRead(ctx, path); err != nil {
			return cmp.Or(checkReadable(path), err)
		}
		return nil
	}
	if err == nil {
		err = s.connect(path, "")
	}
	if err == nil {
		err = s.migrate(ctx)
	}
	if err == nil {
		err = s.addTables(ctx, "CREATE TABLE IF NOT EXISTS ")
	}
	return err
}

// checkWritable makes sure of the database, and of the folder, where its journals go. They take its mode.
// It does not open a database that exists: closing it would drop this process's other locks on it.
func checkWritable(path string) error {
	probe, err := os.CreateTemp(filepath.Dir(path), databaseFile)
	if err != nil {
		return err
	}
	probe.Close()
	stat, err := os.Stat(path)
	if err != nil {
		return os.Rename(probe.Name(), path)
	}
	if err := os.Remove(probe.Name()); err != nil || stat.Mode()&0o200 != 0 {
		return err
	}
	return &fs.PathError{Op: "write", Path: path, Err: fs.ErrPermission}
}

// checkReadable says why a database could not be opened, which SQLite's own error does not.
func checkReadable(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return file.Close()
}

func (s *Store) openToRead(ctx context.Context, path string) error {
	// With no write-ahead log nobody is writing, and SQLite must be told so, or it would try to make one.
	options := "&immutable=1"
	if _, err := os.Stat(path + "-wal"); err == nil {
		options = "&mode=ro"
	}
	if err := s.connect(path, options); err != nil {
		return err
	}
	if _, err := s.format(ctx); err != nil {
		return err
	}
	return s.addTables(ctx, "CREATE TEMP TABLE ")
}

// addTables makes those of addedTables that the store lacks.
func (s *Store) addTables(ctx context.Context, create string) error {
	for _, table := range addedTables {
		name, _, _ := strings.Cut(table, " ")
		if _, err := s.db.ExecContext(ctx, "SELECT 1 FROM "+name+" LIMIT 1"); err == nil {
			continue
		}
		if _, err := s.db.ExecContext(ctx, create+table); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) connect(path, options string) (err error) {
	address := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + connectionOptions + options
	if s.db, err = sql.Open("sqlite", address); err == nil {
		// Goroutines then queue here, and not by sleeping on SQLite's lock.
		s.db.SetMaxOpenConns(1)
	}
	return err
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

func (s *Store) format(ctx context.Context) (version int, err error) {
	err = s.db.QueryRowContext(ctx, "PRAGMA user_version").Scan(&version)
	if version > len(migrations) {
		err = fmt.Errorf("it has format %d, and this release reads up to format %d: upgrade cogarena",
			version, len(migrations))
	}
	return version, err
}

func (s *Store) migrate(ctx context.Context) error {
	version, err := s.format(ctx)
	if err != nil || version == len(migrations) {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "PRAGMA journal_mode = wal"); err != nil {
		return err
	}
	return s.transact(ctx, func(tx *sql.Tx) error {
		steps := strings.Join(migrations[version:], "") + fmt.Sprintf("PRAGMA user_version = %d", len(migrations))
		_, err := tx.ExecContext(ctx, steps)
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
