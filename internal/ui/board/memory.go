package board

import (
	"image"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
)

// mealTicks is how long a meal shows as a lump in the snake that passes over it.
const mealTicks = 30

// A memory is what a view does not say: how it differs from those before.
type memory struct {
	board *game.Map
	tick  game.Tick
	round uint8
	focus game.Seat
	// camera is the top left cell in view. It last moved in tick scrolledIn.
	camera     image.Point
	scrolledIn game.Tick

	ground ground
	items  []game.Item
	meals  []meal
	own    [game.MaxSeats]ownSnake

	stoodIn        bool
	backAt         time.Time
	transport      player.Transport
	transportSince time.Time
}

type meal struct {
	game.Item
	seat game.Seat
	tick game.Tick
}

// An ownSnake is a predicted snake as it was last drawn.
type ownSnake struct {
	body  []game.Point
	start game.Tick
	// undone are the cells that a rollback took it off, at undoneAt.
	undone   []game.Point
	undoneAt time.Time
}

func (s *scene) remember() {
	if s.board != s.state.Map || s.state.Tick < s.tick {
		*s.memory = memory{board: s.state.Map, focus: game.NoSeat, transport: s.transport, transportSince: s.transportSince}
	}
	if s.state.Tick != s.tick {
		s.noteMeals()
	}
	s.tick, s.round, s.items = s.state.Tick, s.state.Round, append(s.items[:0], s.state.Items...)

	standIn := false
	for _, seat := range s.room.Seats {
		if snake := s.state.Snake(seat); snake != nil {
			s.noteRollback(seat, snake)
			standIn = standIn || snake.StandIn(s.match.Tick)
		}
	}
	if s.stoodIn && !standIn {
		s.backAt = s.now
	}
	s.stoodIn = standIn
	if s.transport != s.view.Link.Transport {
		s.transport, s.transportSince = s.view.Link.Transport, s.now
	}
}

// noteMeals finds the items that have gone from under a head.
func (s *scene) noteMeals() {
	s.meals = slices.DeleteFunc(s.meals, func(m meal) bool { return s.state.Tick >= m.tick+mealTicks })
	passed := int(s.state.Tick - s.tick)
	if s.state.Round != s.round || passed > 3 {
		return
	}
	for _, item := range s.items {
		if _, there := s.state.ItemAt(item.At); there {
			continue
		}
		for seat, snake := range s.state.Snakes {
			if snake.Alive && slices.Contains(snake.Body[:min(passed, len(snake.Body))], item.At) {
				s.meals = append(s.meals, meal{item, game.Seat(seat), s.state.Tick})
			}
		}
	}
}

// noteRollback sees one in a head that was drawn where the snake has now not been.
func (s *scene) noteRollback(seat game.Seat, snake *game.Snake) {
	own, body := &s.own[seat], s.body(seat)
	if len(own.body) > 0 && len(body) > 0 && own.start == snake.Start && !slices.Contains(body, own.body[0]) {
		own.undone, own.undoneAt = own.undone[:0], s.now
		for _, p := range own.body {
			if slices.Contains(body, p) {
				break
			}
			own.undone = append(own.undone, p)
		}
	}
	own.body, own.start = append(own.body[:0], body...), snake.Start
}
