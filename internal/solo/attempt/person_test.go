package attempt_test

import (
	"math/rand/v2"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/solo/stage"
	"github.com/snakewire/snakewire/internal/steer/hazard"
)

const (
	// lookTime is how long a person takes to find the next meal, and turnTime to follow one turn with another.
	lookTime, turnTime = 400 * time.Millisecond, 200 * time.Millisecond
	// A turn is a tick late with a chance of slip in a tick's length: one in ten at 120 ms.
	slip = 12 * time.Millisecond
	// care is how many times rarer that is in front of a wall, where it is fatal.
	care = 5
	// One in surprise of the snakes that cut in front is seen too late.
	surprise = 3
)

// A person is the normal bot with slow eyes and imperfect fingers. It is a model to set medals by.
type person struct {
	bots.Bot
	stage   *stage.Stage
	random  *rand.Rand
	score   uint32
	readyAt game.Tick
}

func newPerson(s *stage.Stage, seed uint64) *person {
	return &person{Bot: bots.New(bots.Normal, bots.Options{Seed: seed}), stage: s, random: rand.New(rand.NewPCG(seed, 1))}
}

func (p *person) Move(s *game.State, seat game.Seat) game.Dir {
	if !s.Moving(seat) {
		return game.Straight
	}
	me, move := s.Snake(seat), p.Bot.Move(s, seat).Plain()
	if me.Score != p.score {
		p.score, p.readyAt = me.Score, s.Tick+p.stage.Ticks(lookTime)
	}
	ahead, odds := s.Next(me.Head(), me.Heading), int(p.stage.Period/slip)
	danger := hazard.Fatal(s, seat, ahead)
	if danger {
		odds *= care
	}
	for i, other := range s.Snakes {
		if game.Seat(i) != seat && other.Alive && other.Head() == ahead {
			odds = surprise
		}
	}
	if move == me.Heading || !danger && s.Tick < p.readyAt || p.random.IntN(odds) == 0 {
		return me.Heading
	}
	p.readyAt = s.Tick + p.stage.Ticks(turnTime)
	return move
}
