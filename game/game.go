// Package game holds the rules of Snakewire.
//
// [State.Step] depends on nothing but the state and a [Frame], so the server and every
// client reach the same state from the same frames, and a start state with its frames is
// a replay. Chance lives in the [Referee], which only the server runs: it writes what it
// decides into the frame as events.
package game

import (
	"math"
	"math/bits"
)

// A Tick numbers a step of a match. The first frame of a match is tick 1.
type Tick uint32

// Never is later than every tick.
const Never Tick = math.MaxUint32

// A Seat is one snake's place in a room, and its index in [Position.Snakes].
type Seat uint8

const (
	// MaxSeats is the most snakes in a match. A seat takes five bits on the wire.
	MaxSeats = 32
	// NoSeat stands where no snake is meant.
	NoSeat Seat = math.MaxUint8
)

// A SeatSet has one bit for each seat.
type SeatSet uint32

// Has reports whether seat is in the set.
func (s SeatSet) Has(seat Seat) bool { return s&(1<<seat) != 0 }

// With returns the set with seat added.
func (s SeatSet) With(seat Seat) SeatSet { return s | 1<<seat }

// first returns the lowest seat of a set that is not empty.
func (s SeatSet) first() Seat { return Seat(bits.TrailingZeros32(uint32(s))) }

// rest returns the set without its lowest seat.
func (s SeatSet) rest() SeatSet { return s & (s - 1) }
