// Package attempt plays a stage once: its bots, its script and its goal. It needs no server and
// no clock, so the same moves always give the same game.
package attempt

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/solo/stage"
)

// Seat is the player's.
const Seat game.Seat = 0

const (
	// startNotice is the countdown to a start. A newcomer first has to find their snake.
	startNotice, firstNotice = 2 * time.Second, 4 * time.Second
	// How long a round's end, or a death in an arena, stays on screen.
	roundPause, deathPause = 2 * time.Second, time.Second
)

var botNames = []string{"Adder", "Boa", "Cobra", "Mamba", "Krait", "Viper", "Taipan", "Racer", "Garter", "Python", "Habu"}

// An Ending says why an attempt is over.
type Ending string

// The endings.
const (
	// Playing is no ending yet.
	Playing Ending = ""
	// Reached is a race that was won.
	Reached Ending = "reached"
	Died    Ending = "died"
	// Spent is a race that has cost more than bronze allows.
	Spent Ending = "spent"
	// Finished is a game that has run its time, or its rounds.
	Finished Ending = "finished"
)

// An Attempt is a stage in play. Read its fields freely.
type Attempt struct {
	Stage  *stage.Stage
	State  *game.State
	Ending Ending
	Deaths int
	// Bots steer the other snakes, by seat. Nobody steers the player's.
	Bots []bots.Bot

	referee game.Referee
	colour  uint8
	// start is the first tick in which the player moves.
	start game.Tick
	// counts has the measures that the state does not keep.
	counts map[stage.Measure]int
	script script
	keys   []game.Dir
	// boostUntil is the first tick in which the player is not meant to boost.
	boostUntil game.Tick
	// result stands still once there is an ending.
	result stage.Result
}

// New returns an attempt at the beginning of its countdown.
func New(s *stage.Stage, p game.Player) *Attempt {
	state, err := game.NewState(game.Position{Rules: s.Rules, Map: s.Map})
	if err != nil {
		panic(err) // the stage has checked both
	}
	a := &Attempt{Stage: s, State: state, Bots: []bots.Bot{nil}, colour: p.Colour, counts: map[stage.Measure]int{}}
	a.referee = game.Referee{Rand: rand.New(rand.NewPCG(s.Seed, 0)), Notice: s.Ticks(startNotice), Pause: s.Ticks(roundPause)}
	if s.Rules.Mode.DropIn() {
		a.referee.Pause = s.Ticks(deathPause)
	}
	opening := a.referee
	if s.Kind == stage.FirstGame {
		opening.Notice = s.Ticks(firstNotice)
	}
	joins := slices.Concat([]game.Event{{Kind: game.PlayerJoins, Seat: Seat, Player: p}}, a.join(s.Allies, false), a.join(s.Rivals, true))
	opening.Step(state, &game.Frame{Events: joins})
	a.start = state.RoundStart

	// The round began by clearing the board, so the stage's items come a tick later.
	var items game.Frame
	for _, item := range s.Items {
		items.Events = append(items.Events, game.Event{Kind: game.ItemAppears, At: item.At, Item: item.Kind})
	}
	a.referee.Step(state, &items)
	a.judge()
	return a
}

// join makes bots, and returns the events that seat them.
func (a *Attempt) join(levels []bots.Level, rivals bool) (events []game.Event) {
	for _, level := range levels {
		n := len(a.Bots)
		p := game.Player{Name: botNames[(n-1)%len(botNames)], Colour: uint8(n), Bot: true}
		if p.Colour == a.colour {
			p.Colour = 0
		}
		if rivals && a.Stage.Rules.Teams > 0 {
			p.Team = 1
		}
		a.Bots = append(a.Bots, bots.New(level, bots.Options{Seed: a.Stage.Seed*game.MaxSeats + uint64(n)}))
		events = append(events, game.Event{Kind: game.PlayerJoins, Seat: game.Seat(n), Player: p})
	}
	return events
}

// Snake returns the player's.
func (a *Attempt) Snake() *game.Snake { return &a.State.Snakes[Seat] }

// Begun reports whether the player's snake has moved.
func (a *Attempt) Begun() bool { return a.State.Tick >= a.start }

// Step plays a tick in which the player makes a move, and returns its frame. After the ending it
// changes only the board, so that a death can be seen out.
func (a *Attempt) Step(move game.Dir) *game.Frame {
	s, frame := a.State, new(game.Frame)
	for i, bot := range a.Bots {
		seat, dir := game.Seat(i), move
		if !s.Moving(seat) {
			continue
		}
		if seat != Seat {
			dir = bot.Move(s, seat)
		}
		if snake := s.Snake(seat); dir != snake.Course() && snake.CanFace(dir.Plain()) {
			frame.Moves[seat] = dir
		}
	}
	frame.Events = a.runScript()
	moved, heading, items := s.Moving(Seat), a.Snake().Heading, slices.Clone(s.Items)
	a.referee.Step(s, frame)
	if a.Ending != Playing {
		return frame
	}
	if moved {
		a.countMove(heading, items)
	}
	if s.RoundEnd == s.Tick && !s.Winners.Has(Seat) {
		a.counts[stage.Losses]++
	}
	a.judge()
	return frame
}

// countMove counts what the player's move did, given the heading and the items before it.
func (a *Attempt) countMove(heading game.Dir, items []game.Item) {
	me := a.Snake()
	if me.Heading != heading && a.State.Tick > me.Start {
		a.counts[stage.Turns]++
	}
	for _, item := range items {
		switch {
		case item.At != me.Head() && (!me.Boosting || item.At != me.Body[1]):
		case item.Kind == game.Food:
			a.counts[stage.Meals]++
		default:
			a.counts[stage.Pickups]++
		}
	}
	if !me.Alive {
		a.Deaths++
		return
	}
	a.counts[stage.Outlived] = 0
	for _, snake := range a.State.Snakes {
		if !snake.Alive {
			a.counts[stage.Outlived]++
		}
	}
}

// Measure returns a measure as it stands. Times are in seconds, to a tenth.
func (a *Attempt) Measure(m stage.Measure) float64 {
	switch me := a.Snake(); m {
	case stage.Points:
		return float64(me.Score)
	case stage.Length:
		return float64(max(me.Longest, game.StartLength))
	case stage.Kills:
		return float64(me.Kills)
	case stage.Rounds:
		return float64(me.Wins)
	case stage.Seconds, stage.Survived:
		played := time.Duration(max(a.State.Tick+1, a.start)-a.start) * a.Stage.Period
		return math.Round(played.Seconds()*10) / 10
	}
	return float64(a.counts[m])
}

// Result returns the result, or before the ending what it would be now.
func (a *Attempt) Result() stage.Result { return a.result }

func (a *Attempt) judge() {
	g := a.Stage.Goal
	a.result = g.Judge(a.Measure(g.Count), a.Measure(g.Cost))
	switch {
	case g.IsRace() && a.result.Medal > stage.NoMedal:
		a.Ending = Reached
	case a.Deaths > 0 && !a.Stage.Respawn && g.Count != stage.Rounds:
		a.Ending = Died
	case a.State.Over:
		a.Ending = Finished
	case g.IsRace() && g.MedalFor(a.Measure(g.Cost)) == stage.NoMedal:
		a.Ending = Spent
	}
}
