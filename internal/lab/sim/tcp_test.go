package sim

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/client/player/stats"
	"github.com/snakewire/snakewire/internal/server/host"
)

// The kernel's figures are the one-way delay of a small message sent ten times a second on
// Linux with Nagle off, in one run of 400. The tail of one run is rough, so they are
// compared with the median of many such runs.
func TestTCPIsAsSlowAsTheKernels(t *testing.T) {
	for _, kernel := range []struct {
		Profile
		p50, p99 float64
	}{{LAN, 2, 6}, {Broadband, 23, 36}, {Wifi, 38, 283}, {Far, 109, 422}, {Awful, 261, 1145}} {
		s := newStory(t, host.Options{})
		var p50, p99 []int
		for range 41 {
			delays := s.timeMessages(kernel.Profile, 400)
			p50, p99 = append(p50, delays.Percentile(50)), append(p99, delays.Percentile(99))
		}
		slices.Sort(p50)
		slices.Sort(p99)
		t.Logf("%s: p50 %d ms, p99 %d ms", kernel.Name, p50[20], p99[20])
		assert.InDelta(t, kernel.p50, p50[20], 2+kernel.p50*0.2, kernel.Name)
		assert.InDelta(t, kernel.p99, p99[20], 5+kernel.p99*0.3, kernel.Name)
	}
}

func (s story) timeMessages(profile Profile, n int) (delays stats.Histogram) {
	link := newLink(s.World, profile)
	p := newPipe(&link.down, &link.up)
	var sent []time.Duration
	p.deliver = func(data []byte) {
		for range data {
			delays.Add(s.Now() - sent[0])
			sent = sent[1:]
		}
	}
	for range n {
		sent = append(sent, s.Now())
		p.write([]byte{0})
		s.Run(100 * ms)
	}
	s.Run(time.Minute)
	return delays
}
