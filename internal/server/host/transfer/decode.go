package transfer

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host/rating"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A Saved is a room that has been read and checked, so that restoring it cannot fail.
type Saved struct {
	Lobby *lobby.Room
	Kind  string
	Owner lobby.MemberID
	// Members and Players are in the same order.
	Members []lobby.Member
	Players []Player
	Tally   rating.Tally
	// Once restored, the room waits at most Wait for its players, and its match goes on LeadIn
	// and the slowest round trip after that. They may be changed until then.
	Wait, LeadIn time.Duration

	lastMember lobby.MemberID
	state      *game.State // nil between matches
	seated     []lobby.Occupant
}

// Decode reads what [Encode] wrote. The room may later change to any of the maps.
func Decode(now time.Time, data []byte, rules feature.Table, maps []*game.Map) (*Saved, error) {
	var d document
	err := json.Unmarshal(data, &d)
	if d.Version > version2 {
		return nil, fmt.Errorf("the room is packed in version %d, and it reads up to version %d", d.Version, version2)
	}
	if err := rules.Check(d.Needs); err != nil {
		return nil, fmt.Errorf("it cannot run the room: %w", err)
	}
	s := &Saved{Kind: d.Kind, Players: d.Players, Wait: ReconnectWithin, LeadIn: leadIn, lastMember: d.LastMember}
	if err == nil {
		err = s.decodeLobby(now, &d, maps)
	}
	if err == nil {
		err = s.decodeMatch(d.Match)
	}
	if err != nil {
		return nil, fmt.Errorf("the room is malformed: %w", err)
	}
	return s, nil
}

func decode[M netproto.Message](body message) (M, error) {
	parsed, err := netproto.Parse(body)
	m, ok := parsed.(M)
	if err == nil && !ok {
		err = errors.New("a message is of the wrong kind")
	}
	return m, err
}

func (s *Saved) decodeLobby(now time.Time, d *document, maps []*game.Map) error {
	room, err := decode[*netproto.Room](d.Room)
	if err != nil {
		return err
	}
	board, err := decode[*netproto.MapData](d.Map)
	if err != nil {
		return err
	}
	saved := lobby.Saved{
		Info: room.Info, Password: string(d.Password), Rotated: d.Rotated,
		Barred: map[string]time.Duration{}, Standings: map[string]lobby.Standing{}, Queued: map[lobby.MemberID]lobby.Party{},
	}
	for _, body := range d.Rotation {
		configure, err := decode[*netproto.Configure](body)
		if err != nil {
			return err
		}
		saved.Turns = append(saved.Turns, configure.Settings)
	}
	for _, body := range d.Chat {
		chat, err := decode[*netproto.Chat](body)
		if err != nil {
			return err
		}
		saved.Chat = append(saved.Chat, chat.Line)
	}
	for _, k := range d.Kicked {
		saved.Barred[string(k.Identity)] = k.Left
	}
	for name, counts := range d.Standings {
		saved.Standings[name] = lobby.Standing{Played: counts[0], Won: counts[1], Points: counts[2]}
	}
	s.Members, s.Owner = room.Members, room.Owner
	if len(s.Players) != len(s.Members) {
		return errors.New("its players are not its members")
	}
	tokens := map[string]bool{}
	for i, p := range s.Players {
		if len(p.Token) != len(netproto.Token{}) || tokens[string(p.Token)] || s.Members[i].ID > d.LastMember {
			return errors.New("its players cannot be told apart")
		}
		tokens[string(p.Token)] = true
		window := lobby.Window{Width: int(p.Window[0]), Height: int(p.Window[1])}
		saved.Visitors = append(saved.Visitors, lobby.Visitor{ID: s.Members[i].ID, Colour: p.Colour, Identity: string(p.Identity), Window: window})
		if p.Queued != nil {
			sit, err := decode[*netproto.Sit](p.Queued)
			if err != nil {
				return err
			}
			saved.Queued[s.Members[i].ID] = sit.Party
		}
	}
	// The room's own map comes first: this server may lack it, or have another of that name.
	s.Lobby, err = lobby.Restore(now, saved, append([]*game.Map{board.Map}, maps...))
	return err
}

func (s *Saved) decodeMatch(m *savedMatch) error {
	if playing := s.Lobby.Phase() == lobby.Playing; playing != (m != nil) {
		return errors.New("its phase and its match disagree")
	}
	if m == nil {
		return nil
	}
	seated, err := decode[*netproto.Room](m.Seated)
	if err != nil {
		return err
	}
	if s.state, err = netproto.DecodePosition(m.Position, s.Lobby.Map()); err != nil {
		return err
	}
	s.seated, s.Tally = seated.Occupants, m.Tally
	s.Tally.Tick = s.state.Tick
	return s.checkSeats()
}

// checkSeats checks that the board, the match's seats and the tally agree on who sits where.
func (s *Saved) checkSeats() error {
	var members [game.MaxSeats]lobby.MemberID
	for _, o := range s.seated {
		if s.state.Snake(o.Seat) == nil {
			return errors.New("its match has a player in a seat that is empty on the board")
		}
		members[o.Seat] = o.Member
	}
	for _, p := range s.Tally.Participants {
		switch {
		case int(p.Seat) >= len(s.state.Snakes):
			return errors.New("its tally names a seat that was never taken")
		case s.Tally.Closed || p.Gone && p.Forfeit > 0:
		case p.Gone || p.Member == 0 || p.Member != members[p.Seat]:
			return errors.New("its tally and its match's seats disagree")
		}
	}
	return nil
}
