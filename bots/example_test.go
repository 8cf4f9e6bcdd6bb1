package bots_test

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

// Greedy takes the free cell that is nearest to food.
type Greedy struct{}

func (Greedy) Move(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	me := s.Snake(seat)
	move, nearest := bots.StandIn(s, seat), math.MaxInt
	for _, d := range game.Dirs() {
		to := s.Next(me.Head(), d)
		if !me.CanFace(d) || s.WallAt(to, s.Tick+1) || s.Occupied(to) {
			continue
		}
		for _, item := range s.Items {
			if steps := to.Distance(item.At); item.Kind == game.Food && steps < nearest {
				move, nearest = d, steps
			}
		}
	}
	return move
}

// A bot of your own plays a match against a built-in one.
func Example() {
	players := []bots.Bot{Greedy{}, bots.New(bots.Normal, bots.Options{Seed: 1})}
	s, err := game.NewState(game.Position{
		Rules: game.DefaultRules(game.Classic),
		Map:   game.DefaultMap(),
		Snakes: []game.Snake{
			{Seated: true, Player: game.Player{Name: "greedy"}},
			{Seated: true, Player: game.Player{Name: "normal", Colour: 1}},
		},
	})
	if err != nil {
		panic(err)
	}
	referee := game.Referee{Rand: rand.New(rand.NewPCG(1, 1)), Notice: 1}
	for !s.Over {
		var frame game.Frame
		for seat, bot := range players {
			frame.Moves[seat] = bot.Move(s, game.Seat(seat))
		}
		referee.Step(s, &frame)
	}
	for seat, snake := range s.Snakes {
		if s.Winners.Has(game.Seat(seat)) {
			fmt.Println(snake.Name, "takes the match")
		}
	}
	// Output: normal takes the match
}
