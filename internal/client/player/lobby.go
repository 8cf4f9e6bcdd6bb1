package player

import (
	"errors"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// keptChat is how many lines a room's chat can be read back.
	keptChat = 100
	// keptNotices is more than a screen shows.
	keptNotices = 8
)

// A lobbyState is what the server has told the player, apart from the match.
type lobbyState struct {
	rooms    []lobby.Summary
	scores   []Score
	notices  []Notice
	results  []Result
	finished int
	maps     []*netproto.MapData // the latest, oldest first
	room     *Room               // nil outside a room

	permissions netproto.Permissions
}

func (l *lobbyState) receive(now time.Time, m netproto.Message) {
	switch m := m.(type) {
	case *netproto.Refused:
		l.notify(now, m.Refusal)
	case *netproto.Notice:
		l.notify(now, lobby.Refusal{Text: m.Text})
	case *netproto.Rooms:
		l.rooms = append([]lobby.Summary{}, m.Rooms...)
	case *netproto.Scores:
		l.scores = append([]Score{}, m.Rows...)
	case *netproto.Rating:
		if l.room != nil {
			l.room.Rating = m
		}
	case *netproto.Permissions:
		l.permissions = *m
	case *netproto.MapData:
		l.maps = keepLatest(l.maps, m, netproto.KeptMaps)
	case *netproto.Chat:
		if r := l.room; r != nil && (len(r.Chat) == 0 || m.Number > r.Chat[len(r.Chat)-1].Number) {
			r.Chat = keepLatest(r.Chat, ChatLine{m.Line, now}, keptChat)
		}
	}
}

func (l *lobbyState) setRoom(now time.Time, m *netproto.Room, board *game.Map) {
	if l.room == nil {
		l.room, l.rooms = new(Room), nil
	}
	l.noteResult(&m.Info)
	r := l.room
	if m.Phase == lobby.Playing && r.Phase != lobby.Playing {
		r.Rating = nil
	}
	r.IdleAt = map[lobby.MemberID]time.Time{}
	for _, idler := range m.Idlers {
		r.IdleAt[idler.Member] = now.Add(idler.Left)
	}
	r.Info, r.You, r.Map, r.Seats, r.StartsAt = m.Info, m.You, board, nil, time.Time{}
	for _, o := range m.Occupants {
		if m.Seats.Has(o.Seat) && len(r.Seats) < lobby.MaxParty {
			r.Seats = append(r.Seats, o.Seat)
		}
	}
	if m.StartsIn > 0 {
		r.StartsAt = now.Add(m.StartsIn)
	}
}

// setLinks makes a new map, since a view may hold the old one.
func (l *lobbyState) setLinks(links []SeatLink) {
	l.room.Links = map[game.Seat]SeatLink{}
	for _, link := range links {
		l.room.Links[link.Seat] = link
	}
}

// notify adds a notice. One that is plain news has no code.
func (l *lobbyState) notify(now time.Time, what lobby.Refusal) {
	notice := Notice{Number: 1, At: now, Code: what.Code, Text: what.Text}
	if n := len(l.notices); n > 0 {
		notice.Number = l.notices[n-1].Number + 1
	}
	l.notices = keepLatest(l.notices, notice, keptNotices)
}

func (l *lobbyState) mapByID(id netproto.MapID) (*game.Map, error) {
	for _, m := range slices.Backward(l.maps) {
		if m.ID == id {
			return m.Map, nil
		}
	}
	return nil, errors.New("it names a map that it has not sent")
}

// keepLatest appends to a copy, since a view may hold the old list.
func keepLatest[T any](list []T, item T, most int) []T {
	return append(slices.Clip(list[max(0, len(list)+1-most):]), item)
}

// hold returns how long a level room holds back this client's frames. A spectator is not told,
// and takes the longest.
func (r *Room) hold() (longest time.Duration) {
	if len(r.Seats) > 0 {
		return r.Links[r.Seats[0]].Hold
	}
	for _, link := range r.Links {
		longest = max(longest, link.Hold)
	}
	return longest
}
