package player

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player/nextserver"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// A script is a player among scripted servers, on virtual time.
type script struct {
	*Player
	t       *testing.T
	now     time.Time
	dials   map[string]ConnID // the latest to each address
	written map[ConnID][]netproto.Message
}

func serverAt(address string, handicap time.Duration) netproto.Server {
	return netproto.Server{Address: address, Handicap: handicap}
}

// newScript returns a player on the server "home", which has the sibling "spare".
func newScript(t *testing.T) (s *script, home ConnID) {
	s = &script{t: t, now: time.Unix(1e9, 0), dials: map[string]ConnID{}, written: map[ConnID][]netproto.Message{}}
	s.Player = New(s.now, Options{Name: "ada", FollowsRedirects: true})
	s.run(0)
	home = s.answer("", welcomeTo("home", 1, false), &netproto.Siblings{Self: serverAt("home", 0), Servers: []netproto.Server{serverAt("spare", 0)}})
	return s, home
}

func welcomeTo(name string, token byte, inRoom bool) *netproto.Welcome {
	return &netproto.Welcome{
		Version: netproto.Version, ServerName: name, Token: netproto.Token{token}, InRoom: inRoom, Defaults: lobby.DefaultSettings(game.Classic),
	}
}

// run wakes the player only when it has asked to be woken.
func (s *script) run(d time.Duration) {
	for end := s.now.Add(d); ; s.Advance(s.now) {
		effects := s.TakeEffects()
		for _, id := range effects.Dials {
			s.dials[s.Destination(id).Address] = id
		}
		for _, w := range effects.Writes {
			m, err := netproto.Parse(w.Data[2:])
			require.NoError(s.t, err)
			s.written[w.Conn] = append(s.written[w.Conn], m)
		}
		if wake := s.Wake(); wake.IsZero() || wake.After(end) {
			s.now = end
			return
		} else if wake.After(s.now) {
			s.now = wake
		}
	}
}

func (s *script) receive(id ConnID, messages ...netproto.Message) {
	for _, m := range messages {
		s.Receive(s.now, id, netproto.Append(nil, m)[2:])
	}
	s.run(0)
}

func (s *script) answer(address string, messages ...netproto.Message) ConnID {
	s.t.Helper()
	id, dialled := s.dials[address]
	require.True(s.t, dialled, "%q was not dialled", address)
	delete(s.dials, address)
	s.Connected(s.now, id)
	s.receive(id, messages...)
	return id
}

func (s *script) commandsOn(id ConnID) (commands []Command) {
	for _, m := range s.written[id] {
		if netproto.IsCommand(m) {
			commands = append(commands, m)
		}
	}
	return commands
}

// lastMovesOn returns the latest moves that were tunnelled through a connection.
func (s *script) lastMovesOn(id ConnID) (moves tick.Moves) {
	link := netproto.NewLink(s.now, netproto.ServerSide, 0, netproto.Key{})
	for _, m := range s.written[id] {
		if tunnel, ok := m.(*netproto.Tunnel); ok {
			received, err := link.Receive(s.now, tunnel.Datagram)
			require.NoError(s.t, err)
			for _, item := range received.Items {
				if sent, ok := item.(*netproto.Moves); ok {
					moves = sent.Moves
				}
			}
		}
	}
	return moves
}

func TestQuickPlayWeighsPingAgainstHandicap(t *testing.T) {
	s, home := newScript(t)
	s.Send(s.now, &AskScores{})
	s.Send(s.now, &Join{})
	s.receive(home, &netproto.Redirect{Handled: 1, Servers: []netproto.Server{serverAt("calm", 0), serverAt("near", 100*time.Millisecond)}})
	assert.NotContains(t, s.dials, "near")
	s.run(110 * time.Millisecond) // in which the calm one, being far, has not answered
	near := s.answer("near", welcomeTo("near", 2, false))
	assert.Equal(t, []Command{&Join{}}, s.commandsOn(near))
	assert.NotZero(t, s.written[near][0].(*netproto.Hello).Features&netproto.Redirected)
	assert.Empty(t, s.written[s.answer("calm", welcomeTo("calm", 3, false))])
	assert.Equal(t, "near", s.Overview(s.now).Server.Name)
}

