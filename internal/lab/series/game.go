package series

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
)

// A Game is the result of one game.
type Game struct {
	Seats []Seat
	Ticks int
}

// A Seat is how one entrant did in a game.
type Seat struct {
	// Entrant indexes Series.Entrants.
	Entrant int
	// Place counts from 1. Entrants that did equally well share one.
	Place int
	// Forfeited is set if its bot stopped answering, and its snake was taken off the board.
	Forfeited bool
	Pace      Pace
}

// Winner returns the entrant that took the first place alone, if one did.
func (g Game) Winner() (entrant int, ok bool) {
	firsts := 0
	for _, seat := range g.Seats {
		if seat.Place == 1 {
			entrant, firsts = seat.Entrant, firsts+1
		}
	}
	return entrant, firsts == 1
}

func (s Series) play(ctx context.Context, f fixture) (Game, error) {
	random := rand.New(rand.NewPCG(s.Seed, f.start))
	g := Game{Seats: make([]Seat, s.Players)}
	players, names := make([]player, s.Players), make([]string, s.Players)
	for seat, i := range f.entrants {
		g.Seats[seat].Entrant, names[seat] = i, s.Entrants[i].snakeName
		players[seat] = s.Entrants[i].join(ctx, random.Uint64())
		defer players[seat].leave()
	}
	state, step, err := s.Format.begin(random, newSeats(names...))
	if err != nil {
		return g, err
	}
	first, frames := state.Clone(), []game.Frame(nil)
	for {
		// The bots are shown the last state too, so that they learn how the game ended.
		frame := g.collectMoves(state, players)
		if err := context.Cause(ctx); err != nil {
			return g, err
		}
		if state.RoundEnd != 0 {
			break
		}
		step(&frame)
		if s.Record != "" {
			frames = append(frames, frame)
		}
	}
	g.judge(state)
	if s.Record != "" {
		err = s.save(f.number, g, first, frames)
	}
	return g, err
}

func newSeats(names ...string) (seats []game.Snake) {
	for i, name := range names {
		seats = append(seats, game.Snake{Seated: true, Player: game.Player{Name: name, Bot: true, Colour: uint8(i)}})
	}
	return seats
}

func (g *Game) collectMoves(s *game.State, players []player) (frame game.Frame) {
	for i, p := range players {
		seat, result, asked := game.Seat(i), &g.Seats[i], time.Now()
		frame.Moves[seat] = p.Move(s, seat)
		if s.Moving(seat) {
			result.Pace.Add(Pace{1, time.Since(asked)})
		}
		if p.forfeits() && !result.Forfeited {
			result.Forfeited = true
			frame.Events = append(frame.Events, game.Event{Kind: game.PlayerLeaves, Seat: seat})
		}
	}
	return frame
}

func (g *Game) judge(s *game.State) {
	g.Ticks = int(s.Tick)
	for i := range g.Seats {
		g.Seats[i].Place = 1
		for j := range g.Seats {
			if slices.Compare(g.merit(s, j), g.merit(s, i)) > 0 {
				g.Seats[i].Place++
			}
		}
	}
}

// merit orders the seats of a finished game: the living by length, then the dead by how long
// they lasted, then forfeits. In arena it is the score that counts.
func (g *Game) merit(s *game.State, seat int) []int {
	switch snake := &s.Snakes[seat]; {
	case g.Seats[seat].Forfeited:
		return []int{0}
	case s.Rules.Mode.DropIn():
		return []int{1, int(snake.Score)}
	case snake.Alive:
		return []int{2, len(snake.Body)}
	default:
		return []int{1, int(snake.Death.Tick)}
	}
}
