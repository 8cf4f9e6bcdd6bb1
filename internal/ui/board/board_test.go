package board

import (
	"image"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/termshot"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
)

// alone puts seat 0's snake on an empty default board, heading right with its head at 10,10.
func alone(t *testing.T, set setup) *fixture {
	s := newFixture(t, set)
	s.play(50)
	s.state.Items = nil
	clear(s.view.Match.Snakes[1:])
	s.view.Match.Snakes[0].Body = []game.Point{{X: 10, Y: 10}, {X: 9, Y: 10}, {X: 8, Y: 10}, {X: 7, Y: 10}}
	s.view.Match.Snakes[0].Heading = game.Right
	return s
}

// luma returns how light a place on the screen is: its background, or the part of a body that is there.
func (s *fixture) luma(x, y int) int {
	text, style, _ := s.screen.Get(x, y)
	fg, bg, _ := style.Decompose()
	if strings.ContainsAny(text, "▆▄") {
		bg = fg
	}
	return theme.RGB(bg.Hex()).Luma()
}

// lit returns the columns of a row that are much lighter than the floor.
func (s *fixture) lit(y int) (columns []int) {
	for x := range 80 {
		if s.luma(x, y) > 90 {
			columns = append(columns, x)
		}
	}
	return columns
}

type cell struct {
	text  string
	style tcell.Style
}

// cells returns all that is on the screen, row by row.
func (s *fixture) cells() []cell {
	w, h := s.screen.Size()
	cells := make([]cell, w*h)
	for i := range cells {
		cells[i].text, cells[i].style, _ = s.screen.Get(i%w, i/w)
	}
	return cells
}

func TestASnakeMovesInHalfCells(t *testing.T) {
	s := alone(t, setup{})
	again := s.draw()
	assert.Equal(t, []int{15, 16, 17, 18, 19, 20, 21}, s.lit(11))
	require.Equal(t, s.now.Add(period/2), again)

	s.now = again
	assert.Zero(t, s.draw(), "nothing more moves until the next view")
	assert.Equal(t, []int{16, 17, 18, 19, 20, 21, 22}, s.lit(11))
}

func TestReducedMotionMovesInWholeCells(t *testing.T) {
	s := alone(t, setup{})
	s.o.ReducedMotion = true
	assert.Zero(t, s.draw())
	assert.Equal(t, []int{15, 16, 17, 18, 19, 20, 21, 22}, s.lit(11))
}

func TestAKeyTurnsTheHeadAtOnceAtEverySize(t *testing.T) {
	for _, set := range []setup{{}, {w: 200, h: 50}, {w: 130, h: 40}, {w: 250, h: 70}, {w: 60, h: 20}, {theme: "ascii"}, {depth: new(theme.NoColour)}} {
		s := alone(t, set)
		s.draw()
		before := s.cells()
		s.view.Match.Snakes[0].Heading = game.Up
		s.draw()
		assert.NotEqual(t, before, s.cells(), "%+v", set)
	}
}

func TestExtrapolatedCellsAreFaint(t *testing.T) {
	s := alone(t, setup{})
	s.view.Match.Snakes[1].Body = []game.Point{{X: 30, Y: 2}, {X: 29, Y: 2}}
	s.view.Match.Snakes[1].Ahead = []game.Point{{X: 31, Y: 2}}
	s.draw()
	assert.Greater(t, s.luma(63, 3), s.luma(67, 3)+15)
	assert.Less(t, s.luma(63, 3), s.luma(60, 3)/2)
}

func TestARollbackFadesWhatItUndid(t *testing.T) {
	s := alone(t, setup{})
	s.o.ReducedMotion = true
	s.draw()
	s.view.Match.Snakes[0].Body = []game.Point{{X: 8, Y: 12}, {X: 8, Y: 11}, {X: 8, Y: 10}, {X: 7, Y: 10}}
	var fade []int
	for !s.now.IsZero() {
		s.now = s.draw()
		fade = append(fade, s.luma(21, 11))
	}
	require.Len(t, fade, 4, "three steps, then the floor")
	assert.IsDecreasing(t, fade)
	assert.Equal(t, s.luma(25, 11), fade[3])
}

var arrows = regexp.MustCompile(`[\^v<>]`)

func TestInASCIIOnlyMyHeadIsAnArrow(t *testing.T) {
	for _, example := range gallery {
		if example.snakes > 8 {
			continue
		}
		example.theme = "ascii"
		s := newFixture(t, example.setup)
		example.prepare(s)
		s.o.Network, s.o.Standings = false, false
		s.view.Notices = []player.Notice{{At: s.now, Text: "server → über <b> 蛇"}}
		for range 10 {
			text, want := s.text(), []string{}
			for _, seat := range s.view.Room.Seats {
				if shown := s.view.Match.Snakes[seat]; shown.Body != nil {
					want = append(want, " ^>v<"[shown.Heading:][:1])
				}
			}
			require.ElementsMatch(t, want, arrows.FindAllString(text, -1), text)
			require.NotRegexp(t, `[^ -~\n]`, text)
			s.play(1)
		}
	}
}

