package game

import (
	"errors"
	"fmt"
	"slices"
)

// Limits of a map.
const (
	// MaxSide is the greatest width or height. A coordinate takes seven bits on the wire.
	MaxSide = 128
	// MaxPortals is the most portal pairs: one for each letter of a map file.
	MaxPortals = 26
	// MaxSpawns is the most spawn marks.
	MaxSpawns = 2 * MaxSeats

	// minSide is the least width or height.
	minSide = 2
	// cellsPerSnake is the floor that one snake needs to start with room to react.
	cellsPerSnake = 24
)

// A Layout describes a map.
type Layout struct {
	Name          string
	Width, Height int
	// Players is the most snakes that the map is meant for. With 0, its floor decides.
	Players int
	Walls   []Point
	// Spawns are where snakes start if they can. Without enough, any clear cell serves.
	Spawns []Point
	// A head that enters one cell of a portal pair appears on the other.
	Portals [][2]Point
}

// A Map is a checked layout. It never changes, so states share it.
type Map struct {
	layout Layout
	tiles  []tile
	floor  []Point // the largest connected region, less portals: where snakes and items appear
}

// A tile is floor, wall, or firstPortal plus twice the pair's index plus the end.
type tile uint8

const (
	floorTile tile = iota
	wallTile
	firstPortal
)

// An UnreachableError reports a spawn that walls cut off from most of the floor.
type UnreachableError struct{ Spawn Point }

func (e UnreachableError) Error() string {
	return fmt.Sprintf("the spawn in row %d, column %d is walled off from the rest of the map", e.Spawn.Y+1, e.Spawn.X+1)
}

// NewMap checks a layout. The map keeps the layout's slices.
func NewMap(l Layout) (*Map, error) {
	if err := l.checkSizes(); err != nil {
		return nil, err
	}
	m := &Map{layout: l, tiles: make([]tile, l.Width*l.Height)}
	if err := m.layTiles(); err != nil {
		return nil, err
	}
	m.floor = m.largestRegion()
	if len(m.floor) == 0 {
		return nil, errors.New("the map has no floor")
	}
	for _, p := range l.Spawns {
		if !slices.Contains(m.floor, p) {
			return nil, UnreachableError{p}
		}
	}
	return m, nil
}

// DefaultMap returns the map "open": no walls, and a size that fills an 80×24 terminal
// with square cells, a border and a line of scores.
func DefaultMap() *Map { return defaultMap }

var defaultMap, _ = NewMap(Layout{Name: "open", Width: 39, Height: 21})

func (l Layout) checkSizes() error {
	switch {
	case min(l.Width, l.Height) < minSide || max(l.Width, l.Height) > MaxSide:
		return fmt.Errorf("the map is %d×%d; each side must be from %d to %d", l.Width, l.Height, minSide, MaxSide)
	case len(l.Portals) > MaxPortals:
		return fmt.Errorf("the map has %d portal pairs; the most is %d", len(l.Portals), MaxPortals)
	case len(l.Spawns) > MaxSpawns:
		return fmt.Errorf("the map has %d spawns; the most is %d", len(l.Spawns), MaxSpawns)
	case l.Players != 0 && (l.Players < 2 || l.Players > MaxSeats):
		return fmt.Errorf("the map is for %d players; it must be from 2 to %d", l.Players, MaxSeats)
	}
	return nil
}

func (m *Map) layTiles() error {
	lay := func(p Point, t tile) error {
		if !m.Contains(p) || m.tiles[m.index(p)] != floorTile {
			return fmt.Errorf("row %d, column %d is off the map or used twice", p.Y+1, p.X+1)
		}
		m.tiles[m.index(p)] = t
		return nil
	}
	for _, p := range m.layout.Walls {
		if err := lay(p, wallTile); err != nil {
			return err
		}
	}
	for i, pair := range m.layout.Portals {
		for end, p := range pair {
			if err := lay(p, firstPortal+tile(2*i+end)); err != nil {
				return err
			}
		}
	}
	return nil
}

// largestRegion ignores wrapping, so that a map is sound with it and without.
func (m *Map) largestRegion() (largest []Point) {
	seen := make([]bool, len(m.tiles))
	for i, t := range m.tiles {
		if seen[i] || t != floorTile {
			continue
		}
		seen[i] = true
		region := []Point{{int16(i % m.layout.Width), int16(i / m.layout.Width)}}
		for next := 0; next < len(region); next++ {
			for _, d := range Dirs() {
				if p := m.next(region[next], d, false); !m.Wall(p) && !seen[m.index(p)] {
					seen[m.index(p)] = true
					region = append(region, p)
				}
			}
		}
		region = slices.DeleteFunc(region, func(p Point) bool { return m.tiles[m.index(p)] != floorTile })
		if len(region) > len(largest) {
			largest = region
		}
	}
	return largest
}

// Layout returns what the map was made from. Its slices must not be changed.
func (m *Map) Layout() Layout { return m.layout }

// Name returns the map's name.
func (m *Map) Name() string { return m.layout.Name }

// Width returns the number of columns.
func (m *Map) Width() int { return m.layout.Width }

// Height returns the number of rows.
func (m *Map) Height() int { return m.layout.Height }

// Capacity returns the most snakes that can play on the map.
func (m *Map) Capacity() int {
	fit := max(2, len(m.layout.Spawns), len(m.floor)/cellsPerSnake)
	if m.layout.Players > 0 {
		return min(fit, m.layout.Players)
	}
	return min(fit, MaxSeats)
}

// Contains reports whether p is on the map.
func (m *Map) Contains(p Point) bool {
	return uint(p.X) < uint(m.layout.Width) && uint(p.Y) < uint(m.layout.Height)
}

// Wall reports whether p is a wall or off the map.
func (m *Map) Wall(p Point) bool { return !m.Contains(p) || m.tiles[m.index(p)] == wallTile }

// Portal returns the index of the portal pair that has an end at p.
func (m *Map) Portal(p Point) (pair int, ok bool) {
	if !m.Contains(p) || m.tiles[m.index(p)] < firstPortal {
		return 0, false
	}
	return int(m.tiles[m.index(p)]-firstPortal) / 2, true
}

func (m *Map) index(p Point) int { return int(p.Y)*m.layout.Width + int(p.X) }

func (m *Map) next(p Point, d Dir, wrap bool) Point {
	p = p.Add(d)
	if !m.Contains(p) {
		if !wrap {
			return p
		}
		w, h := int16(m.layout.Width), int16(m.layout.Height)
		p = Point{(p.X + w) % w, (p.Y + h) % h}
	}
	if t := m.tiles[m.index(p)]; t >= firstPortal {
		end := t - firstPortal
		return m.layout.Portals[end/2][1-end%2]
	}
	return p
}
