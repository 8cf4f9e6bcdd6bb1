package player

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// tripWithin allows a handshake on a slow link, and is shorter than a person's patience.
	tripWithin = 6 * time.Second
	// searchAfter is the silence after which the other servers are asked about this one.
	searchAfter = 5 * time.Second
	// mostHops redirects within hopsWithin mean that servers are passing the client round.
	mostHops   = 12
	hopsWithin = 5 * time.Second
)

// firstServer stands for the one that the driver was given.
var firstServer netproto.Server

// fleet is what a player knows of servers beyond the one that it is on.
type fleet struct {
	// home is how to dial the player's server, and known is how its siblings name it.
	home, known netproto.Server
	siblings    []netproto.Server
	trip        *trip // nil unless the player is on its way to another server
	line        line  // the trip's
	searched    time.Time
	hops        []time.Time
	// frozen is a match whose server has handed it on. It stands still until its next snapshot.
	frozen *match
}

// A trip is a race of dials, whose winner becomes the player's server.
type trip struct {
	kind    tripKind
	began   time.Time
	waiting []netproto.Server // not yet dialled
	// token, if set, is that of a seat which may be waiting there.
	token netproto.Token
	// why is told to a player who ends up with no seat.
	why     lobby.Refusal
	failure error
}

type tripKind uint8

const (
	// following goes where a server has said.
	following tripKind = iota
	// fleeing goes to any server, since the player's own is known to be lost.
	fleeing
	// searching asks the others about a server that is silent, and may yet answer.
	searching
)

// Destination returns the server that a dial is for. An empty address means the first one.
func (p *Player) Destination(id ConnID) netproto.Server {
	if _, c := p.find(id); c != nil {
		return c.server
	}
	return firstServer
}

// homeless reports whether the player has left one server and not yet reached the next.
func (p *Player) homeless() bool { return p.fleet.trip != nil && p.fleet.trip.kind != searching }

func (p *Player) setOut(now time.Time, t trip, to []netproto.Server) {
	p.hangUp(&p.fleet.line)
	t.began, t.waiting = now, slices.Clone(to)
	if p.fleet.trip = &t; t.kind != searching {
		p.hangUp(&p.conns.main)
		p.hangUp(&p.conns.second)
		p.freeze(now)
	}
}

func (p *Player) cancelTrip() {
	p.hangUp(&p.fleet.line)
	p.fleet.trip = nil
}

// redirected follows a redirect, which is the last word of a session or the answer to a hello.
func (p *Player) redirected(now time.Time, l *line, c *conn, m *netproto.Redirect) {
	f, next := &p.fleet, trip{kind: following}
	if l == &f.line {
		next.why, next.token = f.trip.why, f.trip.token
		if f.trip.kind != following && m.Moved && m.Servers[0] == f.known {
			p.sentBack(now, c)
			return
		}
	} else if m.Moved {
		next.token = p.seatToken()
	}
	if c == p.conns.main.live {
		p.commands.since(m.Handled)
	}
	f.hops = append(slices.DeleteFunc(f.hops, func(t time.Time) bool { return now.Sub(t) > hopsWithin }), now)
	if len(f.hops) > mostHops {
		p.end(errors.New("the servers keep sending this client to each other; tell their host"))
		return
	}
	p.heard = now
	p.setOut(now, next, m.Servers)
}

// sentBack takes a sibling's word that the seat is still on the player's own server. The
// fleet takes some seconds to miss a server, so that settles nothing.
func (p *Player) sentBack(now time.Time, sibling *conn) {
	if t := p.fleet.trip; t.kind == searching {
		p.cancelTrip()
	} else {
		p.setOut(now, trip{kind: fleeing, why: t.why}, []netproto.Server{sibling.server})
	}
}

func (p *Player) seatToken() netproto.Token {
	if p.welcome == nil {
		return p.options.Token
	}
	return p.welcome.Token
}

// flee leaves a server that is lost for any other. It reports whether there is one to try.
func (p *Player) flee(now time.Time, why lobby.Refusal) bool {
	if len(p.fleet.siblings) == 0 || !p.leaving.IsZero() {
		return false
	}
	p.setOut(now, trip{kind: fleeing, why: why, token: p.seatToken()}, p.fleet.siblings)
	return true
}

func (p *Player) serverLost() lobby.Refusal {
	return lobby.Refusal{Code: lobby.ShuttingDown, Text: fmt.Sprintf("the server %s has gone away", p.welcome.ServerName)}
}

// search asks the siblings, for as long as the player's own server is silent.
func (p *Player) search(now time.Time, silence time.Duration) {
	switch f := &p.fleet; {
	case silence < searchAfter && f.trip != nil:
		p.cancelTrip()
	case silence >= searchAfter && f.trip == nil && len(f.siblings) > 0 && now.Sub(f.searched) >= dialEvery:
		f.searched = now
		p.setOut(now, trip{kind: searching, why: p.serverLost(), token: p.seatToken()}, f.siblings)
	}
}

// tendTrip dials each server when its handicap is up, and gives up when none is left.
func (p *Player) tendTrip(now time.Time) {
	t, l := p.fleet.trip, &p.fleet.line
	if t == nil {
		return
	}
	deadline := t.began.Add(tripWithin + 4*min(p.rtt(), redialAfter))
	t.waiting = slices.DeleteFunc(t.waiting, func(s netproto.Server) bool {
		if l.greeting != nil {
			return false
		}
		due := t.began.Add(s.Handicap)
		if now.Before(due) {
			p.wakeBy(due)
			return false
		}
		p.dial(now, l, s)
		return true
	})
	if p.wakeBy(deadline); !now.Before(deadline) || l.greeting == nil && len(l.dialling)+len(t.waiting) == 0 {
		p.tripFailed(now, t)
	}
}

func (p *Player) tripFailed(now time.Time, t *trip) {
	if t.failure == nil {
		t.failure = errors.New("it does not answer")
	}
	switch {
	case t.kind == searching:
		p.cancelTrip()
	case t.kind == fleeing:
		p.end(fmt.Errorf("%w, and no other server can take you: %w", t.why, t.failure))
	case p.welcome == nil:
		p.end(fmt.Errorf("the server sent this client on to another: %w", t.failure))
	default:
		why := lobby.Refusal{Code: lobby.NoSuchRoom, Text: fmt.Sprintf("that room's server cannot take you: %v", t.failure)}
		if t.why.Code != lobby.NoRefusal {
			why = t.why
		}
		p.setOut(now, trip{kind: fleeing, why: why}, append(slices.Clone(p.fleet.siblings), p.fleet.home))
		p.tendTrip(now)
	}
}
