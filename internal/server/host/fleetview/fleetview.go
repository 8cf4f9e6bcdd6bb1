// Package fleetview is what one server knows of the others in its fleet, and chooses which
// of them to send a client to.
package fleetview

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/server/host/roomlist"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A View is the other servers at one moment. It is never changed afterwards.
type View struct {
	// Peers are those that take players, the least loaded first.
	Peers []Peer
	// Rooms are the first of their rooms, in the order of [roomlist.Compare].
	Rooms []lobby.Summary
	// Seats says which server holds each seat.
	Seats map[TokenDigest]*netproto.Server
}

// A Peer is one server.
type Peer struct {
	netproto.Server
	// Load is its players as a share of its limit.
	Load      float64
	OpenRooms []lobby.Summary
}

// A TokenDigest finds the server that a seat's token is good for, without revealing the token.
type TokenDigest [8]byte

// Digest returns a token's digest.
func Digest(token netproto.Token) TokenDigest {
	sum := sha256.Sum256(token[:])
	return TokenDigest(sum[:])
}

// SamePeers reports whether two views have the same servers, in any order.
func (v View) SamePeers(other View) bool {
	return len(v.Peers) == len(other.Peers) && !slices.ContainsFunc(v.Peers, func(p Peer) bool {
		return !slices.ContainsFunc(other.Peers, func(q Peer) bool { return p.Server == q.Server })
	})
}

// fallbackGap staggers a client's dials. It saves each server a handshake, and costs the
// client little if one is down.
const fallbackGap = 100 * time.Millisecond

// Fallbacks returns the least loaded peers, from a random one on, so that a crowd spreads.
func (v View) Fallbacks(random uint64) (servers []netproto.Server) {
	peers := v.Peers[:min(len(v.Peers), netproto.MaxServers)]
	for i := range peers {
		server := peers[(random>>1+uint64(i))%uint64(len(peers))].Server
		server.Handicap = time.Duration(i) * fallbackGap
		servers = append(servers, server)
	}
	return servers
}

// What quick play holds against a server, as extra ping.
const (
	// fullCost is for one at its limit of players, and falls in proportion.
	fullCost = 200 * time.Millisecond
	// aloneCost is for having nobody to play with.
	aloneCost = 30 * time.Millisecond
	// elsewhereCost keeps a player where they are when all else is equal.
	elsewhereCost = 10 * time.Millisecond
	// handshakeTrips turns a ping into the time that TCP and TLS take.
	handshakeTrips = 2
)

// QuickPlay returns the servers that have space for a party, each with its cost as a handicap.
// Only the client can know its pings, so it dials them all and takes the first to answer.
// Self is this server, or nil if it has no space, and rtt is the client's round trip to it, if
// that has been measured. The list is empty if the client should stay here.
func (v View) QuickPlay(party lobby.Party, self *Peer, rtt time.Duration, measured bool) (offers []netproto.Server) {
	for _, peer := range v.Peers {
		if cost, hasSpace := peer.cost(party); hasSpace {
			peer.Handicap = cost + elsewhereCost
			offers = append(offers, peer.Server)
		}
	}
	if len(offers) == 0 {
		return nil
	}
	cheaper := func(a, b netproto.Server) int { return cmp.Compare(a.Handicap, b.Handicap) }
	slices.SortStableFunc(offers, cheaper)
	offers = offers[:min(len(offers), netproto.MaxServers-1)]
	if self != nil {
		here := self.Server
		here.Handicap, _ = self.cost(party)
		if measured && here.Handicap+rtt <= offers[0].Handicap {
			return nil // no ping could make up for that
		}
		offers = append(offers, here)
		slices.SortStableFunc(offers, cheaper)
	}
	least := offers[0].Handicap
	for i := range offers {
		offers[i].Handicap = handshakeTrips * (offers[i].Handicap - least)
	}
	return offers
}

func (p Peer) cost(party lobby.Party) (cost time.Duration, hasSpace bool) {
	cost = aloneCost
	for _, room := range p.OpenRooms {
		if roomlist.Fits(room, party) {
			hasSpace = true
			if room.People > 0 {
				cost = 0
			}
		}
	}
	return cost + time.Duration(p.Load*float64(fullCost)), hasSpace && p.Load < 1
}
