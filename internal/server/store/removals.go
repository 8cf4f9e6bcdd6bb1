package store

import (
	"encoding/json"
	"errors"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

// removalsBucket has when each player was last removed. It is made with the first removal.
var removalsBucket = []byte("removals")

// SaveRemoval takes a player off every season's leaderboard.
func (s *Store) SaveRemoval(r ledger.Removal) error { return s.remove(r, true) }

// ApplyRemoval does so as another server has, unless that is known here.
func (s *Store) ApplyRemoval(r ledger.Removal) error { return s.remove(r, false) }

func (s *Store) remove(r ledger.Removal, own bool) error {
	if !r.Player.Valid() {
		return errors.New("a removal must name a player")
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	known, id := false, []byte(r.Player)
	err := s.update(func(tx *bolt.Tx) error {
		known = !own && wasRemoved(tx, r.Player, r.At)
		seasons, err := readSeasons(tx)
		if known || err != nil {
			return err
		}
		removals, err := tx.CreateBucketIfNotExists(removalsBucket)
		if err != nil {
			return err
		}
		err = errors.Join(put(removals, id, r.At), tx.Bucket(playersBucket).Delete(id))
		for i := range seasons {
			err = errors.Join(err, tx.Bucket(seasonBucket(i)).Delete(id))
		}
		if err != nil || !own {
			return err
		}
		return s.addToOutbox(tx, ledger.News{Removal: &r})
	})
	if err == nil && !known {
		s.ranking.replace([]ledger.PlayerID{r.Player}, nil)
		s.outboxChanged.Send()
	}
	return err
}

// wasRemoved reports whether a removal covers what a player did at a time.
func wasRemoved(tx *bolt.Tx, id ledger.PlayerID, at time.Time) bool {
	var removed time.Time
	removals := tx.Bucket(removalsBucket)
	return removals != nil && json.Unmarshal(removals.Get([]byte(id)), &removed) == nil && !at.After(removed)
}
