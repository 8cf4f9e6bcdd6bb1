//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// BenchmarkKeyToScreen presses keys at random moments, 200 ms from the server, and times
// the turned head and the first step in the new direction. Run it with -benchtime 300x.
func BenchmarkKeyToScreen(b *testing.B) {
	s := lobby.DefaultSettings(game.Arena)
	s.Rules.Wrap, s.Rules.Food = true, game.NoFood // so that the snake lives, whatever it does
	near := serve(b, "127.0.0.1:0", host.Options{OpenRooms: []host.OpenRoom{{Name: "arena", Settings: s}}})
	ada := play(b, delayed(b, near.Addr(), 100*time.Millisecond), "--room", "arena", "--theme", "ascii")
	spawn, _ := ada.awaitHead("my head", func(head) bool { return true })
	time.Sleep(3 * time.Second)
	at, _ := ada.awaitHead("a step", func(h head) bool { return h != spawn })

	random := rand.New(rand.NewPCG(1, 2))
	var turned, stepped []time.Duration
	for b.Loop() {
		time.Sleep(time.Duration(random.Int64N(int64(2 * tick.DefaultPeriod))))
		key, arrow := "\x1b[B", byte('v')
		if at.arrow == 'v' || at.arrow == '^' {
			key, arrow = "\x1b[C", '>'
		}
		from, pressed := at, time.Now()
		ada.press(key)
		_, shown := ada.awaitHead("the turn", func(h head) bool { return h.arrow == arrow })
		turned = append(turned, shown.Sub(pressed))
		at, shown = ada.awaitHead("the step", func(h head) bool { return arrow == 'v' && h.y != from.y || arrow == '>' && h.x != from.x })
		stepped = append(stepped, shown.Sub(pressed))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(millis(percentile(turned, 50)), "head-p50-ms")
	b.ReportMetric(millis(percentile(turned, 99)), "head-p99-ms")
	b.ReportMetric(float64(percentile(stepped, 50))/float64(tick.DefaultPeriod), "step-p50-ticks")
	b.ReportMetric(float64(percentile(stepped, 99))/float64(tick.DefaultPeriod), "step-p99-ticks")
}

// BenchmarkStart times a first run, from starting the process to the menu on the screen.
func BenchmarkStart(b *testing.B) {
	var took []time.Duration
	for b.Loop() {
		started, ada := time.Now(), play(b)
		took = append(took, ada.sees("Play now").Sub(started))
		ada.press("q")
		ada.exit()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(millis(percentile(took, 50)), "p50-ms")
	b.ReportMetric(millis(slices.Max(took)), "max-ms")
}

// BenchmarkCost takes the whole process's share of a core and its peak memory, in the
// default theme at 80×24. Offline, that includes the server and its bots; online, the server is
// 200 ms away. Those have four snakes, and "eight" has a near server. A bot in the process steers.
// An iteration is a second.
func BenchmarkCost(b *testing.B) {
	s := lobby.DefaultSettings(game.Arena)
	eight := s
	s.Fill, eight.Fill = 4, 8
	near := serve(b, "127.0.0.1:0", host.Options{OpenRooms: []host.OpenRoom{{Name: "arena", Settings: s}, {Name: "eight", Settings: eight}}})
	for _, c := range []struct{ name, args, keys string }{
		{"offline", "--solo --bot normal", ""},
		{"online", delayed(b, near.Addr(), 100*time.Millisecond) + " --room arena --bot normal", ""},
		{"eight", delayed(b, near.Addr(), 0) + " --room eight --bot normal", ""},
		{"paused", "--solo", "p"},
		{"menu", "", ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			cmd := command(b, program, strings.Fields(c.args)...)
			cmd.Env = append(cmd.Env, "COLORTERM=truecolor")
			ada := attach(b, cmd)
			time.Sleep(3 * time.Second)
			ada.press(c.keys)
			time.Sleep(time.Second)
			cpu, bytes := ada.used()
			for b.Loop() {
				time.Sleep(time.Second)
			}
			cpuAfter, bytesAfter := ada.used()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*float64(cpuAfter-cpu)/float64(b.Elapsed()), "%core")
			b.ReportMetric(float64(bytesAfter-bytes)/b.Elapsed().Seconds(), "terminal-B/s")
			b.ReportMetric(float64(numberIn(b, fmt.Sprintf("/proc/%d/status", cmd.Process.Pid), "VmHWM:"))/1024, "peak-MiB")
		})
	}
}

// used returns the time that all the client's threads have run, and the bytes that it has drawn.
func (t *terminal) used() (cpu time.Duration, bytes int) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", t.cmd.Process.Pid))
	require.NoError(t.tb, err)
	require.NotEmpty(t.tb, threads)
	for _, thread := range threads {
		cpu += time.Duration(numberIn(t.tb, thread, ""))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return cpu, t.received
}

func numberIn(tb testing.TB, path, label string) (n int64) {
	content, err := os.ReadFile(path)
	require.NoError(tb, err)
	_, after, _ := strings.Cut(string(content), label)
	_, err = fmt.Sscan(after, &n)
	require.NoError(tb, err)
	return n
}

func percentile(samples []time.Duration, p int) time.Duration {
	return slices.Sorted(slices.Values(samples))[(len(samples)*p+99)/100-1]
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// delayed returns an address that leads one client to a server, with a delay each way on TCP and UDP.
func delayed(b *testing.B, server netip.AddrPort, delay time.Duration) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(b, err)
	front, err := net.ListenPacket("udp", listener.Addr().String())
	require.NoError(b, err)
	back, err := net.Dial("udp", server.String())
	require.NoError(b, err)
	b.Cleanup(func() { _, _, _ = listener.Close(), front.Close(), back.Close() })

	var client atomic.Pointer[net.Addr]
	go relay(delay, back.Write, func(p []byte) (int, error) {
		n, from, err := front.ReadFrom(p)
		if err == nil {
			client.Store(&from)
		}
		return n, err
	})
	go relay(delay, func(p []byte) (int, error) { return front.WriteTo(p, *client.Load()) }, back.Read)
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", server.String()); err == nil {
				go relay(delay, far.Write, near.Read)
				go relay(delay, near.Write, far.Read)
			}
		}
	}()
	return listener.Addr().String()
}

func relay(delay time.Duration, write, read func([]byte) (int, error)) {
	type packet struct {
		data []byte
		due  time.Time
	}
	queue := make(chan packet, 1024)
	defer close(queue)
	go func() {
		for p := range queue {
			time.Sleep(time.Until(p.due))
			_, _ = write(p.data)
		}
	}()
	for buffer := make([]byte, 1<<16); ; {
		n, err := read(buffer)
		if err != nil {
			return
		}
		queue <- packet{slices.Clone(buffer[:n]), time.Now().Add(delay)}
	}
}
