package player

import (
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/internal/client/player/match"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// Receive takes the body of a message from a connection.
func (p *Player) Receive(now time.Time, id ConnID, body []byte) {
	c := p.conns.Find(id)
	if c == nil {
		return
	}
	m, err := netproto.Parse(body)
	if err == nil {
		err = p.receiveMessage(now, c, m)
	}
	p.afterReceive(now, err)
}

// Datagram takes a datagram from the UDP socket. It keeps no reference to data.
func (p *Player) Datagram(now time.Time, data []byte) {
	if p.conns.Sender != nil && p.status != Ended {
		p.afterReceive(now, p.receiveDatagram(now, data))
	}
}

func (p *Player) afterReceive(now time.Time, err error) {
	if err != nil {
		p.end(fmt.Errorf("the server sent something that this client cannot use: %w", err))
	}
	p.Advance(now)
}

func (p *Player) receiveMessage(now time.Time, c *conns.Conn, m netproto.Message) error {
	switch m := m.(type) {
	case *netproto.Bye:
		p.receiveBye(now, c, m.Refusal)
		return nil
	case *netproto.Redirect:
		return p.receiveRedirect(now, c, m)
	case *netproto.Welcome:
		if c == c.Slot.Pending {
			p.welcomed(now, c, m)
		}
	}
	if c != c.Slot.Live {
		return nil
	}
	c.Heard, p.conns.Heard = now, now
	if err := p.receiveParty(now, m); err != nil {
		return err
	}
	switch m := m.(type) {
	case nil, *netproto.KeepAlive, *netproto.Welcome, *netproto.Will:
	case *netproto.Tunnel:
		return p.receiveDatagram(now, m.Datagram)
	case *netproto.Frame:
		if p.match.SeemsResent(now, m) {
			p.conns.TCPLoss = now
		}
		p.match.ReceiveFrame(now, m)
	case *netproto.Snapshot:
		return p.receiveSnapshot(now, m)
	case *netproto.Siblings:
		if p.options.FollowsRedirects {
			p.finder.Siblings = *m
		}
	case *netproto.Suspended:
		p.awaitRestart(now, m)
	case *netproto.Room:
		p.revision++
		return p.receiveRoom(now, m)
	case *netproto.Left:
		p.leaveRoom(now)
		if m.Code != lobby.NoRefusal {
			p.lobby.notify(now, m.Refusal)
		}
	default:
		p.revision++
		p.lobby.receive(now, m)
	}
	return nil
}

func (p *Player) receiveDatagram(now time.Time, data []byte) error {
	r, err := p.conns.Sender.Receive(now, data)
	if errors.Is(err, netproto.ErrUnsigned) || errors.Is(err, netproto.ErrReplayed) {
		return nil
	}
	p.conns.Heard = now
	for _, item := range r.Items {
		switch item := item.(type) {
		case *netproto.Challenge:
			p.conns.Sender.Send(now, netproto.Unguaranteed, &netproto.Echo{Nonce: item.Nonce})
		case *netproto.Frame:
			p.match.ReceiveFrame(now, item)
		case *netproto.Late:
			p.match.ReceiveLate(item)
		case *netproto.Emote:
			p.match.ReceiveEmote(now, item)
		case *netproto.Links:
			if room := p.lobby.room; room != nil && (r.Newest || room.Links == nil) {
				p.lobby.setLinks(item.Links)
				p.match.Hold = room.hold()
				p.revision++
			}
		}
	}
	return err
}

// receiveSnapshot gathers a snapshot's parts, and decodes it once it has them all.
func (p *Player) receiveSnapshot(now time.Time, s *netproto.Snapshot) error {
	data, err := s.Gather(p.snapshot)
	if err != nil || s.More {
		p.snapshot = data
		return err
	}
	p.snapshot = nil
	if p.lobby.room == nil {
		return nil // it may be for a room that was left because its rules are unknown
	}
	board, err := p.lobby.mapByID(s.Map)
	if err != nil {
		return err
	}
	state, err := netproto.DecodePosition(data, board)
	if err != nil {
		return err
	}
	return p.match.ReceiveSnapshot(now, s, state)
}

func (p *Player) receiveRoom(now time.Time, m *netproto.Room) error {
	board, err := p.lobby.mapByID(m.Map)
	if err != nil {
		return err
	}
	if m.Settings.Rules.Check() != nil {
		p.leaveRoom(now)
		p.lobby.notify(now, lobby.Refusal{Code: lobby.NeedsUpdate, Text: "This room uses a mode that this client lacks. Update Snakewire to play it."})
		p.Send(now, &netproto.Leave{})
		return nil
	}
	if p.lobby.room != nil && p.lobby.room.Name != m.Name {
		p.leaveRoom(now)
	}
	p.lobby.setRoom(now, m, board)
	p.match.SetRoom(now, match.Room{
		Name: m.Name, Seats: p.lobby.room.Seats, Playing: m.Phase == lobby.Playing, Paused: m.Paused, Resuming: m.Paused && m.StartsIn > 0,
		Mercy: p.conns.Welcome.Features&netproto.FairLag != 0 && !m.Settings.NoMercy && !p.options.Without.Has(sender.NoMercy),
	})
	return nil
}

func (p *Player) leaveRoom(now time.Time) {
	p.match.End()
	p.match.SetRoom(now, match.Room{})
	p.lobby.room, p.match.Hold = nil, 0
	p.revision++
}
