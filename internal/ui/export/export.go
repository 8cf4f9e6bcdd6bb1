// Package export writes a replay as a GIF or an asciicast. It draws with package board, so the
// result looks as the game does, and needs no terminal.
package export

import (
	"fmt"
	"image"
	"io"
	"iter"
	"path/filepath"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/replay"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// maxLength is some 60 MB in either format.
const maxLength = 30 * time.Minute

// Options choose what is shown. Only Theme must be set.
type Options struct {
	Theme *theme.Theme
	// From and To are times since the match began. A To of 0 is its end.
	From, To time.Duration
	// Size is the terminal's. The zero Size fits the map.
	Size Size
}

// A Format is a kind of file to write.
type Format struct {
	// everyPhase asks for the pictures within a tick too.
	everyPhase bool
	encode     func(w io.Writer, title string, size image.Point, pictures iter.Seq[picture]) error
}

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gif":
		return Format{false, encodeGIF}, nil
	case ".cast":
		return Format{true, encodeCast}, nil
	}
	return Format{}, fmt.Errorf("cannot tell what to write to %q: end its name in .gif or .cast", path)
}

// Write draws the replay, or a part of it.
func (f Format) Write(w io.Writer, r *replay.Replay, o Options) error {
	if o.To == 0 || o.To > r.Length {
		o.To = r.Length
	}
	switch {
	case o.From >= r.Length:
		return fmt.Errorf("the match lasts %v, so there is nothing from %v on", r.Length, o.From)
	case o.From >= o.To:
		return fmt.Errorf("there is nothing from %v to %v: the end must come after the start", o.From, o.To)
	case o.To-o.From > maxLength:
		return fmt.Errorf("an export holds at most %v, and this is %v: choose a part with --from and --to", maxLength, o.To-o.From)
	}
	o.Theme = o.Theme.Fit(theme.TrueColour, true)
	film := newFilm(r, o)
	return f.encode(w, fmt.Sprintf("Snakewire: %v on %s", r.Rules.Mode, r.Map), film.size, film.pictures(f.everyPhase))
}