func TestNoticesShowAt80By24(t *testing.T) {
	for words, cause := range map[string]func(*fixture){
		"Reconnecting": func(s *fixture) { s.view.Status = player.Reconnecting },
		"bob takes over within 0:04": func(s *fixture) {
			s.view.Status, s.view.Party = player.Reconnecting, player.Party{Host: "cy", Heir: "bob", TakeoverBy: s.now.Add(4 * time.Second)}
		},
		"play goes on in 0:02": func(s *fixture) { s.view.Party = player.Party{Host: "bob", ResumesAt: s.now.Add(2 * time.Second)} },
		"link is stalling":     func(s *fixture) { s.view.Match.Stalled = true },
		"a bot is steering":    func(s *fixture) { s.state.Snakes[0].StandInUntil = game.Never },
		"Paused":               func(s *fixture) { s.view.Room.Paused = true },
		"the room is full":     func(s *fixture) { s.view.Notices = []player.Notice{{At: s.now, Text: "the room is full"}} },
		"Joining the match":    func(s *fixture) { s.view.Match = nil },
		"replay 0:05":          func(s *fixture) { s.view.Room, s.o.Banner = nil, "replay 0:05" },
		"watching Mamba":       func(s *fixture) { s.view.Room.Seats, s.o.Following, s.o.Follow = nil, true, 2 },
		"─ ada ran into": func(s *fixture) {
			s.crash()
			death := &s.view.Match.Deaths[len(s.view.Match.Deaths)-1]
			death.Cause, death.By, death.Killer = game.HitBody, 1, s.state.Snakes[1].Player
		},
		"dave!": func(s *fixture) { s.view.Room.Links[1] = player.SeatLink{Health: player.Lagging} },
		"you play next round": func(s *fixture) {
			s.crash()
			s.play(2 * picture.DeathTicks)
		},
		"you are back": func(s *fixture) {
			s.state.Snakes[0].StandInUntil = s.state.Tick + 1
			s.draw()
			s.play(1)
		},
	} {
		s := newFixture(t, setup{})
		s.play(40)
		require.NotContains(t, s.text(), words)
		cause(s)
		assert.Contains(t, s.text(), words)
	}
}

func TestTCPIsReportedOnlyIfItLastsAndCarriesMoves(t *testing.T) {
	for _, noMoves := range []func(*fixture){
		func(s *fixture) { s.o.Offline = true },
		func(s *fixture) { s.view.Room.Paused = true },
		func(s *fixture) { s.view.Room.Seats = nil },
	} {
		s := newFixture(t, setup{})
		s.view.Link.Transport = player.DualTCP
		assert.NotContains(t, strings.ToLower(s.text()), "tcp")
		s.now = s.now.Add(time.Second)
		assert.Contains(t, s.text(), "playing over TCP")
		noMoves(s)
		assert.NotContains(t, strings.ToLower(s.text()), "tcp")
	}
}

func TestASlowReplayShowsTheTimesThatThePlayersHad(t *testing.T) {
	s := newFixture(t, setup{theme: "ascii"})
	s.play(5)
	s.o.Banner = "replay"
	asPlayed := s.text()
	require.Contains(t, asPlayed, "3333")
	s.o.Speed, s.view.Match.Period = 0.25, 4*period
	assert.Equal(t, asPlayed, s.text())
}

func TestAPausedPictureComesToRest(t *testing.T) {
	s := newFixture(t, setup{rules: arena})
	midMatch(s)
	s.view.Room.Paused = true
	for pictures := 0; !s.now.IsZero(); pictures++ {
		require.Less(t, pictures, 20)
		s.now = s.draw()
	}
}

func TestMutedMembersAreNotShown(t *testing.T) {
	s := newFixture(t, setup{w: 200, h: 50})
	s.say(2, "dave", "boo")
	s.view.Match.Emotes = []player.Emote{{At: s.now, Seat: 1, Emote: 5}}
	require.Regexp(t, "(?s)boo.*grr|grr.*boo", s.text())
	s.o.Muted = map[lobby.MemberID]bool{2: true}
	assert.NotRegexp(t, "boo|grr", s.text())
}

func TestPlayersTextStaysText(t *testing.T) {
	s := newFixture(t, setup{w: 200, h: 50})
	s.state.Snakes[1].Name = "蛇の王"
	s.say(2, "蛇の王", "[red]\x1b[2J\u202e[:::http://x] "+strings.Repeat("長", 120))
	text := s.text()
	assert.Contains(t, text, "蛇の王: [red][2J[:::http://x]")
	assert.Equal(t, 120, strings.Count(text, "長"))
	for row := range strings.Lines(text) {
		require.Equal(t, 200, theme.Width(row))
	}
}

