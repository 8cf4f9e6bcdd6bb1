package game

// A Mode is a way to play.
type Mode uint8

// The modes.
const (
	Classic Mode = iota
	Arena
	Royale
	Trails
)

// modeRules is all that one mode may change. Each mode fills it in a file of its own.
type modeRules struct {
	food    FoodSupply
	pickups []ItemKind
	// dropIn lets snakes spawn at any time, and not only as a round begins.
	dropIn bool
	// keepsTail leaves the last cell on when a snake moves.
	keepsTail bool
	// inset, if set, gives how many outer rings are wall at an age of the round.
	inset func(age Tick) int16
	// judge ends the round or the match, if the tick's moves and deaths call for it.
	judge func(*State)
}

var (
	modeNames = [...]string{"classic", "arena", "royale", "trails"}
	modes     [len(modeNames)]modeRules
)

// A mode's functions reach this table, so a plain initialiser would be a cycle.
func init() {
	modes = [...]modeRules{Classic: classic, Arena: arena, Royale: royale, Trails: trails}
}

// Modes lists every mode.
func Modes() []Mode { return []Mode{Classic, Arena, Royale, Trails} }

// rules returns empty rules for a mode of a later release, which a room list can name.
func (m Mode) rules() *modeRules {
	if int(m) >= len(modes) {
		return &modeRules{}
	}
	return &modes[m]
}

// DropIn reports whether snakes come, die and respawn at any time, with no rounds.
func (m Mode) DropIn() bool { return m.rules().dropIn }

// KeepsTail reports whether tails stay where they are.
func (m Mode) KeepsTail() bool { return m.rules().keepsTail }

func (m Mode) String() string { return nameOf(modeNames[:], m) }

// MarshalText returns the mode's name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a mode's name.
func (m *Mode) UnmarshalText(text []byte) error { return parseName("mode", modeNames[:], text, m) }
