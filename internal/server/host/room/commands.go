package room

import (
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// Command carries out a member's command, or returns a [lobby.Refusal].
func (r *Room) Command(now time.Time, from *Member, command netproto.Message) error {
	l, id := r.Lobby, from.ID
	switch c := command.(type) {
	case *netproto.Leave:
		r.Remove(now, from, lobby.Refusal{})
	case *netproto.Configure:
		return l.Configure(now, id, c.Settings)
	case *netproto.AddBot:
		return l.AddBot(now, id, c.Level)
	case *netproto.RemoveBot:
		return l.RemoveBot(now, id, c.Seat)
	case *netproto.Ready:
		return l.SetReady(now, id, c.Ready)
	case *netproto.Rematch:
		return l.Rematch(now, id)
	case *netproto.Sit:
		if err := l.Sit(now, id, c.Party); err != nil {
			return err
		}
		r.tellIfQueued(now, from, c.Party)
	case *netproto.SetTeam:
		return l.SetTeam(now, id, c.Seat, c.Team)
	case *netproto.HandOn:
		return l.HandOn(now, id, c.Member)
	case *netproto.Pause:
		return l.SetPaused(now, id, c.Paused)
	case *netproto.Control:
		return r.control(now, id, c.Action)
	case *netproto.Window:
		l.SetWindow(id, c.Window)
	case *netproto.Active:
		from.Touch()
		return l.Touch(now, id)
	case *netproto.Kick:
		if err := l.Kick(now, id, c.Member); err != nil {
			return err
		}
		r.observer.Kicked(id, c.Member)
		r.Remove(now, r.Member(c.Member), lobby.Refusal{Code: lobby.Kicked, Text: "the owner kicked you from " + l.Name()})
	case *netproto.Stop:
		if r.Match == nil {
			return lobby.Refusal{Code: lobby.OutOfOrder, Text: "there is no match to end"}
		}
		if err := l.Stop(now, id, r.Match.State); err != nil {
			return err
		}
		r.stopMatch(now, id)
	case *netproto.Say:
		line, err := l.Say(now, id, c.Text)
		if err != nil {
			return err
		}
		for _, m := range r.Members {
			m.Send(now, &netproto.Chat{Line: line})
		}
	}
	return nil
}

// Emote passes an emote on to every member, if it is for one of the sender's seats.
func (r *Room) Emote(now time.Time, from *Member, e *netproto.Emote) {
	if r.Lobby.Seats(from.ID).Has(e.Seat) {
		for _, m := range r.Members {
			m.Post(now, netproto.Unguaranteed, e)
		}
	}
}

// MaxBots returns the most bots that the room can come to have with no more commands.
func (r *Room) MaxBots() int {
	added := 0
	for _, o := range r.Lobby.Occupants() {
		if o.Bot && !o.Filler {
			added++
		}
	}
	return max(added, r.Lobby.Settings().Fill)
}
