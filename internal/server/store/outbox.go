package store

import (
	"encoding/binary"
	"encoding/json"

	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// A Letter is news that waits on disk to be sent to other servers.
type Letter struct {
	Number uint64
	ledger.News
}

// KeepOutbox has each of the server's own results and bans put in the outbox from now on,
// in the same write that saves it. The channel signals that there may be new letters.
func (s *Store) KeepOutbox() <-chan struct{} {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.posted == nil {
		s.posted = wait.NewSignal()
	}
	s.posted.Send()
	return s.posted
}

// Outbox returns at most n letters, oldest first.
func (s *Store) Outbox(n int) (letters []Letter, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		c := tx.Bucket(outboxBucket).Cursor()
		for key, data := c.First(); key != nil && len(letters) < n; key, data = c.Next() {
			letter := Letter{Number: binary.BigEndian.Uint64(key)}
			if err := json.Unmarshal(data, &letter.News); err != nil {
				return err
			}
			letters = append(letters, letter)
		}
		return nil
	})
	return letters, err
}

// Sent removes the letters up to and including a number.
func (s *Store) Sent(through uint64) error {
	return s.update(func(tx *bolt.Tx) error {
		c := tx.Bucket(outboxBucket).Cursor()
		for key, _ := c.First(); key != nil && binary.BigEndian.Uint64(key) <= through; key, _ = c.First() {
			if err := c.Delete(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Store) post(tx *bolt.Tx, news ledger.News) error {
	if s.posted == nil {
		return nil
	}
	outbox := tx.Bucket(outboxBucket)
	n, err := outbox.NextSequence()
	if err != nil {
		return err
	}
	return put(outbox, binary.BigEndian.AppendUint64(nil, n), news)
}
