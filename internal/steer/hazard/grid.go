package hazard

import "github.com/snakewire/snakewire/game"

// A grid is a map with a border of walls, so that a cell's neighbours are a fixed step away.
type grid struct {
	board  *game.Map
	wrap   bool
	stride int
	steps  [4]int // for each of game.Dirs
	walls  []uint16
	// jumps marks the cells with a move that wraps or enters a portal.
	jumps []bool
	// outermost is a cell of floor that the rings reach first.
	outermost game.Point
}

func (g *grid) index(p game.Point) int { return (int(p.Y)+1)*g.stride + int(p.X) + 1 }

func (g *grid) layOut(s *game.State) {
	if g.board == s.Map && g.wrap == s.Rules.Wrap {
		return
	}
	stride := s.Map.Width() + 2
	cells := stride * (s.Map.Height() + 2)
	*g = grid{
		board: s.Map, wrap: s.Rules.Wrap, stride: stride, steps: [4]int{-stride, 1, stride, -1},
		walls: make([]uint16, cells), jumps: make([]bool, cells),
	}
	nearest := game.MaxSide
	for i := range cells {
		p := game.Point{X: int16(i%stride - 1), Y: int16(i/stride - 1)}
		if s.Map.Wall(p) {
			g.walls[i] = closed
			continue
		}
		for _, d := range game.Dirs() {
			g.jumps[i] = g.jumps[i] || s.Next(p, d) != p.Add(d)
		}
		if fromEdge := FromEdge(s.Map, p); fromEdge < nearest {
			g.outermost, nearest = p, fromEdge
		}
	}
}

// FromEdge counts the cells between p and the nearest edge of the map.
func FromEdge(m *game.Map, p game.Point) int {
	return min(int(p.X), int(p.Y), m.Width()-1-int(p.X), m.Height()-1-int(p.Y))
}