func TestASilentServerIsLeftOnlyOnceTheFleetHasMissedIt(t *testing.T) {
	s, _ := newScript(t)
	s.Send(s.now, &Join{Room: "den"})
	s.run(nextserver.ProbeAfter + time.Second)
	s.answer("spare", &netproto.Redirect{Moved: true, Servers: []netproto.Server{serverAt("home", 0)}})
	assert.Equal(t, Reconnecting, s.Overview(s.now).Status)

	s.run(2 * time.Second)
	spare := s.answer("spare", welcomeTo("spare", 2, false))
	v := s.Overview(s.now)
	assert.Equal(t, Online, v.Status)
	assert.Equal(t, "the server home has gone away; you are now on spare", v.Notices[0].Text)
	assert.Equal(t, []Command{&List{Follow: true}}, s.commandsOn(spare))
}

func TestAServerThatSpeaksAgainKeepsItsPlayer(t *testing.T) {
	s, home := newScript(t)
	s.run(nextserver.ProbeAfter + time.Second)
	s.receive(home, &netproto.KeepAlive{})
	s.answer("spare", welcomeTo("spare", 2, false))
	assert.Equal(t, "home", s.Overview(s.now).Server.Name)
}

func TestRedirectsInACircleEnd(t *testing.T) {
	s, home := newScript(t)
	again := &netproto.Redirect{Servers: []netproto.Server{serverAt("spare", 0)}}
	s.receive(home, again)
	for range nextserver.MaxHops {
		s.answer("spare", again)
	}
	assert.ErrorContains(t, s.Overview(s.now).Err, "keep sending this client to each other")
}

func TestATurnPressedDuringAMoveIsPlayed(t *testing.T) {
	s, home := newScript(t)
	settings := lobby.DefaultSettings(game.Classic)
	position := game.Position{Rules: settings.Rules, Map: game.DefaultMap(), Tick: 50, Round: 1, RoundStart: 20, Snakes: []game.Snake{{
		Seated: true, Alive: true, Heading: game.Right, Start: 20, Body: []game.Point{{X: 5, Y: 5}, {X: 4, Y: 5}, {X: 3, Y: 5}},
	}}}
	inPlay := func(match netproto.MatchID) []netproto.Message {
		return []netproto.Message{
			&netproto.MapData{ID: 1, Map: position.Map},
			&netproto.Room{Seats: 1, Map: 1, Info: lobby.Info{Name: "den", Phase: lobby.Playing, Settings: settings, Occupants: make([]lobby.Occupant, 1)}},
			&netproto.Snapshot{Match: match, Map: 1, Data: netproto.EncodePosition(position), Timing: tick.Timing{Due: settings.Period, Period: settings.Period}},
		}
	}
	s.receive(home, inPlay(1)...)
	s.receive(home, &netproto.Redirect{Moved: true, Servers: []netproto.Server{serverAt("spare", 0)}})
	s.run(time.Second)
	assert.EqualValues(t, 50, s.View(s.now).Match.Tick, "the picture stands still")
	s.Press(s.now, 0, game.Up)

	spare := s.answer("spare", append([]netproto.Message{welcomeTo("spare", 1, true)}, inPlay(2)...)...)
	hello := s.written[spare][0].(*netproto.Hello)
	assert.Equal(t, netproto.Restart, hello.Purpose)
	assert.Equal(t, netproto.Token{1}, hello.Token)
	assert.Equal(t, []tick.Turn{{Tick: 51, Dir: game.Up}}, s.lastMovesOn(spare).Turns)
	assert.Equal(t, Counts{Turns: 1}, s.Report().Counts)
}
