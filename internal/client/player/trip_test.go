package player

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// A journey is a player among scripted servers, on virtual time.
type journey struct {
	*Player
	t       *testing.T
	now     time.Time
	dials   map[string]ConnID // the latest to each address
	written map[ConnID][]netproto.Message
}

func at(address string, handicap time.Duration) netproto.Server {
	return netproto.Server{Address: address, Handicap: handicap}
}

// newJourney returns a player on the server "home", which has the sibling "spare".
func newJourney(t *testing.T) (j *journey, home ConnID) {
	j = &journey{t: t, now: time.Unix(1e9, 0), dials: map[string]ConnID{}, written: map[ConnID][]netproto.Message{}}
	j.Player = New(j.now, Options{Name: "ada", Roams: true})
	j.run(0)
	home = j.answer("", welcomeTo("home", 1, false), &netproto.Siblings{Self: at("home", 0), Servers: []netproto.Server{at("spare", 0)}})
	return j, home
}

func welcomeTo(name string, token byte, inRoom bool) *netproto.Welcome {
	return &netproto.Welcome{
		Version: netproto.Version, ServerName: name, Token: netproto.Token{token}, InRoom: inRoom, Defaults: lobby.DefaultSettings(game.Classic),
	}
}

// run wakes the player only when it has asked to be woken.
func (j *journey) run(d time.Duration) {
	for end := j.now.Add(d); ; j.Advance(j.now) {
		effects := j.TakeEffects()
		for _, id := range effects.Dials {
			j.dials[j.Destination(id).Address] = id
		}
		for _, w := range effects.Writes {
			m, err := netproto.Parse(w.Data[2:])
			require.NoError(j.t, err)
			j.written[w.Conn] = append(j.written[w.Conn], m)
		}
		if wake := j.Wake(); wake.IsZero() || wake.After(end) {
			j.now = end
			return
		} else if wake.After(j.now) {
			j.now = wake
		}
	}
}

func (j *journey) hear(id ConnID, messages ...netproto.Message) {
	for _, m := range messages {
		j.Receive(j.now, id, netproto.Append(nil, m)[2:])
	}
	j.run(0)
}

func (j *journey) answer(address string, messages ...netproto.Message) ConnID {
	j.t.Helper()
	id, dialled := j.dials[address]
	require.True(j.t, dialled, "%q was not dialled", address)
	delete(j.dials, address)
	j.Connected(j.now, id)
	j.hear(id, messages...)
	return id
}

func (j *journey) commandsOn(id ConnID) (commands []Command) {
	for _, m := range j.written[id] {
		if netproto.IsCommand(m) {
			commands = append(commands, m)
		}
	}
	return commands
}

func TestQuickPlayWeighsPingAgainstHandicap(t *testing.T) {
	j, home := newJourney(t)
	j.Send(j.now, &AskScores{})
	j.Send(j.now, &Join{})
	j.hear(home, &netproto.Redirect{Handled: 1, Servers: []netproto.Server{at("calm", 0), at("near", 100*time.Millisecond)}})
	assert.NotContains(t, j.dials, "near")
	j.run(110 * time.Millisecond) // in which the calm one, being far, has not answered
	near := j.answer("near", welcomeTo("near", 2, false))
	assert.Equal(t, []Command{&Join{}}, j.commandsOn(near))
	assert.NotZero(t, j.written[near][0].(*netproto.Hello).Features&netproto.Redirected)
	assert.Empty(t, j.written[j.answer("calm", welcomeTo("calm", 3, false))])
	assert.Equal(t, "near", j.Overview(j.now).Server.Name)
}

func TestASilentServerIsLeftOnlyOnceTheFleetHasMissedIt(t *testing.T) {
	j, _ := newJourney(t)
	j.Send(j.now, &Join{Room: "den"})
	j.run(searchAfter + time.Second)
	j.answer("spare", &netproto.Redirect{Moved: true, Servers: []netproto.Server{at("home", 0)}})
	assert.Equal(t, Reconnecting, j.Overview(j.now).Status)

	j.run(2 * time.Second)
	spare := j.answer("spare", welcomeTo("spare", 2, false))
	v := j.Overview(j.now)
	assert.Equal(t, Online, v.Status)
	assert.Equal(t, "the server home has gone away; you are now on spare", v.Notices[0].Text)
	assert.Equal(t, []Command{&List{Follow: true}}, j.commandsOn(spare))
}

func TestAServerThatSpeaksAgainKeepsItsPlayer(t *testing.T) {
	j, home := newJourney(t)
	j.run(searchAfter + time.Second)
	j.hear(home, &netproto.KeepAlive{})
	j.answer("spare", welcomeTo("spare", 2, false))
	assert.Equal(t, "home", j.Overview(j.now).Server.Name)
}

func TestRedirectsInACircleEnd(t *testing.T) {
	j, home := newJourney(t)
	again := &netproto.Redirect{Servers: []netproto.Server{at("spare", 0)}}
	j.hear(home, again)
	for range mostHops {
		j.answer("spare", again)
	}
	assert.ErrorContains(t, j.Overview(j.now).Err, "keep sending this client to each other")
}

func TestATurnPressedDuringAMoveIsPlayed(t *testing.T) {
	j, home := newJourney(t)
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
	j.hear(home, inPlay(1)...)
	j.hear(home, &netproto.Redirect{Moved: true, Servers: []netproto.Server{at("spare", 0)}})
	j.run(time.Second)
	assert.EqualValues(t, 50, j.View(j.now).Match.Tick, "the picture stands still")
	j.Press(j.now, 0, game.Up)

	spare := j.answer("spare", append([]netproto.Message{welcomeTo("spare", 1, true)}, inPlay(2)...)...)
	hello := j.written[spare][0].(*netproto.Hello)
	assert.Equal(t, netproto.Restart, hello.Purpose)
	assert.Equal(t, netproto.Token{1}, hello.Token)
	assert.Equal(t, []tick.Turn{{Tick: 51, Dir: game.Up}}, j.match.predictor.Moves(50).Turns)
	assert.Equal(t, Counts{Turns: 1}, j.counts)
}
