package export

import (
	"math"
	"slices"
	"strings"
)

// A shape reports whether a point of a character's 8×16 pixels has ink.
type shape func(x, y float64) bool

// shapeOf returns nil for a character that the font draws well. Blocks and lines must meet
// their neighbours with no seam, and the font lacks the small arrows and the stars.
func shapeOf(r rune) shape {
	switch {
	case r >= '▁' && r <= '█':
		return box(0, float64('█'-r)*2, 8, 16)
	case r >= '▉' && r <= '▏':
		return box(0, 0, float64('▐'-r), 16)
	case r == '★' || r == '☆':
		return star
	case strings.ContainsRune("▴▸▾◂", r):
		return arrow(slices.Index([]rune("▴▸▾◂"), r))
	}
	return shapes[r]
}

var (
	left, right = box(0, 8, 5, 9), box(4, 8, 8, 9)
	up, down    = box(4, 0, 5, 9), box(4, 8, 5, 16)

	shapes = map[rune]shape{
		'▀': box(0, 0, 8, 8), '▐': box(4, 0, 8, 16), '▖': box(0, 8, 4, 16), '▘': box(0, 0, 4, 8), '▗': box(4, 8, 8, 16), '▝': box(4, 0, 8, 8),
		'─': union(left, right), '│': union(up, down), '━': box(0, 7, 8, 10),
		'┌': union(right, down), '┐': union(left, down), '└': union(right, up), '┘': union(left, up),
		'╭': union(right, down), '╮': union(left, down), '╰': union(right, up), '╯': union(left, up),
		'╌': union(box(0, 8, 3, 9), box(4, 8, 7, 9)), '╎': union(box(4, 1, 5, 7), box(4, 9, 5, 15)),
		'┄': union(box(0, 8, 2, 9), box(3, 8, 5, 9), box(6, 8, 7, 9)),
	}
)

func box(left, top, right, bottom float64) shape {
	return func(x, y float64) bool { return x >= left && x < right && y >= top && y < bottom }
}

func union(parts ...shape) shape {
	return func(x, y float64) bool {
		return slices.ContainsFunc(parts, func(inside shape) bool { return inside(x, y) })
	}
}

// arrow points up, turned clockwise by some quarters.
func arrow(quarters int) shape {
	return func(x, y float64) bool {
		x, y = x-4, y-8
		for range quarters {
			x, y = y, -x
		}
		return y < 3 && math.Abs(x) < (y+3)/2
	}
}

func star(x, y float64) bool {
	const point = 2 * math.Pi / 5
	fromPoint := math.Abs(math.Remainder(math.Atan2(x-4, 8.5-y), point))
	return math.Hypot(x-4, y-8.5)*math.Sin(fromPoint+point/4) < 4.4*math.Sin(point/4)
}
