package bots

import (
	"math/bits"
	"slices"

	"github.com/snakewire/snakewire/game"
)

const (
	// gridSide is the most columns and rows that hard looks at. The default map fits.
	gridSide = 41
	// ringHorizon is how many ticks before a ring closes hard stops counting it as space.
	ringHorizon = 24
)

// A cell numbers one bit of a bitboard.
type cell uint16

// outside stands for every point beyond the grid. It is never floor.
const outside cell = 63

// A bitboard is a set of cells. Words 1 to grid.words hold them; see grid for the order.
type bitboard [64]uint64

func (b *bitboard) word(c cell) *uint64 { return &b[c>>6&63] }
func (b *bitboard) has(c cell) bool     { return *b.word(c)&c.bit() != 0 }
func (b *bitboard) add(c cell)          { *b.word(c) |= c.bit() }
func (c cell) bit() uint64              { return 1 << (c & 63) }

// A grid is the part of the map around a snake, laid out for bitboards.
//
// Consecutive rows go in consecutive words, so that a cell's neighbours are one bit or
// one word away. On a narrow map the rows then go round again in further lanes of the
// same words: 11×11 takes three words, not eleven.
type grid struct {
	window
	words int
	// lane is the bits that a row takes: its cells and a gap.
	lane int
	// wrapsX and wrapsY are set where the grid spans a wrapping map.
	wrapsX, wrapsY bool
	floor          bitboard
	// lasting is the floor that no ring will have closed within ringHorizon.
	lasting bitboard
	// inner is the lasting floor that touches no wall.
	inner bitboard
	// closesIn is the move from now on which only lasting floor is left.
	closesIn int
	portals  [][2]cell
	// neighbours remembers game.State.Next; 0 is not yet known.
	neighbours [][4]cell
}

// A window is the rectangle of the map that a grid covers, and all that its layout depends on.
type window struct {
	board                    *game.Map
	wrap                     bool
	left, top, width, height int
}

func (g *grid) centreOn(s *game.State, head game.Point) {
	win := window{board: s.Map, wrap: s.Rules.Wrap}
	win.left, win.width = span(int(head.X), s.Map.Width(), win.wrap)
	win.top, win.height = span(int(head.Y), s.Map.Height(), win.wrap)
	if win != g.window {
		g.layOut(win)
	}
	g.readWalls(s)
}

// span returns the columns or rows that a grid covers, out of size.
func span(centre, size int, wrap bool) (first, length int) {
	switch {
	case size <= gridSide:
		return 0, size
	case wrap:
		return (centre - gridSide/2 + size) % size, gridSide
	}
	return min(max(centre-gridSide/2, 0), size-gridSide), gridSide
}

func (g *grid) layOut(win window) {
	g.window, g.lane, g.words = win, win.width+1, win.height
	g.wrapsX, g.wrapsY = win.wrap && win.width == win.board.Width(), win.wrap && win.height == win.board.Height()
	if lanes := 64 / g.lane; !win.wrap {
		g.words = (win.height + lanes - 1) / lanes
	}
	cells := (g.words + 1) * 64
	g.neighbours = slices.Grow(g.neighbours[:0], cells)[:cells]
	clear(g.neighbours)
	g.portals = g.portals[:0]
	for _, pair := range win.board.Layout().Portals {
		if a, b := g.cellAt(pair[0]), g.cellAt(pair[1]); a != outside && b != outside {
			g.portals = append(g.portals, [2]cell{a, b}, [2]cell{b, a})
		}
	}
}

func (g *grid) readWalls(s *game.State) {
	g.floor, g.lasting, g.closesIn = bitboard{}, bitboard{}, ringHorizon+maxPlies
	for y := range g.height {
		c, p := g.rowStart(y), game.Point{X: int16(g.left), Y: int16((g.top + y) % s.Map.Height())}
		for range g.width {
			if !s.WallAt(p, s.Tick+ringHorizon) {
				g.lasting.add(c)
				g.floor.add(c)
			} else if !s.Wall(p) {
				g.floor.add(c)
				for g.closesIn > 1 && s.WallAt(p, s.Tick+game.Tick(g.closesIn-1)) {
					g.closesIn--
				}
			}
			c, p.X = c+1, p.X+1
			if int(p.X) == s.Map.Width() {
				p.X = 0
			}
		}
	}
	g.inner = g.lasting
	if !g.wrap {
		g.pad(&g.lasting)
		for i := 1; i <= g.words; i++ {
			g.inner[i] &= g.lasting[i] << 1 & (g.lasting[i] >> 1) & g.lasting[i-1] & g.lasting[i+1]
		}
		g.lasting[0], g.lasting[g.words+1] = 0, 0
	}
}

func (g *grid) rowStart(y int) cell { return cell((1+y%g.words)<<6 + y/g.words*g.lane) }

func (g *grid) cellAt(p game.Point) cell {
	w, h := g.board.Width(), g.board.Height()
	x, y := (int(p.X)-g.left+w)%w, (int(p.Y)-g.top+h)%h
	if !g.board.Contains(p) || x >= g.width || y >= g.height {
		return outside
	}
	return g.rowStart(y) + cell(x)
}

func (g *grid) pointAt(c cell) game.Point {
	bit := int(c & 63)
	x, y := bit%g.lane, bit/g.lane*g.words+int(c>>6)-1
	return game.Point{X: int16((g.left + x) % g.board.Width()), Y: int16((g.top + y) % g.board.Height())}
}

// around returns where a head at c lands after each of game.Dirs.
func (g *grid) around(s *game.State, c cell) *[4]cell {
	neighbours := &g.neighbours[c]
	if neighbours[0] == 0 {
		for i, d := range game.Dirs() {
			neighbours[i] = g.cellAt(s.Next(g.pointAt(c), d))
		}
	}
	return neighbours
}

// pad fills the words before the first and after the last with the rows that lie there.
// On a wrapping map it does the same for the bits on either side of each row.
func (g *grid) pad(b *bitboard) {
	if g.wrapsX {
		for i := 1; i <= g.words; i++ {
			row := b[i&63]
			b[i&63] = row | row&1<<(g.width&63) | row>>((g.width-1)&63)<<63
		}
	}
	first, last := b[1], b[g.words&63]
	switch {
	case g.wrapsY:
		b[0], b[(g.words+1)&63] = last, first
	case !g.wrap:
		b[0], b[(g.words+1)&63] = last<<(g.lane&63), first>>(g.lane&63)
	}
}

// count returns the size of the part of b that is within mask.
func (g *grid) count(b, mask *bitboard) (n int) {
	for i := 1; i <= g.words; i++ {
		n += bits.OnesCount64(b[i&63] & mask[i&63])
	}
	return n
}

// edges counts the pairs of neighbouring cells in b.
func (g *grid) edges(b *bitboard) (n int) {
	g.pad(b)
	for i := 1; i <= g.words; i++ {
		row := b[i&63] & g.lasting[i&63]
		n += bits.OnesCount64(row&(b[i&63]>>1)) + bits.OnesCount64(row&b[(i+1)&63])
	}
	return n
}

func (g *grid) overlap(a, b *bitboard) bool {
	var both uint64
	for i := 1; i <= g.words; i++ {
		both |= a[i&63] & b[i&63]
	}
	return both != 0
}
