package party

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/snakewire/snakewire/netproto"
)

// keptPeers covers the hosts and heirs of several generations.
const keptPeers = 8

// A peer is a server that has been the party's host or an heir.
type peer struct {
	name    string
	address netip.AddrPort // as this machine dials it
	key     [32]byte
	// token is the player's there, or zero if it must go by its key and name.
	token netproto.Token
	// place is its place among the latest heirs, from 1, or 0.
	place int
	// introduced is set while only the peer itself has said that it is one.
	introduced bool

	asked, answered time.Time
	status          netproto.HostStatus
	gone            bool
	// winningSince is the first of the answers in a row by which it beats this client's server.
	winningSince time.Time
}

func (p *peer) standby() netproto.Standby {
	return netproto.Standby{Port: p.address.Port(), Fingerprint: p.key}
}

func (p *peer) server() netproto.Server {
	return netproto.Server{Address: p.address.String(), Fingerprint: p.key}
}

// portable leaves out of the address what means something only on this machine.
func (p *peer) portable() netproto.Peer {
	address := netip.AddrPortFrom(p.address.Addr().WithZone(""), p.address.Port()).String()
	if p.address.Addr().IsLoopback() {
		address = ":" + strconv.Itoa(int(p.address.Port()))
	}
	return netproto.Peer{Name: p.name, Server: netproto.Server{Address: address, Fingerprint: p.key}}
}

// resolve undoes portable, for an address that came from the machine at via.
func resolve(address string, via netip.Addr) (netip.AddrPort, error) {
	if digits, sameMachine := strings.CutPrefix(address, ":"); sameMachine {
		port, err := strconv.ParseUint(digits, 10, 16)
		return netip.AddrPortFrom(via, uint16(port)), err
	}
	to, err := netip.ParseAddrPort(address)
	if to.Addr().IsLinkLocalUnicast() && to.Addr().Zone() == "" {
		to = netip.AddrPortFrom(to.Addr().WithZone(via.Zone()), to.Port())
	}
	return to, err
}

// peers are in the order that they were last named.
type peers []*peer

// add notes a server that the machine at via has named. It returns nil if the address will not do.
func (all *peers) add(named netproto.Peer, via netip.Addr) *peer {
	address, err := resolve(named.Address, via)
	if err != nil || !address.IsValid() {
		return nil
	}
	p := &peer{address: address, key: named.Fingerprint}
	if i := all.index(p.standby()); i >= 0 {
		p = (*all)[i]
		*all = slices.Delete(*all, i, i+1)
	}
	p.name, p.address, p.introduced, p.gone = named.Name, address, false, false
	*all = append((*all)[max(0, len(*all)+1-keptPeers):], p)
	return p
}

// introduce notes a server that has named itself, if it is new and there is room for it.
func (all *peers) introduce(named netproto.Peer) {
	address, err := netip.ParseAddrPort(named.Address)
	p := &peer{address: address, key: named.Fingerprint, introduced: true}
	if err == nil && len(*all) < keptPeers && all.index(p.standby()) < 0 {
		*all = append(*all, p)
	}
}

func (all peers) index(s netproto.Standby) int {
	return slices.IndexFunc(all, func(p *peer) bool { return p.standby() == s })
}

func (all peers) find(server netproto.Server) *peer {
	if i := slices.IndexFunc(all, func(p *peer) bool { return p.server() == server }); i >= 0 {
		return all[i]
	}
	return nil
}
