// Package host is the server's pure core: each client's session, the directory of rooms, and
// the wiring between the packages below it. It has no sockets and no clock. A driver tells it
// what has happened, one call at a time, and carries out the [Effects].
//
// From a datagram to a frame:
//
//  1. [Host.Datagram] finds the session, whose sender checks and opens the datagram.
//  2. session.receiveItem gives the moves to [match.Match.ReceiveMoves], inside hostedRoom.do.
//  3. hostedRoom.do then calls [room.Room.Advance], which calls [match.Match.Advance].
//  4. If the tick is complete, the match seals it and calls session.Send for each viewer.
//
// A room knows nothing of what surrounds it. The host asks package access before it passes a
// command on, and hostedRoom passes the room's reports to package rating and the directory.
package host

import (
	"iter"
	"math/rand/v2"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/internal/server/host/match"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/server/host/timers"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/netproto"
)

// A Host is all the state of one server.
type Host struct {
	options     Options
	random      *rand.ChaCha8 // unpredictable, since keys and tokens come from it
	timers      timers.Heap
	conns       map[ConnID]*conn
	sessions    map[netproto.SessionID]*session
	tokens      map[netproto.Token]*session
	lastSession SessionNumber
	directory   directory
	matches     match.Shared
	limiter     access.Limiter
	bans        access.Bans
	recent      recent.Book
	invite      invite.Secret
	fleet       fleet
	party       *party // nil until SetParty
	drain       *drain // nil until Drain
	effects     Effects
	stats       Stats // those that matches and limiter do not count
}

// A ConnID names a TCP connection. The driver chooses it, and never uses one twice.
type ConnID uint64

// A Caller is who is at the other end of a connection.
type Caller struct {
	Addr netip.Addr
	// Key is the player's public key, or empty for a guest.
	Key string
	// Outside is set for someone who is not on the LAN of a player who hosts, and so needs the invite.
	Outside bool
}

func (c Caller) player() ledger.PlayerID { return ledger.IDOf(c.Key) }

// A Route is the two ends of a datagram. A reply goes by the route that the request came by.
type Route struct {
	Remote netip.AddrPort
	Local  netip.Addr
}

// New returns a host with its open rooms. The seed must be secret on a real network.
func New(now time.Time, seed [32]byte, o Options) (*Host, error) {
	h := &Host{
		random: rand.NewChaCha8(seed), timers: timers.Heap{Origin: now}, bans: access.Bans{},
		conns: map[ConnID]*conn{}, sessions: map[netproto.SessionID]*session{}, tokens: map[netproto.Token]*session{},
	}
	h.matches.Random = h.random
	h.directory = directory{host: h, rooms: map[string]*hostedRoom{}, timer: timers.Timer{Fire: h.directory.publish}}
	if err := h.Reconfigure(now, o); err != nil {
		return nil, err
	}
	return h, nil
}

// Open takes a new connection, which has a short time to say hello.
func (h *Host) Open(now time.Time, id ConnID, caller Caller) {
	c := &conn{host: h, id: id, caller: caller, heard: now, wrote: now}
	c.helloTimer.Fire = c.helloTimedOut
	h.timers.Set(&c.helloTimer, now.Add(helloWithin))
	h.conns[id] = c
}

// Receive takes the body of a message from a connection.
func (h *Host) Receive(now time.Time, id ConnID, body []byte) {
	if c := h.conns[id]; c != nil {
		c.receive(now, body)
	}
}

// Closed takes the end of a connection. If the cause is the client's fault, it is told.
func (h *Host) Closed(now time.Time, id ConnID, cause error) {
	if c := h.conns[id]; c != nil {
		c.fail(now, cause)
	}
}

// Datagram takes a datagram from the UDP socket, and reports whether it was a session's own
// and within its rate. It keeps no reference to data.
func (h *Host) Datagram(now time.Time, from Route, data []byte) (taken bool) {
	id, ok := netproto.SessionOf(data)
	if s := h.sessions[id]; ok && s != nil {
		return s.receiveDatagram(now, &from, data)
	}
	h.stats.JunkDatagrams++
	return false
}

// Send sends a message to a session, if it still exists.
func (h *Host) Send(now time.Time, id netproto.SessionID, m netproto.Message) {
	if s := h.sessions[id]; s != nil {
		s.Send(now, m)
	}
}

// Advance does all that is due by now.
func (h *Host) Advance(now time.Time) {
	h.timers.Run(now, h.matches.Load.TimerFired)
	h.sendWills(now)
}

// Wake returns when to call Advance next, or the zero time.
func (h *Host) Wake() time.Time { return h.timers.Next() }

// FellBehind tells the host that datagrams are piling up unread.
func (h *Host) FellBehind(now time.Time) { h.matches.Load.FellBehind(now) }

// Busy reports whether the server is overloaded. Its frames then say so, or clients would
// take it for a bad link and send more.
func (h *Host) Busy(now time.Time) bool { return h.matches.Load.Busy(now) }

// Name returns what players know the server as.
func (h *Host) Name() string { return h.options.Name }

// Matches yields the state of each match in play, in no order. They must not be changed.
func (h *Host) Matches() iter.Seq[*game.State] {
	return func(yield func(*game.State) bool) {
		for _, r := range h.directory.rooms {
			if r.Match != nil && !yield(r.Match.State) {
				return
			}
		}
	}
}
