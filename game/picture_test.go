package game_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
)

// A picture has rows apart by white space, and these marks:
//
//	A B …    the heads of seats 0, 1, …; one with no body is coiled, and faces right
//	a b …    their bodies; where the order is in doubt, each cell is the first clockwise from up
//	* + - ?  food, grow, shrink, ghost
//	# 1 2    wall, and portal pairs
const itemMarks = "*+-?"

const up, right, down, left = game.Up, game.Right, game.Down, game.Left

type moves map[rune]game.Dir

func (m moves) all() (all game.Moves) {
	for mark, d := range m {
		all[seatOf(mark)] = d
	}
	return all
}

func seatOf(mark rune) game.Seat { return game.Seat(mark - 'A') }

func seats(marks string) (set game.SeatSet) {
	for _, mark := range marks {
		set = set.With(seatOf(mark))
	}
	return set
}

// An option changes a position from the usual: classic, with round 1 about to move in tick 1.
type option func(*game.Position)

func mode(m game.Mode) option { return func(p *game.Position) { p.Rules = game.DefaultRules(m) } }
func wrap(p *game.Position)   { p.Rules.Wrap = true }
func hunger(p *game.Position) { p.Rules.Hunger = true }

func timeLimit(ticks game.Tick) option { return func(p *game.Position) { p.Rules.TimeLimit = ticks } }
func atTick(t game.Tick) option        { return func(p *game.Position) { p.Tick = t } }

func with(mark rune, change func(*game.Snake)) option {
	return func(p *game.Position) { change(&p.Snakes[seatOf(mark)]) }
}

func standIn(mark rune) option {
	return with(mark, func(s *game.Snake) { s.StandInUntil = game.Never })
}

func teams(members ...string) option {
	return func(p *game.Position) {
		p.Rules.Teams = uint8(len(members))
		for team, marks := range members {
			for _, mark := range marks {
				p.Snakes[seatOf(mark)].Team = uint8(team)
			}
		}
	}
}

type board struct {
	*game.State
	t *testing.T
}

func newBoard(t *testing.T, picture string, options ...option) board {
	t.Helper()
	rows := strings.Fields(picture)
	cells := map[rune][]game.Point{}
	for y, row := range rows {
		require.Len(t, row, len(rows[0]))
		for x, mark := range row {
			cells[mark] = append(cells[mark], game.Point{X: int16(x), Y: int16(y)})
		}
	}
	layout := game.Layout{Width: len(rows[0]), Height: len(rows), Walls: cells['#']}
	for mark := '1'; cells[mark] != nil; mark++ {
		layout.Portals = append(layout.Portals, [2]game.Point(cells[mark]))
	}
	m, err := game.NewMap(layout)
	require.NoError(t, err)
	p := game.Position{Rules: game.DefaultRules(game.Classic), Map: m, Round: 1, RoundStart: 1}
	for kind, mark := range itemMarks {
		for _, at := range cells[mark] {
			p.Items = append(p.Items, game.Item{At: at, Kind: game.ItemKind(kind)})
		}
	}
	for mark := 'A'; cells[mark] != nil; mark++ {
		p.Snakes = append(p.Snakes, traceSnake(t, cells[mark][0], cells[unicode.ToLower(mark)]))
	}
	for _, change := range options {
		change(&p)
	}
	state, err := game.NewState(p)
	require.NoError(t, err)
	return board{state, t}
}

func traceSnake(t *testing.T, head game.Point, cells []game.Point) game.Snake {
	snake := game.Snake{Seated: true, Alive: true, Heading: right, Body: slices.Repeat([]game.Point{head}, game.StartLength)}
	if len(cells) > 0 {
		snake.Body = trace([]game.Point{head}, cells)
		require.NotNil(t, snake.Body, "the body of the head at %v is not one path", head)
		for _, d := range game.Dirs() {
			if snake.Body[1].Add(d) == head {
				snake.Heading = d
			}
		}
	}
	return snake
}

