// Package store keeps the leaderboard, its past seasons and the bans in a bbolt file. What a call has
// returned without an error is on disk, and a call that fails has changed nothing.
package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
	"strconv"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/sys/userfile"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// format is the newest that this release reads, and the one that it writes.
const format = 1

// The buckets. Values are JSON.
var (
	metaBucket    = []byte("meta")
	playersBucket = []byte("players") // ledger.Record by player
	countedBucket = []byte("counted") // the ids of results; its sequence is how many
	bansBucket    = []byte("bans")    // ledger.Ban by key
	outboxBucket  = []byte("outbox")  // ledger.News by number
	formatKey     = []byte("format")
)

// A Store is an open file. Its methods may be called from any goroutine, and wait for the disk.
type Store struct {
	db *bolt.DB

	writing       sync.Mutex  // held from reading the ranking to changing it
	outboxChanged wait.Signal // nil unless an outbox is kept
	ranking       ranking
}

// Open opens the file, or makes it. One that is damaged or too new is left as it is.
func Open(path string) (s *Store, err error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		if err := create(path); err != nil {
			return nil, fmt.Errorf("cannot make %s: %w", path, err)
		}
	}
	s = new(Store)
	err = recoverDamage(func() (err error) {
		if s.db, err = bolt.Open(path, 0o600, &bolt.Options{Timeout: time.Second}); err != nil {
			return err
		}
		return s.db.View(s.load)
	})
	if err != nil {
		if s.db != nil {
			_ = s.db.Close()
		}
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return s, nil
}

// create gives the file its name only once it is whole.
func create(path string) error {
	temp := path + ".new"
	_ = os.Remove(temp)
	defer func() { _ = os.Remove(temp) }()
	empty, err := userfile.CreatePrivate(temp) // since Windows ignores the mode that bolt is given
	if err != nil {
		return err
	}
	_ = empty.Close()
	db, err := bolt.Open(temp, 0o600, &bolt.Options{Timeout: time.Second})
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		for _, name := range [][]byte{metaBucket, playersBucket, countedBucket, bansBucket, outboxBucket} {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(formatKey, []byte(strconv.Itoa(format)))
	})
	if err = errors.Join(err, db.Close()); err != nil {
		return err
	}
	return userfile.Rename(temp, path)
}

func (s *Store) load(tx *bolt.Tx) error {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		return errors.New("it is not a Snakewire store")
	}
	if found, err := strconv.Atoi(string(meta.Get(formatKey))); err != nil || found > format {
		return fmt.Errorf("it has format %q, and this release reads up to %d; upgrade Snakewire", meta.Get(formatKey), format)
	}
	return s.ranking.load(tx.Bucket(playersBucket))
}

// recoverDamage turns into an error the panic or memory fault with which bbolt meets a damaged file.
func recoverDamage(f func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the store is damaged (%v); restore it from a backup, or move it away to start afresh", cause)
		}
	}()
	return f()
}

func (s *Store) view(f func(*bolt.Tx) error) error {
	return recoverDamage(func() error { return s.db.View(f) })
}

func (s *Store) update(f func(*bolt.Tx) error) error {
	return recoverDamage(func() error { return s.db.Update(f) })
}

func put[T any](b *bolt.Bucket, key []byte, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return b.Put(key, data)
}

// Backup writes a whole copy of the file, while it stays in use.
func (s *Store) Backup(w io.Writer) error {
	return s.view(func(tx *bolt.Tx) error { _, err := tx.WriteTo(w); return err })
}

// Close waits for calls that are under way.
func (s *Store) Close() error { return s.db.Close() }
