// Package mapfile reads maps from plain text: optional "key: value" lines, then a grid.
// docs/maps.md describes the format.
package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"path"
	"strings"
	"unicode"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

// maxBytes fits the largest grid in UTF-16 several times over.
const maxBytes = 256 << 10

// A line is a line of the file, less its trailing white space.
type line struct {
	number int
	text   string
}

func (l line) errorf(format string, args ...any) *text.FileError {
	return &text.FileError{Line: l.number, Cause: fmt.Sprintf(format, args...)}
}

// Parse reads the contents of the map file called name. Its error is a [*text.FileError].
func Parse(name string, data []byte) (*game.Map, error) {
	m, err := parse(name, data)
	if err != nil {
		err.File = name
		return nil, err
	}
	return m, nil
}

func parse(file string, data []byte) (*game.Map, *text.FileError) {
	if len(data) > maxBytes {
		last := line{number: 1 + bytes.Count(data[:maxBytes], []byte{'\n'})}
		return nil, last.errorf("the file is too large: a map has at most %d KiB and %d×%[2]d cells", maxBytes>>10, game.MaxSide)
	}
	header, rows := split(text.DecodeFile(data))
	layout := game.Layout{Name: nameOfFile(file)}
	if err := readHeader(header, &layout); err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, line{number: 1}.errorf("the file has no grid: draw one with # for wall and . for floor")
	}
	if layout.Name == "" {
		return nil, line{number: 1}.errorf(`the map has no name: add a line "name: …" above the grid`)
	}
	if err := readGrid(rows, &layout); err != nil {
		return nil, err
	}
	m, err := game.NewMap(layout)
	if cutOff, ok := errors.AsType[game.UnreachableError](err); ok {
		return nil, rows[cutOff.Spawn.Y].errorf("the spawn in column %d is unreachable: walls cut it off from most of the floor", cutOff.Spawn.X+1)
	} else if err != nil {
		return nil, rows[0].errorf("%v", err)
	}
	if !startsTwoSnakes(m) {
		return nil, rows[0].errorf("the map has too little floor for two snakes to start")
	}
	return m, nil
}

// split drops the blank lines around the header and the grid. One inside the grid stays:
// it is a row of floor, which is also how an editor shows it.
func split(content string) (header, rows []line) {
	for i, s := range strings.Split(content, "\n") {
		l := line{i + 1, strings.TrimRightFunc(s, unicode.IsSpace)}
		switch {
		case len(rows) > 0:
			rows = append(rows, l)
		case strings.Contains(l.text, ":"):
			header = append(header, l)
		case l.text != "":
			rows = append(rows, l)
		}
	}
	for len(rows) > 0 && rows[len(rows)-1].text == "" {
		rows = rows[:len(rows)-1]
	}
	return header, rows
}

func nameOfFile(file string) string {
	base := file[strings.LastIndexAny(file, `/\`)+1:]
	return text.Name(strings.TrimSuffix(base, path.Ext(base)))
}

// startsTwoSnakes uses the referee, which has the rules for what a spawn needs.
func startsTwoSnakes(m *game.Map) bool {
	pair := []game.Snake{{Seated: true}, {Seated: true}}
	state, err := game.NewState(game.Position{Rules: game.DefaultRules(game.Classic), Map: m, Snakes: pair})
	if err != nil {
		return false
	}
	referee := game.Referee{Rand: rand.New(rand.NewPCG(1, 1))}
	referee.Step(state, &game.Frame{})
	return state.Snakes[0].Alive && state.Snakes[1].Alive
}

// Describe sums a map up in one line.
func Describe(m *game.Map) string {
	l := m.Layout()
	return fmt.Sprintf("map %q, %d×%d, up to %d players, %s, %s, %s", l.Name, l.Width, l.Height, m.Capacity(),
		text.Count(len(l.Walls), "wall"), text.Count(len(l.Spawns), "spawn"), text.Count(len(l.Portals), "portal pair"))
}
