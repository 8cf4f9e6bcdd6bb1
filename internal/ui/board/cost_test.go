package board

import (
	"io"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/output"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// A countingTTY is a terminal that counts what is written to it.
type countingTTY struct {
	size    tcell.WindowSize
	written int
	stopped chan struct{}
}

func (m *countingTTY) Start() error                          { return nil }
func (m *countingTTY) Stop() error                           { return nil }
func (m *countingTTY) Close() error                          { return nil }
func (m *countingTTY) NotifyResize(func())                   {}
func (m *countingTTY) WindowSize() (tcell.WindowSize, error) { return m.size, nil }
func (m *countingTTY) Drain() error                          { close(m.stopped); return nil }
func (m *countingTTY) Read([]byte) (int, error)              { <-m.stopped; return 0, io.EOF }
func (m *countingTTY) Write(p []byte) (int, error)           { m.written += len(p); return len(p), nil }

// countBytes moves a fixture to tcell's real screen, on a true-colour xterm.
func (s *fixture) countBytes() *countingTTY {
	for name, value := range map[string]string{"LC_ALL": "C.UTF-8", "NO_COLOR": "", "COLORTERM": "truecolor", "LINES": "", "COLUMNS": ""} {
		s.t.Setenv(name, value)
	}
	info, err := terminfo.LookupTerminfo("xterm-256color")
	require.NoError(s.t, err)
	w, h := s.screen.Size()
	m := &countingTTY{size: tcell.WindowSize{Width: w, Height: h}, stopped: make(chan struct{})}
	s.screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(output.Tty{Tty: m}, info)
	require.NoError(s.t, err)
	require.NoError(s.t, s.screen.Init())
	s.screen = &output.Screen{Screen: s.screen}
	s.t.Cleanup(s.screen.Fini)
	s.o.Theme = s.o.Theme.For(s.screen)
	s.play(100)
	s.showTick()
	m.written = 0
	return m
}

// showTick draws as a client does: at its own step, at the frame some time later, and
// whenever the renderer asks. It returns the number of pictures.
func (s *fixture) showTick() (pictures int) {
	start := s.now
	frame, end := start.Add(period/4), start.Add(period)
	s.view.Match.ConfirmedAt = frame
	for s.now.Before(end) {
		again := s.draw()
		s.screen.Show()
		pictures++
		if s.now.Before(frame) {
			again = frame
		} else if again.IsZero() {
			again = end
		}
		s.now = again
	}
	s.now = start
	return pictures
}

func TestLowBandwidthKeepsFourSnakesWithinFourThousandBytesASecond(t *testing.T) {
	for name, set := range map[string]setup{
		"dark": {rules: arena}, "panel": {rules: arena, w: 124, h: 36},
		"ascii": {rules: arena, theme: "ascii"}, "light": {rules: arena, theme: "light"},
		"colourblind": {rules: arena, theme: "colourblind"}, "royale": {rules: game.Rules{Mode: game.Royale, Rounds: 15}},
	} {
		const seconds = 10
		s := newFixture(t, set)
		s.o.LowBandwidth = true
		m := s.countBytes()
		for range 10 * seconds {
			s.play(1)
			s.showTick()
		}
		t.Logf("%s: %d bytes a second", name, m.written/seconds)
		assert.LessOrEqual(t, m.written/seconds, 4000, name)
	}
}

func TestEightSnakesInTrueColourTakeAtMost32KilobytesASecond(t *testing.T) {
	const seconds = 20
	s := newFixture(t, setup{rules: arena, snakes: 8})
	m := s.countBytes()
	require.Equal(t, theme.TrueColour, s.o.Theme.Depth)
	for range 10 * seconds {
		s.play(1)
		s.showTick()
	}
	t.Logf("%d bytes a second", m.written/seconds)
	assert.LessOrEqual(t, m.written/seconds, 32_000)
}

// BenchmarkTick measures all the pictures of one tick of arena, tcell's work included.
func BenchmarkTick(b *testing.B) {
	for _, c := range []struct {
		name string
		setup
		lowBandwidth bool
		lag          game.Tick
	}{
		{"80x24", setup{rules: arena, snakes: 8}, false, 0},
		{"80x24-32-snakes", setup{rules: arena, snakes: 32}, false, 0},
		{"80x24-32-snakes-city", setup{rules: arena, snakes: 32, board: "city"}, false, 0},
		{"120x30", setup{rules: arena, snakes: 8, w: 120, h: 30}, false, 0},
		{"200x50", setup{rules: arena, snakes: 8, w: 200, h: 50}, false, 0},
		{"80x24-far", setup{rules: arena, snakes: 8}, false, 2},
		{"200x50-far", setup{rules: arena, snakes: 8, w: 200, h: 50}, false, 2},
		{"80x24-low-bandwidth", setup{rules: arena}, true, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := newFixture(b, c.setup)
			s.o.LowBandwidth = c.lowBandwidth
			m, pictures := s.countBytes(), 0
			for b.Loop() {
				b.StopTimer()
				s.play(1)
				if c.lag > 0 {
					s.lagBy(c.lag)
				}
				b.StartTimer()
				pictures += s.showTick()
			}
			b.ReportMetric(float64(m.written)/float64(b.N), "bytes/tick")
			b.ReportMetric(float64(pictures)/float64(b.N), "pictures/tick")
			b.ReportMetric(100*float64(b.Elapsed())/float64(b.N)/float64(period), "%core")
		})
	}
}
