package fleet_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/lobby"
)

// fill seats players in arenas of 8, and returns once their snakes are moving.
func fill(b *testing.B, n *node, rooms int, prefix string, keyed bool) (players []*client.Client, tapes []*frameLog) {
	for i := range rooms * 8 {
		key, err := trust.Ephemeral()
		require.NoError(b, err)
		r := new(frameLog)
		o := client.Options{Name: fmt.Sprint("player", i), Recorder: r, Bot: bots.New(bots.Easy, bots.Options{Seed: uint64(i)})}
		if keyed {
			o.Certificate = &key
		}
		c := n.connect(b, o)
		room := create(fmt.Sprint(prefix, i/8), game.Arena)
		room.Settings.Fill = 2 // so that the first to come can start
		c.Send(room)
		await(b, c, "the room", inRoom)
		if i%8 == 0 {
			c.Send(&player.Ready{Ready: true})
			await(b, c, "the match", func(v player.View) bool { return v.Match != nil })
		}
		players, tapes = append(players, c), append(tapes, r)
	}
	playOn(b, players[len(players)-1], "old", 40)
	return players, tapes
}

// BenchmarkMove measures, at each client, the longest time between two frames while its
// server drains. Without a move that is one tick, 100 ms.
func BenchmarkMove(b *testing.B) {
	for _, c := range []struct {
		rooms int
		ping  time.Duration
	}{{1, 0}, {1, 50 * time.Millisecond}, {1, 100 * time.Millisecond}, {32, 0}} {
		rooms := c.rooms
		b.Run(fmt.Sprintf("%dplayers-%v", rooms*8, c.ping), func(b *testing.B) {
			var nodes []*node
			if c.ping == 0 {
				nodes = newFleet(b, nodeOptions{}, "old", "new")
			} else {
				h := newNATSServer(b)
				nodes = []*node{newFarNode(b, "old", h, c.ping), newFarNode(b, "new", h, c.ping)}
				awaitPeers(b, "", nodes...)
			}
			players, tapes := fill(b, nodes[0], rooms, "room", true)
			standIns := 0
			for i, r := range tapes {
				standIns -= players[i].Report().Takeovers
				r.mu.Lock()
				r.longest = 0
				r.mu.Unlock()
			}
			began, sent := time.Now(), nodes[0].member.Status().Sent
			nodes[0].drain(b)
			b.ReportMetric(float64(time.Since(began).Milliseconds()), "exit-ms")
			b.ReportMetric(float64(nodes[0].member.Status().Sent-sent)/float64(rooms), "B/room")
			playOn(b, players[len(players)-1], "new", 30)
			var gaps []time.Duration
			for i, c := range players {
				v := c.Overview()
				require.Equal(b, "new", v.Server.Name)
				require.Zero(b, v.Link.Desyncs)
				_, _, longest := tapes[i].read()
				gaps, standIns = append(gaps, longest), standIns+v.Link.Takeovers
			}
			slices.Sort(gaps)
			b.ReportMetric(float64(gaps[len(gaps)/2].Milliseconds()), "p50-ms")
			b.ReportMetric(float64(gaps[len(gaps)-1].Milliseconds()), "worst-ms")
			b.ReportMetric(float64(standIns), "stand-ins")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkTraffic counts TCP payload on the links to NATS of a server that has the rooms
// ("own", both ways) and of one that only hears of them ("other"), beyond what they use idle.
func BenchmarkTraffic(b *testing.B) {
	const rooms, events = 32, 20
	h := newNATSServer(b)
	own, other := newProxy(b, h.address()), newProxy(b, h.address())
	n := newNode(b, "old", own.address(), nodeOptions{})
	awaitPeers(b, "", n, newNode(b, "other", other.address(), nodeOptions{}))
	var idle [2]float64 // bytes a second
	measure := func(do func()) (bytes [2]float64, seconds float64) {
		time.Sleep(time.Second)
		began, before := time.Now(), [2]int64{own.bytes.Load(), other.bytes.Load()}
		do()
		seconds = time.Since(began).Seconds()
		for i, c := range []*proxy{own, other} {
			bytes[i] = float64(c.bytes.Load()-before[i]) - idle[i]*seconds
		}
		return bytes, seconds
	}
	report := func(bytes [2]float64, per float64, unit string) {
		b.ReportMetric(bytes[0]/per, "own-"+unit)
		b.ReportMetric(bytes[1]/per, "other-"+unit)
	}
	bytes, seconds := measure(func() { time.Sleep(6 * time.Second) })
	idle = [2]float64{bytes[0] / seconds, bytes[1] / seconds}
	b.ReportMetric(idle[0], "idle-B/s")

	bytes, _ = measure(func() {
		for i := range events {
			result := ledger.Result{ID: ledger.NewResultID(time.Now(), uint64(i)), At: time.Now().UTC(), Room: "room1"}
			for place := 1; place <= 8; place++ {
				name := fmt.Sprint("player", place)
				result.Entries = append(result.Entries, ledger.Entry{Player: ledger.IDOf(name), Name: name, Longest: 20, Played: true, Place: place})
			}
			_, err := n.Store().Save(result)
			require.NoError(b, err)
			time.Sleep(150 * time.Millisecond)
		}
	})
	report(bytes, events, "B/result")

	// Guests have no results, so what is left is the list.
	fill(b, n, 1, "guests", false)
	visitor := n.connect(b, client.Options{})
	bytes, _ = measure(func() {
		for i := range events {
			visitor.Send([]player.Command{&player.Join{Room: "guests0", Party: lobby.Party{Watch: true}}, &player.Leave{}}[i%2])
			time.Sleep(300 * time.Millisecond)
		}
	})
	report(bytes, events, "B/change")

	fill(b, n, rooms, "room", true)
	bytes, seconds = measure(func() { time.Sleep(15 * time.Second) })
	report(bytes, rooms*seconds, "B/room/s")
	b.ReportMetric(0, "ns/op")
}
