// Package host is the server's side of the conversation: each client's session, the
// directory of rooms, and each room with its match. It has no sockets and no clock. A driver
// tells it what has happened, one call at a time, and carries out the [Effects].
//
// A move's way: Host.Datagram finds the session, whose sender checks and opens it; the
// room's sealer takes the move and says whether the tick is complete; match.seal plays the
// tick and writes the frame to every member.
package host

import (
	"math/rand/v2"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/netproto"
)

// A Host is all the state of one server.
type Host struct {
	options     Options
	random      *rand.ChaCha8 // unpredictable, since keys and tokens come from it
	agenda      agenda
	conns       map[ConnID]*conn
	sessions    map[netproto.SessionID]*session
	tokens      map[netproto.Token]*session
	directory   directory
	fleet       *fleet // nil on a lone server
	effects     Effects
	stats       Stats
	shares      shares
	bans        map[banKey]ledger.Ban
	winding     *winding // nil until WindDown
	lastSession SessionNumber
}

// A ConnID names a TCP connection. The driver chooses it, and never uses one twice.
type ConnID uint64

// A Caller is who is at the other end of a connection.
type Caller struct {
	Addr netip.Addr
	// Key is the player's public key, or empty for a guest.
	Key string
}

// A Route is the two ends of a datagram. A reply goes by the route that the request came by.
type Route struct {
	Remote netip.AddrPort
	Local  netip.Addr
}

// New returns a host with its open rooms. The seed must be secret on a real network.
func New(now time.Time, seed [32]byte, o Options) (*Host, error) {
	h := &Host{
		options: o.withDefaults(), random: rand.NewChaCha8(seed), agenda: agenda{origin: now},
		conns: map[ConnID]*conn{}, sessions: map[netproto.SessionID]*session{}, tokens: map[netproto.Token]*session{},
		shares: shares{bySite: map[netip.Prefix]*share{}}, bans: map[banKey]ledger.Ban{},
	}
	if err := h.options.check(); err != nil {
		return nil, err
	}
	h.directory.open(h, now)
	return h, nil
}

// Open takes a new connection, which has a short time to say hello.
func (h *Host) Open(now time.Time, id ConnID, caller Caller) {
	c := &conn{host: h, id: id, caller: caller, heard: now, wrote: now}
	c.helloAlarm.ring = c.missHello
	h.agenda.set(&c.helloAlarm, now.Add(helloWithin))
	h.conns[id] = c
}

// Receive takes the body of a message from a connection.
func (h *Host) Receive(now time.Time, id ConnID, body []byte) {
	if c := h.conns[id]; c != nil {
		c.receive(now, body)
	}
}

// Closed takes the end of a connection. A cause that is the sender's fault is told to it.
func (h *Host) Closed(now time.Time, id ConnID, cause error) {
	if c := h.conns[id]; c != nil {
		c.fail(now, cause)
	}
}

// Datagram takes one from the UDP socket, and reports whether it was a session's own and
// within its rate. It keeps no reference to data.
func (h *Host) Datagram(now time.Time, from Route, data []byte) (taken bool) {
	id, ok := netproto.SessionOf(data)
	if s := h.sessions[id]; ok && s != nil {
		return s.receiveDatagram(now, &from, data)
	}
	h.stats.JunkDatagrams++
	return false
}

// Advance does all that is due by now.
func (h *Host) Advance(now time.Time) { h.agenda.run(now) }

// Wake returns when to call Advance next, or the zero time.
func (h *Host) Wake() time.Time { return h.agenda.next() }

// TakeEffects returns what the calls since the last one have asked for. The lists are valid
// until the next call on the host; the bytes in them are the driver's to keep.
func (h *Host) TakeEffects() Effects {
	e := h.effects
	h.effects = Effects{Writes: e.Writes[:0], Closes: e.Closes[:0], Datagrams: e.Datagrams[:0], Thinks: e.Thinks[:0]}
	return e
}

// Stats returns the totals so far.
func (h *Host) Stats() Stats { return h.stats }

// Name returns what players know the server as.
func (h *Host) Name() string { return h.options.Name }