func trace(path, cells []game.Point) []game.Point {
	if len(path) > len(cells) {
		return path
	}
	for _, d := range game.Dirs() {
		if next := path[len(path)-1].Add(d); slices.Contains(cells, next) && !slices.Contains(path, next) {
			if whole := trace(append(path, next), cells); whole != nil {
				return whole
			}
		}
	}
	return nil
}

func (b board) snake(mark rune) *game.Snake { return &b.Snakes[seatOf(mark)] }

func (b board) step(m moves, events ...game.Event) {
	b.Step(&game.Frame{Moves: m.all(), Events: events})
}

// steer moves snake A, a tick for each direction, and lets no round end.
func (b board) steer(dirs ...game.Dir) {
	for _, d := range dirs {
		b.Move(&game.Moves{d})
	}
}

func (b board) wait(ticks int) {
	for range ticks {
		b.step(nil)
	}
}

// expect draws heads over bodies, and bodies over the rest.
func (b board) expect(picture string) {
	b.t.Helper()
	rows := make([][]byte, b.Map.Height())
	for y := range rows {
		for x := range b.Map.Width() {
			rows[y] = append(rows[y], b.ground(game.Point{X: int16(x), Y: int16(y)}))
		}
	}
	for seat, snake := range b.Snakes {
		if snake.Alive {
			for _, p := range snake.Body {
				rows[p.Y][p.X] = 'a' + byte(seat)
			}
		}
	}
	for seat, snake := range b.Snakes {
		if snake.Alive {
			rows[snake.Head().Y][snake.Head().X] = 'A' + byte(seat)
		}
	}
	var got []string
	for _, row := range rows {
		got = append(got, string(row))
	}
	assert.Equal(b.t, strings.Join(strings.Fields(picture), "\n"), strings.Join(got, "\n"))
}

func (b board) ground(p game.Point) byte {
	if b.Occupied(p) {
		return '!' // a snake is drawn over this, unless the index is stale
	}
	if kind, ok := b.ItemAt(p); ok {
		return itemMarks[kind]
	}
	if b.Wall(p) {
		return '#'
	}
	if pair, ok := b.Map.Portal(p); ok {
		return '1' + byte(pair)
	}
	return '.'
}

// deaths gives the cause for each dead snake, and the killer if any: "wall", "body B".
type deaths map[rune]string

func (b board) expectDeaths(want deaths) {
	b.t.Helper()
	var got deaths
	for seat, snake := range b.Snakes {
		if snake.Alive {
			continue
		}
		if got == nil {
			got = deaths{}
		}
		got['A'+rune(seat)] = snake.Death.Cause.String()
		if snake.Death.By != game.NoSeat {
			got['A'+rune(seat)] += " " + string('A'+rune(snake.Death.By))
		}
	}
	assert.Equal(b.t, want, got)
}

func expectStep(t *testing.T, name, before string, m moves, after string, dead deaths, options ...option) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		b := newBoard(t, before, options...)
		b.step(m)
		b.expect(after)
		b.expectDeaths(dead)
	})
}

func newReferee(seed uint64) *game.Referee {
	return &game.Referee{Rand: rand.New(rand.NewPCG(seed, 0)), Notice: 4, Pause: 3}
}

// newMatch seats the players in a match about to begin, dealt into the teams in turn.
func newMatch(t require.TestingT, rules game.Rules, m *game.Map, players int) *game.State {
	p := game.Position{Rules: rules, Map: m}
	for seat := range uint8(players) {
		p.Snakes = append(p.Snakes, game.Snake{Seated: true, Player: game.Player{Team: seat % max(1, rules.Teams)}})
	}
	state, err := game.NewState(p)
	require.NoError(t, err)
	return state
}

func openMap(t require.TestingT, width, height int) *game.Map {
	m, err := game.NewMap(game.Layout{Width: width, Height: height})
	require.NoError(t, err)
	return m
}
