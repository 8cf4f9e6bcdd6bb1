package fairness

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/lab/sim"
	"github.com/snakewire/snakewire/internal/steer/guess"
	"github.com/snakewire/snakewire/internal/transport/sender"
)

// keptTicks covers the longest reaction, on top of the lag of the worst link.
const keptTicks = 32

// A person is the bot normal at a keyboard. It knows only its client's forecast, and decides at
// a random moment in the last half of each tick.
type person struct {
	world    *sim.World
	client   *sim.Client
	bot      bots.Bot
	random   *rand.Rand
	reaction time.Duration
	noGuess  bool
	// peeks is set for a cheat that has the frames before its client does.
	peeks bool
	dead  bool

	// With a reaction time, these keep what came when, and the way that the own snake went.
	confirmed guess.History
	arrivals  []arrival
	courses   [keptTicks]game.Dir
}

type arrival struct {
	at   time.Duration
	tick game.Tick
}

func newPerson(w *sim.World, c *sim.Client, seed uint64, t Test) *person {
	p := &person{
		world: w, client: c, reaction: t.Reaction, noGuess: t.Without.Has(sender.NoGuess),
		bot: bots.New(bots.Normal, bots.Options{Seed: seed}), random: rand.New(rand.NewPCG(seed, 0)),
	}
	c.NoKeys, c.OnStep, c.OnConfirm = true, p.onStep, p.onConfirm
	return p
}

func (p *person) onStep(tick game.Tick) {
	if p.dead {
		return
	}
	core := p.client.Player
	// The clock stretches and shortens its ticks, so half of this one is not half a period.
	half := max(core.NextStep().Sub(p.client.Now())/2, 1)
	p.world.After(half+time.Duration(p.random.Int64N(int64(half))), func() {
		p.client.Do(func(now time.Time) {
			core.Advance(now)
			s, seat := core.Forecast()
			if s == nil || core.Tick() != tick || !s.Moving(seat) {
				return
			}
			if dir := p.bot.Move(p.knowledge(s, seat), seat); dir != s.Snakes[seat].Heading {
				core.Press(now, 0, dir)
			}
		})
	})
}

// knowledge returns the board as the person knows it, given the one on the screen.
func (p *person) knowledge(screen *game.State, seat game.Seat) *game.State {
	if p.reaction > 0 {
		return p.delayed(screen, seat)
	}
	for s := range p.world.Server.Host.Matches() {
		if p.peeks && s.Tick == screen.Tick {
			return s
		}
	}
	return screen
}

func (p *person) onConfirm(s *game.State) {
	p.dead = !slices.ContainsFunc(s.Snakes, func(snake game.Snake) bool { return snake.Alive && snake.Name == p.client.Name })
	if p.reaction == 0 {
		return
	}
	if n := len(p.arrivals); n > 0 && s.Tick < p.arrivals[n-1].tick { // a new match
		p.arrivals = nil
	}
	p.confirmed.Record(s, keptTicks)
	p.arrivals = append(p.arrivals, arrival{p.world.Now(), s.Tick})
}

// delayed forecasts the others from the frames that had come a reaction time ago, around the
// way that the own snake has gone since.
func (p *person) delayed(screen *game.State, seat game.Seat) *game.State {
	p.courses[screen.Tick%keptTicks] = screen.Snakes[seat].Course()
	for len(p.arrivals) > 1 && p.arrivals[1].at <= p.world.Now()-p.reaction {
		p.arrivals = p.arrivals[1:]
	}
	if len(p.arrivals) == 0 || p.confirmed.At(p.arrivals[0].tick) == nil {
		return screen
	}
	past, err := game.NewState(*p.confirmed.At(p.arrivals[0].tick))
	if err != nil || past.Round != screen.Round || past.Snake(seat) == nil {
		return screen
	}
	var plan []game.Moves
	for t := past.Tick + 1; t <= screen.Tick; t++ {
		var moves game.Moves
		moves[seat] = p.courses[t%keptTicks]
		if s := p.confirmed.At(t); s != nil {
			moves[seat] = s.Snakes[seat].Course()
		}
		plan = append(plan, moves)
	}
	for ; len(plan) > 0; plan = plan[1:] {
		if p.noGuess {
			past.Move(&plan[0])
		} else {
			guess.Step(past, game.SeatSet(0).With(seat), plan)
		}
	}
	if past.Moving(seat) && past.Snakes[seat].Head() == screen.Snakes[seat].Head() {
		return past
	}
	// The own snake ran into one that has since gone, or was swerved. It is where the screen has it.
	past.Snakes[seat] = screen.Snakes[seat]
	s, err := game.NewState(past.Position)
	if err != nil {
		return screen
	}
	return s
}
