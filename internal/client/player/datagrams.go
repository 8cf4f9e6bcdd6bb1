package player

import (
	"errors"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// pingEvery is for when no moves are going. It is shorter while UDP is yet to be confirmed.
	pingEvery      = time.Second
	firstPingEvery = 250 * time.Millisecond
	firstPingsFor  = 3 * time.Second
	keptEmotes     = 16
)

// Datagram takes one from the UDP socket. It keeps no reference to data.
func (p *Player) Datagram(now time.Time, data []byte) {
	if p.sender == nil || p.status == Ended {
		return
	}
	if err := p.receiveDatagram(now, data); err != nil {
		p.end(nonsense(err))
	}
	p.Advance(now)
}

func (p *Player) receiveDatagram(now time.Time, data []byte) error {
	r, err := p.sender.Receive(now, data)
	if errors.Is(err, netproto.ErrUnsigned) || errors.Is(err, netproto.ErrReplayed) {
		return nil
	}
	p.heard = now
	for _, item := range r.Items {
		p.receiveItem(now, item, r.Newest)
	}
	return err
}

func (p *Player) receiveItem(now time.Time, item netproto.Message, newest bool) {
	switch item := item.(type) {
	case *netproto.Challenge:
		p.sender.Send(now, netproto.Unguaranteed, &netproto.Echo{Nonce: item.Nonce})
	case *netproto.Frame:
		p.receiveFrame(now, item)
	case *netproto.Links:
		if p.room != nil && (newest || p.room.Links == nil) {
			p.room.Links = map[game.Seat]SeatLink{}
			for _, link := range item.Links {
				p.room.Links[link.Seat] = link
			}
			p.revision++
		}
	case *netproto.Late:
		if m := p.match; m != nil && m.id == item.Match {
			m.late = keepLatest(m.late, item.LateTurn, keptDeaths)
			p.revision++
		}
	case *netproto.Emote:
		if m := p.match; m != nil {
			m.emotes = keepLatest(m.emotes, Emote{now, item.Seat, item.Emote}, keptEmotes)
			p.revision++
		}
	}
}

func (p *Player) nextPing() time.Time {
	switch {
	case p.playing():
		return time.Time{}
	case !p.sender.UDPWorks() && p.pinged.Sub(p.welcomedAt) < firstPingsFor:
		return p.pinged.Add(firstPingEvery)
	}
	return p.pinged.Add(pingEvery)
}

func (p *Player) flush(now time.Time) {
	if p.sender == nil {
		return
	}
	if !p.playing() && !now.Before(p.nextPing()) {
		p.pinged = now
		p.sender.Send(now, netproto.Unguaranteed, &netproto.Ping{})
	}
	p.sender.Dual = p.conns.second.live != nil
	p.sender.Flush(now, func(path netproto.Path, data []byte) {
		switch path {
		case sender.UDP:
			p.effects.Datagrams = append(p.effects.Datagrams, data)
		case sender.Tunnel:
			p.write(now, p.conns.main.live, &netproto.Tunnel{Datagram: data})
		case sender.Second:
			p.write(now, p.conns.second.live, &netproto.Tunnel{Datagram: data})
		}
	})
}

// rtt falls back on the hello's round trip until an ack has given a better one.
func (p *Player) rtt() time.Duration {
	if p.sender != nil && p.sender.Measured() {
		return p.sender.RTT()
	}
	return p.helloRTT
}

func (p *Player) transport() Transport {
	switch {
	case p.sender != nil && p.sender.UDPWorks():
		return UDP
	case p.conns.second.live != nil:
		return DualTCP
	}
	return TCP
}
