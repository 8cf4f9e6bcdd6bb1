package player

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
	"github.com/snakewire/snakewire/tick"
)

// serverScript is all that a server says up to the first frames of a match.
func serverScript(timing tick.Timing, at game.Tick) (stream []byte) {
	settings := lobby.DefaultSettings(game.Arena)
	snake := game.Snake{Seated: true, Alive: true, Heading: game.Right, Body: []game.Point{{X: 2}, {X: 1}, {}}}
	position := game.Position{Rules: settings.Rules, Tick: at, Round: 1, Snakes: []game.Snake{snake}}
	for _, m := range []netproto.Message{
		&netproto.Welcome{Version: netproto.Version, Defaults: settings},
		&netproto.MapData{Map: game.DefaultMap()},
		&netproto.Room{Seats: 1, Info: lobby.Info{Phase: lobby.Playing, Settings: settings, Occupants: []lobby.Occupant{{}}}},
		&netproto.Snapshot{Match: 1, Timing: timing, Data: netproto.EncodePosition(position)},
		&netproto.Frame{Match: 1, Tick: at + 1, Feedback: tick.Feedback{Tick: 1}, Change: tick.PaceChange{From: 5, Period: tick.MinPeriod}},
		&netproto.Chat{Line: lobby.Line{Number: 1, Text: "hello"}},
	} {
		stream = netproto.Append(stream, m)
	}
	return stream
}

// listenTo plays a stream to a new player, who steers and draws all the while.
func listenTo(t *testing.T, stream []byte) View {
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	p := New(now, Options{})
	id := p.TakeEffects().Dials[0]
	p.Connected(now, id)
	for r := bytes.NewReader(stream); ; now = now.Add(70 * time.Millisecond) {
		body, err := netproto.Read(r, netproto.MaxMessage)
		if err != nil {
			return p.View(now)
		}
		p.Receive(now, id, body)
		p.Press(now, 0, game.Dirs()[len(body)%4])
		p.Forecast()
		p.View(now)
		p.TakeEffects()
		if wake := p.Wake(); !wake.IsZero() {
			require.True(t, wake.After(now), "the driver would spin")
		}
	}
}

var validTiming = tick.Timing{Due: tick.DefaultPeriod, Period: tick.DefaultPeriod}

func TestAnAbsurdTimelineEndsTheSession(t *testing.T) {
	require.NotNil(t, listenTo(t, serverScript(validTiming, 0)).Match)
	longAgo := tick.Timing{Now: 30 * 365 * 24 * time.Hour, Period: tick.MinPeriod}
	assert.ErrorContains(t, listenTo(t, serverScript(longAgo, 0)).Err, "timeline")
	assert.ErrorContains(t, listenTo(t, serverScript(validTiming, game.Never-1)).Err, "timeline")
}

func FuzzHostileServer(f *testing.F) {
	f.Add(serverScript(validTiming, 0))
	f.Fuzz(func(t *testing.T, stream []byte) {
		if m := listenTo(t, stream).Match; m != nil {
			assert.Len(t, m.Snakes, len(m.State.Snakes))
		}
	})
}

func TestARoomWithAModeOfALaterReleaseIsLeftAndTheSessionKept(t *testing.T) {
	later := lobby.DefaultSettings(game.Trails + 1)
	var stream []byte
	for _, m := range []netproto.Message{
		&netproto.Welcome{Version: netproto.Version, Defaults: later},
		&netproto.MapData{Map: game.DefaultMap()},
		&netproto.Room{Info: lobby.Info{Phase: lobby.Playing, Settings: later}},
		&netproto.Snapshot{Match: 1, Timing: validTiming, Data: netproto.EncodePosition(game.Position{Rules: later.Rules})},
		&netproto.Frame{Match: 1, Tick: 1},
		&netproto.Rooms{Rooms: []lobby.Summary{{Name: "den", Mode: later.Rules.Mode}}},
	} {
		stream = netproto.Append(stream, m)
	}
	v := listenTo(t, stream)
	assert.Equal(t, Online, v.Status)
	assert.Nil(t, v.Room)
	assert.Len(t, v.Rooms, 1)
	assert.NoError(t, v.Server.Defaults.Check())
	require.Len(t, v.Notices, 1)
	assert.Contains(t, v.Notices[0].Text, "Update Snakewire")
}
