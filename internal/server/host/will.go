package host

import (
	"cmp"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/host/room"
	"github.com/snakewire/snakewire/internal/server/host/transfer"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// A match alone causes a new will every so many ticks. An heir has the board of its own room.
	ownRoomEvery, otherRoomEvery = 64, 4
	// willRate bounds what one heir is sent, in bytes a second.
	willRate = 256 << 10
)

// An heir is a session that is kept supplied with the rooms.
type heir struct {
	*session
	standby   netproto.Standby
	sentOn    ConnID
	sent      []roomVersion
	notBefore time.Time
}

// A roomVersion changes when a room must be written down again.
type roomVersion struct {
	room     *hostedRoom
	revision uint64
	// counters adds up the members' commands, which covers the chat, and their timelines.
	counters uint32
	seats    [game.MaxSeats]lobby.Occupant
	period   game.Tick
}

func (h *Host) roomsByName() []*hostedRoom {
	return slices.SortedFunc(maps.Values(h.directory.rooms), func(a, b *hostedRoom) int { return cmp.Compare(a.Lobby.Name(), b.Lobby.Name()) })
}

// sendWills sends a will to each heir whose last one is out of date.
func (h *Host) sendWills(now time.Time) {
	if h.party == nil {
		return
	}
	for _, heir := range h.party.heirs {
		if heir.main != nil && !now.Before(heir.notBefore) && (heir.sentOn != heir.main.id || !slices.Equal(heir.sent, heir.versions())) {
			heir.sendWill(now)
		}
	}
}

func (s *heir) versions() (versions []roomVersion) {
	for _, r := range s.host.roomsByName() {
		v := roomVersion{room: r, revision: r.Lobby.Revision()}
		for _, m := range r.Members {
			v.counters += sessionOf(m).handled + uint32(m.MatchID)
		}
		if r.Match != nil {
			v.seats, v.period = r.Match.Seats, r.Match.State.Tick/otherRoomEvery
			if r == s.room {
				v.period = r.Match.State.Tick / ownRoomEvery
			}
		}
		versions = append(versions, v)
	}
	return versions
}

func (s *heir) sendWill(now time.Time) {
	var rooms [][]byte
	for _, r := range s.host.roomsByName() {
		if r == s.room {
			rooms = slices.Insert(rooms, 0, s.encode(now, r)) // the first is the last to be left out
		} else {
			rooms = append(rooms, s.encode(now, r))
		}
	}
	will := transfer.EncodeWill(rooms)
	s.sentOn, s.sent, s.notBefore = s.main.id, s.versions(), now.Add(time.Duration(len(will))*time.Second/willRate)
	for len(will) > 0 {
		n := min(len(will), netproto.WillPart)
		s.Send(now, &netproto.Will{More: n < len(will), Data: will[:n]})
		will = will[n:]
	}
}

// encode writes a room down with nothing in it that the heir could use elsewhere.
func (s *heir) encode(now time.Time, r *hostedRoom) []byte {
	h := s.host
	player := func(m *room.Member) transfer.Player {
		other := sessionOf(m)
		token := transfer.HeirToken(other.token, s.standby)
		return transfer.Player{Token: token[:], Name: other.name, Key: []byte(other.caller.Key), Addr: other.caller.Addr, Handled: other.handled}
	}
	return transfer.EncodeEdited(now, r.Room, h.options.Rules, r.kind, r.scorer.Tally, player, func(saved *lobby.Saved, players []transfer.Player) {
		s.hideSecrets(saved, r)
		for i := range players {
			p, other := &players[i], sessionOf(r.Member(saved.Members[i].ID))
			if other.caller.Outside {
				p.Addr, p.Identity, p.Features = netip.Addr{}, p.Key, 0 // with no features, its seat is freed
			}
			// The room is not to wait for those who will not come by themselves.
			saved.Members[i].Away = saved.Members[i].Away || other.token == h.party.Own || p.Features&netproto.Inheriting == 0
		}
	})
}

// hideSecrets leaves an heir only what stands for its own room's password, which every member
// has. Another locked room gets a password that nobody knows, and loses its chat.
func (s *heir) hideSecrets(saved *lobby.Saved, r *hostedRoom) {
	secret := invite.SecretFor(saved.Password)
	if saved.Password != "" && r != s.room {
		s.host.fillSecret(secret[:])
		saved.Chat = saved.Chat[max(0, len(saved.Chat)-1):] // whose number the next line follows
		for i := range saved.Chat {
			saved.Chat[i].Text = "…"
		}
	}
	saved.Password = secret.Password()
}

// An Inheritance is what an heir starts its server from.
type Inheritance struct {
	Will []byte
	// Own is the heir's token here. State, if set, is its own copy of the match that it knows as Match.
	Own   netproto.Token
	State *game.State
	Match netproto.MatchID
	// Each room waits at most Wait for its players, and its match goes on LeadIn after that.
	Wait, LeadIn time.Duration
}

// Inherit takes the rooms of a will, or says why not.
func (h *Host) Inherit(now time.Time, i Inheritance) error {
	rooms, err := transfer.DecodeWill(now, i.Will, h.options.Rules, h.options.Maps)
	if err != nil {
		return err
	}
	for _, saved := range rooms {
		own := func(p transfer.Player) bool {
			return netproto.Token(p.Token) == i.Own && p.Match == i.Match
		}
		if i.State != nil && slices.ContainsFunc(saved.Players, own) {
			saved.CatchUp(i.State)
		}
		saved.Wait, saved.LeadIn = i.Wait, i.LeadIn
		if err := h.restoreSaved(now, "", saved); err != nil {
			h.log(Event{What: "room not inherited", Room: saved.Lobby.Name(), Detail: err.Error()})
		}
	}
	return nil
}

// reclaimSeat gives a session the place that a party's room holds for an absent player with the
// same key and name. That is how a host comes back that was killed, and so has no token.
func (r *hostedRoom) reclaimSeat(now time.Time, s *session) (reclaimed bool) {
	for _, old := range r.sessions() {
		if r.host.party != nil && old.main == nil && s.caller.Key != "" && old.caller.Key == s.caller.Key && old.name == s.name {
			s.room, old.room = r, nil
			r.Replace(now, &old.member, &s.member)
			old.end(now, lobby.Refusal{Text: "came back"})
			r.host.directory.follow(now, s, false)
			return true
		}
	}
	return false
}
