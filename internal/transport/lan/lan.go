// Package lan finds games on the local network.
//
// A browser broadcasts a query from each of its addresses, every second. Each server
// that hears it answers that browser alone. Servers say nothing unasked, and nobody keeps a
// registry, so a bare switch is enough. The format is in docs/lan.md.
//
// Only announce.go, browse.go and socket.go touch the system. The rest takes the time and
// this machine's networks as arguments.
package lan

import "time"

// Port is where every server listens for queries, whatever port its game is on. It is far
// from 7777, since a second game on a machine tends to take the next number.
const Port = 27777

// A Game is one server in the list.
type Game struct {
	Name string `json:"name"`
	Mode string `json:"mode"`
	// Address is HOST:PORT as it works from the machine that found the game.
	Address string `json:"address"`
	Players int    `json:"players"`
	// Ping is the shortest recent round trip, rounded up to a millisecond.
	Ping time.Duration `json:"-"`
}
