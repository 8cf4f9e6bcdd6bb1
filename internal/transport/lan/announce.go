package lan

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"

	"github.com/snakewire/snakewire/internal/sys/wait"
)

// rejoinEvery is how soon a new link hears IPv6 queries on a system that needs a join.
const rejoinEvery = 3 * time.Second

// Announce answers browsers for the game that is bound to listen, until ctx ends, and then
// returns nil. It takes Name, Mode and Players from describe, which it calls from the
// caller's goroutine at most four times a second, and only while someone is asking.
func Announce(ctx context.Context, listen netip.AddrPort, describe func() Game) error {
	// Given a multicast address, package net binds all addresses and shares the port. Each
	// server on this machine then gets its own copy of every broadcast.
	conn4, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4allsys, Port: Port})
	if err != nil {
		return fmt.Errorf("the game will not show in LAN lists, so give players its address: %w", err)
	}
	// A router passes on nothing that has one hop to live.
	_ = ipv4.NewPacketConn(conn4).SetTTL(1)
	conns := []*net.UDPConn{conn4}

	var joining sync.WaitGroup
	defer joining.Wait()
	if conn6, err := net.ListenUDP("udp6", &net.UDPAddr{IP: allNodes.AsSlice(), Port: Port}); err == nil {
		options := ipv6.NewPacketConn(conn6)
		_ = options.SetHopLimit(1)
		joining.Go(func() { keepJoined(ctx, options) })
		conns = append(conns, conn6)
	}
	respond(ctx, conns, listen, describe)
	return nil
}

// respond closes conns when it is done.
func respond(ctx context.Context, conns []*net.UDPConn, listen netip.AddrPort, describe func() Game) {
	var server serverID
	_, _ = rand.Read(server[:])
	r := newResponder(server, listen, func() (Game, networks) {
		all, _ := localNetworks() // With none, nobody is a neighbour.
		return describe(), all
	})

	datagrams := make(chan datagram)
	var readers sync.WaitGroup
	defer readers.Wait()
	for _, conn := range conns {
		defer func() { _ = conn.Close() }()
		readers.Go(func() { readLoop(ctx, conn, link{}, datagrams) })
	}
	for d := range wait.Each(ctx, datagrams) {
		reply := r.respond(d.at, d.from.Addr(), d.data)
		if reply != nil {
			send(d.conn, reply, d.from)
		}
	}
}

func keepJoined(ctx context.Context, conn *ipv6.PacketConn) {
	for {
		interfaces, _ := net.Interfaces()
		for _, i := range interfaces {
			if i.Flags&net.FlagMulticast != 0 {
				_ = conn.JoinGroup(&i, &net.UDPAddr{IP: allNodes.AsSlice()}) // It fails once joined.
			}
		}
		if !wait.Sleep(ctx, rejoinEvery) {
			return
		}
	}
}
