package player

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// A View is everything that a screen may draw. It shares nothing that will change, and
// all its text is safe to print.
type View struct {
	Status Status
	// Err says why, once Status is Ended. It is nil after the player's own goodbye.
	Err    error
	Server Server
	// Rooms is nil until the list has come.
	Rooms []lobby.Summary
	// Scores is nil until the leaderboard has come.
	Scores []Score
	// Room is nil outside a room.
	Room *Room
	// Match is nil until a snapshot has come, and once the room has left Playing.
	Match *Match
	// Notices are the latest, oldest first.
	Notices []Notice
	Link    Link
}

// A Status says how the session stands.
type Status uint8

// The statuses.
const (
	Connecting Status = iota
	Online
	// Reconnecting means that nothing is coming from the server by any path.
	Reconnecting
	Ended
)

// A Server is what the server said of itself.
type Server struct {
	Name     string
	Greeting string
	// Defaults are its settings for a new room.
	Defaults lobby.Settings
	Maps     []string
}

// A Score is a row of the leaderboard.
type Score = netproto.Score

// A Notice is something to tell the player once.
type Notice struct {
	// Number counts from 1, so that a screen can tell which it has shown.
	Number int
	At     time.Time
	// Code is NoRefusal for news, and otherwise names what was refused or went wrong.
	Code lobby.Code
	Text string
}

// A Room is the room that the player is in.
type Room struct {
	lobby.Info
	You lobby.MemberID
	// Seats are steered from this keyboard: the player's own, then the guests'.
	// A spectator has none.
	Seats []game.Seat
	Map   *game.Map
	// StartsAt is when a countdown, or an open room's results, will end.
	StartsAt time.Time
	// Chat has the latest lines, oldest first.
	Chat []ChatLine
	// Links has an entry for each seat that a person holds.
	Links map[game.Seat]SeatLink
}

// A ChatLine is a line and when it came.
type ChatLine struct {
	lobby.Line
	At time.Time
}

// A SeatLink is how one player is connected.
type SeatLink = netproto.SeatLink

// The health of a link, from best to worst.
const (
	Good    = netproto.Good
	Lossy   = netproto.Lossy
	Lagging = netproto.Lagging
	Lost    = netproto.Lost
)

// A Match is the match in play.
type Match struct {
	// State is confirmed: deaths, items and scores are drawn from it alone.
	State *game.State
	// Snakes says, by seat, where to draw each living snake.
	Snakes []tick.Shown
	// Tick is where predicted snakes are: the client's own tick, a little past State.Tick.
	Tick   game.Tick
	Period time.Duration
	// SteppedAt is when predicted snakes last moved, and ConfirmedAt when the others did.
	SteppedAt, ConfirmedAt time.Time
	// Stalled is set while frames are overdue and the picture stands still.
	Stalled bool
	// Deaths are the latest, oldest first.
	Deaths []Death
	// Emotes are the latest, oldest first.
	Emotes []Emote
}

// A Death is a line of the kill feed.
type Death struct {
	game.Death
	At     time.Time
	Seat   game.Seat
	Victim game.Player
	// Killer is set where By is a seat.
	Killer game.Player
	// LateBy is set for a snake steered from here that died just after a late turn: by how
	// much that turn missed its seal.
	LateBy time.Duration
}

// Emotes is the number of emotes.
const Emotes = netproto.Emotes

// An Emote is a one-key remark.
type Emote struct {
	At   time.Time
	Seat game.Seat
	// Emote is below Emotes.
	Emote uint8
}

// A Transport is how moves travel.
type Transport string

// The transports.
const (
	UDP     Transport = "udp"
	TCP     Transport = "tcp"
	DualTCP Transport = "dual-tcp"
)

// A Link is the player's own connection, for the network overlay.
type Link struct {
	Transport   Transport
	RTT, Jitter time.Duration
	// Loss is the share of datagrams lost, from 0 to 1.
	Loss float64
	// Lead is how long before a tick is due the client commits its move.
	Lead time.Duration
	// Repeating is set while moves are repeated and frames mirrored.
	Repeating bool
	Counts
}

// Counts are a session's totals.
type Counts struct {
	// Ticks counts confirmed ticks.
	Ticks     int `json:"ticks"`
	Turns     int `json:"turns"`
	LateTurns int `json:"late_turns"`
	Rollbacks int `json:"rollbacks"`
	Desyncs   int `json:"desyncs"`
	// Takeovers counts the times that a stand-in was given the player's seat.
	Takeovers  int `json:"takeovers"`
	Reconnects int `json:"reconnects"`
}

// A Recorder is told of all that is confirmed, which is all that a replay needs. Its
// methods must not block, change their arguments or keep the state.
type Recorder interface {
	// Begin starts a match. It is called again, with no End between, when a snapshot
	// replaces the state of the same match, and ticks may then have been skipped; and when
	// mine changes.
	Begin(state *game.State, room string, mine []game.Seat, period time.Duration)
	// Frame follows each confirmed frame, with the state after it and that tick's length.
	Frame(frame *game.Frame, after *game.State, period time.Duration)
	// End follows the match's last frame, however it ended.
	End()
}
