package player

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/sys/deadline"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// redialAfter is the silence, on top of a round trip, after which a connection is
	// given a rival. The old one is kept until a new one works.
	redialAfter = 2 * time.Second
	dialEvery   = time.Second
	// dialFor allows TCP and TLS their round trips on the slowest link, with losses.
	dialFor = 12 * time.Second
	// giveUpAfter is when the server will have let the seat go.
	giveUpAfter = 75 * time.Second
	// refusalsToEnd dials that are refused in a row mean that the server has gone.
	refusalsToEnd = 3
	// dualFor is how long a second connection is kept after TCP last lost something.
	dualFor = time.Minute
)

var (
	// ErrRefused marks, for Closed, a dial that found nothing listening.
	ErrRefused = errors.New("nothing is listening")
	// ErrFatal marks, for Closed, a failure that dialling again cannot mend.
	ErrFatal = errors.New("fatal")
)

// conns are the session's connections, and the attempts to replace them.
type conns struct {
	main, second line
	last         ConnID
	refusals     int
	stumbled     time.Time // when TCP last seemed to lose a segment
	wake         time.Time
}

// A line is a place for one connection.
type line struct {
	live *conn
	// greeting has said hello. Only one does at a time, or they would replace each other.
	greeting *conn
	dialling []*conn
	dialled  time.Time
}

type conn struct {
	id           ConnID
	server       netproto.Server
	heard, wrote time.Time // heard starts as the time of the dial, and then of the hello
}

func (p *Player) dial(now time.Time, l *line, to netproto.Server) {
	p.conns.last++
	l.dialling, l.dialled = append(l.dialling, &conn{id: p.conns.last, server: to, heard: now}), now
	p.effects.Dials = append(p.effects.Dials, p.conns.last)
	p.wakeBy(now.Add(dialEvery))
}

func (p *Player) wakeBy(t time.Time) { p.conns.wake = deadline.Earliest(p.conns.wake, t) }

func (p *Player) write(now time.Time, c *conn, m netproto.Message) {
	if c != nil {
		c.wrote = now
		p.effects.Writes = append(p.effects.Writes, Write{c.id, netproto.Append(nil, m)})
	}
}

func (p *Player) close(c **conn) {
	if *c != nil {
		p.effects.Closes, *c = append(p.effects.Closes, (*c).id), nil
	}
}

func (p *Player) stopDialling(l *line) {
	for _, c := range l.dialling {
		p.close(&c)
	}
	l.dialling = nil
}

func (p *Player) hangUp(l *line) {
	p.stopDialling(l)
	p.close(&l.greeting)
	p.close(&l.live)
}

// find returns a connection and its line, or nil for one that has been closed.
func (p *Player) find(id ConnID) (*line, *conn) {
	for _, l := range [...]*line{&p.conns.main, &p.conns.second, &p.fleet.line} {
		for _, c := range [...]*conn{l.live, l.greeting} {
			if c != nil && c.id == id {
				return l, c
			}
		}
		if i := slices.IndexFunc(l.dialling, func(c *conn) bool { return c.id == id }); i >= 0 {
			return l, l.dialling[i]
		}
	}
	return nil, nil
}

func (l *line) forget(c *conn) {
	l.dialling = slices.DeleteFunc(l.dialling, func(other *conn) bool { return other == c })
	if l.greeting == c {
		l.greeting = nil
	}
	if l.live == c {
		l.live = nil
	}
}

// Main returns the connection to whose far end datagrams belong, or 0 while there is none.
func (p *Player) Main() ConnID {
	if c := p.conns.main.live; c != nil {
		return c.id
	}
	return 0
}

// Connected takes a dial whose TLS handshake is done.
func (p *Player) Connected(now time.Time, id ConnID) {
	l, c := p.find(id)
	if c == nil {
		return
	}
	l.forget(c)
	if l == &p.fleet.line {
		// The losers of the race are kept, in case the winner turns the player away.
		for _, loser := range l.dialling {
			p.fleet.trip.waiting = append(p.fleet.trip.waiting, loser.server)
		}
	} else {
		p.conns.refusals = 0
	}
	p.stopDialling(l)
	l.greeting, c.heard = c, now
	p.write(now, c, p.hello(l))
	p.Advance(now)
}

