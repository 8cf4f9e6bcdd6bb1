package lan

import (
	"context"
	"crypto/rand"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"
)

const (
	// Rounds start quickly, in case the first is lost, and slow down to one a second.
	firstPause = 100 * time.Millisecond
	lastPause  = time.Second
	// firstRounds have all had time to be answered when the next is due, after 700 ms.
	firstRounds = 3

	// updateDelay gathers a round's answers into one update.
	updateDelay = 30 * time.Millisecond

	// maxSockets is for machines with hundreds of containers. Real links come first.
	maxSockets = 128
)

// Browse keeps looking for games until ctx ends, and then returns nil. It calls update from
// the caller's goroutine with each new list, which update may keep. A first list that is
// empty means that nothing has answered within 700 ms.
func Browse(ctx context.Context, update func([]Game)) error {
	return newBrowser(localNetworks, Port).run(ctx, 0, update)
}

// Discover returns the games that answer within 700 ms. The list is empty, not nil, if none do.
func Discover(ctx context.Context) ([]Game, error) {
	var games []Game
	if err := newBrowser(localNetworks, Port).run(ctx, firstRounds, func(list []Game) { games = list }); err != nil {
		return nil, err
	}
	return games, ctx.Err()
}

// A browser has a socket on each of this machine's addresses. A broadcast from one that is bound
// leaves by that address's link, where an unbound socket needs a default route.
type browser struct {
	listNetworks func() (networks, error)
	port         uint16
	networks     networks
	conns        map[network]*net.UDPConn
	readers      sync.WaitGroup
	datagrams    chan datagram
	listing      *listing
}

func newBrowser(listNetworks func() (networks, error), port uint16) *browser {
	return &browser{
		listNetworks: listNetworks, port: port, listing: newListing(sourceFor),
		conns: map[network]*net.UDPConn{}, datagrams: make(chan datagram, 64),
	}
}

// run ends after the given number of rounds, or with ctx if that is 0.
func (b *browser) run(ctx context.Context, rounds int, update func([]Game)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer b.readers.Wait()
	defer b.syncSockets(ctx, nil)
	defer cancel()

	var shown []Game // nil until the first update
	show := func(evenIfEmpty bool) {
		games := b.listing.games(time.Now())
		if !slices.Equal(games, shown) || shown == nil && evenIfEmpty {
			shown = games
			update(slices.Clone(games))
		}
	}
	var updateDue <-chan time.Time
	next := time.After(0)
	for round, pause := 0, firstPause; ; {
		select {
		case <-ctx.Done():
			return nil
		case d := <-b.datagrams:
			b.listing.receive(d.at, b.networks.on(d.link), d.from.Addr(), d.data)
			if updateDue == nil {
				updateDue = time.After(updateDelay)
			}
		case <-updateDue:
			updateDue = nil
			show(false)
		case <-next:
			show(round >= firstRounds)
			if rounds > 0 && round == rounds {
				return nil
			}
			if all, err := b.listNetworks(); err == nil {
				b.syncSockets(ctx, all)
			} else if round == 0 {
				return err
			}
			b.ask()
			next, round, pause = time.After(pause), round+1, min(2*pause, lastPause)
		}
	}
}

// syncSockets opens and closes sockets to match this machine's networks. One that cannot be opened
// yet, as an IPv6 address in its first second, is tried again in the next round.
func (b *browser) syncSockets(ctx context.Context, all networks) {
	b.networks = all
	for n, conn := range b.conns {
		if !slices.Contains(all, n) {
			_ = conn.Close()
			delete(b.conns, n)
		}
	}
	for _, n := range all {
		if b.conns[n] != nil || len(n.broadcastAddrs()) == 0 || len(b.conns) == maxSockets {
			continue
		}
		// By index, since package net remembers for a minute which link a name meant.
		own := netip.AddrPortFrom(n.prefix.Addr().WithZone(strconv.Itoa(n.link.index)), 0)
		if conn, err := net.ListenUDP("udp", net.UDPAddrFromAddrPort(own)); err == nil {
			b.conns[n] = conn
			b.readers.Go(func() { readLoop(ctx, conn, n.link, b.datagrams) })
		}
	}
}

func (b *browser) ask() {
	for n, conn := range b.conns {
		var fresh nonce
		_, _ = rand.Read(fresh[:])
		query := b.listing.ask(time.Now(), fresh)
		for _, addr := range n.broadcastAddrs() {
			send(conn, query, netip.AddrPortFrom(addr, b.port))
		}
	}
}
