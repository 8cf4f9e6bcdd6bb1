package bots_test

import (
	"cmp"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
)

type standIn struct{}

func (standIn) Move(s *game.State, seat game.Seat) game.Dir { return bots.StandIn(s, seat) }

const testBudget = 60

func newBot(name string, seed uint64) bots.Bot {
	var level bots.Level
	if level.UnmarshalText([]byte(name)) != nil {
		return standIn{}
	}
	return bots.New(level, bots.Options{Seed: seed, Budget: testBudget})
}

var (
	everyBot = []string{"easy", "normal", "hard", "stand-in"}
	// carefulBots make no mistakes on purpose.
	carefulBots = everyBot[1:]
)

// A match is bots at play under a referee.
type match struct {
	*game.State
	referee game.Referee
	bots    []bots.Bot
}

func newMatch(t testing.TB, rules game.Rules, m *game.Map, seed uint64, players ...bots.Bot) *match {
	snakes := make([]game.Snake, len(players))
	for i := range snakes {
		snakes[i].Seated, snakes[i].Team = true, uint8(i)%max(1, rules.Teams)
	}
	s, err := game.NewState(game.Position{Rules: rules, Map: m, Snakes: snakes})
	require.NoError(t, err)
	return &match{s, game.Referee{Rand: rand.New(rand.NewPCG(seed, 0)), Notice: 2, Pause: 2}, players}
}

func (m *match) step() {
	var f game.Frame
	for seat, bot := range m.bots {
		f.Moves[seat] = bot.Move(m.State, game.Seat(seat))
	}
	m.referee.Step(m.State, &f)
}

func (m *match) run(ticks int) *match {
	for range ticks {
		m.step()
	}
	return m
}

// picture reads a board. '#' is wall, '*' food, '-' a Shrink and '1' a portal. Snake 0
// has the head 'A' and snake 1 the head 'B'; each body cell is one of "^v<>", and points
// at the cell before it.
func picture(t testing.TB, rules game.Rules, rows ...string) game.Position {
	p := game.Position{Rules: rules, Round: 1, RoundStart: 1}
	layout := game.Layout{Width: len(rows[0]), Height: len(rows)}
	marks := map[game.Point]byte{}
	heads := map[byte]game.Point{}
	var portal []game.Point
	for y, row := range rows {
		for x, mark := range []byte(row) {
			at := game.Point{X: int16(x), Y: int16(y)}
			marks[at] = mark
			switch mark {
			case '#':
				layout.Walls = append(layout.Walls, at)
			case '*':
				p.Items = append(p.Items, game.Item{At: at})
			case '-':
				p.Items = append(p.Items, game.Item{At: at, Kind: game.Shrink})
			case '1':
				portal = append(portal, at)
			case 'A', 'B':
				heads[mark] = at
			}
		}
	}
	if portal != nil {
		layout.Portals = [][2]game.Point{[2]game.Point(portal)}
	}
	for i := range len(heads) {
		snake := game.Snake{Seated: true, Alive: true, Body: []game.Point{heads['A'+byte(i)]}}
		for j := 0; j < len(snake.Body); j++ {
			for _, d := range game.Dirs() {
				if behind := snake.Body[j].Add(d.Opposite()); marks[behind] == " ^>v<"[d] {
					snake.Body, snake.Heading = append(snake.Body, behind), cmp.Or(snake.Heading, d)
				}
			}
		}
		p.Snakes = append(p.Snakes, snake)
	}
	var err error
	p.Map, err = game.NewMap(layout)
	require.NoError(t, err)
	return p
}

// expectMove checks the move of snake 0 under several seeds.
func expectMove(t *testing.T, names []string, p game.Position, allowed ...game.Dir) {
	t.Helper()
	s, err := game.NewState(p)
	require.NoError(t, err)
	for _, name := range names {
		for seed := range uint64(5) {
			require.Contains(t, allowed, newBot(name, seed).Move(s, 0), name)
		}
	}
}
