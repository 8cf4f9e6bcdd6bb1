package board

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player/match"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/tick"
)

// lagBy shows the forecast of a client that is some ticks ahead of its frames.
func (s *fixture) lagBy(ticks game.Tick) {
	p := tick.NewPredictor(s.state)
	p.Seats = p.Seats.With(0)
	m := s.view.Match
	m.Tick = s.state.Tick + ticks
	m.Snakes = p.Forecast(m.Tick).Snakes
}

func (s *fixture) playUntilHeadsMeet() {
	near := func(other game.Snake) bool {
		return other.Alive && other.Name != "ada" && other.Head().Distance(s.state.Snakes[0].Head()) < 6
	}
	for !s.state.Moving(0) || !slices.ContainsFunc(s.state.Snakes, near) {
		s.play(1)
	}
}

// row returns n cells that end at a head which is going right.
func row(x, y, n int16) (body []game.Point) {
	for i := range n {
		body = append(body, game.Point{X: x - i, Y: y})
	}
	return body
}

// among puts snakes that go right on an empty board. The first is the player's.
func among(t *testing.T, set setup, bodies ...[]game.Point) *fixture {
	set.snakes = len(bodies)
	s := newFixture(t, set)
	position := game.Position{Rules: s.state.Rules, Map: s.state.Map}
	for seat, body := range bodies {
		position.Snakes = append(position.Snakes, game.Snake{Player: s.state.Snakes[seat].Player, Seated: true, Alive: true, Body: body, Heading: game.Right})
	}
	var err error
	s.state, err = game.NewState(position)
	require.NoError(t, err)
	s.state.Tick, s.state.Round = 100, 1
	s.view.Match.State, s.o.ReducedMotion = s.state, true
	s.lagBy(0)
	return s
}

// part returns the first character of each cell in a part of a board that is drawn in text.
func (s *fixture) part(x, y, w, h int16) (rows []string) {
	s.draw()
	for dy := range h {
		text := ""
		for dx := range w {
			at := s.context.CharsOf(game.Point{X: x + dx, Y: y + dy}).Min
			char, _, _ := s.screen.Get(at.X, at.Y)
			text += char
		}
		rows = append(rows, text)
	}
	return rows
}

func TestANearbyHeadShowsItsGuessAndItsReach(t *testing.T) {
	s := among(t, setup{theme: "ascii"}, row(10, 12, 3), row(12, 8, 3), row(30, 8, 3))
	s.lagBy(2)
	assert.Equal(t, []string{
		"  .   ",
		" ...  ",
		"-d@:: ",
		" ...  ",
		"  .   ",
		"      ",
		"-->   ",
	}, s.part(10, 6, 6, 7))
	assert.Equal(t, []string{"      ", "-M@:: ", "      "}, s.part(28, 7, 6, 3), "a distant head has only its guess")
}

func TestFoodDoesNotHideAGuess(t *testing.T) {
	s := among(t, setup{theme: "ascii"}, row(10, 12, 3), row(30, 8, 3))
	s.state.Items = []game.Item{{At: game.Point{X: 32, Y: 8}}}
	require.Equal(t, []string{"@ ("}, s.part(30, 8, 3, 1))
	s.lagBy(2)
	assert.Equal(t, []string{"@::"}, s.part(30, 8, 3, 1))
}

func TestTheReachKeepsItsSizeThroughATick(t *testing.T) {
	s := among(t, setup{theme: "ascii"}, row(10, 12, 3), row(12, 8, 3))
	for lag := range game.Tick(3) {
		s.view.Match.SteppedAt = s.view.Match.ConfirmedAt
		s.lagBy(lag)
		afterFrame := s.part(8, 4, 10, 4)
		assert.Equal(t, int(lag*lag), strings.Count(strings.Join(afterFrame, ""), "."))

		s.view.Match.SteppedAt = s.view.Match.ConfirmedAt.Add(period / 2)
		s.lagBy(lag + 1)
		assert.Equal(t, afterFrame, s.part(8, 4, 10, 4))
	}
}

func TestReachesAreBounded(t *testing.T) {
	s := among(t, setup{theme: "ascii"}, row(10, 10, 3), row(18, 6, 3), row(18, 15, 3), row(15, 9, 3), row(15, 11, 3))
	s.lagBy(8)
	assert.Equal(t, []string{" ", ".", ".", ".", "@"}, s.part(18, 2, 1, 5), "three moves at most")
	assert.Equal(t, []string{"@", " "}, s.part(18, 15, 1, 2), "three heads at most")
}

