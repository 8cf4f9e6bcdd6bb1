package fleet_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/client"
	"github.com/snakewire/snakewire/internal/ledger"
	"github.com/snakewire/snakewire/internal/player"
	"github.com/snakewire/snakewire/lobby"
)

// BenchmarkTraffic counts TCP payload on the links to NATS of a server that has the rooms
// ("own", both ways) and of one that only hears of them ("other"), beyond what they use idle.
func BenchmarkTraffic(b *testing.B) {
	const rooms, events = 32, 20
	h := newHub(b)
	own, other := newCable(b, h.address()), newCable(b, h.address())
	n := newNode(b, "old", own.address(), nodeOptions{})
	meet(b, "", n, newNode(b, "other", other.address(), nodeOptions{}))
	var idle [2]float64 // bytes a second
	measure := func(do func()) (bytes [2]float64, seconds float64) {
		time.Sleep(time.Second)
		began, before := time.Now(), [2]int64{own.bytes.Load(), other.bytes.Load()}
		do()
		seconds = time.Since(began).Seconds()
		for i, c := range []*cable{own, other} {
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
