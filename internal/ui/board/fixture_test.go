package board

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/termshot"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

const period = 100 * time.Millisecond

// A fixture is a match between bots, seen from seat 0 on a simulated screen.
type fixture struct {
	t testing.TB
	Renderer
	screen  tcell.Screen
	o       Options
	view    player.View
	state   *game.State
	now     time.Time
	referee game.Referee
	bot     bots.Bot
}

// A setup is what a fixture is made from. Its zero value is four snakes in classic at 80×24.
type setup struct {
	w, h   int
	theme  string
	depth  *theme.Depth
	board  string
	snakes int
	rules  game.Rules
}

func mapNamed(name string) *game.Map {
	maps := assets.Maps()
	return maps[slices.IndexFunc(maps, func(m *game.Map) bool { return m.Name() == cmp.Or(name, "open") })]
}

func loadTheme(t testing.TB, name string) *theme.Theme {
	look, err := theme.Load(name, "")
	require.NoError(t, err)
	return look
}

func newFixture(t testing.TB, set setup) *fixture {
	screen := tcell.NewSimulationScreen("UTF-8")
	require.NoError(t, screen.Init())
	t.Cleanup(screen.Fini)
	screen.SetSize(cmp.Or(set.w, 80), cmp.Or(set.h, 24))
	look := loadTheme(t, set.theme)
	if set.depth != nil {
		look = look.Fit(*set.depth, true)
	}

	set.rules.Rounds = cmp.Or(set.rules.Rounds, 3)
	position := game.Position{Rules: set.rules, Map: mapNamed(set.board)}
	room := &player.Room{Info: lobby.Info{Name: "den"}, Seats: []game.Seat{0}, Links: map[game.Seat]player.SeatLink{}}
	names := []string{"ada", "dave", "Mamba", "Zoë", "Krait", "Adder", "Boa", "Taipan"}
	for seat := range game.Seat(cmp.Or(set.snakes, 4)) {
		p := game.Player{Name: names[seat%8], Colour: uint8(seat), Team: uint8(seat) % cmp.Or(set.rules.Teams, 1), Bot: seat > 3}
		position.Snakes = append(position.Snakes, game.Snake{Player: p, Seated: true})
		if !p.Bot {
			room.Occupants = append(room.Occupants, lobby.Occupant{Player: p, Seat: seat, Member: lobby.MemberID(seat + 1)})
			room.Links[seat] = player.SeatLink{Seat: seat, RTT: time.Duration(23+40*int(seat)) * time.Millisecond}
		}
	}
	s := &fixture{
		t: t, screen: screen, now: time.Unix(1_000_000, 0), bot: bots.New(bots.Normal, bots.Options{}),
		o:       Options{Theme: look, Hint: "? keys  Tab scores  Esc leave"},
		referee: game.Referee{Rand: rand.New(rand.NewPCG(1, 2)), Notice: 30, Pause: 20},
		view:    player.View{Status: player.Online, Room: room, Match: &player.Match{Period: period}},
	}
	s.view.Link = player.Link{Transport: player.UDP, RTT: 23 * time.Millisecond}
	var err error
	s.state, err = game.NewState(position)
	require.NoError(t, err)
	s.play(1)
	return s
}

// play leaves the clock at the start of the last tick.
func (s *fixture) play(ticks int) {
	for range ticks {
		var frame game.Frame
		for seat := range s.state.Snakes {
			frame.Moves[seat] = s.bot.Move(s.state, game.Seat(seat))
		}
		s.step(frame)
	}
}

func (s *fixture) step(frame game.Frame) {
	s.referee.Step(s.state, &frame)
	m := s.view.Match
	s.now = s.now.Truncate(period).Add(period)
	m.State, m.Tick, m.SteppedAt, m.ConfirmedAt = s.state, s.state.Tick, s.now, s.now
	m.Snakes = make([]tick.Shown, len(s.state.Snakes))
	for i, snake := range s.state.Snakes {
		if seat := game.Seat(i); snake.Alive {
			mine := s.view.Room != nil && slices.Contains(s.view.Room.Seats, seat)
			m.Snakes[seat] = tick.Shown{Body: slices.Clone(snake.Body), Heading: snake.Heading, Boosting: snake.Boosting, Predicted: mine}
		} else if snake.Death.Tick == s.state.Tick {
			death := player.Death{Death: snake.Death, At: s.now, Seat: seat, Victim: snake.Player}
			if killer := s.state.Snake(snake.Death.By); killer != nil {
				death.Killer = killer.Player
			}
			m.Deaths = append(m.Deaths[max(0, len(m.Deaths)-7):], death)
		}
	}
}

// crash sends seat 0 straight on until it dies.
func (s *fixture) crash() {
	for s.state.Snakes[0].Alive {
		var frame game.Frame
		for seat := 1; seat < len(s.state.Snakes); seat++ {
			frame.Moves[seat] = s.bot.Move(s.state, game.Seat(seat))
		}
		s.step(frame)
	}
}

// watch is play, with a picture of each tick.
func (s *fixture) watch(ticks int) {
	for range ticks {
		s.play(1)
		s.draw()
	}
}

func (s *fixture) draw() time.Time { return s.Draw(s.screen, s.now, s.view, s.o) }

func (s *fixture) text() string {
	s.draw()
	return termshot.Text(s.screen)
}

func (s *fixture) say(member lobby.MemberID, name, text string) {
	s.view.Room.Chat = append(s.view.Room.Chat, player.ChatLine{Line: lobby.Line{Member: member, Name: name, Text: text}, At: s.now})
}
