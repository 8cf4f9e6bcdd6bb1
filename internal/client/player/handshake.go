package player

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// Destination returns the server that a dial is for. An empty address means the first one.
func (p *Player) Destination(id ConnID) netproto.Server {
	if c := p.conns.Find(id); c != nil {
		return c.Server
	}
	return netproto.Server{}
}

// Main returns the connection to whose far end datagrams belong, or 0 while there is none.
func (p *Player) Main() ConnID {
	if c := p.conns.Main.Live; c != nil {
		return c.ID
	}
	return 0
}

// Token returns what resumes the session, and whether the server found it in a room.
// It is the zero token until the server's welcome.
func (p *Player) Token() (token netproto.Token, inRoom bool) {
	if w := p.conns.Welcome; w != nil {
		return w.Token, w.InRoom
	}
	return token, false
}

// Connected takes a dial whose TLS handshake is done, and sends the hello.
func (p *Player) Connected(now time.Time, id ConnID) {
	c := p.conns.Find(id)
	if c == nil {
		return
	}
	o, redirected := &p.options, false
	hello := &netproto.Hello{
		Version: netproto.Version, Features: netproto.Mirroring | netproto.FairLag | netproto.WaitingFor | netproto.Cups | feature.Rules.Bits(),
		Token: p.conns.Token, Colour: o.Colour, Name: o.Name, Password: o.Password,
	}
	hello.Features |= netproto.Moderating
	if o.FollowsRedirects {
		hello.Features |= netproto.Redirecting
	}
	if o.Inherits {
		hello.Features |= netproto.Inheriting
	}
	if c.Slot == &p.conns.Next {
		hello.Token, redirected = p.finder.Connected(c)
	}
	switch {
	case c.Slot == &p.conns.Second:
		hello.Purpose = netproto.AddConnection
	case c.Slot == &p.conns.Main && p.conns.Welcome != nil:
		hello.Purpose = netproto.Resume
	case hello.Token != netproto.Token{}:
		hello.Purpose = netproto.Restart
	case redirected && len(p.commands.commands) > 0:
		hello.Features |= netproto.Redirected
	}
	c.SendHello(now, hello)
	p.Advance(now)
}

// welcomed takes the answer to a hello.
func (p *Player) welcomed(now time.Time, c *conns.Conn, w *netproto.Welcome) {
	if w.Defaults.Check() != nil { // they are a later release's
		w.Defaults = lobby.DefaultSettings(game.Classic)
	}
	switch {
	case w.Version != netproto.Version:
		p.end(fmt.Errorf("the server speaks protocol version %d and this client %d; update the older one", w.Version, netproto.Version))
	case c.Slot == &p.conns.Next && p.finder.Following():
		p.followed(now, c, w)
	case c.Slot == &p.conns.Next:
		p.switchServer(now, c, w)
	case c.Slot == &p.conns.Second:
		c.Slot.Promote()
	case p.conns.Welcome == nil:
		c.Slot.Promote()
		p.conns.StartDatagrams(now, w)
		p.match.Attach(p.conns.Sender, false)
		p.commands.first = w.Handled
		p.resume(now, w)
	default:
		c.Slot.Promote()
		p.match.Counts.Reconnects++
		if !w.InRoom && p.lobby.room != nil {
			p.leaveRoom(now)
			p.lobby.notify(now, lobby.Refusal{Text: "You lost your place in the room while you were away."})
		}
		p.resume(now, w)
	}
}

// switchServer continues on the server that the finder has reached. If that one knows nothing
// of the player, one who was redirected asks for the same again, and one who has lost a room
// gets the room list.
func (p *Player) switchServer(now time.Time, c *conns.Conn, w *netproto.Welcome) {
	why, resumed := p.finder.Welcomed(c), w.InRoom && p.conns.Welcome != nil
	p.match.Freeze(now)
	if why.Code != lobby.NoRefusal {
		p.match.Counts.Reconnects++
	} else if p.lobby.room != nil {
		why = lobby.Refusal{Code: lobby.SessionGone, Text: "your room was lost on its way to another server"}
	}
	if !resumed {
		if why.Code != lobby.NoRefusal {
			p.commands = commandLog{listing: true}
			p.lobby.notify(now, lobby.Refusal{Code: why.Code, Text: fmt.Sprintf("%s; you are now on %s", why.Text, w.ServerName)})
		}
		p.leaveRoom(now)
		p.commands.restart(w.Handled)
	}
	p.lobby.maps = nil
	p.conns.StartDatagrams(now, w)
	p.match.Attach(p.conns.Sender, resumed)
	p.resume(now, w)
	if p.quitting() {
		p.conns.Sender.Send(now, netproto.Guaranteed, &netproto.Goodbye{})
	}
}

// resume sends the commands that the server has not had, on a new main connection.
func (p *Player) resume(now time.Time, w *netproto.Welcome) {
	p.conns.Welcome, p.conns.Token, p.snapshot = w, w.Token, nil
	p.conns.BackBy, p.lobby.permissions = time.Time{}, netproto.Permissions{}
	p.commands.dropHandled(w.Handled)
	for _, c := range p.commands.commands {
		p.conns.Main.Live.Write(now, c)
	}
	p.revision++
}
