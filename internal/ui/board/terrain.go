package board

import (
	"image"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// ringWarning is how many ticks ahead the next ring of royale is marked.
const ringWarning = 25

// A ground is the canvas with nothing but terrain on it, kept from one picture to the next.
type ground struct {
	of    groundKey
	spots []spot
}

// A groundKey has all that the terrain depends on, but for the map.
type groundKey struct {
	layout
	size, camera image.Point
	theme        *theme.Theme
	mode         game.Mode
	lively       bool
	// tick is 0 where walls never move.
	tick game.Tick
}

func (s *scene) drawGround() {
	key := groundKey{s.layout, image.Pt(s.w, s.h), s.camera, s.theme, s.state.Rules.Mode, s.lively, 0}
	if key.mode == game.Royale {
		key.tick = s.state.Tick
	}
	if key == s.ground.of {
		copy(s.spots, s.ground.spots)
		return
	}
	s.erase()
	s.drawTerrain()
	s.ground = ground{key, append(s.ground.spots[:0], s.spots...)}
}

func (s *scene) drawTerrain() {
	p := s.palette
	chequer, square := p.Chequer, 1
	if s.o.LowBandwidth || !s.pixels {
		chequer = p.Floor
	}
	if s.scrolls || s.scale == 1 {
		square = 4 // a fine one would flicker as it scrolls
	}
	warning := s.warningColour()
	for y := s.camera.Y; y < s.camera.Y+s.cells.Y; y++ {
		for x := s.camera.X; x < s.camera.X+s.cells.X; x++ {
			switch cell := (game.Point{X: int16(x), Y: int16(y)}); {
			case s.state.Wall(cell):
				s.drawWall(cell)
				s.occupy(s.spotsOf(cell))
			case s.doomed(cell) && !s.gapInWarning(cell):
				s.tile(cell, warning)
				if s.theme.Patterns && s.scale%2 == 0 {
					s.stamp(cell, span{text: "//", fg: p.Danger}, false)
				}
			case (x/square+y/square)&1 == 1:
				s.tile(cell, chequer)
			default:
				s.tile(cell, p.Floor)
			}
		}
	}
}

func (s *scene) doomed(p game.Point) bool {
	return s.state.Rules.Mode == game.Royale && s.state.WallAt(p, s.state.Tick+ringWarning) && !s.state.Wall(p)
}

// gapInWarning dashes the ring's sides to save bytes, since each of their cells takes a cursor move.
func (s *scene) gapInWarning(p game.Point) bool {
	return s.thrifty && p.Y%2 == 1 && !s.doomed(p.Add(game.Left)) && !s.doomed(p.Add(game.Right))
}

// warningColour throbs, slowly enough not to flash.
func (s *scene) warningColour() rgb {
	switch {
	case !s.pixels:
		return s.palette.Floor
	case s.theme.Depth < theme.TrueColour:
		return s.palette.Floor.Mix(s.palette.Danger, 0.3).Mix(0x5f0000, 0.6*float64(255-s.palette.Floor.Luma())/255)
	case s.lively && s.state.Tick/4%2 == 0:
		return s.palette.Floor.Mix(s.palette.Danger, 0.2)
	}
	return s.palette.Floor.Mix(s.palette.Danger, 0.32)
}

// drawWall lights a wall's upper edge and shades its lower one.
func (s *scene) drawWall(p game.Point) {
	colour := s.palette.Wall
	if !s.pixels {
		s.tile(p, s.palette.Floor)
		if s.theme.Depth < theme.Colours256 {
			colour = s.palette.Text
		} else {
			s.tile(p, colour.Mix(s.palette.Floor, 0.4))
			colour = colour.Mix(s.palette.Text, 0.2)
		}
		mark := "▒▒"
		if s.theme.ASCII {
			mark = "##"
		}
		s.stamp(p, span{text: mark, fg: colour}, false)
		return
	}
	s.tile(p, colour)
	if s.scale == 1 || s.theme.Depth < theme.TrueColour {
		return
	}
	at := s.corner(p)
	for x := at.X; x < at.X+s.scale; x++ {
		if !s.state.Wall(p.Add(game.Up)) {
			s.tint(x, at.Y, white, 0.14)
		}
		if !s.state.Wall(p.Add(game.Down)) {
			s.tint(x, at.Y+s.scale-1, black, 0.18)
		}
	}
}

// tile colours a whole cell of the ground.
func (s *scene) tile(p game.Point, colour rgb) {
	at := s.corner(p)
	if s.scale%2 == 0 {
		s.fill(image.Rect(at.X, at.Y/2, at.X+s.scale, (at.Y+s.scale)/2), colour)
		return
	}
	for y := at.Y; y < at.Y+s.scale; y++ {
		for x := at.X; x < at.X+s.scale; x++ {
			if pixel, _ := s.pixel(x, y); pixel != nil {
				*pixel = colour
			}
		}
	}
}

// wash tints the part of a cell that a body would take.
func (s *scene) wash(p game.Point, colour rgb, share float64) {
	at, side := s.corner(p), s.scale-s.gap()
	for i := range side * side {
		s.tint(at.X+i%side, at.Y+i/side, colour, share)
	}
}

// stamp fills a cell, whose scale is even, with a mark two columns wide.
func (s *scene) stamp(p game.Point, mark span, busy bool) {
	r := s.spotsOf(p)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x += 2 {
			s.mark(x, y, mark, busy)
		}
	}
}

func (s *scene) mark(x, y int, mark span, busy bool) {
	if end := s.write(x, y, 2, line{mark}); busy {
		s.occupy(image.Rect(x, y, end, y+1))
	}
}
