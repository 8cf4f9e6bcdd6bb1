package bots

import (
	"math/bits"
	"slices"

	"github.com/snakewire/snakewire/game"
)

const (
	// viewSide is the most columns and rows that hard looks at. The default map fits.
	viewSide = 41
	// ringHorizon is how many ticks before a ring closes hard stops counting it as room.
	ringHorizon = 16
)

// A cell numbers one bit of a bitboard.
type cell uint16

// outside stands for every point beyond the view. It is never floor.
const outside cell = 63

// A bitboard is a set of cells. Words 1 to view.words hold them; see view for the order.
type bitboard [64]uint64

func (b *bitboard) word(c cell) *uint64 { return &b[c>>6&63] }
func (b *bitboard) has(c cell) bool     { return *b.word(c)&c.bit() != 0 }
func (b *bitboard) add(c cell)          { *b.word(c) |= c.bit() }
func (c cell) bit() uint64              { return 1 << (c & 63) }

// A view is the part of the map around a snake, laid out for bitboards.
//
// Consecutive rows go in consecutive words, so that a cell's neighbours are one bit or
// one word away. On a narrow map the rows then go round again in further lanes of the
// same words: 11×11 takes three words, not eleven.
type view struct {
	frame
	words int
	// lane is the bits that a row takes: its cells and a gap.
	lane int
	// wrapsX and wrapsY are set where the view spans a wrapping map.
	wrapsX, wrapsY bool
	floor          bitboard
	// lasting is the floor that no ring will have closed within ringHorizon.
	lasting bitboard
	// inner is the lasting floor that touches no wall.
	inner bitboard
	// closesIn is the move from now on which only lasting floor is left.
	closesIn int
	portals  [][2]cell
	// steps remembers game.State.Next; 0 is not yet known.
	steps [][4]cell
}

// A frame is all that a view's layout depends on.
type frame struct {
	board                    *game.Map
	wrap                     bool
	left, top, width, height int
}

func (v *view) centreOn(s *game.State, head game.Point) {
	f := frame{board: s.Map, wrap: s.Rules.Wrap}
	f.left, f.width = span(int(head.X), s.Map.Width(), f.wrap)
	f.top, f.height = span(int(head.Y), s.Map.Height(), f.wrap)
	if f != v.frame {
		v.layOut(f)
	}
	v.readWalls(s)
}

func span(centre, size int, wrap bool) (first, length int) {
	switch {
	case size <= viewSide:
		return 0, size
	case wrap:
		return (centre - viewSide/2 + size) % size, viewSide
	}
	return min(max(centre-viewSide/2, 0), size-viewSide), viewSide
}

func (v *view) layOut(f frame) {
	v.frame, v.lane, v.words = f, f.width+1, f.height
	v.wrapsX, v.wrapsY = f.wrap && f.width == f.board.Width(), f.wrap && f.height == f.board.Height()
	if lanes := 64 / v.lane; !f.wrap {
		v.words = (f.height + lanes - 1) / lanes
	}
	cells := (v.words + 1) * 64
	v.steps = slices.Grow(v.steps[:0], cells)[:cells]
	clear(v.steps)
	v.portals = v.portals[:0]
	for _, pair := range f.board.Layout().Portals {
		if a, b := v.cellAt(pair[0]), v.cellAt(pair[1]); a != outside && b != outside {
			v.portals = append(v.portals, [2]cell{a, b}, [2]cell{b, a})
		}
	}
}

func (v *view) readWalls(s *game.State) {
	v.floor, v.lasting, v.closesIn = bitboard{}, bitboard{}, ringHorizon+maxPlies
	for y := range v.height {
		c, p := v.rowStart(y), game.Point{X: int16(v.left), Y: int16((v.top + y) % s.Map.Height())}
		for range v.width {
			if !s.WallAt(p, s.Tick+ringHorizon) {
				v.lasting.add(c)
				v.floor.add(c)
			} else if !s.Wall(p) {
				v.floor.add(c)
				for v.closesIn > 1 && s.WallAt(p, s.Tick+game.Tick(v.closesIn-1)) {
					v.closesIn--
				}
			}
			if c, p.X = c+1, p.X+1; int(p.X) == s.Map.Width() {
				p.X = 0
			}
		}
	}
	v.inner = v.lasting
	if !v.wrap {
		v.pad(&v.lasting)
		for i := 1; i <= v.words; i++ {
			v.inner[i] &= v.lasting[i] << 1 & (v.lasting[i] >> 1) & v.lasting[i-1] & v.lasting[i+1]
		}
		v.lasting[0], v.lasting[v.words+1] = 0, 0
	}
}

func (v *view) rowStart(y int) cell { return cell((1+y%v.words)<<6 + y/v.words*v.lane) }

func (v *view) cellAt(p game.Point) cell {
	w, h := v.board.Width(), v.board.Height()
	x, y := (int(p.X)-v.left+w)%w, (int(p.Y)-v.top+h)%h
	if !v.board.Contains(p) || x >= v.width || y >= v.height {
		return outside
	}
	return v.rowStart(y) + cell(x)
}

func (v *view) pointAt(c cell) game.Point {
	bit := int(c & 63)
	x, y := bit%v.lane, bit/v.lane*v.words+int(c>>6)-1
	return game.Point{X: int16((v.left + x) % v.board.Width()), Y: int16((v.top + y) % v.board.Height())}
}

// around returns where a head at c lands after each of game.Dirs.
func (v *view) around(s *game.State, c cell) *[4]cell {
	steps := &v.steps[c]
	if steps[0] == 0 {
		for i, d := range game.Dirs() {
			steps[i] = v.cellAt(s.Next(v.pointAt(c), d))
		}
	}
	return steps
}

// pad fills the words before the first and after the last with the rows that lie there.
// On a wrapping map it does the same for the bits on either side of each row.
func (v *view) pad(b *bitboard) {
	if v.wrapsX {
		for i := 1; i <= v.words; i++ {
			row := b[i&63]
			b[i&63] = row | row&1<<(v.width&63) | row>>((v.width-1)&63)<<63
		}
	}
	first, last := b[1], b[v.words&63]
	switch {
	case v.wrapsY:
		b[0], b[(v.words+1)&63] = last, first
	case !v.wrap:
		b[0], b[(v.words+1)&63] = last<<(v.lane&63), first>>(v.lane&63)
	}
}

// count returns the size of the part of b that is within mask.
func (v *view) count(b, mask *bitboard) (n int) {
	for i := 1; i <= v.words; i++ {
		n += bits.OnesCount64(b[i&63] & mask[i&63])
	}
	return n
}

func (v *view) overlap(a, b *bitboard) bool {
	var both uint64
	for i := 1; i <= v.words; i++ {
		both |= a[i&63] & b[i&63]
	}
	return both != 0
}
