package conns

import (
	"time"

	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// pingEvery is for when no moves are going. It is shorter while UDP is yet to be confirmed.
	pingEvery      = time.Second
	firstPingEvery = 250 * time.Millisecond
	firstPingsFor  = 3 * time.Second
)

// StartDatagrams replaces the sender, for a session that is new to this client.
func (s *Set) StartDatagrams(now time.Time, w *netproto.Welcome) {
	s.Sender = sender.New(netproto.NewLink(now, netproto.ClientSide, w.Session, w.Key), s.without)
	s.Sender.Addressed, s.Sender.HandshakeRTT = true, now.Sub(s.Main.Live.wrote)
	s.welcomed = now
}

// Flush sends the datagrams that are due, and pings while the player sends no moves.
func (s *Set) Flush(now time.Time, playing bool) {
	if s.Sender == nil {
		return
	}
	if !playing && !now.Before(s.nextPing()) {
		s.pinged = now
		s.Sender.Send(now, netproto.Unguaranteed, &netproto.Ping{})
	}
	if s.Sender.Congested(now) {
		s.TCPLoss = time.Time{} // it was the queue, which a second connection would only feed
	}
	s.Sender.Dual = s.Second.Live != nil
	s.Sender.Flush(now, func(path netproto.Path, data []byte) {
		switch path {
		case sender.UDP:
			s.Effects.Datagrams = append(s.Effects.Datagrams, data)
		case sender.Tunnel:
			s.Main.Live.Write(now, &netproto.Tunnel{Datagram: data})
		case sender.Second:
			s.Second.Live.Write(now, &netproto.Tunnel{Datagram: data})
		}
	})
}

func (s *Set) nextPing() time.Time {
	if !s.Sender.UDPWorks() && s.pinged.Sub(s.welcomed) < firstPingsFor {
		return s.pinged.Add(firstPingEvery)
	}
	return s.pinged.Add(pingEvery)
}

// RTT returns the round trip, which is 0 until the first welcome.
func (s *Set) RTT() time.Duration {
	if s.Sender == nil {
		return 0
	}
	return s.Sender.EstimatedRTT()
}
