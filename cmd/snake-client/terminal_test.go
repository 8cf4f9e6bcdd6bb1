//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"
)

// waitLimit is for a machine that stalls. No test waits this long unless it fails.
const waitLimit = 40 * time.Second

// program is the built client.
var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "snake-client")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	program = filepath.Join(dir, "snake-client")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, ".").CombinedOutput(); err != nil {
		panic(string(output))
	}
	m.Run()
}

// command runs with a home of its own, and none of the tester's terminal settings.
func command(tb testing.TB, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	tb.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = []string{"HOME=" + tb.TempDir(), "PATH=" + os.Getenv("PATH"), "TERM=xterm-256color", "LANG=C.UTF-8"}
	return cmd
}

// A terminal is a pty with as much of an emulator as tcell's output needs.
type terminal struct {
	tb        testing.TB
	cmd       *exec.Cmd
	keys, tty *os.File
	cooked    *term.State
	changed   chan struct{}
	exited    chan struct{}

	mu        sync.Mutex
	cells     [24][80]rune
	x, y      int
	alternate bool
	hidden    bool // the cursor
	mouse     bool
	received  int
	// picture is the screen after the last whole update, and shownAt when that arrived.
	picture string
	shownAt time.Time
}

func play(tb testing.TB, args ...string) *terminal { return attach(tb, command(tb, program, args...)) }

func attach(tb testing.TB, cmd *exec.Cmd) *terminal {
	keys, tty, err := pty.Open()
	require.NoError(tb, err)
	require.NoError(tb, pty.Setsize(keys, &pty.Winsize{Cols: 80, Rows: 24}))
	t := &terminal{tb: tb, cmd: cmd, keys: keys, tty: tty, changed: make(chan struct{}, 1), exited: make(chan struct{})}
	t.cooked = t.modes()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(tb, cmd.Start())
	go t.read()
	go func() {
		_ = cmd.Wait() // exit reads the status
		close(t.exited)
	}()
	tb.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-t.exited
		_, _ = tty.Close(), keys.Close()
	})
	return t
}

func (t *terminal) modes() *term.State {
	state, err := term.GetState(int(t.keys.Fd()))
	require.NoError(t.tb, err)
	return state
}

func (t *terminal) read() {
	for in := bufio.NewReaderSize(t.keys, 1<<16); ; {
		r, size, err := in.ReadRune()
		if err != nil {
			return
		}
		sequence := ""
		if r == '\x1b' {
			sequence = readEscape(in)
		}
		t.mu.Lock()
		t.received += size + len(sequence)
		t.interpret(r, sequence)
		if in.Buffered() == 0 {
			t.picture, t.shownAt = t.text(), time.Now()
			select {
			case t.changed <- struct{}{}:
			default:
			}
		}
		t.mu.Unlock()
	}
}

func readEscape(in *bufio.Reader) string {
	for s := []byte{}; ; {
		b, err := in.ReadByte()
		s = append(s, b)
		csi, osc, charset := s[0] == '[', s[0] == ']', s[0] == '(' || s[0] == ')'
		if err != nil || !csi && !osc && !charset || len(s) > 1 && (charset || csi && b >= '@' || osc && (b == '\\' || b == '\a')) {
			return string(s)
		}
	}
}

func (t *terminal) interpret(r rune, sequence string) {
	switch on := strings.HasSuffix(sequence, "h"); {
	case strings.HasPrefix(sequence, "[?1049"):
		t.alternate, t.cells = on, [24][80]rune{}
	case strings.HasPrefix(sequence, "[?25"):
		t.hidden = !on
	case strings.HasPrefix(sequence, "[?1000"):
		t.mouse = on
	case strings.HasSuffix(sequence, "H"):
		row, column := 1, 1
		_, _ = fmt.Sscanf(sequence, "[%d;%dH", &row, &column)
		t.x, t.y = column-1, row-1
	case strings.HasSuffix(sequence, "J"):
		t.cells = [24][80]rune{}
	case r == '\r':
		t.x = 0
	case r == '\n':
		t.y++
	case r >= ' ' && t.x < 80 && t.y < 24:
		t.cells[t.y][t.x] = r
		t.x++
	}
}

func (t *terminal) text() string {
	var text strings.Builder
	for _, row := range t.cells {
		for _, r := range row {
			text.WriteRune(max(r, ' '))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (t *terminal) press(keys string) {
	_, err := t.keys.WriteString(keys)
	require.NoError(t.tb, err)
}

// await returns when the first picture that satisfies a condition arrived.
func (t *terminal) await(what string, holds func(picture string) bool) time.Time {
	t.tb.Helper()
	for deadline := time.After(waitLimit); ; {
		t.mu.Lock()
		picture, at := t.picture, t.shownAt
		done := holds(picture)
		t.mu.Unlock()
		if done {
			return at
		}
		select {
		case <-t.changed:
		case <-deadline:
			t.tb.Fatalf("waited in vain for %s:\n%s", what, picture)
		}
	}
}

func (t *terminal) sees(text string) time.Time {
	t.tb.Helper()
	return t.await(text, func(picture string) bool { return strings.Contains(picture, text) })
}

func (t *terminal) awaitRestored() {
	t.tb.Helper()
	t.await("the terminal to be restored", func(string) bool { return !t.alternate && !t.hidden && !t.mouse })
}

// exit waits for a clean end that leaves the terminal as it was.
func (t *terminal) exit() {
	t.tb.Helper()
	select {
	case <-t.exited:
	case <-time.After(waitLimit):
		t.tb.Fatal("the client did not exit")
	}
	require.Zero(t.tb, t.cmd.ProcessState.ExitCode())
	t.awaitRestored()
	require.Equal(t.tb, t.cooked, t.modes())
}

// A head is the player's own, as the ASCII theme draws it.
type head struct {
	x, y  int
	arrow byte
}

// findHead looks for an arrow that is not a letter of a word.
func findHead(picture string) (head, bool) {
	for y, line := range strings.Split(picture, "\n") {
		for x := range len(line) {
			inWord := line[x] == 'v' && strings.ContainsAny(line[max(0, x-1):min(len(line), x+2)], "aei")
			if strings.IndexByte("^v<>", line[x]) >= 0 && !inWord && y > 0 && y < 23 {
				return head{x / 2, y, line[x]}, true
			}
		}
	}
	return head{}, false
}

func (t *terminal) awaitHead(what string, holds func(head) bool) (h head, at time.Time) {
	t.tb.Helper()
	at = t.await(what, func(picture string) (found bool) {
		h, found = findHead(picture)
		return found && holds(h)
	})
	return h, at
}
