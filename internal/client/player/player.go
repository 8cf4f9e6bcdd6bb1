package player

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// Options say who is playing.
type Options struct {
	Name string
	// Colour is a wish. game.Colours leaves it to the server.
	Colour uint8
	// Password is the server's.
	Password string
	// Token, if set, is that of a session to take up again.
	Token netproto.Token
	// Roams is set by a driver that can dial other servers of a fleet.
	Roams    bool
	Recorder Recorder
	Without  sender.Without
}

// A ConnID names a TCP connection. The player chooses it.
type ConnID uint32

// Effects are what a player wants done.
type Effects struct {
	// Each dial is answered with Connected or Closed.
	Dials  []ConnID
	Writes []Write
	// Closes may name a dial that is still under way.
	Closes    []ConnID
	Datagrams [][]byte
}

// A Write is one framed message.
type Write struct {
	Conn ConnID
	Data []byte
}

// A Player is one client's session.
type Player struct {
	options  Options
	effects  Effects
	revision uint64
	status   Status
	err      error

	conns      conns
	fleet      fleet
	welcome    *netproto.Welcome // nil until the first
	sender     *sender.Sender
	helloRTT   time.Duration
	welcomedAt time.Time
	heard      time.Time // by any path
	pinged     time.Time
	leaving    time.Time // the end of the wait for a goodbye's ack
	commands   commandLog

	rooms   []lobby.Summary
	scores  []Score
	notices []Notice
	maps    []*netproto.MapData // the latest, oldest first
	room    *Room
	match   *match
	// lastMatch and early keep frames that overtook the snapshot of their match.
	lastMatch netproto.MatchID
	early     []*netproto.Frame
	snapshot  []byte // the parts so far

	counts    Counts
	confirms  Histogram
	tickLimit int
}

// New returns a player that is dialling.
func New(now time.Time, o Options) *Player {
	p := &Player{options: o, heard: now}
	p.dial(now, &p.conns.main, firstServer)
	return p
}

// Send gives the server a command. If the connection is being replaced, it goes on the next one.
func (p *Player) Send(now time.Time, c Command) {
	p.commands.add(c)
	p.write(now, p.conns.main.live, c)
	p.Advance(now)
}

// Press steers the nth seat at this keyboard.
func (p *Player) Press(now time.Time, n int, dir game.Dir) {
	p.Advance(now) // a tick that is due is committed without this key
	if seat, ok := p.seat(n); ok && p.match != nil && !p.room.Paused {
		if p.match.predictor.Press(seat, dir) {
			// The commit will carry the turn too, so a busy server is spared this copy.
			if p.counts.Turns++; !p.sender.Busy(now) {
				p.sendMoves(now)
			}
		}
		p.revision++
		p.Advance(now)
	}
}

// Emote makes a remark as the nth seat at this keyboard.
func (p *Player) Emote(now time.Time, n int, emote uint8) {
	if seat, ok := p.seat(n); ok && emote < Emotes && p.status != Ended {
		p.sender.Send(now, netproto.Unguaranteed, &netproto.Emote{Seat: seat, Emote: emote})
		p.Advance(now)
	}
}

func (p *Player) seat(n int) (game.Seat, bool) {
	if p.room == nil || n < 0 || n >= len(p.room.Seats) {
		return 0, false
	}
	return p.room.Seats[n], true
}

// goodbyeWait is how long someone who is quitting waits for the server to hear of it.
const goodbyeWait = time.Second

// Quit says goodbye. The status becomes Ended once that is acknowledged, or soon anyway.
func (p *Player) Quit(now time.Time) {
	switch {
	case p.status == Ended || !p.leaving.IsZero():
	case p.sender == nil:
		p.end(nil)
	default:
		p.leaving = now.Add(goodbyeWait)
		p.sender.Send(now, netproto.Guaranteed, &netproto.Goodbye{})
		p.write(now, p.conns.main.live, &netproto.Goodbye{}) // which the kernel resends after we have gone
		p.Advance(now)
	}
}

// StopAfter confirms no more ticks once there have been so many in all.
func (p *Player) StopAfter(ticks int) { p.tickLimit = ticks }

// Advance does all that is due by now.
func (p *Player) Advance(now time.Time) {
	if p.status == Ended {
		return
	}
	if !p.leaving.IsZero() && (!now.Before(p.leaving) || !p.sender.Holds(netproto.Guaranteed)) {
		p.end(nil)
		return
	}
	p.advanceMatch(now)
	p.flush(now)
	p.tendConns(now)
}

// Wake returns when to call Advance next, or the zero time once the session has ended.
func (p *Player) Wake() time.Time {
	if p.status == Ended {
		return time.Time{}
	}
	wake := deadline.Earliest(p.leaving, p.conns.wake)
	if p.sender != nil {
		wake = deadline.Earliest(wake, p.sender.Wake(), p.nextPing())
	}
	if p.playing() {
		wake = deadline.Earliest(wake, p.match.clock.Wake())
	}
	return wake
}

// TakeEffects returns what the calls since the last one have asked for. The lists are valid
// until the next call on the player; the bytes in them are the driver's to keep.
func (p *Player) TakeEffects() Effects {
	e := p.effects
	p.effects = Effects{Writes: e.Writes[:0], Datagrams: e.Datagrams[:0]}
	return e
}

// Revision changes whenever the view does.
func (p *Player) Revision() uint64 { return p.revision }

// Status returns how the session stands, and why if it has ended.
func (p *Player) Status() (Status, error) { return p.status, p.err }

// Token returns what resumes the session, and whether the server found it in a room.
// It is the zero token until the server's welcome.
func (p *Player) Token() (token netproto.Token, inRoom bool) {
	if p.welcome == nil {
		return token, false
	}
	return p.welcome.Token, p.welcome.InRoom
}

func (p *Player) setStatus(status Status) {
	if p.status != status {
		p.status = status
		p.revision++
	}
}

// end closes everything. Once the player has said goodbye, no cause is an error.
func (p *Player) end(cause error) {
	if p.status == Ended {
		return
	}
	if p.leaving.IsZero() {
		p.err = cause
	}
	p.endMatch()
	p.hangUp(&p.conns.main)
	p.hangUp(&p.conns.second)
	p.cancelTrip()
	p.setStatus(Ended)
}

// keptNotices is more than a screen shows.
const keptNotices = 8

// Notify adds a notice of the driver's own.
func (p *Player) Notify(now time.Time, text string) { p.notify(now, lobby.NoRefusal, text) }

func (p *Player) notify(now time.Time, code lobby.Code, text string) {
	notice := Notice{Number: 1, At: now, Code: code, Text: text}
	if n := len(p.notices); n > 0 {
		notice.Number = p.notices[n-1].Number + 1
	}
	p.notices = keepLatest(p.notices, notice, keptNotices)
	p.revision++
}

// keepLatest appends to a copy, since a view may hold the old list.
func keepLatest[T any](list []T, item T, most int) []T {
	return append(list[max(0, len(list)+1-most):len(list):len(list)], item)
}
