package game

import "slices"

// An Item lies on a cell until a head reaches it.
type Item struct {
	At   Point
	Kind ItemKind
}

// An ItemKind says what an item does to the snake that takes it.
type ItemKind uint8

// The items. All but Food are pickups.
const (
	// Food adds a cell and a point, and resets hunger.
	Food ItemKind = iota
	// Grow adds five cells.
	Grow
	// Shrink halves the snake, to no less than StartLength.
	Shrink
	// Ghost lets the snake pass through bodies for the next GhostTicks.
	Ghost
)

// GhostTicks is how long the Ghost pickup lasts.
const GhostTicks Tick = 40

const growCells = 5

var (
	itemNames  = [...]string{"food", "grow", "shrink", "ghost"}
	allPickups = []ItemKind{Grow, Shrink, Ghost}
)

func (k ItemKind) String() string { return nameOf(itemNames[:], k) }

// ItemAt returns the kind of the item at p, if there is one.
func (s *State) ItemAt(p Point) (ItemKind, bool) {
	if s.Map.Contains(p) && s.cell(p).hasItem {
		return s.Items[s.itemIndex(p)].Kind, true
	}
	return 0, false
}

func (s *State) itemIndex(p Point) int {
	i, _ := slices.BinarySearchFunc(s.Items, p, func(item Item, p Point) int { return item.At.order() - p.order() })
	return i
}

// putItem does nothing where an item cannot lie.
func (s *State) putItem(item Item) {
	if _, portal := s.Map.Portal(item.At); portal || s.Wall(item.At) || s.cell(item.At).hasItem || int(item.Kind) >= len(itemNames) {
		return
	}
	s.Items = slices.Insert(s.Items, s.itemIndex(item.At), item)
	s.cell(item.At).hasItem = true
}

func (s *State) removeItem(p Point) {
	if _, ok := s.ItemAt(p); ok {
		i := s.itemIndex(p)
		s.Items = slices.Delete(s.Items, i, i+1)
		s.cell(p).hasItem = false
	}
}

func (s *State) take(snake *Snake, kind ItemKind) {
	switch kind {
	case Food:
		s.grow(snake, 1)
		snake.Hunger = 0
		if !snake.StandIn(s.Tick) {
			snake.Score++
		}
	case Grow:
		s.grow(snake, growCells)
	case Shrink:
		s.shorten(snake, min(len(snake.Body), max(StartLength, len(snake.Body)/2)))
	case Ghost:
		snake.GhostUntil = max(snake.GhostUntil, s.Tick+1+GhostTicks)
	}
}

// grow doubles the last cell, so the tail stays put for the next n ticks.
func (s *State) grow(snake *Snake, n int) {
	tail := snake.Body[len(snake.Body)-1]
	for range min(n, MaxLength-len(snake.Body)) {
		snake.Body = append(snake.Body, tail)
		s.cell(tail).bodies++
	}
}

func (s *State) shorten(snake *Snake, keep int) {
	s.vacate(snake.Body[keep:])
	snake.Body = snake.Body[:keep]
}
