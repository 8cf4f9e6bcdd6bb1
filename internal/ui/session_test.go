package ui_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/internal/transport/lan"
	"github.com/snakewire/snakewire/internal/transport/trust"
	"github.com/snakewire/snakewire/internal/ui"
	"github.com/snakewire/snakewire/lobby"
)

func TestAChangedKeyIsTrustedOnlyOnPurpose(t *testing.T) {
	changed := &trust.ChangedError{Address: "example.org:7777", New: trust.Fingerprint{1}}
	story(t, func(r *rig) {
		r.dialErrors = []error{changed}
		r.listRooms()
		r.press("Enter")
		assert.Len(t, r.calls, 1)
	})
	story(t, func(r *rig) {
		r.dialErrors = []error{changed}
		r.listRooms()
		r.press("Down", "Enter")
		assert.Equal(t, &changed.New, r.calls[1].Accept)
		r.shows("friday night")
	})
}

func TestPasswordsAreAskedForAndNotShown(t *testing.T) {
	story(t, func(r *rig) {
		r.dialErrors = []error{lobby.Refusal{Code: lobby.WrongServerPassword, Text: "this server needs a password"}}
		r.listRooms()
		r.press("sesame")
		r.shows("This server needs a password", "******")
		r.press("Enter")
		assert.Equal(t, "sesame", r.calls[1].Password)

		r.click("friday night")
		r.notify(lobby.WrongPassword, "the room needs a password")
		r.server.take()
		r.press("hush", "Enter")
		r.sent(&player.Join{Room: "friday night", Password: "hush"})
	})
}

func TestAFullRoomCanBeWatched(t *testing.T) {
	story(t, func(r *rig) {
		r.listRooms()
		r.click("friday night")
		r.notify(lobby.RoomFull, "the room is full: it has 8 seats")
		r.server.take()
		r.click("Watch it")
		r.sent(&player.Join{Room: "friday night", Party: lobby.Party{Watch: true}})
	})
}

func TestAServerThatGoesAwayLeadsBackToTheMenu(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		r.press("?")
		r.view(func(v *player.View) {
			*v = player.View{Status: player.Ended, Err: errors.New("the host has ended the game")}
		})
		r.shows("The host has ended the game")
		r.press("Enter")
		r.shows("Play now")
		assert.Equal(t, 1, r.server.closed)
	})
}

func TestAKickLeadsBackToTheRoomList(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.press("Down", "Enter")
		r.view(func(v *player.View) { v.Room, v.Rooms = nil, someRooms })
		r.notify(lobby.Kicked, "you were kicked")
		r.shows("You were kicked", "Quick play")
		r.sent(&player.List{Follow: true})
	})
}

func TestASlowCallCanBeGivenUp(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Connect = func(ctx context.Context, _ ui.Call) (ui.Session, error) {
			<-ctx.Done()
			return r.server, nil // welcomed at the last moment
		}
		r.listRooms()
		r.wait(time.Second)
		r.shows("Calling example.org")
		r.press("Esc")
		r.shows("Play now")
		assert.Equal(t, 1, r.server.closed)
	})
}

func TestTheRoomScreen(t *testing.T) {
	story(t, func(r *rig) {
		r.enter(says(2, "bob", "boo"), func(room *player.Room) { room.Settings.Rules.Teams = 2 })
		r.press("R", "b")
		r.sent(&player.Ready{Ready: true}, &player.AddBot{Level: bots.Normal})
		for _, c := range []struct {
			who, what string
			command   player.Command
		}{
			{"Adder", "Remove this bot", &player.RemoveBot{Seat: 2}},
			{"cy", "Kick", &player.Kick{Member: 3}},
			{"bob  ", "Hand the room on", &player.HandOn{Member: 2}},
		} {
			r.click(c.who)
			r.click(c.what)
			r.sent(c.command)
		}
		r.click("ada (you)")
		r.press("Right", "Esc")
		r.click("1 player")
		r.sent(&player.SetTeam{Team: 1}, &player.Sit{Party: lobby.Party{Guests: []string{"ada"}}})

		r.shows("bob: boo")
		r.click("bob  ")
		r.click("Mute")
		r.hides("boo")
	})
}

func TestOnlyTheOwnerChangesTheRules(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.press("Down", "Enter", "Right", "Right")
		r.wait(time.Second)
		r.sent(&player.Configure{Settings: lobby.DefaultSettings(game.Royale)})
		r.room(func(room *player.Room) { room.Owner = 2 })
		r.press("Right", "Esc")
		r.wait(time.Second)
		r.sent()
	})
}

