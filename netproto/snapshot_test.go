package netproto

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/tick"
)

func TestPositionsSurviveTheWire(t *testing.T) {
	for seed := range uint64(200) {
		p := newGenerator(seed).position()
		state, err := DecodePosition(append(EncodePosition(p), 0x7f), p.Map) // no boost, and then a later release's field
		require.NoError(t, err, "seed %d", seed)
		require.Equal(t, p, state.Position, "seed %d", seed)
	}
}

func TestASnapshotFromAnyTickPlaysOnInStep(t *testing.T) {
	for _, mode := range game.Modes() {
		d, rules := newGenerator(uint64(mode)), game.DefaultRules(mode)
		rules.Pickups, rules.Hunger, rules.Wrap = true, true, true
		server, err := game.NewState(game.Position{Rules: rules, Map: game.DefaultMap()})
		require.NoError(t, err)
		referee, client := game.Referee{Rand: d.Rand, Notice: 3, Pause: 3}, server.Clone()
		for range 400 {
			var f Frame
			for seat := range game.Seat(4) {
				f.Moves[seat*3] = roll(d, game.Left)
				if server.Tick == 0 {
					f.Events = append(f.Events, game.Event{Kind: game.PlayerJoins, Seat: seat * 3})
				}
			}
			if d.IntN(10) == 0 {
				client, err = DecodePosition(EncodePosition(server.Position), server.Map)
				require.NoError(t, err)
			}
			referee.Step(server, &f.Frame)
			client.Step(&carry(t, &f).Frame)
			require.Equal(t, server.Hash(), client.Hash(), "%s, tick %d", mode, server.Tick)
		}
	}
}

func TestTheLargestPositionGoesInParts(t *testing.T) {
	d := newGenerator(0)
	d.largest = true
	whole := Snapshot{Match: 7, Timing: tick.Timing{Period: tick.DefaultPeriod}, Data: EncodePosition(d.position())}
	parts := whole.Split()
	require.Len(t, parts, 5)
	var data []byte
	for i, part := range parts {
		got := carry(t, part)
		assert.Equal(t, i < len(parts)-1, got.More)
		assert.Equal(t, whole.Match, got.Match)
		var err error
		data, err = got.Gather(data)
		require.NoError(t, err)
	}
	state, err := DecodePosition(data, widest)
	require.NoError(t, err)
	assert.Len(t, state.Snakes[game.MaxSeats-1].Body, game.MaxLength)
	assert.Len(t, state.Items, game.MaxSide*game.MaxSide)
}

func TestASnapshotHasNoEmptyPartUnlessItIsEmpty(t *testing.T) {
	for size, parts := range map[int]int{0: 1, snapshotPart: 1, snapshotPart + 1: 2} {
		assert.Len(t, Snapshot{Data: make([]byte, size)}.Split(), parts)
	}
}

func TestEndlessPartsAreRefused(t *testing.T) {
	part := Snapshot{Data: []byte{0}}
	data, err := part.Gather(make([]byte, MaxSnapshot-1))
	require.NoError(t, err)
	_, err = part.Gather(data)
	assert.ErrorContains(t, err, "longer than")
}

func TestAPositionIsCheckedAgainstItsMap(t *testing.T) {
	p := tinyPosition(t)
	p.Snakes[1].Body[1].X = 7
	data := EncodePosition(p)
	_, err := DecodePosition(data, p.Map)
	assert.ErrorContains(t, err, "off the map")
	_, err = DecodePosition(data[:len(data)-1], widest)
	assert.ErrorContains(t, err, "ends too soon")
}
