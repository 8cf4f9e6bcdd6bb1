package player

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// seatLog is a Recorder that keeps the seats of each Begin.
type seatLog [][]game.Seat

func (l *seatLog) Begin(_ *game.State, _ string, mine []game.Seat, _ time.Duration) {
	*l = append(*l, slices.Clone(mine))
}
func (*seatLog) Frame(*game.Frame, *game.State, time.Duration) {}
func (*seatLog) End()                                          {}

func TestTheRecorderHearsOfSeatsTakenAndLeftInMidMatch(t *testing.T) {
	s, home := newScript(t)
	var begun seatLog
	s.match.Recorder = &begun
	settings := lobby.DefaultSettings(game.Arena)
	position := game.Position{Rules: settings.Rules, Map: game.DefaultMap(), Tick: 50, Round: 1, RoundStart: 20}
	steering := func(seats game.SeatSet) *netproto.Room {
		return &netproto.Room{Seats: seats, Map: 1, Info: lobby.Info{Name: "arena", Phase: lobby.Playing, Settings: settings, Occupants: make([]lobby.Occupant, 1)}}
	}
	s.receive(home, &netproto.MapData{ID: 1, Map: position.Map}, steering(0),
		&netproto.Snapshot{Match: 1, Map: 1, Data: netproto.EncodePosition(position), Timing: tick.Timing{Due: settings.Period, Period: settings.Period}})
	require.Equal(t, seatLog{nil}, begun)

	s.receive(home, steering(1), steering(1))
	assert.Equal(t, seatLog{nil, {0}}, begun, "once for the change, and not for each Room")
	s.receive(home, steering(0))
	assert.Equal(t, seatLog{nil, {0}, nil}, begun, "the next player's death in that seat is not ours")
}
