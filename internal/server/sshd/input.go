package sshd

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/sys/wait"
	"github.com/snakewire/snakewire/internal/ui/keys"
	"github.com/snakewire/snakewire/internal/ui/locale"
)

const (
	// chunk is how much input is parsed at a time.
	chunk = 128
	// Each key may cost a picture. The rate is twice a fast key repeat, and the burst is a paste.
	keyRate, keyBurst = 200, 2000
	// queueFull is how long to wait for a screen that is behind with a paste.
	queueFull = 5 * time.Millisecond
	// maxSequence bounds what the parser gathers for one escape sequence. A key takes a few dozen bytes.
	maxSequence = 16 << 10
)

var errLongSequence = errors.New("your terminal sent an escape sequence with no end")

// A keyboard turns a player's bytes into events. Left to itself, tcell would parse them
// on a goroutine where a panic ends the process.
type keyboard struct {
	filter *keys.Filter
	parser tcell.InputProcessor
	// events has room for a chunk's, and for the few that the parser's own timer adds.
	events chan tcell.Event

	escaped, inCSI bool
	unparsed       atomic.Int64 // bytes since the last event
}

func newKeyboard(l locale.Locale) *keyboard {
	k := &keyboard{filter: keys.NewFilter(l.Keyboard), events: make(chan tcell.Event, 2*chunk)}
	k.parser = tcell.NewInputProcessor(k.events)
	k.parser.SetSize(maxWidth, maxHeight) // which it clips the mouse to
	return k
}

// read parses the input until that ends, and calls typed for each piece of it.
func (k *keyboard) read(ctx context.Context, in io.Reader, typed func()) error {
	for buffer := make([]byte, chunk); ctx.Err() == nil; {
		if len(k.events) > chunk/2 {
			time.Sleep(queueFull)
			continue
		}
		n, err := in.Read(buffer)
		if err != nil {
			break // the player has gone, or has no more to type
		}
		typed()
		if err := k.parse(buffer[:n]); err != nil {
			return err
		}
	}
	return nil
}

func (k *keyboard) parse(data []byte) error {
	for i, b := range data {
		// The parser would repeat a key of win32-input-mode as often as it is told, without
		// limit. That mode is never asked for, and its last byte becomes one with no meaning.
		if k.inCSI && b == '_' {
			data[i] = '}'
		}
		k.inCSI = k.escaped && b == '[' || k.inCSI && b >= ' ' && b < '@'
		k.escaped = b == '\x1b'
	}
	k.parser.ScanUTF8(k.filter.Mend(time.Now(), data))
	if k.unparsed.Add(int64(len(data))) > maxSequence {
		return errLongSequence
	}
	return nil
}

// post passes the events on to a screen until ctx ends.
func (k *keyboard) post(ctx context.Context, screen tcell.Screen) {
	pace := rate.NewLimiter(keyRate, keyBurst)
	for event := range wait.Each(ctx, k.events) {
		k.unparsed.Store(0)
		_, resize := event.(*tcell.EventResize)
		for !resize && ctx.Err() == nil && screen.PostEvent(event) != nil {
			time.Sleep(queueFull)
		}
		_ = pace.Wait(ctx)
	}
}
