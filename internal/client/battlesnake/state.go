package battlesnake

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/format/text"
)

// A seating has the IDs of a game's snakes by seat, so that each keeps its seat as others die.
type seating []string

// stateOf is the reverse of describe. It also returns the seat of the snake that is asked.
func stateOf(r *request, seats *seating) (*game.State, game.Seat, error) {
	board, err := mapOf(r)
	if err != nil {
		return nil, 0, err
	}
	turn := game.Tick(min(max(r.Turn, 0), int(game.MaxTimeLimit)))
	p := game.Position{Rules: rulesOf(r.Game.Ruleset.Name), Map: board, Tick: turn, Round: 1, RoundStart: 1}
	var squads []string
	for _, from := range r.Board.Snakes {
		seat := indexOrAdd((*[]string)(seats), from.ID, game.MaxSeats)
		if seat < 0 {
			return nil, 0, fmt.Errorf("the game has more than %d snakes", game.MaxSeats)
		}
		p.Snakes = append(p.Snakes, make([]game.Snake, len(*seats)-len(p.Snakes))...)
		p.Snakes[seat] = game.Snake{
			Player: game.Player{Name: text.Name(from.Name), Colour: uint8(seat), Team: uint8(max(0, indexOrAdd(&squads, from.Squad, game.MaxTeams)))},
			Seated: true, Alive: true, Heading: game.Up, Start: 1, Hunger: uint8(fullHealth - min(max(from.Health, 0), fullHealth)),
		}
		for _, cell := range from.Body {
			p.Snakes[seat].Body = append(p.Snakes[seat].Body, toPoint(r, cell))
		}
	}
	if len(squads) > 1 {
		p.Rules.Teams = uint8(len(squads))
	}
	for _, cell := range r.Board.Food {
		p.Items = append(p.Items, game.Item{At: toPoint(r, cell)})
	}
	s, err := game.NewState(p)
	if err != nil {
		return nil, 0, err
	}
	setHeadings(s)
	you := slices.Index(*seats, r.You.ID)
	if you < 0 || s.Snake(game.Seat(you)) == nil {
		return nil, 0, errors.New("the snake that is asked is not on the board")
	}
	return s, game.Seat(you), nil
}

// indexOrAdd returns -1 for a new name in a list that is full.
func indexOrAdd(names *[]string, name string, most int) int {
	if !slices.Contains(*names, name) && len(*names) < most {
		*names = append(*names, name)
	}
	return slices.Index(*names, name)
}

func rulesOf(name string) game.Rules {
	rules := game.DefaultRules(game.Classic)
	if strings.Contains(name, "constrictor") {
		rules = game.DefaultRules(game.Trails)
	}
	rules.Rounds, rules.TimeLimit = 1, game.MaxTimeLimit
	rules.Wrap, rules.Hunger = strings.Contains(name, "wrapped"), !rules.Mode.KeepsTail()
	return rules
}

// mapOf makes a wall of each hazard that would kill the snake now. A cell may be listed more than
// once, and then hurts that many times.
func mapOf(r *request) (*game.Map, error) {
	layout := game.Layout{Name: text.Name(r.Game.Map), Width: r.Board.Width, Height: r.Board.Height}
	damage, each := map[game.Point]int{}, min(r.Game.Ruleset.Settings.HazardDamagePerTurn, fullHealth)
	deadly := max(1, r.You.Health-1) // a move costs one too
	for _, cell := range r.Board.Hazards {
		p := toPoint(r, cell)
		before := damage[p]
		damage[p] += each
		if p.X >= 0 && before < deadly && damage[p] >= deadly {
			layout.Walls = append(layout.Walls, p)
		}
	}
	return game.NewMap(layout)
}

// setHeadings points each snake away from its neck.
func setHeadings(s *game.State) {
	for i := range s.Snakes {
		for _, d := range game.Dirs() {
			if snake := &s.Snakes[i]; !snake.Coiled() && s.Next(snake.Body[1], d) == snake.Head() {
				snake.Heading = d
			}
		}
	}
}

// toPoint returns (-1, -1) for any cell that is off the board.
func toPoint(r *request, c coord) game.Point {
	if c.X < 0 || c.Y < 0 || c.X >= r.Board.Width || c.Y >= r.Board.Height {
		return game.Point{X: -1, Y: -1}
	}
	return game.Point{X: int16(c.X), Y: int16(r.Board.Height - 1 - c.Y)}
}
