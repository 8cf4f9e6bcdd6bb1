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
	} else if s.handled++; !s.commands.AllowN(now, 1) {
		err = refuse(lobby.TooFast, "more than %d commands came in a second", commandRate)
	} else {
		err = s.command(now, m)
	}
	if why := (lobby.Refusal{}); errors.As(err, &why) && c.session != nil {
		c.send(now, &netproto.Refused{Refusal: why})
	}
}

func (s *session) command(now time.Time, m netproto.Message) (err error) {
	d := &s.host.directory
	switch m := m.(type) {
	case *netproto.AskScores:
		s.main.send(now, &netproto.Scores{})
	case *netproto.List:
		if err = s.outsideRooms("list the rooms"); err == nil {
			d.follow(now, s, m.Follow)
		}
	case *netproto.Create:
		if err = s.outsideRooms("make a room"); err == nil {
			err = d.create(now, s, m)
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
		return l.Configure(now, id, m.Settings)
	case *netproto.AddBot:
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
		return l.Stop(now, id, r.match.state)
	case *netproto.Say:
		return r.say(now, s, m.Text)
	}
	return nil
}
