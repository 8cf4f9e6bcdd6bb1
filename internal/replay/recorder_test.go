package replay

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func recordMatches(t *testing.T, o Options, lengths ...int) {
	r, err := NewRecorder(o)
	require.NoError(t, err)
	for _, ticks := range lengths {
		m := newArena(t)
		m.begin(r)
		m.play(r, ticks, period)
		r.End()
	}
	require.NoError(t, r.Close())
}

func TestNoMatchOverwritesAnother(t *testing.T) {
	dir := t.TempDir()
	o := Options{File: filepath.Join(dir, "final.snake")}
	recordMatches(t, o, 11, 0, 12)
	recordMatches(t, o, 13)
	for name, ticks := range map[string]int{"final.snake": 13, "final-2.snake": 12, "final-3.snake": 11} {
		s, err := Open(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, ticks, s.Ticks, name)
	}
}

func TestAFileThatCannotTakeARecordingIsRefusedAtOnce(t *testing.T) {
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes.txt")
	require.NoError(t, os.WriteFile(notes, []byte("milk"), 0o600))
	for _, path := range []string{dir, notes, filepath.Join(dir, "missing", "a.snake")} {
		_, err := NewRecorder(Options{File: path})
		assert.ErrorContains(t, err, "cannot record to "+path)
	}
}

func TestTheFolderKeepsTheNewestAndWhatTheUserPutThere(t *testing.T) {
	dir := t.TempDir()
	old := newArena(t).record(t, 5)
	put := func(name string, data []byte, age int) {
		path, at := filepath.Join(dir, name), epoch.Add(-time.Duration(age)*time.Hour)
		require.NoError(t, errors.Join(os.WriteFile(path, data, 0o600), os.Chtimes(path, at, at)))
	}
	for i := range keptMatches {
		put(fmt.Sprintf("20200101-%06d.snake", i), old, i)
	}
	put("best.snake", []byte("junk"), 999)
	recordMatches(t, Options{Dir: dir}, 20, 30)

	entries, err := List(dir)
	require.NoError(t, err)
	require.Len(t, entries, keptMatches+1)
	assert.Equal(t, []int{30, 20, 5}, []int{entries[0].Ticks, entries[1].Ticks, entries[2].Ticks})
	assert.ErrorIs(t, entries[keptMatches].Err, ErrNotReplay)
	assert.NoFileExists(t, filepath.Join(dir, "20200101-000048.snake"))

	entries, err = List(filepath.Join(dir, "missing"))
	require.NoError(t, err)
	assert.Empty(t, entries)
}

func TestAnUnwritableFolderCostsOnlyItsOwnCopy(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "file"), nil, 0o600))
	o := Options{File: filepath.Join(dir, "a"), Dir: filepath.Join(dir, "file", "replays")}
	var problems []error
	o.OnProblem = func(err error) { problems = append(problems, err) }
	recordMatches(t, o, 20, 20, 20)
	require.Len(t, problems, 1)
	assert.ErrorContains(t, problems[0], "cannot save the replay")
	_, err := Open(o.File)
	assert.NoError(t, err)
}

type faultyPlace struct{}

func (faultyPlace) create(time.Time) (output, error) { panic("a fault") }

func TestAPanicWhileWritingIsHandedOn(t *testing.T) {
	var handed error
	r, m := recordTo(Options{OnPanic: func(err error) { handed = err }}, faultyPlace{}), newArena(t)
	m.begin(r)
	m.play(r, 20, period)
	assert.ErrorContains(t, r.Close(), "a fault")
	assert.ErrorContains(t, handed, "faultyPlace.create")
}

type hungDisk chan struct{}

func (h hungDisk) create(time.Time) (output, error) {
	<-h
	return nil, errors.New("gone")
}

func TestAHungDiskHoldsUpNeitherPlayNorExit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := make(hungDisk)
		defer close(disk)
		r, m := recordTo(Options{}, disk), newArena(t)
		m.begin(r)
		m.play(r, 3*queuedWrites, blockTime/2)
		require.ErrorIs(t, r.Err(), errSlowDisk)
		assert.ErrorIs(t, r.Close(), errSlowDisk)
	})
}

func TestARecordingAtItsLimitGoesOnInANewFile(t *testing.T) {
	dir := t.TempDir()
	r, err := NewRecorder(Options{Dir: dir})
	require.NoError(t, err)
	m := newArena(t)
	for range maxStarts / 2 {
		m.begin(r)
		m.begin(r)
		m.play(r, 1, period)
	}
	m.play(r, 7, period)
	require.NoError(t, r.Close())
	entries, err := List(dir)
	require.NoError(t, err)
	require.Len(t, entries, 2)
	assert.Equal(t, maxStarts/2+7, entries[0].Ticks+entries[1].Ticks)
}

func TestTheLastDeathIsKeptWithNoFolder(t *testing.T) {
	r, err := NewRecorder(Options{})
	require.NoError(t, err)
	m := newArena(t)
	m.play(nil, 60, period)
	m.begin(r)
	require.Nil(t, r.LastDeath())
	for snake := &m.state.Snakes[0]; snake.Alive || snake.Death.Tick < max(100, snake.Start+30); {
		m.play(r, 1, period)
	}
	died := m.state.Tick
	m.play(r, 15, period)
	r.End()

	clip := r.LastDeath()
	assert.Equal(t, []game.Seat{0}, clip.Mine)
	assert.Equal(t, beforeDeath+afterDeath*period, clip.Length)
	atDeath := clip.Play(epoch).View(epoch.Add(beforeDeath)).Match
	assert.Equal(t, m.hashes[died], atDeath.State.Hash())
	assert.Equal(t, "ada", atDeath.Deaths[len(atDeath.Deaths)-1].Victim.Name)

	newArena(t).begin(r)
	assert.Nil(t, r.LastDeath(), "a new match")
	assert.NoError(t, r.Close())
}
