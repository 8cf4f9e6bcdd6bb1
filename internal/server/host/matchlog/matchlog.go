// Package matchlog follows a room's matches for the server's history: who played, how they did,
// and the frames for a replay.
package matchlog

import (
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// framesAtOnce is a few seconds of play, which a crash would lose.
	framesAtOnce = 64
	// maxLeft bounds the players of an arena that runs for days. The latest are kept.
	maxLeft = 64
)

// A Match is an entry of the history. Its JSON is stored, so fields may be added but never renamed.
type Match struct {
	ID    string    `json:"id"`
	Began time.Time `json:"began"`
	Ended time.Time `json:"ended"`
	Room  string    `json:"room"`
	Mode  string    `json:"mode"`
	Map   string    `json:"map"`
	// Finished is unset for a match that was stopped, abandoned or moved to another server.
	Finished bool `json:"finished"`
	// Players are best first, and then those who left.
	Players []Player `json:"players"`
}

// NewID makes a match's id from the time at which it began and a random number.
func NewID(began time.Time, random uint64) string {
	return fmt.Sprintf("%s-%08x", began.UTC().Format("20060102-150405"), uint32(random))
}

// A Player is one snake's part in a match.
type Player struct {
	Name string `json:"name"`
	// ID is the key at the keyboard. A guest or a bot has none.
	ID  ledger.PlayerID `json:"id"`
	Bot bool            `json:"bot"`
	// Place counts from 1. It is 0 for one who was not there at the end, or came too late to move.
	Place   uint8  `json:"place"`
	Won     bool   `json:"won"`
	Rounds  uint8  `json:"rounds"`
	Score   uint32 `json:"score"`
	Kills   uint16 `json:"kills"`
	Longest uint16 `json:"longest"`
}

// An Update is the next part of a match. Nothing in it is changed afterwards.
type Update struct {
	Match Match
	// Start, if set, is the state that the frames follow. Otherwise they follow the last update's.
	Start  *game.State
	Frames []Frame
	// Last is set once Match is whole.
	Last bool
}

// A Frame is a sealed tick and its length.
type Frame struct {
	netproto.Frame
	Period time.Duration
}

// A Log follows one match.
type Log struct {
	// Identify returns the ID of a member who is in the room.
	Identify func(lobby.MemberID) ledger.PlayerID
	Report   func(Update)

	next   Update
	replay bool
	tick   game.Tick
	seats  []seat
	left   []Player
}

type seat struct {
	member lobby.MemberID
	Player
}

// Begin starts at the match's present tick.
func (l *Log) Begin(now time.Time, id, roomName string, m *match.Match, replay bool) {
	l.next.Match = Match{ID: id, Began: now.UTC().Truncate(time.Second), Room: roomName, Mode: m.State.Rules.Mode.String(), Map: m.State.Map.Name()}
	l.replay, l.tick = replay, m.State.Tick
	if replay {
		l.next.Start = m.State.Clone()
	}
	l.followSeats(m)
}

// Advance takes the ticks that have been sealed since the last call.
func (l *Log) Advance(m *match.Match) {
	if l.tick == m.State.Tick {
		return
	}
	for t := l.tick + 1; l.replay && t <= m.State.Tick; t++ {
		frame, kept := m.Frame(t)
		if !kept { // after a stall, the replay skips ahead
			l.flush()
			l.next.Start = m.State.Clone()
			break
		}
		l.next.Frames = append(l.next.Frames, Frame{frame, m.Period()})
	}
	l.tick = m.State.Tick
	l.followSeats(m)
	if len(l.next.Frames) >= framesAtOnce {
		l.flush()
	}
}

// followSeats copies the scores, since the state forgets those of a player who leaves.
func (l *Log) followSeats(m *match.Match) {
	for len(l.seats) < len(m.State.Snakes) {
		l.seats = append(l.seats, seat{})
	}
	for i := range l.seats {
		s, o := &l.seats[i], &m.Seats[i]
		if s.member != o.Member || s.Name != o.Name {
			if s.member != 0 {
				l.left = append(l.left[max(0, len(l.left)+1-maxLeft):], s.Player)
			}
			*s = seat{o.Member, Player{Name: o.Name, ID: l.Identify(o.Member), Bot: o.Bot}}
		}
		if snake := m.State.Snake(game.Seat(i)); snake != nil {
			s.Rounds, s.Score, s.Kills, s.Longest = snake.Wins, snake.Score, snake.Kills, snake.Longest
		}
	}
}

// End reports the match. It has no placings if the room was closed around it.
func (l *Log) End(now time.Time, outcome room.Outcome) {
	record := &l.next.Match
	record.Ended, record.Finished, record.Players = now.UTC().Truncate(time.Second), outcome.Finished, []Player{}
	for _, placing := range outcome.Placings {
		p := l.seats[placing.Seat].Player
		p.Place, p.Won = placing.Place, placing.Won
		record.Players, l.seats[placing.Seat] = append(record.Players, p), seat{}
	}
	for _, s := range l.seats {
		if s.Name != "" {
			record.Players = append(record.Players, s.Player)
		}
	}
	slices.Reverse(l.left)
	record.Players, l.next.Last = append(record.Players, l.left...), true
	l.flush()
}

func (l *Log) flush() {
	l.Report(l.next)
	l.next.Start, l.next.Frames = nil, nil
}
