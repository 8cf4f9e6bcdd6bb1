package host

import (
	"errors"
	"time"

	"github.com/snakewire/snakewire/internal/transport/sender"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// challengeEvery bounds the challenges to a client that never answers them.
const challengeEvery = 250 * time.Millisecond

// An address is where a session's datagrams go. Its client holds the key and could claim
// any address, so a new one gets nothing but a challenge, no longer than the datagram
// that caused it, until the client echoes the challenge.
type address struct {
	confirmed  Route
	candidate  Route
	nonce      uint32
	challenged time.Time
}

// receiveDatagram takes a datagram from UDP or, with no route, from a tunnel.
func (s *session) receiveDatagram(now time.Time, from *Route, data []byte) (taken bool) {
	r, err := s.sender.Receive(now, data)
	switch {
	case errors.Is(err, netproto.ErrUnsigned), errors.Is(err, netproto.ErrReplayed):
		s.host.stats.JunkDatagrams++
		return false
	case err != nil:
		s.end(now, refuse(lobby.Malformed, "%v", err))
		return false
	case from != nil: // a tunnel's message has been counted
		if err := s.quota.TakeMessage(now); err != nil {
			return false
		}
	}
	s.heard = now
	// A client in play has no need to write to its connection as well.
	if s.main != nil {
		s.main.heard = now
	}
	if from != nil && r.Newest && *from != s.address.confirmed {
		s.challenge(now, *from, len(data))
	}
	for _, item := range r.Items {
		s.receiveItem(now, item)
	}
	s.advance(now)
	return true
}

func (s *session) challenge(now time.Time, to Route, requestBytes int) {
	a := &s.address
	if now.Sub(a.challenged) < challengeEvery {
		return
	}
	if to != a.candidate {
		a.candidate, a.nonce = to, uint32(s.host.random.Uint64())
	}
	data := s.sender.PackOnly(now, sender.UDP, &netproto.Challenge{Nonce: a.nonce})
	if len(data) <= requestBytes {
		a.challenged = now
		s.host.effects.Datagrams = append(s.host.effects.Datagrams, Datagram{to, data})
	}
}

// receiveItem takes what a datagram may carry, which may also come plainly on TCP.
// Anything else is ignored.
func (s *session) receiveItem(now time.Time, item netproto.Message) {
	switch item := item.(type) {
	case *netproto.Moves:
		s.inRoom(now, func() {
			if m := s.room.Match; m != nil { // moves may still be on their way when a match ends
				m.ReceiveMoves(now, &s.member, item)
			}
		})
	case *netproto.AskSnapshot:
		s.inRoom(now, func() { s.askSnapshot(item) })
	case *netproto.Emote:
		s.inRoom(now, func() { s.emote(now, item) })
	case *netproto.Echo:
		if a := &s.address; item.Nonce == a.nonce && a.candidate.Remote.IsValid() {
			a.confirmed, s.sender.Addressed = a.candidate, true
		}
	case *netproto.Goodbye:
		s.flush(now) // the ack
		s.end(now, lobby.Refusal{Text: "said goodbye"})
	}
}

func (s *session) askSnapshot(ask *netproto.AskSnapshot) {
	if s.room.Match == nil {
		return
	}
	desync := s.room.Match.AskSnapshot(&s.member, ask)
	if desync {
		s.log("desync", "")
	}
}

func (s *session) emote(now time.Time, e *netproto.Emote) {
	withinRate := s.quota.TakeEmote(now)
	if withinRate && s.checkChat(now) == nil {
		s.room.Emote(now, &s.member, e)
	}
}

func (s *session) flush(now time.Time) {
	s.sender.Dual = s.second != nil
	s.sender.Flush(now, func(path netproto.Path, data []byte) {
		switch path {
		case sender.UDP:
			s.host.effects.Datagrams = append(s.host.effects.Datagrams, Datagram{s.address.confirmed, data})
		case sender.Tunnel:
			s.Send(now, &netproto.Tunnel{Datagram: data})
		case sender.Second:
			s.second.send(now, &netproto.Tunnel{Datagram: data})
		}
	})
}
