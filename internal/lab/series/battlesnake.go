package series

import (
	"math/rand/v2"
	"slices"

	"github.com/snakewire/snakewire/game"
)

const (
	standardSide = 11
	// foodChance is the percentage of ticks in which food falls though there is some.
	foodChance = 15
)

// Battlesnake is that game's standard game: 11×11 with hunger, and its own ways of
// placing snakes and food.
type Battlesnake struct{}

var (
	centre = game.Point{X: standardSide / 2, Y: standardSide / 2}
	// The first four snakes all start in corners, or all in the middles of sides.
	startCells = [2][4]game.Point{
		{{X: 1, Y: 1}, {X: 9, Y: 1}, {X: 1, Y: 9}, {X: 9, Y: 9}},
		{{X: 5, Y: 1}, {X: 1, Y: 5}, {X: 9, Y: 5}, {X: 5, Y: 9}},
	}
)

func (Battlesnake) begin(random *rand.Rand, seats []game.Snake) (*game.State, func(*game.Frame), error) {
	board, err := game.NewMap(game.Layout{Name: "standard", Width: standardSide, Height: standardSide})
	if err != nil {
		return nil, nil, err
	}
	p := game.Position{
		Rules: game.Rules{Mode: game.Classic, Rounds: 1, Hunger: true, TimeLimit: game.MaxTimeLimit},
		Map:   board, Round: 1, RoundStart: 1, Snakes: seats, Items: []game.Item{{At: centre}},
	}
	kind, order := random.IntN(2), random.Perm(4)
	for seat := range p.Snakes {
		snake, at := &p.Snakes[seat], startCells[(kind+seat/4)%2][order[seat%4]]
		snake.Alive, snake.Heading, snake.Start = true, game.Up, 1
		snake.Body = slices.Repeat([]game.Point{at}, game.StartLength)
		food := firstFoodCells(at)
		p.Items = append(p.Items, game.Item{At: food[random.IntN(len(food))]})
	}
	s, err := game.NewState(p)
	return s, func(frame *game.Frame) { stepWithFood(s, frame, random) }, err
}

// firstFoodCells lists the cells diagonal to a start that are on the edge but not in a corner.
func firstFoodCells(start game.Point) (cells []game.Point) {
	onEdge := func(n int16) bool { return n == 0 || n == standardSide-1 }
	for _, vertical := range []game.Dir{game.Up, game.Down} {
		for _, horizontal := range []game.Dir{game.Left, game.Right} {
			if p := start.Add(vertical).Add(horizontal); onEdge(p.X) != onEdge(p.Y) {
				cells = append(cells, p)
			}
		}
	}
	return cells
}

// stepWithFood plays the moves on a copy first, since where food may fall depends on them.
func stepWithFood(s *game.State, frame *game.Frame, random *rand.Rand) {
	after := s.Clone()
	after.Move(&frame.Moves)
	lucky := random.IntN(100) < foodChance
	if lucky || len(after.Items) == 0 {
		if cells := foodCells(after); len(cells) > 0 {
			frame.Events = append(frame.Events, game.Event{Kind: game.ItemAppears, At: cells[random.IntN(len(cells))]})
		}
	}
	s.Step(frame)
}

// foodCells lists the empty cells that no head is beside.
func foodCells(s *game.State) (cells []game.Point) {
	for i := range int16(standardSide * standardSide) {
		p := game.Point{X: i % standardSide, Y: i / standardSide}
		beside := func(snake game.Snake) bool { return snake.Alive && snake.Head().Distance(p) == 1 }
		if _, taken := s.ItemAt(p); !taken && !s.Occupied(p) && !slices.ContainsFunc(s.Snakes, beside) {
			cells = append(cells, p)
		}
	}
	return cells
}
