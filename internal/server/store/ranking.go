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

// A ranking is every record, in memory and in order, so that reading it never waits for the disk.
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
	rk := &s.ranking
	rk.mu.RLock()
	defer rk.mu.RUnlock()
	rows := make([]Row, min(n, len(rk.order)))
	for i := range rows {
		rows[i] = Row{i + 1, *rk.order[i]}
	}
	if own := rk.byID[asker]; own != nil && n > 0 {
		if i := rk.index(own); i >= n {
			rows[n-1] = Row{i + 1, *own}
		}
	}
	return rows
}

func (rk *ranking) load(players *bolt.Bucket) error {
	rk.byID = map[ledger.PlayerID]*ledger.Record{}
	err := players.ForEach(func(id, data []byte) error {
		r := new(ledger.Record)
		if err := json.Unmarshal(data, r); err != nil || string(r.Player) != string(id) {
			return fmt.Errorf("the record of %q is damaged; restore the store from a backup", id)
		}
		rk.byID[r.Player], rk.order = r, append(rk.order, r)
		return nil
	})
	slices.SortFunc(rk.order, ledger.BetterFirst)
	return err
}

func (rk *ranking) index(r *ledger.Record) int {
	i, _ := slices.BinarySearchFunc(rk.order, r, ledger.BetterFirst)
	return i
}

// record and evictions need no lock, since only their caller changes the ranking.
func (rk *ranking) record(id ledger.PlayerID) ledger.Record {
	if r := rk.byID[id]; r != nil {
		return *r
	}
	return ledger.NewRecord(id)
}

// evictions returns the players that a full ranking drops: the hundredth with the least to lose.
func (rk *ranking) evictions() (ids []ledger.PlayerID) {
	if len(rk.order) < maxPlayers {
		return nil
	}
	leastFirst := slices.SortedFunc(slices.Values(rk.order), func(a, b *ledger.Record) int {
		return cmp.Or(cmp.Compare(a.Played, b.Played), cmp.Compare(a.Longest, b.Longest), a.Seen.Compare(b.Seen))
	})
	for _, r := range leastFirst[:maxPlayers/100] {
		ids = append(ids, r.Player)
	}
	return ids
}

func (rk *ranking) replace(dropped []ledger.PlayerID, changed map[ledger.PlayerID]ledger.Record) {
	rk.mu.Lock()
	defer rk.mu.Unlock()
	for _, id := range dropped {
		rk.remove(id)
	}
	for id, r := range changed {
		rk.remove(id)
		rk.byID[id], rk.order = &r, slices.Insert(rk.order, rk.index(&r), &r)
	}
}

func (rk *ranking) clear() {
	rk.mu.Lock()
	defer rk.mu.Unlock()
	rk.byID, rk.order = map[ledger.PlayerID]*ledger.Record{}, nil
}

func (rk *ranking) remove(id ledger.PlayerID) {
	if old := rk.byID[id]; old != nil {
		i := rk.index(old)
		rk.order = slices.Delete(rk.order, i, i+1)
		delete(rk.byID, id)
	}
}
