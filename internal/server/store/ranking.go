package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

// maxPlayers bounds the ranking at about 50 MB, since keys cost nothing to make.
const maxPlayers = 250_000

// A ranking is every record, in memory and in order, so that asking never waits for the disk.
type ranking struct {
	mu    sync.RWMutex
	byID  map[ledger.PlayerID]*ledger.Record
	order []*ledger.Record
}

// A Row is a record with its place on the leaderboard, from 1.
type Row struct {
	Rank int `json:"rank"`
	ledger.Record
}

// Top returns the best n rows. If asker has a row further down, that takes the last one's place.
func (s *Store) Top(n int, asker ledger.PlayerID) []Row {
	k := &s.ranking
	k.mu.RLock()
	defer k.mu.RUnlock()
	rows := make([]Row, min(n, len(k.order)))
	for i := range rows {
		rows[i] = Row{i + 1, *k.order[i]}
	}
	if own := k.byID[asker]; own != nil && n > 0 {
		if i := k.place(own); i >= n {
			rows[n-1] = Row{i + 1, *own}
		}
	}
	return rows
}

func (k *ranking) load(players *bolt.Bucket) error {
	k.byID = map[ledger.PlayerID]*ledger.Record{}
	err := players.ForEach(func(id, data []byte) error {
		r := new(ledger.Record)
		if err := json.Unmarshal(data, r); err != nil || string(r.Player) != string(id) {
			return fmt.Errorf("the record of %q is damaged; restore the store from a backup", id)
		}
		k.byID[r.Player], k.order = r, append(k.order, r)
		return nil
	})
	slices.SortFunc(k.order, ledger.BetterFirst)
	return err
}

func (k *ranking) place(r *ledger.Record) int {
	i, _ := slices.BinarySearchFunc(k.order, r, ledger.BetterFirst)
	return i
}

// record and surplus need no lock, since only their caller changes the ranking.
func (k *ranking) record(id ledger.PlayerID) ledger.Record {
	if r := k.byID[id]; r != nil {
		return *r
	}
	return ledger.NewRecord(id)
}

// surplus returns whom a full ranking forgets: the hundredth with the least to lose.
func (k *ranking) surplus() (ids []ledger.PlayerID) {
	if len(k.order) < maxPlayers {
		return nil
	}
	leastFirst := slices.SortedFunc(slices.Values(k.order), func(a, b *ledger.Record) int {
		return cmp.Or(cmp.Compare(a.Played, b.Played), cmp.Compare(a.Longest, b.Longest), a.Seen.Compare(b.Seen))
	})
	for _, r := range leastFirst[:maxPlayers/100] {
		ids = append(ids, r.Player)
	}
	return ids
}

func (k *ranking) replace(dropped []ledger.PlayerID, changed map[ledger.PlayerID]ledger.Record) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, id := range dropped {
		k.remove(id)
	}
	for id, r := range changed {
		k.remove(id)
		k.byID[id], k.order = &r, slices.Insert(k.order, k.place(&r), &r)
	}
}

func (k *ranking) remove(id ledger.PlayerID) {
	if old := k.byID[id]; old != nil {
		i := k.place(old)
		k.order = slices.Delete(k.order, i, i+1)
		delete(k.byID, id)
	}
}