func TestTheGuessAndTheReachDifferInEveryLook(t *testing.T) {
	for _, name := range theme.Names("") {
		for depth := theme.NoColour; depth <= theme.TrueColour; depth++ {
			for _, size := range [][2]int{{60, 20}, {80, 24}, {160, 45}} {
				s := among(t, setup{theme: name, depth: &depth, w: size[0], h: size[1]}, row(10, 12, 3), row(12, 8, 3))
				s.lagBy(2)
				s.draw()
				looks := map[string]bool{}
				for _, p := range []game.Point{{X: 10, Y: 8}, {X: 14, Y: 8}, {X: 12, Y: 6}, {X: 12, Y: 4}} {
					at := s.context.CharsOf(p).Min
					text, style, _ := s.screen.Get(at.X, at.Y)
					fg, bg, _ := style.Decompose()
					if text == "▀" && s.context.Corner(p).Y%2 == 0 {
						bg = fg
					}
					looks[fmt.Sprint(strings.Trim(text, " ▀"), bg)] = true
				}
				assert.Len(t, looks, 4, "body, guess, reach and floor: %s at depth %d and %v", name, depth, size)
			}
		}
	}
}

func TestLowBandwidthDrawsTheGuessOnlyWithLag(t *testing.T) {
	s := among(t, setup{theme: "ascii"}, row(10, 12, 3), row(12, 8, 3))
	s.o.LowBandwidth = true
	s.lagBy(1)
	assert.Equal(t, []string{"  ", "@:"}, s.part(12, 7, 2, 2))
	s.view.Match.SteppedAt = s.view.Match.ConfirmedAt.Add(period / 2)
	assert.Equal(t, []string{"  ", "@ "}, s.part(12, 7, 2, 2))
}

func TestASwerveSlidesTheHeadOneCellAtATime(t *testing.T) {
	for _, length := range []int16{3, 6} {
		s := among(t, setup{theme: "ascii"}, row(10, 10, length), row(30, 3, 3))
		s.lagBy(3)
		s.draw()
		swerved := append([]game.Point{{X: 10, Y: 13}, {X: 10, Y: 12}, {X: 10, Y: 11}}, row(10, 10, length-3)...)
		s.view.Match.Snakes[0] = tick.Shown{Body: swerved, Heading: game.Down, Predicted: true, Swerved: s.state.Tick + 1}
		var heads []game.Point
		for !s.now.IsZero() {
			again := s.draw()
			body := s.context.Snakes[0].Body
			require.Len(t, body, int(length))
			for i := range body[1:] {
				require.Equal(t, 1, body[i].Distance(body[i+1]), body)
			}
			require.Equal(t, []string{"v"}, s.part(body[0].X, body[0].Y, 1, 1))
			heads, s.now = append(heads, body[0]), again
		}
		assert.Equal(t, []game.Point{{X: 12, Y: 11}, {X: 11, Y: 12}, {X: 10, Y: 13}}, slices.Compact(heads))
	}
}

func TestASwerveAgainstThePlayersTurnBacksUpToTheFork(t *testing.T) {
	s := among(t, setup{theme: "ascii"}, row(10, 10, 5), row(30, 3, 3))
	s.lagBy(2)
	bent := func(by int16, heading game.Dir, swerved game.Tick) tick.Shown {
		body := append([]game.Point{{X: 10, Y: 10 + 2*by}, {X: 10, Y: 10 + by}}, row(10, 10, 3)...)
		return tick.Shown{Body: body, Heading: heading, Predicted: true, Swerved: swerved}
	}
	s.view.Match.Snakes[0] = bent(-1, game.Up, 0)
	s.draw()
	s.view.Match.Snakes[0] = bent(1, game.Down, s.state.Tick+1)
	var rows []int16
	for !s.now.IsZero() {
		s.now = s.draw()
		rows = append(rows, s.context.Snakes[0].Body[0].Y)
	}
	assert.Equal(t, []int16{9, 10, 11, 12}, slices.Compact(rows))
}

func TestEverySwerveIsMarkedAndTheFirstAreExplained(t *testing.T) {
	s := among(t, setup{depth: new(theme.NoColour)}, row(10, 10, 3), row(30, 3, 3))
	require.NotContains(t, s.text(), "mercy")
	s.view.Match.Snakes[0].Swerved = s.view.Match.Tick - 1
	assert.Contains(t, s.text(), "that lag hid", "as soon as it is foreseen")
	for n := 1; n <= 7; n++ {
		m := s.view.Match
		m.Snakes[0].Swerved, m.Swerves, s.view.Link.Mercies = m.Tick, append(m.Swerves, match.Swerve{At: s.now, Tick: m.Tick}), n
		assert.Regexp(t, "(?s)mercy.*►!", s.text())
		assert.Equal(t, n <= 5, strings.Contains(s.text(), "mercy turned you from a snake that lag hid"), n)
		s.now, m.Tick = s.now.Add(5*time.Second), m.Tick+50
		assert.NotRegexp(t, "►!|mercy", s.text())
	}
}

func TestADeathBySomethingUnseenIsExplained(t *testing.T) {
	for _, snakes := range []int{2, 4} { // with two, the death ends the round
		s := newFixture(t, setup{snakes: snakes})
		s.play(40)
		s.crash()
		require.NotContains(t, s.text(), "lag:")
		s.view.Match.Deaths[len(s.view.Match.Deaths)-1].UnseenFor = 230 * time.Millisecond
		s.now = s.now.Add(3 * time.Second)
		assert.Contains(t, s.text(), "lag: you saw that snake 230 ms late")
	}
}
