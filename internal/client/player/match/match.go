// Package match follows the match in a client's room: it runs the client's clock, sends its
// moves, puts the server's frames in order and confirms them, and predicts the ticks between.
// It has no sockets and no clock of its own, and knows nothing of connections or other servers.
package match

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player/stats"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// A Follower follows one match after another.
type Follower struct {
	Recorder Recorder // may be nil
	// TickLimit, if set, is how many ticks are confirmed in all.
	TickLimit           int
	NoGuess, NoScanLead bool
	// Hold is how long the server holds back this client's frames.
	Hold   time.Duration
	Counts stats.Counts
	// Confirm has the time from each step of the client's clock until that tick's frame came.
	Confirm stats.Histogram
	// Matches counts those that were played or watched. One that resumes or moves counts once.
	Matches int
	// LongestPause is the longest time between the confirming of two frames of one match.
	LongestPause time.Duration
	// Revision grows whenever the view changes.
	Revision uint64

	sender    *sender.Sender
	scans     scanDetector
	boostKeys [lobby.MaxParty]BoostKey
	room      Room
	current   *match // nil outside a match
	// early has frames that overtook the snapshot of a match after lastID.
	early  []*netproto.Frame
	lastID netproto.MatchID
}

// A Room is what a follower needs to know of the client's room. The zero value is no room.
type Room struct {
	Name string
	// Seats are steered from this keyboard, the player's own first.
	Seats           []game.Seat
	Playing, Paused bool
	// Resuming is set while a pause is being counted down.
	Resuming bool
	// Mercy says that the server swerves snakes in this room.
	Mercy bool
}

// A match is the client's copy of the one in play.
type match struct {
	id        netproto.MatchID
	clock     *tick.Clock
	predictor *tick.Predictor
	// inbox has frames that are not yet confirmed. It has every one up to seen.
	inbox map[game.Tick]*netproto.Frame
	seen  game.Tick
	// repairing is set from asking for a snapshot until it comes. Frames wait meanwhile.
	repairing bool
	// frozen is set once the match has left its server.
	frozen bool
	// hostChanged is set once a party has moved. The new host's IDs may repeat the old one's.
	hostChanged bool

	shown                  game.Tick // the clock's tick, unless the picture has stalled
	stalled                bool
	steppedAt, confirmedAt time.Time
	confirmTimes           [4]time.Time // by tick, modulo its length
	lastFrameAt            time.Time    // on any timeline; zero before the first
	deaths                 []Death
	swerves                []Swerve
	late                   []tick.LateTurn
	emotes                 []Emote
	// firstTurns are the last pressed for each seat in the countdown after a pause.
	firstTurns game.Moves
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

// Attach starts on a new server session. With resumed set, that session continues the room.
func (f *Follower) Attach(s *sender.Sender, resumed bool) {
	f.sender, f.early = s, nil
	if !resumed {
		f.lastID = 0
	}
}

// SetRoom takes each change to the room. Seats may be taken or left in mid-match, with no snapshot.
func (f *Follower) SetRoom(now time.Time, room Room) {
	f.room = room
	switch m := f.current; {
	case m == nil:
	case !room.Playing:
		f.confirm(now, game.Never)
		f.End()
	case m.predictor.Seats != f.seatSet():
		m.predictor.Seats = f.seatSet()
		// A state under repair may be wrong, and its snapshot will tell the recorder.
		if f.Recorder != nil && !m.repairing {
			f.Recorder.Begin(m.predictor.Confirmed(), room.Name, room.Seats, m.clock.Period())
		}
	}
}

// End drops the match, with any frames that are not yet confirmed.
func (f *Follower) End() {
	if f.current == nil {
		return
	}
	f.current = nil
	f.sender.Withdraw(isMoves)
	if f.Recorder != nil {
		f.Recorder.End()
	}
}

// Freeze stops the match at its last frame, until a snapshot starts it on a new timeline.
func (f *Follower) Freeze(now time.Time) {
	if f.current == nil {
		return
	}
	f.confirm(now, game.Never)
	if !f.current.frozen {
		f.sender.Withdraw(isMoves)
		f.current.frozen = true
	}
}

// Playing reports whether there is a match whose clock runs.
func (f *Follower) Playing() bool { return f.current != nil && !f.room.Paused && !f.current.frozen }

// Seat returns the nth seat at this keyboard, or game.NoSeat.
func (f *Follower) Seat(n int) game.Seat {
	if n < 0 || n >= len(f.room.Seats) {
		return game.NoSeat
	}
	return f.room.Seats[n]
}

func (f *Follower) seatSet() (set game.SeatSet) {
	for _, seat := range f.room.Seats {
		set = set.With(seat)
	}
	return set
}