// Closed takes the failure of a dial, or the end of a connection.
func (p *Player) Closed(now time.Time, id ConnID, cause error) {
	l, c := p.find(id)
	if c == nil {
		return
	}
	l.forget(c)
	if errors.Is(cause, ErrRefused) && l != &p.fleet.line {
		p.conns.refusals++
	}
	switch {
	case l == &p.fleet.line:
		p.fleet.trip.failure = cause
	case p.welcome == nil || !p.leaving.IsZero():
		p.end(cause)
	case errors.Is(cause, ErrFatal):
		p.loseServer(now, cause)
	case p.conns.refusals >= refusalsToEnd && now.Sub(p.heard) > dialEvery:
		p.loseServer(now, errors.New("the server has gone away; ask its host, or try again later"))
	}
	p.Advance(now)
}

func (p *Player) loseServer(now time.Time, cause error) {
	if !p.flee(now, p.serverLost()) {
		p.end(cause)
	}
}

// tendConns keeps the connections alive, replaces those that are not, and notes when to
// look again.
func (p *Player) tendConns(now time.Time) {
	if !p.homeless() {
		p.tendHome(now)
	} else if p.conns.wake = now.Add(dialEvery); p.welcome != nil && now.Sub(p.heard) > redialAfter {
		p.setStatus(Reconnecting)
	}
	p.tendTrip(now)
}

func (p *Player) tendHome(now time.Time) {
	if p.welcome == nil {
		if p.conns.wake = p.heard.Add(2 * dialFor); !now.Before(p.conns.wake) {
			p.end(errors.New("the server does not answer; check the address, and that its port is open"))
		}
		return
	}
	silence, patience := now.Sub(p.heard), p.patience()
	switch {
	case silence >= giveUpAfter:
		p.end(fmt.Errorf("the connection was lost: nothing has come from the server for %v", giveUpAfter))
		return
	case silence >= patience || p.conns.main.live == nil && (!p.playing() || silence > dialEvery/2):
		p.setStatus(Reconnecting)
		p.conns.wake = now.Add(dialEvery)
	default:
		p.setStatus(Online)
		p.conns.wake = p.heard.Add(patience)
	}
	p.search(now, silence)
	p.tendLine(now, &p.conns.main)
	if !p.sender.UDPWorks() && now.Sub(p.conns.stumbled) < dualFor && !p.options.Without.Has(sender.NoDualTCP) {
		p.tendLine(now, &p.conns.second)
	} else {
		p.hangUp(&p.conns.second)
	}
}

func (p *Player) patience() time.Duration { return redialAfter + min(p.rtt(), redialAfter) }

func (p *Player) tendLine(now time.Time, l *line) {
	// In play the server hears the datagrams, so the connection can rest.
	if c := l.live; c != nil && (!p.playing() || !p.sender.UDPWorks()) {
		if now.Sub(c.wrote) >= sender.KeepAlive {
			p.write(now, c, &netproto.KeepAlive{})
		}
		p.wakeBy(c.wrote.Add(sender.KeepAlive))
	}
	if c := l.greeting; c != nil {
		if limit := c.heard.Add(2 * p.patience()); now.Before(limit) {
			p.wakeBy(limit)
			return
		}
		p.close(&l.greeting)
	}
	if c := l.live; c != nil && now.Sub(c.heard) < p.patience() {
		p.stopDialling(l)
		p.wakeBy(c.heard.Add(p.patience()))
		return
	}
	if len(l.dialling) > 0 && now.Sub(l.dialling[0].heard) >= dialFor {
		p.close(&l.dialling[0])
		l.dialling = l.dialling[1:]
	}
	if now.Sub(l.dialled) >= dialEvery {
		p.dial(now, l, p.fleet.home)
	}
	p.wakeBy(l.dialled.Add(dialEvery))
}
