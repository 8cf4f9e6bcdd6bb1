package mapfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

// The marks include those that come with a paste from a web page or a drawing.
const (
	wallMarks  = "#█"
	floorMarks = ". ·\u00a0"
	legend     = "# is wall, . or a space is floor, @ is a spawn, and a letter twice is a portal pair"
)

// word tells a line of prose from a row with portals, to word an error better.
var word = regexp.MustCompile(`\pL{3}`)

// A grid gathers the marks of the rows.
type grid struct {
	*game.Layout
	rows     []line
	portals  [game.MaxPortals][]game.Point // by letter
	numbered [10]bool                      // the digits used as spawns
}

// readGrid makes the map as wide as its longest row. A shorter row ends in floor, since
// that is what is left of a row of spaces once an editor has trimmed it.
func readGrid(rows []line, layout *game.Layout) *text.FileError {
	g := grid{Layout: layout, rows: rows}
	g.Height = len(rows)
	for y, row := range rows {
		if y == game.MaxSide {
			return row.errorf("the map has %d rows; the most is %d", len(rows), game.MaxSide)
		}
		if strings.Contains(row.text, ":") && word.MatchString(row.text) {
			return row.errorf(`"key: value" lines go above the grid, which begins on line %d`, rows[0].number)
		}
		marks := []rune(row.text)
		if len(marks) > game.MaxSide {
			return row.errorf("the row has %d columns; the most is %d", len(marks), game.MaxSide)
		}
		g.Width = max(g.Width, len(marks))
		for x, mark := range marks {
			if err := g.put(mark, game.Point{X: int16(x), Y: int16(y)}); err != nil {
				return err
			}
		}
	}
	return g.pairPortals()
}

func (g *grid) put(mark rune, at game.Point) *text.FileError {
	switch {
	case strings.ContainsRune(floorMarks, mark):
	case strings.ContainsRune(wallMarks, mark):
		g.Walls = append(g.Walls, at)
	case mark == '@':
		return g.putSpawn(at)
	case '0' <= mark && mark <= '9':
		if g.numbered[mark-'0'] {
			return g.errorAt(at, "spawn %c in column %d is marked twice: a digit is one spawn, and a portal pair is a letter", mark, at.X+1)
		}
		g.numbered[mark-'0'] = true
		return g.putSpawn(at)
	case 'a' <= mark && mark <= 'z' || 'A' <= mark && mark <= 'Z':
		ends := &g.portals[unicode.ToUpper(mark)-'A']
		if len(*ends) == 2 {
			return g.errorAt(at, "portal %c in column %d is a third end: use each letter twice, in either case", mark, at.X+1)
		}
		*ends = append(*ends, at)
	case mark == '\t':
		return g.errorAt(at, "a tab in column %d has no fixed width: use . or spaces", at.X+1)
	default:
		return g.errorAt(at, "unknown mark %q in column %d: %s", mark, at.X+1, legend)
	}
	return nil
}

func (g *grid) putSpawn(at game.Point) *text.FileError {
	if len(g.Spawns) == game.MaxSpawns {
		return g.errorAt(at, "the spawn in column %d is one too many; the most is %d", at.X+1, game.MaxSpawns)
	}
	g.Spawns = append(g.Spawns, at)
	return nil
}

func (g *grid) pairPortals() *text.FileError {
	var unpaired []game.Point
	for _, ends := range g.portals {
		if len(ends) == 2 {
			g.Portals = append(g.Portals, [2]game.Point(ends))
		} else {
			unpaired = append(unpaired, ends...)
		}
	}
	if len(unpaired) == 0 {
		return nil
	}
	at := slices.MinFunc(unpaired, func(p, q game.Point) int { return cmp.Compare(p.Y, q.Y) })
	return g.errorAt(at, "portal %c in column %d is unpaired: %s", []rune(g.rows[at.Y].text)[at.X], at.X+1, legend)
}

func (g *grid) errorAt(at game.Point, format string, args ...any) *text.FileError {
	row := g.rows[at.Y]
	err := row.errorf(format, args...)
	if word.MatchString(row.text) {
		err.Cause += ` (a title or a note goes above the grid, as "description: …")`
	}
	return err
}
