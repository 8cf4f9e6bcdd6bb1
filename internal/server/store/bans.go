package store

import (
	"encoding/json"
	"errors"

	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

// SaveBan keeps a ban, a mute or the lifting of either that was made on this server.
func (s *Store) SaveBan(b ledger.Ban) error { return s.putBan(b, true) }

// ApplyBan keeps one from another server, unless a later one has the same key.
func (s *Store) ApplyBan(b ledger.Ban) error { return s.putBan(b, false) }

func (s *Store) putBan(b ledger.Ban, own bool) error {
	if !b.Valid() {
		return errors.New("a ban must name one player or one range of addresses")
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	err := s.update(func(tx *bolt.Tx) error {
		bans, key := tx.Bucket(bansBucket), []byte(b.Key())
		var old ledger.Ban
		if err := json.Unmarshal(bans.Get(key), &old); err == nil && old.At.After(b.At) {
			return nil
		}
		err := put(bans, key, b)
		if err != nil || !own {
			return err
		}
		return s.addToOutbox(tx, ledger.News{Ban: &b})
	})
	if err == nil && own {
		s.outboxChanged.Send()
	}
	return err
}

// Bans returns all that are kept, with those that have been lifted or have run out.
func (s *Store) Bans() (bans []ledger.Ban, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		return tx.Bucket(bansBucket).ForEach(func(_, data []byte) error {
			bans = append(bans, ledger.Ban{})
			return json.Unmarshal(data, &bans[len(bans)-1])
		})
	})
	return bans, err
}
