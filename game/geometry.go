package game

// A Point is a cell of the board, counted from the top left.
type Point struct{ X, Y int16 }

// A Dir is a move. The zero value keeps the snake's heading.
type Dir uint8

// The moves, clockwise.
const (
	Straight Dir = iota
	Up
	Right
	Down
	Left
)

// Dirs lists the four directions, clockwise from Up.
func Dirs() [4]Dir { return [4]Dir{Up, Right, Down, Left} }

// The tables span every Dir, so that one out of range acts as Straight.
var (
	dirNames  = [...]string{"straight", "up", "right", "down", "left"}
	dirDeltas = [256]Point{Up: {0, -1}, Right: {1, 0}, Down: {0, 1}, Left: {-1, 0}}
	opposites = [256]Dir{Up: Down, Right: Left, Down: Up, Left: Right}
)

func (d Dir) String() string {
	if d.Boosts() {
		return "boosted " + d.Plain().String()
	}
	return nameOf(dirNames[:], d)
}

// Opposite returns the direction that reverses d.
func (d Dir) Opposite() Dir { return opposites[d] }

func (d Dir) isDirection() bool { return d >= Up && d <= Left }

// Add returns the cell beside p. It knows no edges or portals: see [State.Next].
func (p Point) Add(d Dir) Point {
	return Point{p.X + dirDeltas[d].X, p.Y + dirDeltas[d].Y}
}

// Distance counts the steps from p to q on an empty board without wrapping.
func (p Point) Distance(q Point) int {
	dx, dy := int(p.X-q.X), int(p.Y-q.Y)
	return max(dx, -dx) + max(dy, -dy)
}

// order sorts points by row, then by column.
func (p Point) order() int { return int(p.Y)<<16 + int(p.X) }
