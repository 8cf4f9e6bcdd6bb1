// Package nextserver finds the server of a fleet that a client moves to. It follows
// redirects, fails over to the siblings of a server that is lost, and asks them about one
// that is silent. It has no sockets and no clock, and knows nothing of rooms or matches.
package nextserver

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// ProbeAfter is the silence after which a server's siblings are asked about it.
	ProbeAfter = 5 * time.Second
	// More than MaxHops redirects within hopsWithin mean that they go round in a circle.
	MaxHops    = 12
	hopsWithin = 5 * time.Second
)

// A Finder dials other servers in the Next slot of a session's connections.
type Finder struct {
	// Siblings is the current server's latest list of the others, and its own name among them.
	Siblings netproto.Siblings

	conns  *conns.Set
	search *search // nil unless one is under way
	probed time.Time
	hops   []time.Time
}

// New returns a finder that knows of no other server yet.
func New(set *conns.Set) *Finder { return &Finder{conns: set} }

// Moving reports whether the client has left one server and not yet reached the next.
func (f *Finder) Moving() bool {
	return f.search != nil && f.search.kind != probe && f.search.kind != follow
}

// Redirect follows a redirect, which is the last message of a session or the answer to a hello.
func (f *Finder) Redirect(now time.Time, from *conns.Conn, m *netproto.Redirect) error {
	next := search{kind: redirect}
	if from.Slot == &f.conns.Next {
		if f.search.kind != redirect && m.Moved && m.Servers[0] == f.Siblings.Self {
			f.sentBack(now, from.Server)
			return nil
		}
		next.why, next.token = f.search.why, f.search.token
	} else if m.Moved {
		next.token = f.conns.Token
	}
	f.hops = append(slices.DeleteFunc(f.hops, func(t time.Time) bool { return now.Sub(t) > hopsWithin }), now)
	if len(f.hops) > MaxHops {
		return errors.New("the servers keep sending this client to each other; tell their host")
	}
	f.conns.Heard = now
	f.start(now, next, m.Servers)
	return nil
}

// sentBack handles a sibling's answer that the seat is still on the current server. That
// may be stale, since a fleet takes some seconds to notice that a server has gone.
func (f *Finder) sentBack(now time.Time, sibling netproto.Server) {
	if f.search.kind == probe {
		f.Cancel()
	} else {
		f.start(now, search{kind: failover, why: f.search.why}, []netproto.Server{sibling})
	}
}

// Failover leaves a server that is lost for any sibling. It reports whether there is one to try.
func (f *Finder) Failover(now time.Time, why lobby.Refusal) bool {
	if len(f.Siblings.Servers) == 0 {
		return false
	}
	f.start(now, search{kind: failover, why: why, token: f.conns.Token}, f.Siblings.Servers)
	return true
}

// ServerGone is the reason for leaving a server that gave none.
func (f *Finder) ServerGone() lobby.Refusal {
	return lobby.Refusal{Code: lobby.ShuttingDown, Text: fmt.Sprintf("the server %s has gone away", f.conns.Welcome.ServerName)}
}

// Advance does what is due by now. It returns an error if the client is left with no server.
func (f *Finder) Advance(now time.Time) error {
	switch silent := now.Sub(f.conns.Heard) >= ProbeAfter; {
	case !silent && f.search != nil && f.search.kind == probe:
		f.Cancel()
	case silent && f.search == nil && len(f.Siblings.Servers) > 0 && now.Sub(f.probed) >= conns.DialEvery:
		f.probed = now
		f.start(now, search{kind: probe, why: f.ServerGone(), token: f.conns.Token}, f.Siblings.Servers)
	}
	if f.search == nil {
		return nil
	}
	f.dialDue(now)
	timeout, slot := f.search.began.Add(searchTimeout+4*f.conns.CappedRTT()), &f.conns.Next
	f.conns.WakeBy(timeout)
	if !now.Before(timeout) || slot.Pending == nil && len(slot.Dialling)+len(f.search.waiting) == 0 {
		return f.giveUp(now)
	}
	return nil
}
