package nextserver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// searchTimeout allows a handshake on a slow link, and is short enough for a person to wait.
const searchTimeout = 6 * time.Second

// A search is a race of dials, whose winner becomes the client's server.
type search struct {
	kind    searchKind
	began   time.Time
	waiting []netproto.Server // not yet dialled
	// token, if set, is that of a seat which may be waiting there.
	token netproto.Token
	// why is told to a player who ends up with no seat.
	why     lobby.Refusal
	failure error // the latest
}

type searchKind uint8

const (
	// redirect goes where a server has said.
	redirect searchKind = iota
	// failover goes to any server, since the current one is known to be lost.
	failover
	// probe asks the siblings about a server that is silent, and stays connected to it meanwhile.
	probe
	// follow goes to the new host of a party, and also stays connected meanwhile.
	follow
)

func (f *Finder) start(now time.Time, s search, candidates []netproto.Server) {
	f.conns.Next.Close()
	s.began, s.waiting = now, slices.Clone(candidates)
	f.search = &s
	if f.Moving() {
		f.conns.LeaveServer()
	}
}

// dialDue dials each candidate once its handicap has passed, unless one has already connected.
func (f *Finder) dialDue(now time.Time) {
	if f.conns.Next.Pending != nil {
		return
	}
	f.search.waiting = slices.DeleteFunc(f.search.waiting, func(server netproto.Server) bool {
		due := f.search.began.Add(server.Handicap)
		if now.Before(due) {
			f.conns.WakeBy(due)
			return false
		}
		f.conns.Next.Dial(now, server)
		return true
	})
}

// Connected takes the winner of the race, before its hello is sent. It returns the token for
// that hello, and whether a redirect led here.
func (f *Finder) Connected(winner *conns.Conn) (token netproto.Token, redirected bool) {
	// The others are dialled again if the winner refuses the client.
	for _, c := range f.conns.Next.Dialling {
		if c != winner {
			f.search.waiting = append(f.search.waiting, c.Server)
		}
	}
	return f.search.token, f.search.kind == redirect
}

// Failed notes why a candidate could not be reached, or refused the client.
func (f *Finder) Failed(cause error) { f.search.failure = cause }

// Welcomed makes a candidate the client's server. It returns why the old one was left, if
// that was a fault.
func (f *Finder) Welcomed(c *conns.Conn) lobby.Refusal {
	why := f.search.why
	f.conns.SwitchServer(c)
	f.search, f.Siblings.Servers = nil, nil
	return why
}

// Cancel ends the search, if there is one.
func (f *Finder) Cancel() {
	f.conns.Next.Close()
	f.search = nil
}

// giveUp ends a search that found no server. A redirect that failed becomes a failover.
func (f *Finder) giveUp(now time.Time) error {
	why, failure := f.search.why, cmp.Or(f.search.failure, errors.New("it does not answer"))
	switch {
	case !f.Moving():
		f.Cancel()
		return nil
	case f.search.kind == failover:
		return fmt.Errorf("%w, and no other server can take you: %w", why, failure)
	case f.conns.Welcome == nil:
		return fmt.Errorf("the server sent this client on to another: %w", failure)
	case why.Code == lobby.NoRefusal:
		why = lobby.Refusal{Code: lobby.NoSuchRoom, Text: fmt.Sprintf("that room's server cannot take you: %v", failure)}
	}
	f.start(now, search{kind: failover, why: why}, append(slices.Clone(f.Siblings.Servers), f.conns.Server))
	return f.Advance(now)
}
