// Package player is the client's pure core. It has no sockets and no clock: a driver feeds it
// what arrives, and carries out the effects that it returns.
//
// A Player keeps the room and the log of commands, and hands the rest to three parts: conns
// keeps it connected, nextserver moves it within a fleet, and match follows the match in play.
package player

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/internal/client/player/match"
	"github.com/snakewire/snakewire/internal/client/player/nextserver"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
)

// The types that a driver deals in.
type (
	ConnID   = conns.ID
	Effects  = conns.Effects
	Recorder = match.Recorder
)

// Options say who is playing.
type Options struct {
	Name string
	// Colour is the one preferred. game.Colours leaves it to the server.
	Colour uint8
	// Password is the server's.
	Password string
	// Token, if set, is that of a session to resume.
	Token netproto.Token
	// FollowsRedirects is set by a driver that can dial other servers of a fleet.
	FollowsRedirects bool
	// Inherits is set by a driver that runs package party on a server that names heirs.
	Inherits bool
	Recorder Recorder
	Without  sender.Without
}

// A Player is one client's session.
type Player struct {
	options  Options
	conns    *conns.Set
	finder   *nextserver.Finder
	match    match.Follower
	lobby    lobbyState
	commands commandLog
	party    partyState
	snapshot []byte // the parts so far

	status   Status
	err      error
	quitBy   time.Time // the end of the wait for a goodbye's ack
	revision uint64
}

// New returns a player that is dialling.
func New(now time.Time, o Options) *Player {
	set := conns.New(now, o.Token, o.Without)
	follower := match.Follower{Recorder: o.Recorder, NoGuess: o.Without.Has(sender.NoGuess), NoScanLead: o.Without.Has(sender.NoScanLead)}
	return &Player{options: o, conns: set, finder: nextserver.New(set), match: follower}
}

// Send gives the server a command. If the connection is being replaced, it goes on the next one.
func (p *Player) Send(now time.Time, c Command) {
	p.warnOfMissingRules(now, c)
	p.commands.add(c)
	p.conns.Main.Live.Write(now, c)
	p.Advance(now)
}

// Press steers the nth seat at this keyboard.
func (p *Player) Press(now time.Time, n int, dir game.Dir) {
	p.Advance(now) // a tick that is due is committed without this key
	steered := p.match.Press(now, n, dir)
	if steered {
		p.Advance(now)
	}
}

// Boost takes a press, or a repeat, of the boost key for the nth seat at this keyboard.
func (p *Player) Boost(now time.Time, n int) {
	p.Advance(now)
	p.match.Boost(now, n)
}

// Emote sends an emote from the nth seat at this keyboard.
func (p *Player) Emote(now time.Time, n int, emote uint8) {
	if seat := p.match.Seat(n); seat != game.NoSeat && emote < Emotes && p.status != Ended {
		p.conns.Sender.Send(now, netproto.Unguaranteed, &netproto.Emote{Seat: seat, Emote: emote})
		p.Advance(now)
	}
}

// goodbyeWait is how long someone who is quitting waits for the server to hear of it.
const goodbyeWait = time.Second

// Quit says goodbye. The status becomes Ended once that is acknowledged, or soon anyway.
func (p *Player) Quit(now time.Time) {
	switch {
	case p.status == Ended || p.quitting():
	case p.conns.Sender == nil:
		p.end(nil)
	default:
		p.quitBy = now.Add(goodbyeWait)
		p.conns.Sender.Send(now, netproto.Guaranteed, &netproto.Goodbye{})
		p.conns.Main.Live.Write(now, &netproto.Goodbye{}) // which the kernel resends after we have gone
		p.Advance(now)
	}
}

func (p *Player) quitting() bool { return !p.quitBy.IsZero() }

// Woke says that the machine has slept while the clock stood still. The snapshot that comes on
// a new connection puts the match's clock right.
func (p *Player) Woke() { p.conns.Main.Replace() }

// StopAfter confirms no more ticks once there have been so many in all.
func (p *Player) StopAfter(ticks int) { p.match.TickLimit = ticks }

// Advance does all that is due by now.
func (p *Player) Advance(now time.Time) {
	if p.status == Ended {
		return
	}
	if p.finder.Moving() {
		p.match.Freeze(now)
	}
	if p.quitting() && (!now.Before(p.quitBy) || !p.conns.Sender.Holds(netproto.Guaranteed)) {
		p.end(nil)
		return
	}
	p.match.Advance(now)
	p.conns.Flush(now, p.match.Playing())
	err := p.stayConnected(now)
	switch {
	case err != nil:
		p.end(err)
	case p.conns.Welcome == nil:
	case p.conns.Reconnecting:
		p.setStatus(Reconnecting)
	default:
		p.setStatus(Online)
	}
}

func (p *Player) stayConnected(now time.Time) error {
	if p.finder.Moving() {
		p.conns.Idle(now)
	} else if err := p.conns.Maintain(now, p.match.Playing()); err != nil {
		return err
	}
	return p.finder.Advance(now)
}

// Wake returns when to call Advance next, or the zero time once the session has ended.
func (p *Player) Wake() time.Time {
	if p.status == Ended {
		return time.Time{}
	}
	return deadline.Earliest(p.quitBy, p.conns.Wake(p.match.Playing()), p.match.Wake())
}

// TakeEffects returns what the calls since the last one have asked for. The lists are valid
// until the next call on the player; the bytes in them are the driver's to keep.
func (p *Player) TakeEffects() Effects {
	e := p.conns.Effects
	p.conns.Effects = Effects{Writes: e.Writes[:0], Datagrams: e.Datagrams[:0]}
	return e
}

// Revision changes whenever the view does.
func (p *Player) Revision() uint64 { return p.revision + p.match.Revision }

// Status returns the state of the session, and the cause if it has ended.
func (p *Player) Status() (Status, error) { return p.status, p.err }

// Forecast returns the predicted state for a bot that steers the player's own seat, or nil.
func (p *Player) Forecast() (*game.State, game.Seat) { return p.match.Forecast() }

// Tick returns the client's own tick, which is 0 outside a match.
func (p *Player) Tick() game.Tick { return p.match.Tick() }

// TickConfirmed reports whether that tick's frame has been played, so that a forecast guesses nothing.
func (p *Player) TickConfirmed() bool { return p.match.TickConfirmed() }

// Period returns the length of that tick.
func (p *Player) Period() time.Duration { return p.match.Period() }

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
	if !p.quitting() {
		p.err = cause
	}
	p.match.End()
	p.conns.LeaveServer()
	p.finder.Cancel()
	p.setStatus(Ended)
}

// NextStep returns when the client's tick ends, or the zero time while its clock stands still.
func (p *Player) NextStep() time.Time { return p.match.Wake() }
