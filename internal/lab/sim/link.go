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
	// DownDelay is added to each packet to the client.
	DownDelay time.Duration
	// Drop, if set, may lose a datagram from the client.
	Drop func() bool

	world    *World
	up, down direction
	cutUntil time.Duration
	// A generation ends when connections hang or the address changes. Packets of an earlier one are lost.
	tcpGeneration, udpGeneration int
}

// A direction is one half of a link.
type direction struct {
	link          *Link
	random        *rand.Rand
	inBurst       bool
	burstChangeAt time.Duration
	busyUntil     time.Duration // when a scan ends, or the last packet in the queue has left
	traffic       Traffic
}

// Traffic is what has been put on one direction of a link, headers included.
type Traffic struct{ Bytes, Datagrams int }

func newLink(w *World, p Profile) *Link {
	l := &Link{Profile: p, world: w}
	l.up, l.down = direction{link: l, random: w.newRandom()}, direction{link: l, random: w.newRandom()}
	l.every(p.OutageEvery, func() { l.Cut(outageLength) })
	l.every(p.RoamEvery, l.Roam)
	if p.Scans {
		l.scan()
	}
	return l
}

func (l *Link) scan() {
	after, length := NextScan(l.up.random)
	l.world.After(after, func() {
		if l.Scans {
			l.up.busyUntil = max(l.up.busyUntil, l.world.now+length)
			l.down.busyUntil = max(l.down.busyUntil, l.world.now+length)
		}
		l.scan()
	})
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
func (l *Link) HangTCP() { l.tcpGeneration++ }

// Roam gives the client a new address.
func (l *Link) Roam() {
	l.tcpGeneration++
	l.udpGeneration++
}

func (dir *direction) datagram(size, generation int, arrive func()) {
	l := dir.link
	dir.traffic.Datagrams++
	lost := l.NoUDP || dir == &l.up && l.Drop != nil && l.Drop()
	dir.transmit(udpHeaders+size, lost || dir == &l.down && generation != l.udpGeneration, arrive)
}

func (dir *direction) segment(size, generation int, arrive func()) {
	dir.transmit(tcpHeaders+size, generation != dir.link.tcpGeneration, arrive)
}

func (dir *direction) transmit(size int, lost bool, arrive func()) {
	l := dir.link
	dir.traffic.Bytes += size
	if lost || l.world.now < l.cutUntil || dir.bursting() || dir.random.Float64() < l.Loss {
		return
	}
	wait := max(0, dir.busyUntil-l.world.now)
	if wait > MaxQueue {
		return
	}
	if l.Rate > 0 {
		wait += time.Duration(size) * time.Second / time.Duration(l.Rate)
		dir.busyUntil = l.world.now + wait
	}
	l.world.After(wait+dir.delay(), arrive)
	if dir.random.Float64() < l.Duplicates {
		l.world.After(wait+dir.delay(), arrive)
	}
}

func (dir *direction) delay() time.Duration {
	l := dir.link
	d := l.RTT/2 + time.Duration(dir.random.ExpFloat64()*float64(l.Jitter))
	if dir.random.Float64() < l.Stragglers {
		d += time.Duration(dir.random.Int64N(int64(maxStraggle)))
	}
	if dir == &l.up && l.HoldBack != nil {
		d += l.HoldBack()
	}
	if dir == &l.down {
		d += l.DownDelay
	}
	return d
}

// bursting follows a two-state chain in which both states last an exponential time.
func (dir *direction) bursting() bool {
	share := dir.link.Bursts
	if share == 0 {
		return false
	}
	for dir.burstChangeAt <= dir.link.world.now {
		mean := float64(meanBurst)
		dir.inBurst = !dir.inBurst
		if !dir.inBurst {
			mean *= (1 - share) / share
		}
		dir.burstChangeAt += 1 + time.Duration(dir.random.ExpFloat64()*mean)
	}
	return dir.inBurst
}
