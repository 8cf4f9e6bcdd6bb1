package host

import (
	"errors"
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// receiveCommand takes one of the ordered commands, and answers a refusal.
func (s *session) receiveCommand(now time.Time, c *conn, m netproto.Message) {
	var err error
	if c != s.main {
		err = refuse(lobby.OutOfOrder, "commands go on the main connection")
	} else {
		s.handled++
		if err = s.allowCommand(now, costOf(m)); err == nil && !s.host.fleet.takes(now, s, m) {
			err = s.command(now, m)
		}
	}
	if why := (lobby.Refusal{}); errors.As(err, &why) && c.session != nil {
		c.send(now, &netproto.Refused{Refusal: why})
	}
}

func costOf(m netproto.Message) int {
	switch m.(type) {
	case *netproto.List, *netproto.AskScores:
		return bulkCost
	}
	return 1
}

func (s *session) command(now time.Time, m netproto.Message) (err error) {
	d := &s.host.directory
	switch m := m.(type) {
	case *netproto.AskScores:
		s.host.effects.ScoreAsks = append(s.host.effects.ScoreAsks, ScoreAsk{s.id, s.player()})
	case *netproto.List:
		if err = s.outsideRooms("list the rooms"); err == nil {
			d.follow(now, s, m.Follow)
		}
	case *netproto.Create:
		if err = s.outsideRooms("make a room"); err == nil {
			err = s.create(now, m)
		}
	case *netproto.Join:
		if err = s.outsideRooms("join a room"); err == nil {
			err = d.join(now, s, m)
		}
	default:
		if s.room == nil {
			return refuse(lobby.OutOfOrder, "join a room first")
		}
		s.inRoom(now, func(r *room) { err = r.command(now, s, m) })
	}
	return err
}

// create holds a new room to the limits of its maker's address.
func (s *session) create(now time.Time, m *netproto.Create) error {
	d := &s.host.directory
	if d.rooms[roomKey(m.Room)] == nil {
		if err := s.allowRoom(m.Settings.Fill); err != nil {
			return err
		}
	}
	return d.create(now, s, m)
}

func (s *session) outsideRooms(action string) error {
	if s.room != nil {
		return refuse(lobby.OutOfOrder, "leave %s before you %s", s.room.lobby.Name(), action)
	}
	return nil
}

func (r *room) command(now time.Time, s *session, m netproto.Message) error {
	l, id := r.lobby, s.member
	switch m := m.(type) {
	case *netproto.Leave:
		r.release(now, s, lobby.Refusal{})
	case *netproto.Configure:
		if err := r.host.allowBots(r.maker, m.Settings.Fill-r.botsClaimed()); err != nil {
			return err
		}
		return l.Configure(now, id, m.Settings)
	case *netproto.AddBot:
		if err := r.host.allowBots(r.maker, 1); err != nil {
			return err
		}
		return l.AddBot(now, id, m.Level)
	case *netproto.RemoveBot:
		return l.RemoveBot(now, id, m.Seat)
	case *netproto.Ready:
		return l.SetReady(now, id, m.Ready)
	case *netproto.Rematch:
		return l.Rematch(now, id)
	case *netproto.Sit:
		return l.Sit(now, id, m.Party)
	case *netproto.SetTeam:
		return l.SetTeam(now, id, m.Seat, m.Team)
	case *netproto.Kick:
		return r.kick(now, s, m.Member)
	case *netproto.HandOn:
		return l.HandOn(now, id, m.Member)
	case *netproto.Pause:
		return l.SetPaused(now, id, m.Paused)
	case *netproto.Stop:
		if r.match == nil {
			return refuse(lobby.OutOfOrder, "there is no match to end")
		}
		if err := l.Stop(now, id, r.match.state); err != nil {
			return err
		}
		r.concede(id)
	case *netproto.Say:
		return r.say(now, s, m.Text)
	}
	return nil
}
