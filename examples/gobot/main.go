// Gobot plays Snakewire until it is stopped:
//
//	go run ./examples/gobot ADDRESS ROOM
package main

import (
	"context"
	"log"
	"math"
	"os"
	"os/signal"
	"syscall"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/client"
	"github.com/snakewire/snakewire/game"
)

// Greedy takes the free cell that is nearest to food.
type Greedy struct{}

// Move returns the snake's move for the tick after s.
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

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gobot ADDRESS ROOM")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	err := client.Run(ctx, os.Args[1], Greedy{}, client.RunOptions{
		Dial: client.Options{Key: "gobot"}, // its name, and a rating of its own
		Join: client.JoinOptions{Room: os.Args[2]},
	})
	if err != nil {
		log.Fatal(err)
	}
}
