package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// An openedParcel has been read and checked, so that nothing can fail in unpacking it.
type openedParcel struct {
	parcel
	lobby   *lobby.Room
	members []lobby.Member
	owner   lobby.MemberID
	state   *game.State
	roster  []lobby.Occupant
}

func openParcel(now time.Time, data []byte, boards []*game.Map) (*openedParcel, error) {
	p := new(openedParcel)
	err := json.Unmarshal(data, &p.parcel)
	if p.Version > parcelVersion {
		return nil, fmt.Errorf("the room is packed in version %d, and it reads up to version %d", p.Version, parcelVersion)
	}
	if err == nil {
		err = p.openLobby(now, boards)
	}
	if err == nil {
		err = p.openMatch()
	}
	if err != nil {
		return nil, fmt.Errorf("the room is malformed: %w", err)
	}
	return p, nil
}

func (p *openedParcel) openLobby(now time.Time, boards []*game.Map) error {
	room, err := parseWire[*netproto.Room](p.Room)
	if err != nil {
		return err
	}
	board, err := parseWire[*netproto.MapData](p.Map)
	if err != nil {
		return err
	}
	saved := lobby.Saved{
		Info: room.Info, Password: string(p.Password), Rotated: p.Rotated,
		Barred: map[string]time.Duration{}, Standings: map[string]lobby.Standing{},
	}
	for _, w := range p.Turns {
		turn, err := parseWire[*netproto.Configure](w)
		if err != nil {
			return err
		}
		saved.Turns = append(saved.Turns, turn.Settings)
	}
	for _, w := range p.Chat {
		chat, err := parseWire[*netproto.Chat](w)
		if err != nil {
			return err
		}
		saved.Chat = append(saved.Chat, chat.Line)
	}
	for _, bar := range p.Barred {
		saved.Barred[string(bar.Identity)] = bar.Left
	}
	for name, s := range p.Standings {
		saved.Standings[name] = lobby.Standing{Played: s[0], Won: s[1], Points: s[2]}
	}
	if p.members, p.owner = room.Members, room.Owner; len(p.Players) != len(p.members) {
		return errors.New("its players are not its members")
	}
	tokens := map[string]bool{}
	for i, player := range p.Players {
		if len(player.Token) != len(netproto.Token{}) || tokens[string(player.Token)] || p.members[i].ID > p.LastMember {
			return errors.New("its players cannot be told apart")
		}
		tokens[string(player.Token)] = true
		saved.Visitors = append(saved.Visitors, lobby.Visitor{ID: p.members[i].ID, Colour: player.Colour, Identity: string(player.Identity)})
	}
	// The room's own map comes first: this server may lack it, or have another of that name.
	p.lobby, err = lobby.Restore(now, saved, append([]*game.Map{board.Map}, boards...))
	return err
}

func (p *openedParcel) openMatch() error {
	if playing := p.lobby.Phase() == lobby.Playing; playing != (p.Match != nil) {
		return errors.New("its phase and its match disagree")
	} else if !playing {
		return nil
	}
	roster, err := parseWire[*netproto.Room](p.Match.Roster)
	if err != nil {
		return err
	}
	p.roster = roster.Occupants
	if p.state, err = netproto.DecodePosition(p.Match.Position, p.lobby.Map()); err != nil {
		return err
	}
	return p.checkSeats()
}

// checkSeats holds the board, the roster and the tally to one account of who sits where.
func (p *openedParcel) checkSeats() error {
	var members [game.MaxSeats]lobby.MemberID
	for _, o := range p.roster {
		if members[o.Seat] = o.Member; p.state.Snake(o.Seat) == nil {
			return errors.New("its roster names a seat that is empty on the board")
		}
	}
	for _, st := range p.Match.Stints {
		switch {
		case int(st.Seat) >= len(p.state.Snakes):
			return errors.New("its tally names a seat that was never taken")
		case p.Match.Counted || st.Gone && st.Forfeit > 0:
		case st.Gone || st.Member == 0 || st.Member != members[st.Seat]:
			return errors.New("its tally and its roster disagree")
		}
	}
	return nil
}

// unpack gives the room its sessions, whose seats are held until their clients come, and its match.
func (r *room) unpack(now time.Time, p *openedParcel) {
	h, t := r.host, r.transit
	r.lastMember = p.LastMember
	for i, player := range p.Players {
		hello := &netproto.Hello{Name: text.Name(player.Name), Colour: player.Colour, Features: player.Features}
		s := h.newSession(now, Caller{Addr: player.Addr, Key: string(player.Key)}, hello)
		delete(h.tokens, s.token)
		s.token = netproto.Token(player.Token)
		h.tokens[s.token] = s
		s.room, s.member, s.handled, s.viewer.match, s.dropped = r, p.members[i].ID, player.Handled, player.Match, now
		h.agenda.set(&s.alarm, now.Add(seatHeld))
		if r.kind == "" && p.members[i].ID == p.owner {
			r.maker, s.share.rooms = s.share, append(s.share.openRooms(), r)
		}
		if r.members = append(r.members, s); !p.members[i].Away {
			t.expected = append(t.expected, s)
			t.slowest = max(t.slowest, min(player.RTT, slowestServed))
		}
	}
	if p.state != nil {
		m := newMatch(now, r)
		r.match, m.state, m.sealer = m, p.state, nil
		for _, o := range p.roster {
			m.roster.seats[o.Seat] = o
			m.brains.seat(o.Seat, o.Level, h.random.Uint64())
		}
		r.tally = tally{Tick: p.state.Tick, Forfeits: p.Match.Forfeits, Closed: p.Match.Counted}
		for _, st := range p.Match.Stints {
			r.tally.Stints = append(r.tally.Stints, stint(st))
		}
	}
	for _, s := range slices.Clone(r.members) {
		if !s.roams() {
			s.end(now, lobby.Refusal{Text: "cannot follow"})
		}
	}
}
