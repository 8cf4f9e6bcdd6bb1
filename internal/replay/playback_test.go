package replay

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestPauseStepSpeedAndSeek(t *testing.T) {
	m := newArena(t)
	p, now := mustParse(t, m.record(t, keyframeEvery+100)).Play(epoch), epoch
	expect := func(wait time.Duration, want game.Tick) {
		t.Helper()
		now = now.Add(wait)
		state := p.View(now).Match.State
		require.Equal(t, want, state.Tick)
		require.Equal(t, m.hashes[want], state.Hash())
	}
	expect(time.Second, 10)
	assert.Equal(t, now.Add(period), p.Wake())

	p.SetSpeed(now, 2)
	expect(time.Second, 30)
	p.SetPaused(now, true)
	expect(time.Minute, 30)
	assert.Zero(t, p.Wake())
	assert.Equal(t, "replay 0:03/3:30 ×2 · paused", p.Banner())

	p.Step(now, 1)
	expect(time.Minute, 31)
	p.Step(now, -2)
	expect(0, 29)
	p.Seek(now, 205*time.Second)
	expect(0, 2050)
	p.Seek(now, -time.Second)
	expect(0, 0)

	p.SetSpeed(now, 100)
	p.SetPaused(now, false)
	expect(time.Second, 81)
	expect(time.Hour, keyframeEvery+100)
	assert.True(t, p.Ended())
	assert.Zero(t, p.Wake())
	p.SetPaused(now, false)
	expect(0, 0)
}

func TestPlaybackFollowsASnapshotAndAChangeOfPace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.snake")
	r, err := NewRecorder(Options{File: path})
	require.NoError(t, err)
	m := newArena(t)
	m.begin(r)
	m.play(r, 20, period)
	m.play(nil, 30, period) // an outage
	m.begin(r)
	m.play(r, 20, period/2)
	require.NoError(t, r.Close())

	replay, err := Open(path)
	require.NoError(t, err)
	assert.Equal(t, 3*time.Second, replay.Length)
	p := replay.Play(epoch)
	assert.Equal(t, m.hashes[60], p.View(epoch.Add(2500*time.Millisecond)).Match.State.Hash())
	p.Seek(epoch, time.Second)
	assert.Equal(t, m.hashes[10], p.View(epoch).Match.State.Hash())
}