func TestTheCameraKeepsMyHeadInView(t *testing.T) {
	for _, lowBandwidth := range []bool{false, true} {
		s := newFixture(t, setup{rules: arena, board: "plains", theme: "ascii", snakes: 2})
		s.o.LowBandwidth = lowBandwidth
		cameras := map[image.Point]bool{}
		for range 150 {
			s.play(1)
			text := s.text()
			if s.state.Snakes[0].Alive {
				require.Len(t, arrows.FindAllString(text, -1), 1, text)
			}
			cameras[s.context.Camera] = true
		}
		assert.Greater(t, len(cameras), 2)
	}
}

func TestEveryCellIsSetAtAnySize(t *testing.T) {
	s := newFixture(t, setup{rules: game.Rules{Mode: game.Arena, Teams: 4, Pickups: true, Hunger: true}, board: "stadium", snakes: 16})
	s.play(60)
	s.say(2, "dave", strings.Repeat("hello ", 60))
	for i := range 120 {
		w, h := i*37%131, i*11%47
		s.screen.SetSize(w, h)
		s.screen.Fill('¤', tcell.StyleDefault)
		s.Invalidate()
		s.o.Network, s.o.Standings, s.o.Typing = i%2 == 0, i%3 == 0, i%5 == 0
		text := s.text()
		require.NotContains(t, text, "¤", "%dx%d", w, h)
		if w >= 20 && h >= 3 {
			require.Equal(t, w < minColumns || h < minRows, strings.Contains(text, "too small"), text)
		}
	}
}

func TestMapsOfAnyShapeAreDrawn(t *testing.T) {
	for _, size := range []image.Point{{2, 2}, {2, game.MaxSide}, {game.MaxSide, 2}, {game.MaxSide, game.MaxSide}} {
		s := newFixture(t, setup{rules: arena, snakes: 2})
		m, err := game.NewMap(game.Layout{Width: size.X, Height: size.Y})
		require.NoError(t, err)
		seated := game.Snake{Seated: true, Player: game.Player{Name: "ada"}}
		s.state, err = game.NewState(game.Position{Rules: s.state.Rules, Map: m, Snakes: []game.Snake{seated}})
		require.NoError(t, err)
		s.say(2, "dave", "hello there")
		for i := range 12 {
			s.play(4)
			s.o.Theme, s.o.Typing = s.o.Theme.Fit(theme.TrueColour-theme.Depth(i/3), true), i%3 == 0
			Preview(s.screen, 0, 0, i, i, m, s.o.Theme)
			s.Invalidate()
			require.Regexp(t, "ada|say", s.text())
		}
	}
}

func TestDrawingOnlyChangesGivesTheSamePictureAsRepainting(t *testing.T) {
	quick, full := newFixture(t, setup{rules: arena}), newFixture(t, setup{rules: arena})
	for i := range 80 {
		full.screen.Clear()
		full.Invalidate()
		if i%5 == 0 {
			theme.Print(quick.screen, i%60, i%24, 80, tcell.StyleDefault, "a small dialog")
			quick.Invalidate()
		}
		for _, s := range []*fixture{quick, full} {
			s.state.Snakes[1].Name = "蛇の王"
			s.play(1)
			s.now = s.now.Add(time.Duration(i%2) * period / 2)
			s.draw()
			s.screen.Show()
		}
		require.Equal(t, termshot.Text(full.screen), termshot.Text(quick.screen))
		require.Equal(t, full.lit(i%24), quick.lit(i%24))
	}
}

func TestInvalidateRepaintsEveryCell(t *testing.T) {
	s := newFixture(t, setup{})
	want := s.text()
	s.screen.Put(1, 0, "¤", tcell.StyleDefault)
	require.Contains(t, s.text(), "¤", "unchanged cells are not drawn again")
	s.Invalidate()
	assert.Equal(t, want, s.text())
}

func TestPreviewStaysInItsBox(t *testing.T) {
	s := newFixture(t, setup{})
	for _, name := range []string{"dark", "ascii"} {
		s.screen.Fill('¤', tcell.StyleDefault)
		Preview(s.screen, 1, 1, 39, 11, mapNamed("portals"), loadTheme(t, name))
		Preview(s.screen, 42, 1, 30, 9, mapNamed("city"), loadTheme(t, name))
		termshot.Save(t, s.screen, "preview-"+name)
		text := termshot.Text(s.screen)
		assert.Equal(t, 80*24-39*11-30*9, strings.Count(text, "¤"))
		assert.Regexp(t, "[▀#]", text)
	}
}
