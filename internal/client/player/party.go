package player

import (
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player/conns"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// takeoverWithin is the silence by which an heir has taken over, if one can.
const takeoverWithin = 6 * time.Second

// A partyState is what the player knows of a game that outlives its host. Package party decides
// what to do about it.
type partyState struct {
	heirs       *netproto.Heirs // the latest from this server
	will, parts []byte
	// hasHeirs keeps the session open when the server is gone. It lasts until the next list.
	hasHeirs bool
	gone     error
	next     netproto.Peer // the host that is being dialled, or was last
	// rejoining is set while a new host that had no seat for the player is asked for one.
	rejoining bool
	// answered is the count of commands when a room or a refusal last came.
	answered uint32
	// moved is set from a change of host until the count of ticks has passed movedAt.
	moved   bool
	movedAt int
}

// A Succession is what package party needs to know of the session.
type Succession struct {
	// Heirs is nil until this server has sent one. Each new list is a new pointer.
	Heirs *netproto.Heirs
	// Will is nil unless the player is an heir.
	Will  []byte
	Token netproto.Token
	// Silence is the time since the server was heard. Gone, if set, says that the session there has ended.
	Silence time.Duration
	Gone    error
	// Following is set while another host is being dialled.
	Following bool
}

// InParty reports whether the server may name heirs.
func (p *Player) InParty() bool {
	return p.conns.Welcome != nil && p.conns.Welcome.Features&netproto.Inheriting != 0
}

// Succession returns the present facts.
func (p *Player) Succession(now time.Time) Succession {
	return Succession{
		Heirs: p.party.heirs, Will: p.party.will, Token: p.conns.Token,
		Silence: now.Sub(p.conns.Heard), Gone: p.party.gone, Following: p.finder.Following(),
	}
}

// Confirmed returns a copy of the match's confirmed state and its ID, or nil.
func (p *Player) Confirmed() (*game.State, netproto.MatchID) { return p.match.Confirmed() }

// OfferStandby tells the host where this client's own server listens.
func (p *Player) OfferStandby(now time.Time, s netproto.Standby) { p.conns.Main.Live.Write(now, &s) }

// Follow moves to another host of the party, if that one welcomes the player.
func (p *Player) Follow(now time.Time, host netproto.Peer, token netproto.Token) {
	if p.status == Ended || p.quitting() {
		return
	}
	p.options.Password = "" // it is the first host's, and no business of another's
	p.party.next = host
	p.finder.Follow(now, host.Server, token)
	p.Advance(now)
}

// Abandon ends a session that has no host left.
func (p *Player) Abandon(cause error) { p.end(cause) }

// receiveParty takes what concerns the party. It sees every message on the main connection.
func (p *Player) receiveParty(now time.Time, m netproto.Message) error {
	s := &p.party
	switch m := m.(type) {
	case *netproto.Heirs:
		s.heirs, s.hasHeirs, s.gone, s.parts = m, len(m.Heirs) > 0, nil, nil
		if m.Place == 0 {
			s.will = nil
		}
		if m.Leaving {
			s.gone = fmt.Errorf("%s has left, and nobody could take the game over", m.Host.Name)
			p.match.Freeze(now)
			p.conns.LeaveServer()
		}
	case *netproto.Will:
		if len(s.parts)+len(m.Data) > netproto.MaxWill {
			return fmt.Errorf("a will is longer than %d bytes", netproto.MaxWill)
		}
		s.parts = append(s.parts, m.Data...)
		if !m.More {
			s.will, s.parts = s.parts, nil
		}
	case *netproto.Room:
		s.rejoining, s.answered = false, p.commands.count()
	case *netproto.Refused:
		if s.rejoining {
			p.leaveRoom(now)
		}
		s.rejoining, s.answered = false, p.commands.count()
	}
	return nil
}

// followed continues with the party's new host. If that one has no seat for the player, it
// asks for the same room again.
func (p *Player) followed(now time.Time, c *conns.Conn, w *netproto.Welcome) {
	_ = p.finder.Welcomed(c)
	p.match.ChangeHost(now)
	reentry := p.reentry()
	p.party = partyState{hasHeirs: true, next: p.party.next, moved: true, movedAt: p.match.Counts.Ticks}
	if !w.InRoom {
		p.match.End()
		p.party.rejoining = p.lobby.room != nil
		p.commands = commandLog{listing: p.commands.listing && p.lobby.room == nil, commands: reentry}
		p.commands.restart(w.Handled)
	}
	p.lobby.maps = nil
	p.conns.StartDatagrams(now, w)
	p.match.Attach(p.conns.Sender, w.InRoom)
	p.resume(now, w)
	if name := p.party.next.Name; name != "" {
		p.lobby.notify(now, lobby.Refusal{Text: name + " hosts the game now."})
	}
}

// reentry returns the command, if any, that leads to the room which the player is in or was entering.
func (p *Player) reentry() []Command {
	if room := p.lobby.room; room != nil {
		return []Command{&Join{Room: room.Name, Party: lobby.Party{Watch: len(room.Seats) == 0}}}
	}
	if all := p.commands.commands; len(all) > 0 && p.party.answered != p.commands.count() {
		switch last := all[len(all)-1]; last.(type) {
		case *Join, *Create:
			return []Command{last}
		}
	}
	return nil
}

func (l *commandLog) count() uint32 { return l.first + uint32(len(l.commands)) }

// A Party is a game that outlives its host, as a screen shows it. It is the zero value on other servers.
type Party struct {
	// Host hosts the game, and Heir, if set, is next in line.
	Host, Heir string
	// TakeoverBy is set while the host is lost and an heir may yet take over. Left says that it quit.
	TakeoverBy time.Time
	Left       bool
	// ResumesAt is set from a change of host until the match goes on.
	ResumesAt time.Time
}

// WhatHappened says why the host is being replaced.
func (p Party) WhatHappened() string {
	if p.Left {
		return "The host, " + p.Host + ", has left"
	}
	return "The host, " + p.Host + ", does not answer"
}

func (p *Player) partyView(now time.Time) Party {
	s := &p.party
	v := Party{Host: s.next.Name}
	if m := s.heirs; m != nil {
		v.Host, v.Left = m.Host.Name, m.Leaving
		if len(m.Heirs) > 0 {
			v.Heir = m.Heirs[0].Name
		}
	}
	if by := p.conns.Heard.Add(takeoverWithin); v.Heir != "" && (v.Left || p.status == Reconnecting) && now.Before(by) {
		v.TakeoverBy = by
	}
	if s.moved && p.match.Counts.Ticks == s.movedAt && p.status == Online {
		v.ResumesAt = p.match.Wake()
	}
	return v
}