func TestAHeldKeyChangesTheRulesWithOneCommand(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.press("Down", "Enter")
		for range 4*len(game.Modes()) + 2 {
			r.press("Right")
			r.wait(40 * time.Millisecond)
		}
		r.sent()
		r.wait(time.Second)
		r.sent(&player.Configure{Settings: lobby.DefaultSettings(game.Royale)})
	})
}

func TestPlayersTextStaysText(t *testing.T) {
	story(t, func(r *rig) {
		r.enter(says(2, "[re", "d]x[:::http://x]y\x1b[2J\u202ez"), func(room *player.Room) { room.Occupants[1].Name = "[red]日本語" })
		r.shows("[re: d]x[:::http://x]y[2Jz", "[red]日")
		r.press("c", "[blue]typed")
		r.shows("[blue]typed")
	})
}

func TestEnterOnALANGameGoesStraightIntoTheHostsRoom(t *testing.T) {
	story(t, func(r *rig) {
		r.finds(lan.Game{Name: "bob's game", Address: "192.0.2.7:7777"})
		r.options.Start.LAN = true
		r.start()
		r.press("Enter")
		r.view(func(v *player.View) { v.Rooms = []lobby.Summary{{Name: "arena"}, {Name: "party", People: 1}} })
		assert.Equal(t, "192.0.2.7:7777", r.calls[0].Address)
		r.sent(&player.List{Follow: true}, &player.Join{Room: "party"})
	})
}

func TestAHostIsWarnedBeforeEndingTheGame(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Host = r.host
		r.start()
		r.click("Host a game")
		r.click("This network only")
		r.view(func(v *player.View) { v.Room = newRoom() })
		r.click("Leave")
		r.shows("2 others are still here")
		r.press("Enter", "Ctrl-C")
		assert.Zero(t, r.server.closed)
		r.press("Ctrl-C")
		require.NoError(t, <-r.ended)
		assert.Equal(t, 1, r.server.closed)
	})
}

func TestABoundScreenOffersOnlyItsServer(t *testing.T) {
	story(t, func(r *rig) {
		r.options = ui.Bound(r.dial, prefs.Settings{Name: "ada"}, ui.Start{Address: "elsewhere", Solo: true, LAN: true})
		r.start()
		r.shows("Quick play")
		r.press("Esc", "Ctrl-Z")
		for _, ability := range []string{"Join a server", "LAN", "Replays", "Set up"} {
			r.hides(ability)
		}
		r.click("Rooms")
		require.Len(t, r.calls, 2)
		assert.Empty(t, r.calls[0].Address+r.calls[1].Address)
	})
}

func TestSettingsAreSavedAndTakeEffect(t *testing.T) {
	story(t, func(r *rig) {
		var saved prefs.Settings
		r.options.Settings.Theme = "light" // as from a flag
		r.options.SaveSettings = func(change func(*prefs.Settings)) error { change(&saved); return nil }
		r.start()
		r.click("Settings")
		r.press("Åsa", "Down", "Right", "Right")
		r.click("Change keys")
		r.press("Enter", "N")
		r.shows(`N is no longer the key for "network figures"`)
		r.press("Esc", "Esc")
		assert.Equal(t, prefs.Settings{Name: "Åsa", Colour: 2, Keys: keymap.Bindings{"up": {"n", "up", "w", "k"}, keymap.Network: {}}}, saved)

		r.click("Play now")
		assert.Equal(t, "Åsa", r.calls[0].Name)
		assert.EqualValues(t, 1, r.calls[0].Colour)
		r.view(func(v *player.View) { v.Room = newRoom() })
		r.beginMatch()
		r.press("n")
		r.turned(turn{0, game.Up})
	})
}

func TestTroubleWithFilesIsToldAndPlayGoesOn(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Problems, r.options.Settings.Theme = []error{errors.New("settings.toml:3: bell must be true or false")}, "neon"
		r.options.SaveSettings = func(func(*prefs.Settings)) error { return errors.New("the disk is full") }
		r.start()
		r.shows("settings.toml:3", "neon")
		r.press("Enter")
		r.click("Settings")
		r.click("Bell")
		r.shows("The disk is full")
	})
}

func TestAPanicComesBackAsAnError(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Offline = func(context.Context, ui.Call) (ui.Session, error) { panic("on another goroutine") }
		r.start()
		r.press("Enter")
		assert.ErrorContains(t, <-r.ended, "on another goroutine")
	})
}

func TestWatchingAFullRoomKeepsItsPassword(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Start = ui.Start{Address: "example.org", Room: "den", Password: "hush"}
		r.start()
		r.notify(lobby.RoomFull, "the room den is full")
		r.server.take()
		r.click("Watch it")
		create := r.server.take()[0].(*player.Create)
		assert.True(t, create.Party.Watch)
		assert.Equal(t, "hush", create.Password)
	})
}
