package board

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/theme"
)

// path returns a body from its head back. Each letter leads one cell toward the tail.
func path(x, y int16, ways string) []game.Point {
	body := []game.Point{{X: x, Y: y}}
	for _, way := range ways {
		body = append(body, body[len(body)-1].Add(map[rune]game.Dir{'u': game.Up, 'r': game.Right, 'd': game.Down, 'l': game.Left}[way]))
	}
	return body
}

// coiled crowds the map "portals" with snakes that touch themselves and each other.
func coiled(s *fixture) {
	position := game.Position{Rules: s.state.Rules, Map: s.state.Map}
	for seat, snake := range []struct {
		name string
		body []game.Point
	}{
		{"ada", path(21, 5, "lllldrrrrdlllldrrr")},
		{"Mia", path(22, 5, "dddddruuuuurdd")},
		{"Milo", path(5, 1, "rrrrrrdlllllldrrrr")},
		{"Mamba", path(34, 12, "uuuulddddluuuulddd")},
		{"Zoë", path(4, 10, "lldddrrrrrruuuulllll")},
		{"bot1", path(27, 19, "llllllurrrrrrrrdd")},
		{"bot2", path(33, 1, "ddlulldd")},
		{"Eve", path(12, 18, "rr")},
	} {
		player := s.state.Snakes[seat].Player
		player.Name = snake.name
		heading := game.Up
		for snake.body[1].Add(heading) != snake.body[0] {
			heading++
		}
		position.Snakes = append(position.Snakes, game.Snake{Player: player, Seated: true, Alive: true, Body: snake.body, Heading: heading})
	}
	var err error
	s.state, err = game.NewState(position)
	require.NoError(s.t, err)
	s.state.Tick, s.state.Round = 100, 1
	for i, kind := range []game.ItemKind{game.Food, game.Grow, game.Food, game.Shrink, game.Food, game.Ghost, game.Food} {
		s.state.Items = append(s.state.Items, game.Item{Kind: kind, At: game.Point{X: int16(2 + 5*i), Y: int16(17 * (i % 2))}})
	}
	s.view.Match.State = s.state
	s.lagBy(0)
	s.now = s.now.Add(period - 1)
}

// inEveryLook draws the coiled snakes in each theme and depth, at the two sizes that most people have.
func inEveryLook(t *testing.T, test func(s *fixture, look string)) {
	for _, size := range [][2]int{{80, 24}, {120, 30}} {
		s := newFixture(t, setup{rules: arena, board: "portals", snakes: 8, w: size[0], h: size[1]})
		for _, name := range theme.Names("") {
			for depth := theme.NoColour; depth <= theme.TrueColour; depth++ {
				coiled(s)
				s.o.Theme, s.view.Match.Emotes = loadTheme(t, name).Fit(depth, true), nil
				s.draw()
				test(s, fmt.Sprintf("%s at depth %d and %v", name, depth, size))
			}
		}
	}
}

// at returns the characters of a cell, and the background of the first.
func (s *fixture) at(p game.Point) (text string, bg tcell.Color) {
	at := s.context.CharsOf(p).Min
	left, style, _ := s.screen.Get(at.X, at.Y)
	right, _, _ := s.screen.Get(at.X+1, at.Y)
	fg, bg, attributes := style.Decompose()
	if attributes&tcell.AttrReverse != 0 {
		bg = fg | tcell.ColorWhite
	}
	return left + right, bg
}

// area returns the characters of some cells, row by row.
func (s *fixture) area(x, y, w, h int16) (rows []string) {
	s.draw()
	for dy := range h {
		row := ""
		for dx := range w {
			text, _ := s.at(game.Point{X: x + dx, Y: y + dy})
			row += text
		}
		rows = append(rows, row)
	}
	return rows
}

