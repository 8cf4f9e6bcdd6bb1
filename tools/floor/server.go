package main

import (
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/snakewire/snakewire/internal/transport/trust"
)

// receiveBuffer is far above the kernel's default, with which a burst of moves is half lost.
const receiveBuffer = 4 << 20

type move struct{ seat, tick uint32 }

type room struct {
	moves chan move
	conns [roomSize]net.Conn
}

func serve(roomCount int, duration time.Duration) {
	listener := must(tls.Listen("tcp4", "127.0.0.1:0", trust.ServerConfig(must(trust.Ephemeral()))))
	udp := must(net.ListenUDP("udp4", must(net.ResolveUDPAddr("udp4", listener.Addr().String()))))
	check(udp.SetReadBuffer(receiveBuffer))
	fmt.Println("listening on", listener.Addr())

	rooms := make([]room, roomCount)
	var joined sync.WaitGroup
	for range roomCount * roomSize {
		conn := must(listener.Accept())
		joined.Go(func() { join(rooms, conn) })
	}
	joined.Wait()

	var frames atomic.Int64
	for i := range rooms {
		rooms[i].moves = make(chan move, 4*roomSize)
		go rooms[i].run(&frames)
	}
	go readMoves(udp, rooms)
	fmt.Println("measuring")
	time.Sleep(duration)
	fmt.Printf("%.1f frames a second\n", float64(frames.Load())/duration.Seconds())
}

// join seats a player and leaves a reader waiting on it, as a real server must to notice a close.
func join(rooms []room, conn net.Conn) {
	var player uint32
	check(binary.Read(conn, binary.BigEndian, &player))
	rooms[player/roomSize].conns[player%roomSize] = conn
	go func() { _, _ = conn.Read(make([]byte, 1)) }()
}

func readMoves(udp *net.UDPConn, rooms []room) {
	buf := make([]byte, 2*moveSize)
	for {
		n, _, err := udp.ReadFromUDPAddrPort(buf)
		check(err)
		player, tick := binary.BigEndian.Uint32(buf), binary.BigEndian.Uint32(buf[4:])
		if n == moveSize && int(player/roomSize) < len(rooms) {
			rooms[player/roomSize].moves <- move{player % roomSize, tick}
		}
	}
}

// run sends a frame once all the moves of a tick are in, and counts those written.
func (r *room) run(frames *atomic.Int64) {
	const allSeats = 1<<roomSize - 1
	var tick, moved uint32
	frame := make([]byte, frameSize)
	for m := range r.moves {
		if m.tick != tick {
			tick, moved = m.tick, 0
		}
		moved |= 1 << m.seat
		if moved != allSeats {
			continue
		}
		binary.BigEndian.PutUint32(frame, tick)
		for _, conn := range r.conns {
			if _, err := conn.Write(frame); err == nil {
				frames.Add(1)
			}
		}
	}
}
