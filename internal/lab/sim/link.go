package sim

import (
	"math/rand/v2"
	"time"
)

// Header sizes with IPv4, TCP timestamps and TLS 1.3.
const (
	udpHeaders = 20 + 8
	tcpHeaders = 20 + 32
	tlsRecord  = 5 + 1 + 16
)

// A Link is the network between one client and the server. Its fields may be changed at any time.
type Link struct {
	Profile
	// HoldBack, if set, says how much longer each packet from the client is kept.
	HoldBack func() time.Duration
	// Drop, if set, may lose a datagram from the client.
	Drop func() bool

	world    *World
	up, down way
	cutUntil time.Duration
	// era changes when connections hang or the address changes. Packets of an earlier one are lost.
	tcpEra, udpEra int
}

// A way is one direction of a link.
type way struct {
	link      *Link
	random    *rand.Rand
	inBurst   bool
	burstFlip time.Duration
	traffic   Traffic
}

// Traffic is what has been put on one direction of a link, headers included.
type Traffic struct{ Bytes, Datagrams int }

func newLink(w *World, p Profile) *Link {
	l := &Link{Profile: p, world: w}
	l.up, l.down = way{link: l, random: w.fork()}, way{link: l, random: w.fork()}
	l.every(p.OutageEvery, func() { l.Cut(outageLength) })
	l.every(p.RoamEvery, l.Roam)
	return l
}

func (l *Link) every(interval time.Duration, do func()) {
	if interval > 0 {
		l.world.After(interval/2+time.Duration(l.up.random.Int64N(int64(interval))), func() {
			do()
			l.every(interval, do)
		})
	}
}

// Traffic returns the totals from the client and to it.
func (l *Link) Traffic() (up, down Traffic) { return l.up.traffic, l.down.traffic }

// Cut loses everything for a while.
func (l *Link) Cut(d time.Duration) { l.cutUntil = max(l.cutUntil, l.world.now+d) }

// HangTCP loses all of the connections so far, as a NAT that forgot them does. New ones pass.
func (l *Link) HangTCP() { l.tcpEra++ }

// Roam gives the client a new address.
func (l *Link) Roam() {
	l.tcpEra++
	l.udpEra++
}

func (w *way) datagram(size, era int, arrive func()) {
	l := w.link
	w.traffic.Datagrams++
	lost := l.NoUDP || w == &l.up && l.Drop != nil && l.Drop()
	w.carry(udpHeaders+size, lost || w == &l.down && era != l.udpEra, arrive)
}

func (w *way) segment(size, era int, arrive func()) {
	w.carry(tcpHeaders+size, era != w.link.tcpEra, arrive)
}

func (w *way) carry(size int, lost bool, arrive func()) {
	l := w.link
	w.traffic.Bytes += size
	if lost || l.world.now < l.cutUntil || w.bursting() || w.random.Float64() < l.Loss {
		return
	}
	l.world.After(w.delay(), arrive)
	if w.random.Float64() < l.Duplicates {
		l.world.After(w.delay(), arrive)
	}
}

func (w *way) delay() time.Duration {
	l := w.link
	d := l.RTT/2 + time.Duration(w.random.ExpFloat64()*float64(l.Jitter))
	if w.random.Float64() < l.Stragglers {
		d += time.Duration(w.random.Int64N(int64(maxStraggle)))
	}
	if w == &l.up && l.HoldBack != nil {
		d += l.HoldBack()
	}
	return d
}

// bursting follows a two-state chain in which both states last an exponential time.
func (w *way) bursting() bool {
	share := w.link.Bursts
	if share == 0 {
		return false
	}
	for w.burstFlip <= w.link.world.now {
		mean := float64(meanBurst)
		if w.inBurst = !w.inBurst; !w.inBurst {
			mean *= (1 - share) / share
		}
		w.burstFlip += 1 + time.Duration(w.random.ExpFloat64()*mean)
	}
	return w.inBurst
}
