package player

import (
	"cmp"
	"errors"
	"time"

	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// ErrServerGone ends a session whose server no longer listens.
var ErrServerGone = conns.ErrServerGone

// Closed takes the failure of a dial, or the end of a connection. The cause may wrap
// conns.ErrRefused or conns.ErrFatal.
func (p *Player) Closed(now time.Time, id ConnID, cause error) {
	c := p.conns.Find(id)
	if c == nil {
		return
	}
	c.Forget()
	switch {
	case c.Slot == &p.conns.Next:
		p.finder.Failed(cause)
	case p.conns.Welcome == nil || p.quitting():
		p.end(cause)
	default:
		if err := p.conns.Failed(now, cause); err != nil {
			p.failover(now, p.finder.ServerGone(), err)
		}
	}
	p.Advance(now)
}

// receiveBye ends the session, unless only a new connection was refused for now, or another
// server can take the player.
func (p *Player) receiveBye(now time.Time, c *conns.Conn, why lobby.Refusal) {
	switch {
	case c.Slot == &p.conns.Next:
		c.Close()
		p.finder.Failed(why)
	case p.conns.Welcome != nil && c == c.Slot.Pending && why.Code == lobby.TooFast:
		c.Close()
	case !p.quitting() && (why.Code == lobby.ShuttingDown || why.Code == lobby.SessionGone):
		c.Close()
		p.failover(now, why, why)
	default:
		p.end(why)
	}
}

// awaitRestart stops the match, and dials a suspended server until it is back or the time is up.
func (p *Player) awaitRestart(now time.Time, m *netproto.Suspended) {
	p.match.Freeze(now)
	p.conns.LeaveServer()
	p.conns.BackBy = now.Add(m.Within)
	p.revision++
}

// failover moves to a sibling, or ends the session with cause if there is none. In a party
// with heirs, the session stays open for package party to find the next host.
func (p *Player) failover(now time.Time, why lobby.Refusal, cause error) {
	if p.party.hasHeirs {
		p.party.gone = cmp.Or(p.party.gone, cause)
		return
	}
	started := p.finder.Failover(now, why)
	if !started {
		p.end(cause)
	}
}

func (p *Player) receiveRedirect(now time.Time, c *conns.Conn, m *netproto.Redirect) error {
	if !p.options.FollowsRedirects {
		return errors.New("it is a redirect")
	}
	if c == p.conns.Main.Live {
		p.commands.dropHandled(m.Handled)
	}
	if err := p.finder.Redirect(now, c, m); err != nil {
		p.end(err)
	}
	return nil
}
