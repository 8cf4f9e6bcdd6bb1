package ui_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/assets"
	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/internal/ui/termshot"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/tick"
)

// A rig is a player at a simulated terminal, on a virtual clock, with a server that the test plays.
type rig struct {
	t       *testing.T
	screen  *screen
	server  *server
	hosting *hosting // nil until a game is hosted
	options ui.Options
	calls   []ui.Call
	// dialErrors are what the next dials fail with.
	dialErrors []error
	ended      chan error
}

// story runs a test at 80×24. The test may change the options before it calls start.
func story(t *testing.T, test func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, screen: &screen{SimulationScreen: tcell.NewSimulationScreen("UTF-8")}, server: newServer(), ended: make(chan error, 1)}
		require.NoError(t, r.screen.Init())
		r.screen.SetSize(80, 24)
		r.options = ui.Options{Name: "ada", Connect: r.dial, Offline: r.dial}
		test(r)
	})
}

func (r *rig) dial(_ context.Context, call ui.Call) (ui.Session, error) {
	r.calls, r.server.recorder = append(r.calls, call), call.Recorder
	if len(r.dialErrors) == 0 {
		return r.server, nil
	}
	defer func() { r.dialErrors = r.dialErrors[1:] }()
	return nil, r.dialErrors[0]
}

func (r *rig) start() {
	go func() { r.ended <- ui.Run(r.t.Context(), r.screen, r.options) }()
	synctest.Wait()
}

// enter starts in the room "den" of a server, with ada as its owner.
func (r *rig) enter(change ...func(*player.Room)) {
	r.options.Start = ui.Start{Address: "example.org", Room: "den"}
	r.start()
	r.view(func(v *player.View) { v.Room = newRoom() })
	for _, change := range change {
		r.room(change)
	}
	r.server.take()
}

// playOnline starts in a match against bob and two bots.
func (r *rig) playOnline() {
	r.enter()
	r.beginMatch()
}

var keyNames = map[string]tcell.Key{
	"Enter": tcell.KeyEnter, "Esc": tcell.KeyEscape, "Up": tcell.KeyUp, "Down": tcell.KeyDown, "Left": tcell.KeyLeft,
	"Right": tcell.KeyRight, "Tab": tcell.KeyTab, "Delete": tcell.KeyDelete, "Backspace": tcell.KeyBackspace,
	"Ctrl-C": tcell.KeyCtrlC, "Ctrl-Z": tcell.KeyCtrlZ, "End": tcell.KeyEnd,
}

// press takes the names of keys, and text to type.
func (r *rig) press(keys ...string) {
	for _, name := range keys {
		if key, ok := keyNames[name]; ok {
			r.send(tcell.NewEventKey(key, 0, 0))
			continue
		}
		for _, c := range name {
			r.send(tcell.NewEventKey(tcell.KeyRune, c, 0))
		}
	}
}

func (r *rig) send(ev tcell.Event) {
	require.NoError(r.t, r.screen.PostEvent(ev))
	synctest.Wait()
}

// click presses the mouse on the first place where a text shows.
func (r *rig) click(text string) {
	r.t.Helper()
	for y, line := range strings.Split(r.text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			r.send(tcell.NewEventMouse(len([]rune(before)), y, tcell.Button1, 0))
			r.send(tcell.NewEventMouse(len([]rune(before)), y, tcell.ButtonNone, 0))
			return
		}
	}
	require.Failf(r.t, "nothing to click", "%q is not in\n%s", text, r.text())
}

func (r *rig) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) text() string { return termshot.Text(r.screen) }

func (r *rig) shows(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		require.Truef(r.t, strings.Contains(r.text(), text), "%q is not in\n%s", text, r.text())
	}
}

func (r *rig) hides(text string) {
	r.t.Helper()
	require.Falsef(r.t, strings.Contains(r.text(), text), "%q is in\n%s", text, r.text())
}

// sent checks the commands since the last check.
func (r *rig) sent(commands ...player.Command) {
	r.t.Helper()
	assert.Equal(r.t, commands, r.server.take())
}

func (r *rig) view(change func(*player.View)) {
	r.server.mu.Lock()
	change(&r.server.view)
	r.server.mu.Unlock()
	select {
	case r.server.changed <- struct{}{}:
	default:
	}
	r.wait(5 * time.Millisecond)
}

func (r *rig) room(change func(*player.Room)) {
	r.view(func(v *player.View) {
		room := *v.Room
		change(&room)
		v.Room = &room
	})
}

func (r *rig) notify(code lobby.Code, text string) {
	r.view(func(v *player.View) {
		v.Notices = append(v.Notices, player.Notice{Number: len(v.Notices) + 1, At: time.Now(), Code: code, Text: text})
	})
}

// beginMatch plays until the snakes have just begun to move.
func (r *rig) beginMatch() {
	room := r.server.View().Room
	state, err := game.NewState(game.Position{Rules: room.Settings.Rules, Map: room.Map})
	require.NoError(r.t, err)
	r.server.state, r.server.referee = state, game.Referee{Rand: rand.New(rand.NewPCG(1, 2)), Notice: 2, Pause: 20}
	r.server.recorder.Begin(state, room.Name, room.Seats, tick.DefaultPeriod)
	r.room(func(room *player.Room) { room.Phase = lobby.Playing })
	var joins []game.Event
	for _, o := range room.Occupants {
		joins = append(joins, game.Event{Kind: game.PlayerJoins, Seat: o.Seat, Player: o.Player})
	}
	for r.step(joins...); !r.server.state.Moving(0); {
		r.step()
	}
	r.step()
}

