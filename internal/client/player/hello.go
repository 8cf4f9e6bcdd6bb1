package player

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
)

func (p *Player) hello(l *line) *netproto.Hello {
	o := &p.options
	h := &netproto.Hello{
		Version: netproto.Version, Features: netproto.Mirroring,
		Token: o.Token, Colour: o.Colour, Name: o.Name, Password: o.Password,
	}
	if o.Roams {
		h.Features |= netproto.Redirecting
	}
	switch {
	case l == &p.fleet.line:
		if h.Token = p.fleet.trip.token; h.Token != (netproto.Token{}) {
			h.Purpose = netproto.Restart
		} else if p.fleet.trip.kind == following && len(p.commands.commands) > 0 {
			h.Features |= netproto.Redirected
		}
	case l == &p.conns.second:
		h.Purpose, h.Token = netproto.AddConnection, p.welcome.Token
	case p.welcome != nil:
		h.Purpose, h.Token = netproto.Resume, p.welcome.Token
	case o.Token != netproto.Token{}:
		h.Purpose = netproto.Restart
	}
	return h
}

// welcomed puts a new connection in the place of the old one.
func (p *Player) welcomed(now time.Time, l *line, w *netproto.Welcome) {
	if w.Version != netproto.Version {
		p.end(fmt.Errorf("the server speaks protocol version %d and this client %d; update the older one", w.Version, netproto.Version))
		return
	}
	if l == &p.fleet.line {
		p.arrive(now, w)
		return
	}
	p.close(&l.live)
	l.live, l.greeting = l.greeting, nil
	if l == &p.conns.second {
		return
	}
	if p.welcome == nil {
		p.openLink(now, w)
		p.commands.first = w.Handled
	} else {
		p.counts.Reconnects++
	}
	if !w.InRoom && p.room != nil {
		p.leaveRoom()
		p.Notify(now, "You lost your place in the room while you were away.")
	}
	p.resume(now, w)
}

// openLink begins the datagrams of a session that is new to this client.
func (p *Player) openLink(now time.Time, w *netproto.Welcome) {
	p.helloRTT, p.welcomedAt = now.Sub(p.conns.main.live.wrote), now
	p.sender = sender.New(netproto.NewLink(now, netproto.ClientSide, w.Session, w.Key), p.options.Without)
	p.sender.Addressed = true
}

// resume gives the commands that the server has not had.
func (p *Player) resume(now time.Time, w *netproto.Welcome) {
	p.welcome, p.snapshot = w, nil
	for _, c := range p.commands.since(w.Handled) {
		p.write(now, p.conns.main.live, c)
	}
	p.revision++
}

// keptCommands is far more than a person gives while a connection is being replaced.
const keptCommands = 128

// A commandLog keeps the latest commands, so that those that an old connection lost can
// go again on the new one, once and in order.
type commandLog struct {
	first    uint32 // how many came before those kept
	commands []Command
	listing  bool // the last List asked to follow
}

func (l *commandLog) add(c Command) {
	if list, ok := c.(*List); ok {
		l.listing = list.Follow
	}
	if l.commands = append(l.commands, c); len(l.commands) > keptCommands {
		l.first, l.commands = l.first+1, l.commands[1:]
	}
}

// since returns those that the server has not handled.
func (l *commandLog) since(handled uint32) []Command {
	done := min(int(max(handled, l.first)-l.first), len(l.commands))
	l.first, l.commands = handled, l.commands[done:]
	return l.commands
}
