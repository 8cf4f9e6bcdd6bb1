// Package positions steps positions given as JSON, so that another engine can check ours.
package positions

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/snakewire/snakewire/game"
)

// maxLine fits the most snakes at their greatest length.
const maxLine = 4 << 20

type before struct {
	Width, Height int
	Wrap          bool
	Food          [][]int16
	Snakes        []struct {
		Body [][]int16
		Move string
	}
}

type after struct {
	Food   [][2]int16   `json:"food"`
	Snakes []snakeAfter `json:"snakes"`
}

type snakeAfter struct {
	Alive bool       `json:"alive"`
	Body  [][2]int16 `json:"body,omitempty"`
	Cause string     `json:"cause,omitempty"`
}

// StepAll reads one position a line and writes the one that follows it.
func StepAll(in io.Reader, out io.Writer) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if line == "" {
			continue
		}
		next, err := step(line)
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		if err := json.NewEncoder(out).Encode(next); err != nil {
			return err
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("line %d: %w (a line may have %d bytes)", number, err, maxLine)
	}
	return nil
}

func step(line string) (after, error) {
	var b before
	if err := json.Unmarshal([]byte(line), &b); err != nil {
		return after{}, fmt.Errorf("not a position: %w", err)
	}
	state, err := b.state()
	if err != nil {
		return after{}, err
	}
	var frame game.Frame
	dirs := game.Dirs()
	for seat, snake := range b.Snakes {
		i := slices.IndexFunc(dirs[:], func(d game.Dir) bool { return d.String() == snake.Move })
		if i < 0 {
			return after{}, fmt.Errorf("snake %d has the move %q; it must be up, right, down or left", seat, snake.Move)
		}
		frame.Moves[seat] = dirs[i]
	}
	state.Step(&frame)
	return describe(state), nil
}

func (b before) state() (*game.State, error) {
	board, err := game.NewMap(game.Layout{Width: b.Width, Height: b.Height})
	if err != nil {
		return nil, err
	}
	p := game.Position{Rules: game.DefaultRules(game.Classic), Map: board, Round: 1}
	p.Rules.Wrap = b.Wrap
	food, err := points(b.Food)
	if err != nil {
		return nil, err
	}
	for _, at := range food {
		p.Items = append(p.Items, game.Item{At: at})
	}
	for _, snake := range b.Snakes {
		body, err := points(snake.Body)
		if err != nil {
			return nil, err
		}
		p.Snakes = append(p.Snakes, game.Snake{Seated: true, Alive: true, Body: body, Heading: game.Up})
	}
	state, err := game.NewState(p)
	if err != nil {
		return nil, err
	}
	for seat := range p.Snakes {
		snake := &p.Snakes[seat]
		if snake.Coiled() {
			continue
		}
		snake.Heading = game.Straight
		for _, d := range game.Dirs() {
			if state.Next(snake.Body[1], d) == snake.Head() {
				snake.Heading = d
			}
		}
		if snake.Heading == game.Straight {
			return nil, fmt.Errorf("the head of snake %d is not beside its second cell", seat)
		}
	}
	return game.NewState(p)
}

func points(pairs [][]int16) (points []game.Point, err error) {
	for _, pair := range pairs {
		if len(pair) != 2 {
			return nil, fmt.Errorf("the point %v must be [x, y]", pair)
		}
		points = append(points, game.Point{X: pair[0], Y: pair[1]})
	}
	return points, nil
}

func describe(state *game.State) after {
	a := after{Food: [][2]int16{}, Snakes: make([]snakeAfter, len(state.Snakes))}
	for _, item := range state.Items {
		a.Food = append(a.Food, [2]int16{item.At.X, item.At.Y})
	}
	for seat, snake := range state.Snakes {
		if !snake.Alive {
			a.Snakes[seat].Cause = snake.Death.Cause.String()
			continue
		}
		a.Snakes[seat].Alive = true
		for _, p := range snake.Body {
			a.Snakes[seat].Body = append(a.Snakes[seat].Body, [2]int16{p.X, p.Y})
		}
	}
	return a
}
