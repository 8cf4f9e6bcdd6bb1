// Package conns keeps a client connected to its server: it dials, sends keep-alives,
// replaces a connection that falls silent, adds a second one where TCP is lossy and UDP is
// blocked, and routes datagrams over them. It has no sockets and no clock.
package conns

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// DialEvery is the time between two dials for one slot.
	DialEvery = time.Second
	// DialTimeout allows TCP and TLS their round trips on the slowest link, with losses.
	DialTimeout = 12 * time.Second
	// redialAfter is the silence, on top of a round trip, after which a replacement is
	// dialled. The old connection is kept until a new one works.
	redialAfter = 2 * time.Second
	// giveUpAfter is when the server will have freed the seat.
	giveUpAfter = 75 * time.Second
	// maxRefusals refused dials in a row mean that the server has gone.
	maxRefusals = 3
	// secondFor is how long a second connection is kept after TCP last lost something.
	secondFor = time.Minute
)

var (
	// ErrRefused marks a dial that found nothing listening.
	ErrRefused = errors.New("nothing is listening")
	// ErrFatal marks a failure that dialling again cannot fix.
	ErrFatal = errors.New("fatal")
	// ErrServerGone ends a session whose server no longer listens.
	ErrServerGone = errors.New("the server has gone away; ask its host, or try again later")
)

// Effects are what the driver must do.
type Effects struct {
	// Each dial is answered with Connected or Closed.
	Dials  []ID
	Writes []Write
	// Closes may name a dial that is still under way.
	Closes    []ID
	Datagrams [][]byte
}

// A Write is one framed message.
type Write struct {
	Conn ID
	Data []byte
}

// A Set is all the connections of one session.
type Set struct {
	// Main and Second go to the player's server, and Next to one that it may move to.
	Main, Second, Next Slot
	Effects            Effects
	// Server is the one that Main and Second dial. The zero value is the driver's first address.
	Server netproto.Server
	// Token resumes the session.
	Token netproto.Token
	// Welcome is the latest. It and Sender are nil until the first.
	Welcome *netproto.Welcome
	Sender  *sender.Sender
	// Heard is when the server was last heard, by any path.
	Heard time.Time
	// TCPLoss is when TCP last seemed to lose a segment.
	TCPLoss time.Time
	// Reconnecting is set while nothing comes from the server.
	Reconnecting bool
	// BackBy, if set, is until when a suspended server may start again.
	BackBy time.Time

	without          sender.Without
	lastID           ID
	refusals         int
	welcomed, pinged time.Time
	wake             time.Time
}

// New returns a set that is dialling the first server.
func New(now time.Time, token netproto.Token, without sender.Without) *Set {
	s := &Set{Token: token, Heard: now, without: without}
	s.Main.set, s.Second.set, s.Next.set = s, s, s
	s.Main.Dial(now, s.Server)
	return s
}

// Find returns a connection, or nil if it has been closed.
func (s *Set) Find(id ID) *Conn {
	return cmp.Or(s.Main.find(id), s.Second.find(id), s.Next.find(id))
}

// Failed takes the failure of a connection to the player's server. It returns an error if
// dialling that server again is of no use.
func (s *Set) Failed(now time.Time, cause error) error {
	if errors.Is(cause, ErrRefused) && !now.Before(s.BackBy) {
		s.refusals++
	}
	switch {
	case errors.Is(cause, ErrFatal):
		return cause
	case s.refusals >= maxRefusals && now.Sub(s.Heard) > DialEvery:
		return ErrServerGone
	}
	return nil
}

// LeaveServer closes the connections to the player's server.
func (s *Set) LeaveServer() {
	s.Main.Close()
	s.Second.Close()
}

// SwitchServer makes a connection of Next the main one, and closes all the others.
func (s *Set) SwitchServer(c *Conn) {
	c.Forget()
	s.Next.Close()
	s.LeaveServer()
	c.Slot, s.Main.Live, s.Server, s.refusals = &s.Main, c, c.Server, 0
}

// Maintain keeps the connections alive, and replaces those that are not. It returns an error
// once the server has been silent for too long.
func (s *Set) Maintain(now time.Time, playing bool) error {
	silence := now.Sub(s.Heard)
	switch {
	case s.Welcome == nil && silence >= 2*DialTimeout:
		return errors.New("the server does not answer; check the address, and that its port is open")
	case s.Welcome == nil:
		s.wake = s.Heard.Add(2 * DialTimeout)
		return nil
	case silence >= giveUpAfter:
		return fmt.Errorf("the connection was lost: nothing has come from the server for %s", text.Duration(giveUpAfter))
	case silence >= s.silenceLimit() || s.Main.Live == nil && (!playing || silence > DialEvery/2):
		s.Reconnecting, s.wake = true, now.Add(DialEvery)
	default:
		s.Reconnecting, s.wake = false, s.Heard.Add(s.silenceLimit())
	}
	if silence >= s.silenceLimit() && !s.Sender.UDPWorks() {
		s.Main.Replace()
	}
	// In play the server hears the datagrams, so a connection needs no keep-alives.
	keepAlive := !playing || !s.Sender.UDPWorks()
	s.Main.maintain(now, keepAlive)
	if !s.Sender.UDPWorks() && now.Sub(s.TCPLoss) < secondFor && !s.without.Has(sender.NoDualTCP) {
		s.Second.maintain(now, keepAlive)
	} else {
		s.Second.Close()
	}
	return nil
}

// Idle takes the place of Maintain while the player is between two servers.
func (s *Set) Idle(now time.Time) {
	s.wake = now.Add(DialEvery)
	s.Reconnecting = s.Reconnecting || now.Sub(s.Heard) > redialAfter
}

// CappedRTT is the round trip for use in timeouts, which a server must not be able to stretch.
func (s *Set) CappedRTT() time.Duration { return min(s.RTT(), redialAfter) }

func (s *Set) silenceLimit() time.Duration { return redialAfter + s.CappedRTT() }

// WakeBy brings the next wake forward. It lasts until the next Maintain or Idle.
func (s *Set) WakeBy(t time.Time) { s.wake = deadline.Earliest(s.wake, t) }

// Wake returns when the connections or the datagrams next have something due.
func (s *Set) Wake(playing bool) time.Time {
	switch {
	case s.Sender == nil:
		return s.wake
	case playing:
		return deadline.Earliest(s.wake, s.Sender.Wake())
	}
	return deadline.Earliest(s.wake, s.Sender.Wake(), s.nextPing())
}
