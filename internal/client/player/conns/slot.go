package conns

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
)

// An ID names a TCP connection.
type ID uint32

// A Conn is a TCP connection, from its dial on.
type Conn struct {
	ID     ID
	Server netproto.Server
	Slot   *Slot
	// Heard starts as the time of the dial, and then of the hello.
	Heard time.Time
	wrote time.Time
}

// A Slot holds one live connection, and the attempts to replace it.
type Slot struct {
	Live *Conn
	// Pending has sent its hello. Only one does at a time, or they would replace each other.
	Pending  *Conn
	Dialling []*Conn

	set     *Set
	dialled time.Time
	// stuck is set while Live is to be replaced even if it is heard from.
	stuck bool
}

// Write sends a message. On a nil Conn it does nothing.
func (c *Conn) Write(now time.Time, m netproto.Message) {
	if c != nil {
		effects := &c.Slot.set.Effects
		effects.Writes = append(effects.Writes, Write{c.ID, netproto.Append(nil, m)})
		c.wrote = now
	}
}

// Close does nothing on a nil Conn.
func (c *Conn) Close() {
	if c != nil {
		effects := &c.Slot.set.Effects
		effects.Closes = append(effects.Closes, c.ID)
		c.Forget()
	}
}

// Forget takes the connection out of its slot.
func (c *Conn) Forget() {
	s := c.Slot
	s.Dialling = slices.DeleteFunc(s.Dialling, func(other *Conn) bool { return other == c })
	switch c {
	case s.Pending:
		s.Pending = nil
	case s.Live:
		s.Live = nil
	}
}

// SendHello begins the handshake on a dial that has connected, and cancels the slot's other dials.
func (c *Conn) SendHello(now time.Time, hello *netproto.Hello) {
	s := c.Slot
	if s != &s.set.Next {
		s.set.refusals = 0
	}
	c.Forget()
	s.stopDialling()
	s.Pending, c.Heard = c, now
	c.Write(now, hello)
}

// Promote puts the pending connection in the place of the live one.
func (s *Slot) Promote() {
	s.Live.Close()
	s.Live, s.Pending, s.stuck = s.Pending, nil, false
}

// Replace has a new connection dialled. After an outage TCP may wait as long again before it
// resends, in either direction, so the old one is replaced even if it is heard from.
func (s *Slot) Replace() { s.stuck = true }

// Dial starts one more attempt.
func (s *Slot) Dial(now time.Time, to netproto.Server) {
	s.set.lastID++
	c := &Conn{ID: s.set.lastID, Server: to, Slot: s, Heard: now}
	s.Dialling, s.dialled = append(s.Dialling, c), now
	s.set.Effects.Dials = append(s.set.Effects.Dials, c.ID)
	s.set.WakeBy(now.Add(DialEvery))
}

// Close empties the slot.
func (s *Slot) Close() {
	s.stuck = false
	s.stopDialling()
	s.Pending.Close()
	s.Live.Close()
}

func (s *Slot) stopDialling() {
	for len(s.Dialling) > 0 {
		s.Dialling[0].Close()
	}
}

func (s *Slot) find(id ID) *Conn {
	for _, c := range append([]*Conn{s.Live, s.Pending}, s.Dialling...) {
		if c != nil && c.ID == id {
			return c
		}
	}
	return nil
}

// maintain dials the player's server for as long as the slot has no connection that is heard from.
func (s *Slot) maintain(now time.Time, keepAlive bool) {
	limit := s.set.silenceLimit()
	if c := s.Live; c != nil && keepAlive {
		if now.Sub(c.wrote) >= sender.KeepAlive {
			c.Write(now, &netproto.KeepAlive{})
		}
		s.set.WakeBy(c.wrote.Add(sender.KeepAlive))
	}
	if c := s.Pending; c != nil && now.Sub(c.Heard) < 2*limit {
		s.set.WakeBy(c.Heard.Add(2 * limit))
		return
	}
	s.Pending.Close()
	if c := s.Live; c != nil && now.Sub(c.Heard) < limit && !s.stuck {
		s.stopDialling()
		s.set.WakeBy(c.Heard.Add(limit))
		return
	}
	if len(s.Dialling) > 0 && now.Sub(s.Dialling[0].Heard) >= DialTimeout {
		s.Dialling[0].Close()
	}
	if now.Sub(s.dialled) >= DialEvery {
		s.Dial(now, s.set.Server)
	}
	s.set.WakeBy(s.dialled.Add(DialEvery))
}
