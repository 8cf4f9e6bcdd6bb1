package store

import (
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/ledger"
)

// maxCountedIDs is how many of the latest results are known when they come again: some days of
// the busiest server, in about 100 MB.
const maxCountedIDs = 1_000_000

// A Change is what a result did to one player's record.
type Change struct {
	Entry ledger.Entry
	After ledger.Record
}

// Save rates and counts this server's own results, in one write. It returns each one's
// changes, which are none for a result that was counted before.
func (s *Store) Save(results ...ledger.Result) ([][]Change, error) { return s.count(results, true) }

// Apply counts results that another server has rated. Those counted before change nothing.
func (s *Store) Apply(results ...ledger.Result) error {
	_, err := s.count(results, false)
	return err
}

func (s *Store) count(results []ledger.Result, own bool) ([][]Change, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	pending := pendingRecords{ranking: &s.ranking, records: map[ledger.PlayerID]ledger.Record{}}
	changes, dropped := make([][]Change, len(results)), s.ranking.evictions()
	err := s.update(func(tx *bolt.Tx) error {
		seasons, err := readSeasons(tx)
		if err != nil {
			return err
		}
		for i, result := range results {
			fresh, err := markCounted(tx.Bucket(countedBucket), result)
			if err != nil {
				return err
			} else if !fresh {
				continue
			}
			result.Entries = slices.DeleteFunc(slices.Clone(result.Entries), func(e ledger.Entry) bool {
				return !e.Player.Valid() || wasRemoved(tx, e.Player, result.At)
			})
			if own {
				result.Rate(func(id ledger.PlayerID) int { return pending.record(id).Rating })
			}
			past, err := addToPast(tx, seasons, result)
			if err != nil {
				return err
			} else if !past {
				changes[i] = pending.add(result)
			}
			if own && (past || len(changes[i]) > 0) {
				if err := s.addToOutbox(tx, ledger.News{Result: &result}); err != nil {
					return err
				}
			}
		}
		return pending.write(tx.Bucket(playersBucket), dropped)
	})
	if err != nil {
		return nil, err
	}
	s.ranking.replace(dropped, pending.records)
	if own {
		s.outboxChanged.Send()
	}
	return changes, nil
}

// markCounted reports whether a result is new. One that has only lengths needs no mark,
// since counting it again changes nothing.
func markCounted(counted *bolt.Bucket, r ledger.Result) (fresh bool, err error) {
	if !slices.ContainsFunc(r.Entries, func(e ledger.Entry) bool { return e.Played || e.Won || e.Place != 0 || e.Gain != 0 }) {
		return true, nil
	}
	if r.ID == "" || len(r.ID) > bolt.MaxKeySize || counted.Get([]byte(r.ID)) != nil {
		return false, nil
	}
	n, err := counted.NextSequence()
	if oldest, _ := counted.Cursor().First(); err == nil && n > maxCountedIDs && oldest != nil {
		err = counted.Delete(oldest)
	}
	if err != nil {
		return false, err
	}
	return true, counted.Put([]byte(r.ID), []byte{1})
}

// pendingRecords holds changed records until the disk has them.
type pendingRecords struct {
	ranking *ranking
	records map[ledger.PlayerID]ledger.Record
}

func (p *pendingRecords) record(id ledger.PlayerID) ledger.Record {
	if r, changed := p.records[id]; changed {
		return r
	}
	return p.ranking.record(id)
}

func (p *pendingRecords) add(result ledger.Result) (changes []Change) {
	for _, e := range result.Entries {
		e.Name = text.Name(e.Name)
		c := Change{Entry: e, After: p.record(e.Player)}
		if !e.Played && e.Longest <= c.After.Longest {
			continue
		}
		c.After.Add(result.At, e)
		p.records[e.Player], changes = c.After, append(changes, c)
	}
	return changes
}

func (p *pendingRecords) write(players *bolt.Bucket, dropped []ledger.PlayerID) error {
	for _, id := range dropped {
		if err := players.Delete([]byte(id)); err != nil {
			return err
		}
	}
	for id, r := range p.records {
		if err := put(players, []byte(id), r); err != nil {
			return err
		}
	}
	return nil
}
