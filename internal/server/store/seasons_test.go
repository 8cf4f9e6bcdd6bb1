package store

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/ledger"
)

func pastBoard(t *testing.T, s *Store, season string) (played map[string]uint32) {
	rows, err := s.SeasonRows(season)
	require.NoError(t, err)
	played = map[string]uint32{}
	for _, r := range rows {
		played[r.Name] = r.Played
	}
	return played
}

func TestTheReleasesStoreBecomesASeasonAndKeepsItsBans(t *testing.T) {
	path := fresh(t)
	require.NoError(t, os.WriteFile(path, formatOne(t), 0o600))
	s := open(t, path)
	before := s.Top(10, "")
	bans, err := s.Bans()
	require.NoError(t, err)
	season, err := s.EndSeason(noon.Add(10*time.Minute), "")
	require.NoError(t, err)
	_, err = s.EndSeason(noon.Add(11*time.Minute), season.Name)
	require.ErrorContains(t, err, `"1" already`)
	_, err = s.Save(beats(20, "bob", "cy"))
	require.NoError(t, err)
	require.NoError(t, s.Close())

	s = open(t, path)
	assert.Equal(t, []string{"1 bob 1016 1/1 20", "2 cy 984 0/1 9"}, board(s, 10, ""))
	past, err := s.SeasonRows("1")
	require.NoError(t, err)
	assert.Equal(t, before, past)
	after, err := s.Bans()
	require.NoError(t, err)
	assert.Equal(t, bans, after)
	seasons, err := s.Seasons()
	require.NoError(t, err)
	assert.Equal(t, []SeasonRow{{season, 2}}, seasons)
}

func TestAResultCountsInTheSeasonThatItWasMadeIn(t *testing.T) {
	s, spring := open(t, fresh(t)), ledger.Season{Name: "spring", Ended: noon.Add(10 * time.Minute)}
	require.NoError(t, s.Apply(beats(20, "cy", "dee"))) // ahead of the news that the season has ended
	for range 2 {
		require.NoError(t, s.ApplySeason(spring))
		require.NoError(t, s.Apply(beats(1, "ada", "bob"), beats(20, "cy", "dee")))
	}
	assert.Equal(t, []string{"1 cy 1000 1/1 20", "2 dee 1000 0/1 9"}, board(s, 10, ""))
	assert.EqualValues(t, 1, pastBoard(t, s, "Spring")["ada"])
}

func TestARemovalClearsEverySeasonAndLateResults(t *testing.T) {
	s := open(t, fresh(t))
	require.NoError(t, s.Apply(beats(1, "eve", "bob")))
	_, err := s.EndSeason(noon.Add(2*time.Minute), "spring")
	require.NoError(t, err)
	require.NoError(t, s.Apply(beats(3, "eve", "bob")))
	removal := ledger.Removal{Player: ledger.IDOf("eve"), At: noon.Add(5 * time.Minute)}
	require.NoError(t, s.SaveRemoval(removal))
	require.NoError(t, s.Apply(beats(4, "eve", "bob")))
	assert.Equal(t, []string{"1 bob 1000 0/2 9"}, board(s, 10, ""))
	assert.Equal(t, map[string]uint32{"bob": 1}, pastBoard(t, s, "spring"))

	require.NoError(t, s.Apply(beats(6, "eve", "bob")))
	require.NoError(t, s.ApplyRemoval(removal))
	assert.Equal(t, "1 eve 1000 1/1 20", board(s, 10, "")[0], "a later match counts afresh")
}
