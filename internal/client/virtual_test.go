package client

import (
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/netproto"
)

// A delayLine runs what it is given in order, each after a delay.
type delayLine chan delayed

type delayed struct {
	at time.Time
	f  func()
}

func newDelayLine(t *testing.T) delayLine {
	line := make(delayLine, 1<<12)
	go func() {
		for {
			select {
			case <-t.Context().Done():
				return
			case next := <-line:
				time.Sleep(time.Until(next.at))
				next.f()
			}
		}
	}()
	return line
}

func (l delayLine) after(d time.Duration, f func()) { l <- delayed{time.Now().Add(d), f} }

// serveOnPipe runs a host for one client with no sockets, so that it can run on the virtual time
// of package synctest. Delay gives the time that each message takes in one direction.
func serveOnPipe(t *testing.T, o host.Options, delay func() time.Duration) net.Conn {
	const id = 1
	h, err := host.New(time.Now(), [32]byte{}, o)
	require.NoError(t, err)
	h.Open(time.Now(), id, host.Caller{})
	ours, theirs := net.Pipe()
	up, down, arrived := newDelayLine(t), newDelayLine(t), make(chan []byte, 1<<12)
	go func() {
		for {
			body, err := netproto.Read(theirs, netproto.MaxMessage)
			if err != nil {
				return
			}
			up.after(delay(), func() { arrived <- body })
		}
	}()
	go func() {
		defer func() { _ = theirs.Close() }()
		for {
			h.Advance(time.Now())
			effects := h.TakeEffects()
			for _, w := range effects.Writes {
				down.after(delay(), func() { _, _ = theirs.Write(w.Data) })
			}
			for _, job := range effects.BotJobs {
				job.Run(func() bool { return false })
				job.Finish(time.Now())
			}
			if len(effects.BotJobs) > 0 {
				continue
			}
			var due <-chan time.Time
			if wake := h.Wake(); !wake.IsZero() {
				due = time.After(time.Until(wake))
			}
			select {
			case <-t.Context().Done():
				return
			case <-due:
			case body := <-arrived:
				h.Receive(time.Now(), id, body)
			}
		}
	}()
	return ours
}
