package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/ledger"
)

// maxSeasons is one a week for twenty years.
const maxSeasons = 1000

var seasonsKey = []byte("seasons") // in the meta bucket: []ledger.Season, oldest first

// seasonBucket names the copy of the players' bucket that is made when a season ends. They count from 0.
func seasonBucket(i int) []byte { return []byte("season " + strconv.Itoa(i)) }

func readSeasons(tx *bolt.Tx) (seasons []ledger.Season, err error) {
	if data := tx.Bucket(metaBucket).Get(seasonsKey); data != nil {
		err = json.Unmarshal(data, &seasons)
	}
	return seasons, err
}

func findSeason(seasons []ledger.Season, name string) int {
	return slices.IndexFunc(seasons, func(s ledger.Season) bool { return strings.EqualFold(s.Name, name) })
}

// A SeasonRow is a season that has ended, with the size of its leaderboard.
type SeasonRow struct {
	ledger.Season
	Players int `json:"players"`
}

// Seasons returns those that have ended, oldest first.
func (s *Store) Seasons() (rows []SeasonRow, err error) {
	err = s.view(func(tx *bolt.Tx) error {
		seasons, err := readSeasons(tx)
		for i, season := range seasons {
			rows = append(rows, SeasonRow{season, tx.Bucket(seasonBucket(i)).Stats().KeyN})
		}
		return err
	})
	return rows, err
}

// SeasonRows returns the leaderboard of a season that has ended.
func (s *Store) SeasonRows(name string) (rows []Row, err error) {
	var past ranking
	err = s.view(func(tx *bolt.Tx) error {
		seasons, err := readSeasons(tx)
		if i := findSeason(seasons, name); i >= 0 {
			return past.load(tx.Bucket(seasonBucket(i)))
		}
		return errors.Join(err, fmt.Errorf("no season is called %q; 'admin seasons' lists them", name))
	})
	for i, r := range past.order {
		rows = append(rows, Row{i + 1, *r})
	}
	return rows, err
}

// EndSeason keeps the leaderboard under a name, or else its number, and starts an empty one.
func (s *Store) EndSeason(now time.Time, name string) (ledger.Season, error) {
	return s.endSeason(ledger.Season{Name: name, Ended: now.UTC()}, true)
}

// ApplySeason ends a season as another server has, unless a later one has ended here.
func (s *Store) ApplySeason(season ledger.Season) error {
	_, err := s.endSeason(season, false)
	return err
}

func (s *Store) endSeason(season ledger.Season, own bool) (ledger.Season, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	ended := false
	err := s.update(func(tx *bolt.Tx) error {
		seasons, err := readSeasons(tx)
		if err != nil {
			return err
		}
		season.Name = text.Name(season.Name)
		for n := len(seasons) + 1; season.Name == ""; n++ {
			if findSeason(seasons, strconv.Itoa(n)) < 0 {
				season.Name = strconv.Itoa(n)
			}
		}
		switch stale := len(seasons) > 0 && !season.Ended.After(seasons[len(seasons)-1].Ended); {
		case !own && (stale || len(seasons) >= maxSeasons):
			return nil
		case stale:
			return errors.New("the last season ended later than this machine's clock says that it is now")
		case len(seasons) >= maxSeasons:
			return fmt.Errorf("there are %d seasons, which is the most", maxSeasons)
		case own && findSeason(seasons, season.Name) >= 0:
			return fmt.Errorf("a season is called %q already; choose another name", season.Name)
		}
		ended = true
		if err := archive(tx, append(seasons, season)); err != nil {
			return err
		}
		if own {
			return s.addToOutbox(tx, ledger.News{Season: &season})
		}
		return uncountAfter(tx.Bucket(countedBucket), season.Ended)
	})
	if err == nil && ended {
		s.ranking.clear()
		s.outboxChanged.Send()
	}
	return season, err
}

// archive moves the players to the last of the seasons.
func archive(tx *bolt.Tx, seasons []ledger.Season) error {
	past, err := tx.CreateBucket(seasonBucket(len(seasons) - 1))
	if err != nil {
		return err
	}
	if err := tx.Bucket(playersBucket).ForEach(past.Put); err != nil {
		return err
	}
	if err := tx.DeleteBucket(playersBucket); err != nil {
		return err
	}
	if _, err := tx.CreateBucket(playersBucket); err != nil {
		return err
	}
	return put(tx.Bucket(metaBucket), seasonsKey, seasons)
}

// uncountAfter serves a store that hears late of a season's end. The results since then follow
// in the fleet's news, and must count again for the new season.
func uncountAfter(counted *bolt.Bucket, ended time.Time) error {
	first := []byte(ledger.NewResultID(ended.Add(time.Millisecond), 0))
	for key, _ := counted.Cursor().Seek(first); key != nil; key, _ = counted.Cursor().Seek(key) {
		key = slices.Clone(key)
		if err := counted.Delete(key); err != nil {
			return err
		}
	}
	return nil
}

// addToPast adds a result that has come late to the season that it was made in. It reports
// false if that is the present one.
func addToPast(tx *bolt.Tx, seasons []ledger.Season, result ledger.Result) (past bool, err error) {
	i := slices.IndexFunc(seasons, func(s ledger.Season) bool { return !result.At.After(s.Ended) })
	if i < 0 {
		return false, nil
	}
	players := tx.Bucket(seasonBucket(i))
	for _, e := range result.Entries {
		record := ledger.NewRecord(e.Player)
		if data := players.Get([]byte(e.Player)); data != nil {
			if err := json.Unmarshal(data, &record); err != nil {
				return true, err
			}
		}
		e.Name = text.Name(e.Name)
		record.Add(result.At, e)
		if err := put(players, []byte(e.Player), record); err != nil {
			return true, err
		}
	}
	return true, nil
}
