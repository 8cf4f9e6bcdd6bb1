//go:build unix

package terminal_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/creack/pty"
	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/ui/terminal"
)

// TestMain lets the test binary be the program that fails. It may fail with the keys that it has read.
func TestMain(m *testing.M) {
	how := os.Getenv("FAIL_BY")
	if how == "" {
		os.Exit(m.Run())
	}
	fmt.Println(terminal.Run(func(ctx context.Context, t *terminal.Terminal) error {
		if how == "panic" {
			panic("the cause")
		}
		if how == "keys" {
			return errors.New(t.Screen.CharacterSet() + ":" + readKeys(t.Screen))
		}
		go t.Fail(errors.New("the cause"))
		<-ctx.Done()
		return nil
	}))
}

func TestTheCauseIsPrintedOnARestoredTerminal(t *testing.T) {
	for _, how := range []string{"panic", "another goroutine"} {
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), "FAIL_BY="+how, "TERM=xterm-256color", "GORACE=atexit_sleep_ms=0")
		tty, err := pty.Start(cmd)
		require.NoError(t, err)
		output, _ := io.ReadAll(tty) // a pty ends with an error
		require.NoError(t, errors.Join(cmd.Wait(), tty.Close()))
		// The alternate screen is entered and left, and a newline is CR LF again.
		require.Regexp(t, `(?s)\x1b\[\?1049h.*\x1b\[\?1049l.*the cause\r\n`, string(output), how)
	}
}

func readKeys(screen tcell.Screen) (names string) {
	for {
		if key, ok := screen.PollEvent().(*tcell.EventKey); ok && key.Key() == tcell.KeyEnter {
			return names
		} else if ok {
			names += " " + key.Name()
		}
	}
}

func TestKeysInEachLocaleWithNoProtocolOn(t *testing.T) {
	for _, c := range [][3]string{
		{"en_US.utf8", "\xffф\x1b]\x1bOx", "UTF-8: Rune[ф] Alt+Rune[]] Hyper+Rune[8]"},
		{"C", "ф", "US-ASCII: Rune[ф]"},
		{"ru_RU.CP1251", "\xf4", "US-ASCII: Rune[ф]"},
	} {
		cmd := exec.Command(os.Args[0])
		cmd.Env = []string{"FAIL_BY=keys", "TERM=xterm-256color", "LANG=" + c[0], "GORACE=atexit_sleep_ms=0"}
		tty, err := pty.Start(cmd)
		require.NoError(t, err)
		screen := bufio.NewReader(tty)
		first, err := screen.ReadString('J') // the terminal is raw by the time that it is cleared
		require.NoError(t, err)
		_, err = tty.WriteString(c[1] + "\r")
		require.NoError(t, err)
		rest, _ := io.ReadAll(screen)
		require.NoError(t, errors.Join(cmd.Wait(), tty.Close()))
		require.Contains(t, string(rest), c[2]+"\r\n")
		require.NotRegexp(t, `\x1b\[([<>]|\?9001)`, first+string(rest))
	}
}
