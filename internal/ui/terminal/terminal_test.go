//go:build unix

package terminal_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/internal/ui/terminal"
)

// TestMain lets the test binary be the program that fails.
func TestMain(m *testing.M) {
	how := os.Getenv("FAIL_BY")
	if how == "" {
		os.Exit(m.Run())
	}
	fmt.Println(terminal.Run(func(ctx context.Context, t *terminal.Terminal) error {
		if how == "panic" {
			panic("the cause")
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
