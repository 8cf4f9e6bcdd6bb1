package export

import (
	"encoding/json"
	"fmt"
	"image"
	"io"
	"iter"
	"time"

	"github.com/snakewire/snakewire/internal/ui/theme"
)

// encodeCast writes asciicast version 2: a line of JSON as a header, then one for each write to the terminal.
func encodeCast(w io.Writer, title string, size image.Point, pictures iter.Seq[picture]) error {
	lines := json.NewEncoder(w)
	if err := lines.Encode(struct {
		Version int    `json:"version"`
		Width   int    `json:"width"`
		Height  int    `json:"height"`
		Title   string `json:"title"`
	}{2, size.X, size.Y, title}); err != nil {
		return err
	}
	event := func(at time.Duration, output []byte) error {
		return lines.Encode([]any{float64(at.Milliseconds()) / 1000, "o", string(output)})
	}
	output, end := []byte("\x1b[?25l\x1b[2J"), time.Duration(0)
	for p := range pictures {
		if output = appendChanges(output, p.changes); len(output) > 0 {
			if err := event(p.from, output); err != nil {
				return err
			}
		}
		output, end = output[:0], p.to
	}
	return event(end, fmt.Appendf(nil, "\x1b[0m\x1b[?25h\x1b[%d;1H\r\n", size.Y))
}

func appendChanges(out []byte, changes []change) []byte {
	var pen cell
	cursor := image.Pt(-1, -1)
	for i, c := range changes {
		if c.at != cursor {
			out = fmt.Appendf(out, "\x1b[%d;%dH", c.at.Y+1, c.at.X+1)
		}
		reset := i == 0 || pen.bold && !c.bold
		if reset {
			out, pen.bold = append(out, "\x1b[m"...), false
		}
		if c.bold && !pen.bold {
			out, pen.bold = append(out, "\x1b[1m"...), true
		}
		if reset || c.fg != pen.fg && c.text != " " {
			out, pen.fg = appendColour(out, 38, c.fg), c.fg
		}
		if reset || c.bg != pen.bg {
			out, pen.bg = appendColour(out, 48, c.bg), c.bg
		}
		out, cursor = append(out, c.text...), c.at.Add(image.Pt(1, 0)) // players may disagree on wider characters
	}
	return out
}

func appendColour(out []byte, layer int, c theme.RGB) []byte {
	return fmt.Appendf(out, "\x1b[%d;2;%d;%d;%dm", layer, uint8(c>>16), uint8(c>>8), uint8(c))
}
