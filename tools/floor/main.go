// Floor is a game server that does only the I/O, and the clients to load it. For each player
// and tick it reads one datagram and writes one TLS record, in rooms of 8. Its CPU time is the
// baseline for the real server's, and scripts/capacity.sh measures both in one run:
//
//	floor -players 1000 server        prints its address, and "measuring" once all have joined
//	floor -players 1000 load ADDRESS  plays until the server ends
//
// The server uses loopback only. It ends after -duration, and prints how many frames it
// wrote a second, since a lost datagram loses its room a tick.
package main

import (
	"flag"
	"log"
	"time"
)

const (
	roomSize  = 8
	moveSize  = 24 // the player, the tick and padding
	frameSize = 12 // the tick, and a byte for each player
)

func main() {
	log.SetFlags(0)
	players := flag.Int("players", 1000, "rounded down to whole rooms of 8")
	period := flag.Duration("tick", 100*time.Millisecond, "load: the length of a tick")
	duration := flag.Duration("duration", 10*time.Second, "server: how long to serve once all have joined")
	flag.Parse()

	switch rooms := *players / roomSize; {
	case rooms < 1:
		log.Fatalf("floor: -players must be at least %d", roomSize)
	case flag.Arg(0) == "server":
		serve(rooms, *duration)
	case flag.Arg(0) == "load" && flag.NArg() == 2:
		load(flag.Arg(1), rooms, *period)
	default:
		log.Fatal("usage: floor [flags] server | load ADDRESS")
	}
}

func check(err error) {
	if err != nil {
		log.Fatal("floor: ", err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}
