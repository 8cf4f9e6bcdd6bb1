package host

import (
	"cmp"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/access"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// maxHeld is far more commands than a client gives in the second or so that they are held.
const maxHeld = 64

// heldCommands wait, in order, until it is known which server they are for.
type heldCommands struct {
	handled  uint32 // the session's count before the first of them
	commands []netproto.Message
}

// receiveCommand takes one of the ordered commands.
func (s *session) receiveCommand(now time.Time, c *conn, m netproto.Message) {
	if c != s.main {
		c.send(now, &netproto.Refused{Refusal: refuse(lobby.OutOfOrder, "commands go on the main connection")})
		return
	}
	s.handled++
	err := s.quota.TakeCommand(now, m)
	if err == nil {
		err = s.dispatch(now, m, s.handled-1)
	}
	s.sendRefusal(now, err)
}

// dispatch holds a command, gives it to the fleet, or runs it. Handled counts those before it.
func (s *session) dispatch(now time.Time, m netproto.Message, handled uint32) error {
	if s.held != nil {
		if len(s.held.commands) == maxHeld {
			return refuse(lobby.TooFast, "more than %d commands are waiting for another server", maxHeld)
		}
		s.held.commands = append(s.held.commands, m)
		return nil
	}
	taken := s.offerToFleet(now, m, handled)
	if taken {
		return nil
	}
	return s.run(now, m)
}

// releaseHeld dispatches the commands that were held. One of them may cause the rest to be held again.
func (s *session) releaseHeld(now time.Time) {
	held := s.held
	s.held = nil
	for i := 0; held != nil && i < len(held.commands) && !s.ended; i++ {
		s.sendRefusal(now, s.dispatch(now, held.commands[i], held.handled+uint32(i)))
	}
}

// run carries out a command on this server.
func (s *session) run(now time.Time, m netproto.Message) (err error) {
	d := &s.host.directory
	switch m := m.(type) {
	case *netproto.AskScores:
		s.host.effects.ScoreRequests = append(s.host.effects.ScoreRequests, ScoreRequest{s.id, s.caller.player()})
	case *netproto.Moderate:
		return s.moderate(now, m)
	case *netproto.List:
		if s.room != nil {
			return s.leaveFirst("list the rooms")
		}
		d.follow(now, s, m.Follow)
	case *netproto.Create:
		if s.room != nil {
			return s.leaveFirst("make a room")
		}
		return d.create(now, s, m)
	case *netproto.Join:
		if s.room != nil {
			return s.leaveFirst("join a room")
		}
		return d.join(now, s, m)
	default:
		if s.room == nil {
			return refuse(lobby.OutOfOrder, "join a room first")
		}
		s.inRoom(now, func() {
			err = s.allow(now, m)
			if err == nil {
				err = s.room.Command(now, &s.member, m)
			}
		})
	}
	return err
}

func (s *session) leaveFirst(action string) error {
	return refuse(lobby.OutOfOrder, "leave %s before you %s", s.roomName(), action)
}

// allow says why the server's limits or mutes forbid a command in the session's room.
func (s *session) allow(now time.Time, m netproto.Message) error {
	switch m := m.(type) {
	case *netproto.Configure:
		s.keepUnknownSettings(&m.Settings, s.room.Lobby.Settings())
		return cmp.Or(s.room.allCanPlay(now, m.Settings), s.host.allowBots(s.room.maker, m.Settings.Fill-s.room.MaxBots()))
	case *netproto.AddBot:
		return s.host.allowBots(s.room.maker, 1)
	case *netproto.Sit:
		if s.room.Match != nil && !m.Party.Watch {
			return s.quota.TryEntry(now, func() error { return nil })
		}
	case *netproto.Say:
		if err := s.checkChat(now); err != nil {
			return err
		}
		return s.quota.TakeChat(now)
	}
	return nil
}

// allowBots says why the rooms that an address has made may not have so many more bots.
func (h *Host) allowBots(maker *access.Usage, more int) error {
	if more <= 0 {
		return nil
	}
	own, total := more, more
	for _, r := range h.directory.rooms {
		if r.kind == "" {
			total += r.MaxBots()
			if r.maker == maker {
				own += r.MaxBots()
			}
		}
	}
	return h.limiter.AllowBots(maker, own, total)
}
