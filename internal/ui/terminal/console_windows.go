package terminal

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/atotto/clipboard"
	"github.com/gdamore/tcell/v2"
	"golang.org/x/sys/windows"
)

const (
	inputMode  = windows.ENABLE_VIRTUAL_TERMINAL_INPUT | windows.ENABLE_WINDOW_INPUT | windows.ENABLE_EXTENDED_FLAGS
	outputMode = windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING | windows.ENABLE_PROCESSED_OUTPUT | windows.DISABLE_NEWLINE_AUTO_RETURN
	ctrlV      = "\x16"
	// maxPaste is more than any field takes.
	maxPaste = 4 << 10
)

var readConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReadConsoleInputW")

// A console is the process's own, as a [tcell.Tty]. tcell's passes on the release of a key as
// a second press, holds every key for 10 ms, and takes the scroll buffer for the window.
type console struct {
	savedIn, savedOut uint32
	drained           windows.Handle // an event
	onResize          atomic.Pointer[func()]
	records           recordReader
	unread            bytes.Buffer
}

func (c *console) Start() (err error) {
	if err := errors.Join(windows.GetConsoleMode(windows.Stdin, &c.savedIn), windows.GetConsoleMode(windows.Stdout, &c.savedOut)); err != nil {
		return err
	}
	if windows.SetConsoleMode(windows.Stdout, outputMode) != nil || windows.SetConsoleMode(windows.Stdin, inputMode) != nil {
		_ = c.restoreModes()
		return errors.New(`it takes no escape sequences; turn off "Use legacy console" in its properties, or use Windows Terminal`)
	}
	c.drained, err = windows.CreateEvent(nil, 1, 0, nil)
	return err
}

func (c *console) Drain() error { return windows.SetEvent(c.drained) }

func (c *console) Stop() error {
	return errors.Join(c.restoreModes(), windows.FlushConsoleInputBuffer(windows.Stdin), windows.CloseHandle(c.drained))
}

func (c *console) restoreModes() error {
	return errors.Join(windows.SetConsoleMode(windows.Stdin, c.savedIn), windows.SetConsoleMode(windows.Stdout, c.savedOut))
}

func (c *console) Close() error                { return nil }
func (c *console) NotifyResize(call func())    { c.onResize.Store(&call) }
func (c *console) Write(p []byte) (int, error) { return os.Stdout.Write(p) }

func (c *console) WindowSize() (tcell.WindowSize, error) {
	var info windows.ConsoleScreenBufferInfo
	err := windows.GetConsoleScreenBufferInfo(windows.Stdout, &info)
	w := info.Window
	return tcell.WindowSize{Width: int(w.Right-w.Left) + 1, Height: int(w.Bottom-w.Top) + 1}, err
}

func (c *console) Read(p []byte) (int, error) {
	for c.unread.Len() == 0 {
		if err := c.readRecords(); err != nil {
			return 0, err
		}
	}
	return c.unread.Read(p)
}

// readRecords waits for the console's next events, or for Drain.
func (c *console) readRecords() error {
	first, err := windows.WaitForMultipleObjects([]windows.Handle{c.drained, windows.Stdin}, false, windows.INFINITE)
	if err != nil || first == windows.WAIT_OBJECT_0 {
		return errors.Join(err, io.EOF)
	}
	var records [128]inputRecord
	var n uint32
	ok, _, err := readConsoleInput.Call(uintptr(windows.Stdin), uintptr(unsafe.Pointer(&records)), uintptr(len(records)), uintptr(unsafe.Pointer(&n)))
	if ok == 0 {
		return err
	}
	var typed []byte
	for _, record := range records[:n] {
		typed = c.records.appendKey(typed, record)
		if call := c.onResize.Load(); record.kind == resizeRecord && call != nil && *call != nil {
			(*call)()
		}
	}
	if bytes.Contains(typed, []byte(ctrlV)) {
		typed = bytes.Replace(typed, []byte(ctrlV), paste(), 1)
	}
	c.unread.Write(typed)
	return nil
}

// paste returns the clipboard as a terminal pastes it. Windows Terminal does that itself, but the
// older console leaves Ctrl-V to a program that reads single keys.
func paste() []byte {
	text, _ := clipboard.ReadAll() // it may hold no text
	return []byte("\x1b[200~" + strings.ReplaceAll(text[:min(len(text), maxPaste)], "\x1b", "") + "\x1b[201~")
}
