package replay

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/feature"
)

func TestSixHundredTicksOfFourSnakesFitTenKilobytes(t *testing.T) {
	for _, mode := range game.Modes() {
		rules := game.DefaultRules(mode)
		rules.Rounds = game.MaxRounds
		file := newMatch(t, rules, game.DefaultMap()).record(t, 600)
		t.Logf("%s: %d bytes", mode, len(file))
		assert.LessOrEqual(t, len(file), 10_000)

		r := mustParse(t, file)
		assert.Equal(t, 600, r.Ticks)
		assert.Equal(t, 600*period, r.Length)
		assert.Equal(t, rules, r.Rules)
		assert.Equal(t, []game.Seat{0}, r.Mine)
		assert.Equal(t, "den", r.Room)
		assert.Len(t, r.Placings, 4)
		assert.False(t, r.CutShort)
	}
}

func TestAFileCutAnywherePlaysAsFarAsItGoes(t *testing.T) {
	file := newArena(t).record(t, 50)
	ticks := 0
	for n := range file {
		r, err := parse(file[:n])
		if ticks == 0 && err != nil {
			require.ErrorIs(t, err, ErrEmpty, n)
			continue
		}
		require.NoError(t, err, n)
		require.True(t, r.CutShort)
		require.GreaterOrEqual(t, r.Ticks, ticks)
		ticks = r.Ticks
	}
	assert.Equal(t, 50, ticks)

	zeroed := mustParse(t, append(slices.Clone(file[:len(file)-60]), make([]byte, 4096)...))
	assert.Equal(t, 40, zeroed.Ticks)
	assert.Contains(t, zeroed.Play(epoch).Banner(), "cut short")
}

func TestAChangeToAnyByteIsRefused(t *testing.T) {
	file := newArena(t).record(t, 50)
	for i := range file {
		damaged := slices.Clone(file)
		damaged[i] ^= 0x10
		want := ErrDamaged
		if i < len(magic) {
			want = ErrNotReplay
		} else if i < preamble {
			want = ErrNewer
		}
		_, err := parse(damaged)
		require.ErrorIs(t, err, want, "byte %d", i)
	}
	_, err := parse(append(file, 1))
	assert.ErrorIs(t, err, ErrDamaged)
}

func TestAMatchPlayedUnderOtherRulesIsRefused(t *testing.T) {
	m := newArena(t)
	e := newEncoder(m.state, nil)
	e.start(header{}, m.state, period)
	m.play(nil, 1, period)
	e.frame(&game.Frame{}, m.state, period) // without the events that led to that state
	e.end()
	_, err := parse(e.take())
	assert.ErrorContains(t, err, "the state hash of tick 1 does not match")
}

func TestAReplaySaysWhichLaterRulesItNeeds(t *testing.T) {
	later := feature.Table{{Name: "famine", UsedBy: func(r game.Rules) bool { return r.Hunger }}}
	record := func(hunger bool) []byte {
		rules := game.DefaultRules(game.Arena)
		rules.Hunger = hunger
		state := newMatch(t, rules, game.DefaultMap()).state
		e := newEncoder(state, later)
		e.start(header{}, state, period)
		state.Step(&game.Frame{})
		e.frame(&game.Frame{}, state, period)
		e.end()
		return e.take()
	}
	plain := record(false)
	assert.Equal(t, magic+"\x00\x01", string(plain[:preamble]))
	assert.NotContains(t, string(plain), "needs")
	mustParse(t, plain)

	needy := record(true)
	assert.Equal(t, magic+"\x00\x02", string(needy[:preamble]))
	_, err := parse(needy)
	assert.EqualError(t, err, `a newer release recorded it: it uses the rule "famine"; update Snakewire`)
}

func TestOpenNamesTheFileAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes.txt")
	_, err := Open(path)
	require.ErrorIs(t, err, os.ErrNotExist)
	require.NoError(t, os.WriteFile(path, []byte("milk, eggs"), 0o600))
	_, err = Open(path)
	require.EqualError(t, err, "cannot play "+path+": it is not a Snakewire replay")
	require.NoError(t, os.Truncate(path, maxBytes+1))
	_, err = Open(path)
	assert.ErrorContains(t, err, "too large")
}

// FuzzParse also wraps its input in sound blocks, or the checksums would stop nearly all of it.
func FuzzParse(f *testing.F) {
	file := newArena(f).record(f, 30)
	f.Add(file)
	var sum checksum
	var messages []byte
	for rest, _ := sum.readPreamble(file); len(rest) > 0; {
		kind, payload, after, _ := sum.readBlock(rest)
		rest = after
		if kind == playBlock {
			messages = append(messages, payload...)
		}
	}
	f.Add(messages)
	f.Fuzz(func(t *testing.T, data []byte) {
		var sum checksum
		for _, file := range [][]byte{data, sum.appendBlock(sum.appendPreamble(nil, version1), playBlock, data)} {
			if r, err := parse(file); err == nil {
				p := r.Play(epoch)
				p.View(epoch.Add(r.Length))
				require.True(t, p.Ended())
			}
		}
	})
}
