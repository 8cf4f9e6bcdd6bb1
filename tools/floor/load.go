package main

import (
	"crypto/tls"
	"encoding/binary"
	"io"
	"net"
	"sync"
	"time"

	"github.com/snakewire/snakewire/internal/transport/trust"
)

// load plays until the server ends. Each player has its own sockets, and never waits for a frame.
func load(address string, rooms int, period time.Duration) {
	config := trust.ClientConfig(nil, func(trust.Fingerprint) error { return nil })
	sockets := make([]net.Conn, rooms*roomSize)
	var readers sync.WaitGroup
	for player := range sockets {
		sockets[player] = must(net.Dial("udp4", address))
		conn := must(tls.Dial("tcp4", address, config))
		check(binary.Write(conn, binary.BigEndian, uint32(player)))
		readers.Go(func() { _, _ = io.Copy(io.Discard, conn) })
	}

	// The rooms are spread evenly over the tick, as a real server's are.
	start := time.Now()
	for r := range rooms {
		go func() {
			due := start.Add(period * time.Duration(r) / time.Duration(rooms))
			buf := make([]byte, moveSize)
			for tick := uint32(0); ; tick++ {
				time.Sleep(time.Until(due))
				due = due.Add(period)
				for player := r * roomSize; player < (r+1)*roomSize; player++ {
					binary.BigEndian.PutUint32(buf, uint32(player))
					binary.BigEndian.PutUint32(buf[4:], tick)
					_, _ = sockets[player].Write(buf) // a loss shows in the server's count
				}
			}
		}()
	}
	readers.Wait()
}
