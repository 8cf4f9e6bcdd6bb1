//go:build linux

package main

import (
	"bytes"
	"io"
	"log"
	"math/rand/v2"
	"sync"
	"syscall"
	"time"

	"github.com/snakewire/snakewire/internal/lab/sim"
)

// A fault says which packets the link drops, on top of its profile's loss.
type fault string

const (
	mend     fault = "mend"
	cut      fault = "cut"
	blockUDP fault = "block-udp"
	hangTCP  fault = "hang-tcp"
)

// traffic counts what the sender put on the link, IP headers included.
type traffic struct {
	TCPPackets int `json:"tcp_packets"`
	TCPBytes   int `json:"tcp_bytes"`
	UDPPackets int `json:"udp_packets"`
	UDPBytes   int `json:"udp_bytes"`
}

// A pipe is one direction of the link.
type pipe struct {
	sim.Profile
	rng *rand.Rand

	mu        sync.Mutex
	fault     fault
	hung      map[[4]byte]bool // every TCP connection seen, by its ports; true once it hangs
	sent      traffic
	busyUntil time.Time // when a scan ends, or the last packet in the queue has left
}

func newPipe(p sim.Profile, seed, stream uint64) *pipe {
	return &pipe{Profile: p, rng: rand.New(rand.NewPCG(seed, stream)), hung: map[[4]byte]bool{}}
}

// carry moves IPv4 packets, each after its own delay, so jitter reorders them.
func (p *pipe) carry(from io.Reader, to io.Writer) {
	buf := make([]byte, 1<<16)
	for {
		n, err := from.Read(buf)
		if err != nil {
			log.Fatal(err)
		}
		packet := bytes.Clone(buf[:n])
		if packet[0]>>4 != 4 || !p.admit(packet) || p.rng.Float64() < p.Loss {
			continue
		}
		wait, fits := p.enqueue(n)
		if !fits {
			continue
		}
		delay := wait + p.RTT/2 + time.Duration(p.rng.ExpFloat64()*float64(p.Jitter))
		// A write fails only while the far device is down, which is one more lost packet.
		time.AfterFunc(delay, func() { _, _ = to.Write(packet) })
	}
}

// admit counts the packet and reports whether the current fault lets it through.
func (p *pipe) admit(packet []byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch protocol := packet[9]; protocol {
	case syscall.IPPROTO_UDP:
		p.sent.UDPPackets++
		p.sent.UDPBytes += len(packet)
		return p.fault != cut && p.fault != blockUDP
	case syscall.IPPROTO_TCP:
		p.sent.TCPPackets++
		p.sent.TCPBytes += len(packet)
		headerSize := 4 * (packet[0] & 0xf)
		ports := [4]byte(packet[headerSize:])
		if p.hung[ports] {
			return false
		}
		p.hung[ports] = false
	}
	return p.fault != cut
}

// enqueue returns how long a packet takes to leave, behind a scan or the packets before it.
func (p *pipe) enqueue(size int) (wait time.Duration, fits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	wait = max(0, p.busyUntil.Sub(now))
	if wait > sim.MaxQueue {
		return 0, false
	}
	if p.Rate > 0 {
		wait += time.Duration(size) * time.Second / time.Duration(p.Rate)
		p.busyUntil = now.Add(wait)
	}
	return wait, true
}

func (p *pipe) setFault(f fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fault = f
	for ports := range p.hung {
		p.hung[ports] = f == hangTCP
	}
}

func (p *pipe) stats() traffic {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.sent
}

// scan holds both directions now and then. It loses no packet.
func scan(seed uint64, pipes ...*pipe) {
	rng := rand.New(rand.NewPCG(seed, 2))
	for {
		after, length := sim.NextScan(rng)
		time.Sleep(after)
		end := time.Now().Add(length)
		for _, p := range pipes {
			p.mu.Lock()
			p.busyUntil = end
			p.mu.Unlock()
		}
	}
}