func TestEveryHeadShowsWhereItPoints(t *testing.T) {
	inEveryLook(t, func(s *fixture, look string) {
		for seat := range 2 {
			want := []string{"▲", "►", "▼", "◄"}
			if s.o.Theme.ASCII {
				want = [][]string{{"^", ">", "v", "<"}, {`/\`, "@}", `\/`, "{@"}}[seat]
			}
			for i, heading := range game.Dirs() {
				shown := &s.view.Match.Snakes[seat]
				shown.Heading = heading
				s.draw()
				text, _ := s.at(shown.Body[0])
				assert.Equal(t, want[i], strings.TrimSpace(text), look)
			}
		}
	})
}

func TestNoOtherSnakeHasTheBackgroundOfMyHead(t *testing.T) {
	inEveryLook(t, func(s *fixture, look string) {
		_, mine := s.at(s.view.Match.Snakes[0].Body[0])
		for _, other := range s.view.Match.Snakes[1:] {
			for _, p := range other.Body {
				_, bg := s.at(p)
				require.NotEqual(t, mine, bg, look)
			}
		}
	})
}

func TestACoilShowsHowItRuns(t *testing.T) {
	for want, set := range map[string]setup{`
◄ Ml▆▆▆▆▆▆▆▆▆▖
▆▆▆▆▆▆▆▆▆▆▆▆ ▌
  ▆▆▆▆▆▆▆▖    `: {}, `
{@Ml----=---. 
.-=---=---=-' 
'---=----     `: {theme: "ascii"}, `
◄ Ml════=═══╗ 
╔═=═══=═══=═╝ 
╚═══=════     `: {depth: new(theme.NoColour)}} {
		set.board, set.snakes = "portals", 8
		s := newFixture(t, set)
		coiled(s)
		s.o.ReducedMotion = true
		assert.Equal(t, want, "\n"+strings.Join(s.area(5, 1, 7, 3), "\n"))
	}
}

func TestEachKindOfThingHasCharactersOfItsOwn(t *testing.T) {
	inEveryLook(t, func(s *fixture, look string) {
		portal := s.state.Map.Layout().Portals[0][0]
		assert.Regexp(t, `▐A▌|\[A\]`, s.area(portal.X-1, portal.Y, 2, 1)[0], look)
		for _, item := range s.state.Items {
			text, _ := s.at(item.At)
			assert.Regexp(t, [...]string{`● |\(\)`, `\+5`, "/2", "Gh"}[item.Kind], text, look)
		}
		assert.Contains(t, s.text(), "+5 grow /2 shrink Gh ghost", look)
	})
}

func TestASnakeHasOneLabel(t *testing.T) {
	inEveryLook(t, func(s *fixture, look string) {
		field := func() string { return strings.Join(s.area(0, 0, 39, 21), "\n") }
		for _, tag := range []string{"Mi", "Ml", "Ma", "Zo", "b1", "b2"} {
			assert.Equal(t, 1, strings.Count(field(), tag), "%s in %s", tag, look)
		}
		s.view.Match.Emotes = []player.Emote{{At: s.now, Seat: 2, Emote: 3}}
		assert.Contains(t, field(), "oops", look)
		assert.NotContains(t, field(), "Ml", look)

		room := *s.view.Room
		s.view.Room.Seats, s.o.Following, s.o.Follow = nil, true, 4
		assert.Regexp(t, "Zo[eë]", field(), look)
		assert.Equal(t, 1, strings.Count(field(), "Zo"), look)
		*s.view.Room, s.o.Following = room, false
	})
}

func TestTheSmallestCellsHaveArrowsAndCaptions(t *testing.T) {
	s := newFixture(t, setup{board: "portals", snakes: 8, w: 60, h: 20})
	coiled(s)
	text := s.text()
	require.Equal(t, 1, s.context.Scale)
	for _, want := range []string{"YOU", "◂", "▴", "▾", "▸", "+5", "/2", "Gh", "C"} {
		assert.Contains(t, text, want)
	}
}
