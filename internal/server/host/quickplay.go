package host

import (
	"cmp"
	"slices"
	"time"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// What quick play holds against a server, as so much more ping.
const (
	// fullCost is for one at its limit of players, and falls in proportion.
	fullCost = 200 * time.Millisecond
	// aloneCost is for having nobody to play with.
	aloneCost = 30 * time.Millisecond
	// elsewhereCost keeps a player where they are when there is nothing to choose.
	elsewhereCost = 10 * time.Millisecond
	// handshakeTrips turns a ping into the time that TCP and TLS take.
	handshakeTrips = 2
)

// race offers quick play on the servers that have space, each with its cost as a handicap.
// Only the client can know its pings, so it dials them all and takes the first to answer.
// It reports false if this server is the one, or if there is none.
func (f *fleet) race(now time.Time, s *session, h *hold, party lobby.Party) bool {
	chosen := s.features&netproto.Redirected != 0
	s.features &^= netproto.Redirected
	local := f.host.directory.quickPlay(party)
	if !s.roams() || chosen && local != nil {
		return false
	}
	var offers []netproto.Server
	for _, peer := range f.view.Peers {
		if cost, ok := quickPlayCost(peer.Load, peer.OpenRooms, party); ok {
			peer.Handicap = cost + elsewhereCost
			offers = append(offers, peer.Server)
		}
	}
	if len(offers) == 0 {
		return false
	}
	cheaper := func(a, b netproto.Server) int { return cmp.Compare(a.Handicap, b.Handicap) }
	slices.SortStableFunc(offers, cheaper)
	offers = offers[:min(len(offers), netproto.MaxServers-1)]
	if local != nil {
		players, limit := f.host.Occupancy()
		self := f.self
		self.Handicap, _ = quickPlayCost(float64(players)/float64(limit), []lobby.Summary{local.summary}, party)
		if s.sender.Measured() && self.Handicap+s.rtt() <= offers[0].Handicap {
			return false // no ping could make up for that
		}
		offers = append(offers, self)
	}
	least := slices.MinFunc(offers, cheaper).Handicap
	for i := range offers {
		offers[i].Handicap = handshakeTrips * (offers[i].Handicap - least)
	}
	slices.SortStableFunc(offers, cheaper)
	f.held[s] = h
	f.redirect(now, s, &netproto.Redirect{Servers: offers})
	return true
}

func quickPlayCost(load float64, open []lobby.Summary, party lobby.Party) (cost time.Duration, hasSpace bool) {
	cost = aloneCost
	for _, room := range open {
		if fits(room, party) {
			if hasSpace = true; room.People > 0 {
				cost = 0
			}
		}
	}
	return cost + time.Duration(load*float64(fullCost)), hasSpace && load < 1
}

func fits(room lobby.Summary, party lobby.Party) bool {
	return party.Watch || room.People+1+len(party.Guests) <= room.Seats
}
