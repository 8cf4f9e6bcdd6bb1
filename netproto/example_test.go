package netproto_test

import (
	"bytes"
	"fmt"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// A client reads its connection one body at a time, and skips what it does not know.
func Example() {
	stream := netproto.Append(nil, &netproto.Notice{Text: "welcome"})
	stream = append(stream, 0, 2, 127, 0) // a message of some later release
	stream = netproto.Append(stream, &netproto.Frame{Tick: 12, Frame: game.Frame{Moves: game.Moves{3: game.Up}}})

	for conn := bytes.NewReader(stream); ; {
		body, err := netproto.Read(conn, netproto.MaxMessage)
		if err != nil {
			return
		}
		m, err := netproto.Parse(body)
		if err != nil {
			return
		}
		switch m := m.(type) {
		case *netproto.Notice:
			fmt.Println(m.Text)
		case *netproto.Frame:
			fmt.Println("in tick", m.Tick, "seat 3 turns", m.Moves[3])
		}
	}
	// Output:
	// welcome
	// in tick 12 seat 3 turns up
}

// A move goes in every datagram until one is acknowledged, so a loss costs no wait for a resend.
func ExampleLink() {
	now, welcome := time.Unix(0, 0), netproto.Welcome{Session: 7, Key: netproto.Key{42}}
	client := netproto.NewLink(now, netproto.ClientSide, welcome.Session, welcome.Key)
	server := netproto.NewLink(now, netproto.ServerSide, welcome.Session, welcome.Key)

	client.Queue(netproto.Quickest, &netproto.Moves{Match: 1, Moves: tick.Moves{Through: 12, Seen: 11}})
	client.Pack(now, 0) // lost
	second := client.Pack(now, 0)

	now = now.Add(20 * time.Millisecond)
	got, _ := server.Receive(now, second)
	fmt.Println("moves through tick", got.Items[0].(*netproto.Moves).Through)

	ack := server.Pack(now, 0)
	_, _ = client.Receive(now.Add(20*time.Millisecond), ack)
	fmt.Println("round trip", client.RTT(), "and still sending:", client.Holds(netproto.Quickest))
	// Output:
	// moves through tick 12
	// round trip 40ms and still sending: false
}
