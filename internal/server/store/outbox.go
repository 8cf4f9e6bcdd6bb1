package store

import (
	"encoding/binary"
	"encoding/json"

	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/sys/wait"
)

// An OutboxItem is news that waits on disk to be sent to other servers.
type OutboxItem struct {
	Number uint64
	ledger.News
}

// KeepOutbox has each of the server's own results and bans put in the outbox from now on,
// in the same write that saves it. The signal says that there may be new items.
func (s *Store) KeepOutbox() wait.Signal {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.outboxChanged == nil {
		s.outboxChanged = wait.NewSignal()
	}
	s.outboxChanged.Send()
	return s.outboxChanged
}

// Outbox returns at most n items, oldest first.
func (s *Store) Outbox(n int) (items []OutboxItem, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		c := tx.Bucket(outboxBucket).Cursor()
		for key, data := c.First(); key != nil && len(items) < n; key, data = c.Next() {
			item := OutboxItem{Number: binary.BigEndian.Uint64(key)}
			if err := json.Unmarshal(data, &item.News); err != nil {
				return err
			}
			items = append(items, item)
		}
		return nil
	})
	return items, err
}

// Sent removes the items up to and including a number.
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

func (s *Store) addToOutbox(tx *bolt.Tx, news ledger.News) error {
	if s.outboxChanged == nil {
		return nil
	}
	outbox := tx.Bucket(outboxBucket)
	n, err := outbox.NextSequence()
	if err != nil {
		return err
	}
	return put(outbox, binary.BigEndian.AppendUint64(nil, n), news)
}
