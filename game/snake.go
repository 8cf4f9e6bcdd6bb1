package game

const (
	// StartLength is a new snake's length, all on one cell.
	StartLength = 3
	// MaxLength is where a snake stops growing. It bounds a snapshot.
	MaxLength = 4096
	// StarveTicks is how long a snake lasts without a meal, where hunger is on.
	StarveTicks = 100
	// Colours is the number of colours that a player can have.
	Colours = MaxSeats
)

// A Player is who holds a seat. Only Team and Bot bear on the rules.
type Player struct {
	Name string
	// Colour is below Colours, and differs from everyone else's in the room.
	Colour uint8
	// Team counts from 0, and matters only where the rules have teams.
	Team uint8
	Bot  bool
}

// A Snake is one seat of a match: its player, its body and its record.
type Snake struct {
	Player
	// Seated is false for an empty seat.
	Seated bool
	Alive  bool
	// Body is head first. After a death it holds the remains, whose head may be off the
	// map; they are there to be drawn, and are neither obstacles nor sent in snapshots.
	Body    []Point
	Heading Dir
	// Start is the first tick in which this life moves.
	Start Tick
	// GhostUntil is the first tick in which the snake is solid again.
	GhostUntil Tick
	// StandInUntil is the first tick that the player steers again: Never until announced.
	StandInUntil Tick
	// Hunger counts the moves since the last meal, up to StarveTicks.
	Hunger uint8
	// Boosting is set if the snake went two cells in its last move.
	Boosting bool `json:",omitempty"`
	// Fuel counts the ticks of boost that are paid for and not yet used. It is below BoostTicks.
	Fuel  uint8 `json:",omitempty"`
	Score uint32
	Kills uint16
	Wins  uint8
	// Longest is the greatest length reached under the player's own steering.
	Longest uint16
	// Death is the latest one. Its Tick is 0 if there has been none.
	Death Death
}

// A Death says how a snake died.
type Death struct {
	Tick  Tick
	Cause Cause
	// By is the snake that it ran into (the lowest seat, of several), or NoSeat.
	// That seat may have emptied since.
	By Seat
}

// A Cause is a way to die.
type Cause uint8

// The causes of death.
const (
	HitWall Cause = iota
	Starved
	HitSelf
	HitBody
	HitHead
)

var causeNames = [...]string{"wall", "hunger", "self", "body", "head"}

func (c Cause) String() string { return nameOf(causeNames[:], c) }

// Head returns the first cell of a living snake.
func (s *Snake) Head() Point { return s.Body[0] }

// Ghost reports whether, in tick t, the snake passes through bodies and they through it.
func (s *Snake) Ghost(t Tick) bool { return t < s.GhostUntil }

// StandIn reports whether a stand-in steers in tick t.
func (s *Snake) StandIn(t Tick) bool { return t < s.StandInUntil }

// Coiled reports whether a living snake is still on one cell, and so may move any way.
func (s *Snake) Coiled() bool { return len(s.Body) < 2 || s.Body[0] == s.Body[1] }

// CanFace reports whether a living snake would obey a move in direction d.
func (s *Snake) CanFace(d Dir) bool {
	return d.isDirection() && (d != s.Heading.Opposite() || s.Coiled())
}