// step plays a tick in which bots steer every snake but ada's, which goes straight.
func (r *rig) step(events ...game.Event) {
	s, frame := r.server.state, game.Frame{Events: events}
	for seat := 1; seat < len(s.Snakes); seat++ {
		frame.Moves[seat] = bots.New(bots.Normal, bots.Options{}).Move(s, game.Seat(seat))
	}
	r.server.referee.Step(s, &frame)
	r.server.recorder.Frame(&frame, s, tick.DefaultPeriod)
	m := &player.Match{State: s.Clone(), Tick: s.Tick, Period: tick.DefaultPeriod, SteppedAt: time.Now(), ConfirmedAt: time.Now()}
	for seat, snake := range m.State.Snakes {
		m.Snakes = append(m.Snakes, tick.Shown{})
		if snake.Alive {
			m.Snakes[seat] = tick.Shown{Body: snake.Body, Heading: snake.Heading, Predicted: seat == 0}
		}
	}
	r.view(func(v *player.View) { v.Match = m })
}

func (r *rig) die() {
	for r.server.state.Snake(0).Alive {
		r.step()
	}
}

// endMatch has ada win with a score.
func (r *rig) endMatch(score uint32) {
	r.server.recorder.End()
	r.view(func(v *player.View) {
		room := *v.Room
		room.Phase, room.Placings = lobby.Results, nil
		for i, o := range room.Occupants {
			room.Placings = append(room.Placings, lobby.Placing{
				Player: o.Player, Seat: o.Seat, Place: uint8(i + 1), Won: i == 0, Rounds: uint8(3 - min(i, 3)), Score: score >> i, Longest: 9,
			})
		}
		v.Room, v.Match = &room, nil
	})
}

func newRoom() *player.Room {
	return &player.Room{You: 1, Seats: []game.Seat{0}, Map: game.DefaultMap(), Info: lobby.Info{
		Name: "den", Owner: 1, Settings: lobby.DefaultSettings(game.Classic),
		Members: []lobby.Member{{ID: 1, Name: "ada"}, {ID: 2, Name: "bob", Ready: true}, {ID: 3, Name: "cy"}},
		Occupants: []lobby.Occupant{
			{Player: game.Player{Name: "ada"}, Member: 1},
			{Player: game.Player{Name: "bob", Colour: 1, Team: 1}, Seat: 1, Member: 2, Standing: lobby.Standing{Played: 3, Won: 2, Points: 7}},
			{Player: game.Player{Name: "Adder", Colour: 2, Bot: true}, Seat: 2, Level: bots.Normal},
			{Player: game.Player{Name: "Boa", Colour: 3, Team: 1, Bot: true}, Seat: 3, Level: bots.Hard},
		},
	}}
}

func alone(room *player.Room) { room.Members = room.Members[:1] }

func says(member lobby.MemberID, name, text string) func(*player.Room) {
	return func(room *player.Room) {
		room.Chat = append(room.Chat, player.ChatLine{Line: lobby.Line{Member: member, Name: name, Text: text}, At: time.Now()})
	}
}

// A server is a session that records the commands it gets, and shows what the test sets.
type server struct {
	changed  chan struct{}
	recorder player.Recorder
	state    *game.State
	referee  game.Referee

	mu       sync.Mutex
	view     player.View
	commands []player.Command
	presses  []turn
	boosts   []int
	emotes   []uint8
	closed   int
}

type turn struct {
	player int
	dir    game.Dir
}

func newServer() *server {
	s := &server{changed: make(chan struct{}, 1)}
	s.view = player.View{Status: player.Online, Server: player.Server{Name: "Example", Defaults: lobby.DefaultSettings(game.Arena)}}
	s.view.Link.RTT = 23 * time.Millisecond
	for _, m := range assets.Maps() {
		s.view.Server.Maps = append(s.view.Server.Maps, m.Name())
	}
	return s
}

func (s *server) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func (s *server) View() (v player.View) {
	s.locked(func() { v = s.view })
	return v
}

func (s *server) take() (commands []player.Command) {
	s.locked(func() { commands, s.commands = s.commands, nil })
	return commands
}

func (s *server) Changed() <-chan struct{} { return s.changed }
func (s *server) Invite() invite.Invite {
	return invite.Invite{Addresses: []string{"example.org:7777"}}
}
func (s *server) Resumed() bool         { return false }
func (s *server) Send(c player.Command) { s.locked(func() { s.commands = append(s.commands, c) }) }
func (s *server) Press(n int, d game.Dir) {
	s.locked(func() { s.presses = append(s.presses, turn{n, d}) })
}
func (s *server) Boost(n int)          { s.locked(func() { s.boosts = append(s.boosts, n) }) }
func (s *server) Emote(_ int, e uint8) { s.locked(func() { s.emotes = append(s.emotes, e) }) }
func (s *server) Close()               { s.locked(func() { s.closed++ }) }

// A screen counts what is sent to it, and can be made to block as a stalled terminal does.
type screen struct {
	tcell.SimulationScreen
	shown, beeps int
	stall        chan struct{}
	clipped      []string
}

func (s *screen) Clipped(text string) { s.clipped = append(s.clipped, text) }

func (s *screen) Show() {
	s.shown++
	if s.stall != nil {
		<-s.stall
	}
	s.SimulationScreen.Show()
}

func (s *screen) Beep() error {
	s.beeps++
	return nil
}
