// Package sim runs the real host and players, byte for byte, on a virtual clock and a
// simulated network. The same seed gives the same run.
package sim

import (
	"container/heap"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"github.com/snakewire/snakewire/internal/server/host"
)

// epoch is the virtual clock's zero, on the server.
var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// A World is one server and its clients.
type World struct {
	Server  *Server
	Clients []*Client
	// Machines are for a party, whose clients run servers of their own. Each has one of Clients.
	Machines []*Machine

	now    time.Duration
	events eventHeap
	added  uint64 // how many events so far
	random *rand.Rand
	audit  audit
}

// New returns a world with a server and no clients.
func New(seed uint64, o host.Options) (*World, error) {
	var hostSeed [32]byte
	binary.BigEndian.PutUint64(hostSeed[:], seed)
	h, err := host.New(epoch, hostSeed, o)
	if err != nil {
		return nil, err
	}
	w := &World{random: rand.New(rand.NewPCG(seed, 0)), audit: newAudit()}
	w.Server = newServer(w, h, o.Without)
	return w, nil
}

// Now returns how long the world has run.
func (w *World) Now() time.Duration { return w.now }

// After does something later. Things due at the same moment run in the order that they were added.
func (w *World) After(d time.Duration, do func()) {
	w.added++
	heap.Push(&w.events, event{w.now + max(0, d), w.added, do})
}

// Run lets time pass.
func (w *World) Run(d time.Duration) { w.RunUntil(d, func() bool { return false }) }

// RunUntil lets time pass until done, and reports whether that came within the limit.
func (w *World) RunUntil(limit time.Duration, done func() bool) bool {
	end := w.now + limit
	for !done() {
		if len(w.events) == 0 || w.events[0].at > end {
			w.now = end
			return false
		}
		e := heap.Pop(&w.events).(event)
		w.now = e.at
		e.do()
	}
	return true
}

// newRandom gives a part of the world its own random source, so that a change to one part
// does not change what the others draw.
func (w *World) newRandom() *rand.Rand {
	return rand.New(rand.NewPCG(w.random.Uint64(), w.random.Uint64()))
}

type event struct {
	at     time.Duration
	number uint64
	do     func()
}

type eventHeap []event

func (h eventHeap) Len() int      { return len(h) }
func (h eventHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *eventHeap) Push(x any)   { *h = append(*h, x.(event)) }

func (h eventHeap) Less(i, j int) bool {
	return h[i].at < h[j].at || h[i].at == h[j].at && h[i].number < h[j].number
}

func (h *eventHeap) Pop() any {
	e := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return e
}

// A timer calls fire at the time that it was last set to.
type timer struct {
	world *World
	fire  func()
	at    time.Duration
	set   bool
}

func (t *timer) reset(d time.Duration) {
	at := t.world.now + max(0, d)
	if t.set && t.at == at {
		return
	}
	t.at, t.set = at, true
	t.world.After(d, func() {
		if t.set && t.at == at {
			t.set = false
			t.fire()
		}
	})
}

func (t *timer) stop() { t.set = false }

// A process is a program that can be frozen. Its events are put off until the freeze ends.
type process struct {
	world *World
	until time.Duration
	slept time.Duration // by which its clock is behind the world's
}

// Freeze stops the program for a while, as SIGSTOP or an overloaded machine does.
func (p *process) Freeze(d time.Duration) { p.until = max(p.until, p.world.now+d) }

func (p *process) run(do func()) {
	if p.world.now < p.until {
		p.world.After(p.until-p.world.now, func() { p.run(do) })
	} else {
		do()
	}
}
