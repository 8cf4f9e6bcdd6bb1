package lobby

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

func TestASavedRoomThatCouldNotBeSentIsRefused(t *testing.T) {
	s := tell(t, den(), ada, bob)
	_, err := Restore(s.now, s.Save(s.now), den().Maps)
	require.NoError(t, err)
	for _, spoil := range []func(*Saved){
		func(s *Saved) { s.Phase = Results + 1 },
		func(s *Saved) { s.Occupants[0].Seat = game.MaxSeats },
		func(s *Saved) { s.Occupants[0].Colour = game.Colours },
		func(s *Saved) { s.Occupants[0].Team = game.MaxTeams },
		func(s *Saved) { s.Occupants[0].Level = 16 },
		func(s *Saved) { s.Placings = []Placing{{Seat: game.NoSeat}} },
	} {
		saved := s.Save(s.now)
		spoil(&saved)
		_, err := Restore(s.now, saved, den().Maps)
		assert.ErrorContains(t, err, "out of range")
	}
}

func TestZeroOptionsAreRefusedByName(t *testing.T) {
	s := tell(t, den())
	_, err := NewRoom(Options{})
	assert.ErrorContains(t, err, "needs a name")
	_, err = Restore(s.now, Saved{}, nil)
	assert.ErrorContains(t, err, "needs a name")
	assert.ErrorContains(t, Settings{}.Check(), "rounds is 0")
	assert.ErrorContains(t, s.Join(s.now, Visitor{}), "cannot be 0")
}
