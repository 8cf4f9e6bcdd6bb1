package player

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// keptChat is how many lines a room's chat can be read back.
const keptChat = 100

// Receive takes the body of a message from a connection.
func (p *Player) Receive(now time.Time, id ConnID, body []byte) {
	l, c := p.find(id)
	if c == nil {
		return
	}
	m, err := netproto.Parse(body)
	if err == nil {
		err = p.receive(now, l, c, m)
	}
	if err != nil {
		p.end(nonsense(err))
	}
	p.Advance(now)
}

func nonsense(err error) error {
	return fmt.Errorf("the server sent something that this client cannot use: %w", err)
}

func (p *Player) receive(now time.Time, l *line, c *conn, m netproto.Message) error {
	switch m := m.(type) {
	case *netproto.Bye:
		p.dismissed(now, l, c, m.Refusal)
		return nil
	case *netproto.Redirect:
		if !p.options.Roams {
			return errors.New("it is a redirect")
		}
		p.redirected(now, l, c, m)
		return nil
	}
	if c != l.live {
		w, ok := m.(*netproto.Welcome)
		if !ok || c != l.greeting {
			return nil
		}
		p.welcomed(now, l, w)
	}
	c.heard, p.heard = now, now
	switch m := m.(type) {
	case nil, *netproto.KeepAlive, *netproto.Welcome:
	case *netproto.Tunnel:
		return p.receiveDatagram(now, m.Datagram)
	case *netproto.Frame:
		p.timeTCP(now, m)
		p.receiveFrame(now, m)
	case *netproto.Snapshot:
		defer p.thaw(now)
		return p.receiveSnapshot(now, m)
	case *netproto.Siblings:
		if p.options.Roams {
			p.fleet.known, p.fleet.siblings = m.Self, m.Servers
		}
	default:
		p.revision++
		return p.receiveNews(now, m)
	}
	return nil
}

// dismissed ends the session, unless only a spare connection was turned away for now, or
// another server can take the player.
func (p *Player) dismissed(now time.Time, l *line, c *conn, why lobby.Refusal) {
	switch {
	case l == &p.fleet.line:
		p.close(&l.greeting)
		p.fleet.trip.failure = why
	case p.welcome != nil && c == l.greeting && why.Code == lobby.TooFast:
		p.close(&l.greeting)
	case (why.Code == lobby.ShuttingDown || why.Code == lobby.SessionGone) && p.flee(now, why):
	default:
		p.end(why)
	}
}

func (p *Player) receiveNews(now time.Time, m netproto.Message) error {
	switch m := m.(type) {
	case *netproto.Refused:
		p.notify(now, m.Code, m.Text)
	case *netproto.Notice:
		p.Notify(now, m.Text)
	case *netproto.Rooms:
		p.rooms = append([]lobby.Summary{}, m.Rooms...)
	case *netproto.Scores:
		p.scores = append([]Score{}, m.Rows...)
	case *netproto.MapData:
		p.maps = keepLatest(p.maps, m, netproto.KeptMaps)
	case *netproto.Room:
		return p.receiveRoom(now, m)
	case *netproto.Left:
		if p.leaveRoom(); m.Code != lobby.NoRefusal {
			p.notify(now, m.Code, m.Text)
		}
	case *netproto.Chat:
		if r := p.room; r != nil && (len(r.Chat) == 0 || m.Number > r.Chat[len(r.Chat)-1].Number) {
			r.Chat = keepLatest(r.Chat, ChatLine{m.Line, now}, keptChat)
		}
	}
	return nil
}

func (p *Player) receiveRoom(now time.Time, m *netproto.Room) error {
	board, err := p.mapByID(m.Map)
	if err != nil {
		return err
	}
	if p.room != nil && p.room.Name != m.Name {
		p.leaveRoom()
	}
	if p.room == nil {
		p.room, p.rooms = new(Room), nil
	}
	r := p.room
	r.Info, r.You, r.Map, r.Seats, r.StartsAt = m.Info, m.You, board, nil, time.Time{}
	for _, o := range m.Occupants {
		if m.Seats.Has(o.Seat) && len(r.Seats) < lobby.MaxParty {
			r.Seats = append(r.Seats, o.Seat)
		}
	}
	if m.StartsIn > 0 {
		r.StartsAt = now.Add(m.StartsIn)
	}
	if p.match != nil && m.Phase != lobby.Playing {
		p.confirmFrames(now, game.Never)
		p.endMatch()
		p.fleet.frozen = nil
	}
	p.followSeats()
	return nil
}

// followSeats takes in seats that are taken or left in mid-match, which brings no snapshot.
func (p *Player) followSeats() {
	m := p.match
	if m == nil || m.predictor.Seats == p.seats() {
		return
	}
	m.predictor.Seats = p.seats()
	// A state under repair may be wrong, and its snapshot will tell the recorder.
	if r := p.options.Recorder; r != nil && !m.repairing {
		r.Begin(m.predictor.Confirmed(), p.room.Name, p.room.Seats, m.clock.Period())
	}
}

func (p *Player) seats() (set game.SeatSet) {
	for _, seat := range p.room.Seats {
		set = set.With(seat)
	}
	return set
}

func (p *Player) leaveRoom() {
	p.endMatch()
	p.room, p.fleet.frozen = nil, nil
}

func (p *Player) mapByID(id netproto.MapID) (*game.Map, error) {
	for _, m := range slices.Backward(p.maps) {
		if m.ID == id {
			return m.Map, nil
		}
	}
	return nil, errors.New("it names a map that it has not sent")
}
