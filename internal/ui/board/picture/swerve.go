package picture

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
)

const (
	// easeStep is how long the bend of a swerve takes to slide back by one cell.
	easeStep = 50 * time.Millisecond
	// routeCells bounds how far behind the head a swerve is looked for.
	routeCells = 16
	// swerveTime is how long a swerve is marked.
	swerveTime = 700 * time.Millisecond
)

// An easing moves a predicted snake over to the path of a swerve. The snake is drawn some cells
// past the swerve by the time that it is known. So the bend is first drawn near the head, and
// slides back to its true place: the head moves one cell diagonally at a time. A swerve to the
// side opposite the player's own turn has no such steps between, so the head backs up to the fork
// and goes down the other path.
type easing struct {
	// start, swerved and route are the snake's as it was last drawn.
	start, swerved game.Tick
	route          []game.Point
	// swervedAt is when the latest swerve was first drawn.
	swervedAt time.Time
	// left is the path that the snake left at leftAt, from the fork to where its head was.
	left   []game.Point
	leftAt time.Time
}

// easeSwerve marks a snake that has just swerved, and replaces its body while it is between two paths.
func (c *Context) easeSwerve(s *Snake) {
	e := &c.easings[s.Seat]
	if e.start != s.Confirmed.Start {
		*e = easing{start: s.Confirmed.Start}
	}
	if s.Swerved > max(e.swerved, e.start) {
		e.swervedAt = c.Now
	}
	s.Swerving = c.Recent(e.swervedAt, swerveTime)
	route := s.route()
	if e.swerved != s.Swerved {
		fork := slices.IndexFunc(e.route, func(p game.Point) bool { return slices.Contains(route, p) })
		if fork > 0 {
			e.left, e.leftAt = e.route[:fork+1], c.Now
			slices.Reverse(e.left)
		}
	}
	e.swerved, e.route = s.Swerved, route

	steps := c.Now.Sub(e.leftAt)/easeStep + 1
	if body := c.backUp(s, e.left, route, int(steps)); body != nil {
		c.RedrawAt(e.leftAt.Add(steps * easeStep))
		s.Body = body
		return
	}
	if e.left == nil || steps >= time.Duration(len(e.left)-1) {
		e.left = nil
		return
	}
	c.RedrawAt(e.leftAt.Add(steps * easeStep))
	if front := c.bendAfter(e.left[:len(e.left)-int(steps)], route); front != nil {
		s.Body = append(front, s.Body[min(len(front), len(s.Body)):]...)[:len(s.Body)]
		e.route = s.route()
	}
}

// backUp returns the body of a snake whose head has gone so many steps from the end of the old
// path towards its true place. It is nil once the head is there, or if the two paths do not
// leave the fork in opposite directions.
func (c *Context) backUp(s *Snake, old, route []game.Point, steps int) []game.Point {
	if len(old) < 2 {
		return nil
	}
	fork, back := slices.Index(route, old[0]), len(old)-1
	if fork < 1 || steps >= back+fork || c.MoveBetween(old[1], old[0]) != c.MoveBetween(old[0], route[fork-1]) {
		return nil
	}
	if len(s.Body) > len(route) {
		route = s.Body
	}
	body := slices.Clone(old[1 : 1+max(0, back-steps)])
	slices.Reverse(body)
	body = append(body, route[fork-max(0, steps-back):]...)
	return body[:min(len(body), len(s.Body))]
}

// route returns the cells that the head came by, the latest first. A short snake may have
// gone further than its length since the confirmed state.
func (s *Snake) route() []game.Point {
	route := make([]game.Point, 0, routeCells)
	for _, body := range [][]game.Point{s.Body, s.Confirmed.Body} {
		for _, p := range body[:min(len(body), routeCells)] {
			if len(route) < routeCells && !slices.Contains(route, p) {
				route = append(route, p)
			}
		}
	}
	return route
}

// bendAfter returns the cells from the head back to the fork, for a snake that follows the old
// path and only then makes the moves of its true route. It is nil if no snake could lie so.
func (c *Context) bendAfter(old, route []game.Point) []game.Point {
	fork := slices.Index(route, old[0])
	if fork < 0 {
		return nil
	}
	path := slices.Clone(old[:min(len(old), fork+1)])
	for i := fork; len(path) <= fork; i-- {
		move := c.MoveBetween(route[i], route[i-1])
		next := c.State.Next(path[len(path)-1], move)
		if move == game.Straight || c.State.Wall(next) || slices.Contains(path, next) {
			return nil
		}
		path = append(path, next)
	}
	slices.Reverse(path)
	return path[:fork]
}

// MoveBetween returns the move that leads from one cell to another, through portals and edges,
// or Straight if there is none.
func (c *Context) MoveBetween(from, to game.Point) game.Dir {
	for _, d := range game.Dirs() {
		if c.State.Next(from, d) == to {
			return d
		}
	}
	return game.Straight
}
