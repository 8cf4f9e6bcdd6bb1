package ui_test

import (
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/client/prefs"
	"github.com/snakewire/snakewire/lobby"
)

func (r *rig) turned(turns ...turn) {
	r.t.Helper()
	assert.Equal(r.t, turns, r.server.presses)
	r.server.presses = nil
}

func TestSteering(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		for _, keys := range [][]string{{"Up", "Left", "Down", "Right"}, {"wasd"}, {"WASD"}, {"khjl"}, {"цфыв"}, {"zqsd"}} {
			r.press(keys...)
			r.turned(turn{0, game.Up}, turn{0, game.Left}, turn{0, game.Down}, turn{0, game.Right})
		}
		r.press("3")
		assert.Equal(t, []uint8{2}, r.server.emotes)
	})
}

func TestThreeAtOneKeyboard(t *testing.T) {
	story(t, func(r *rig) {
		r.enter(func(room *player.Room) { room.Seats = []game.Seat{0, 1, 2} })
		r.beginMatch()
		r.press("Left", "s", "l", "t")
		r.turned(turn{0, game.Left}, turn{1, game.Down}, turn{2, game.Right})
	})
}

func TestKeysSteerWhileTheTerminalIsBlocked(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		r.screen.stall = make(chan struct{})
		r.step()
		r.press("Up")
		r.step()
		r.press("Left", "Ctrl-C")
		r.turned(turn{0, game.Up}, turn{0, game.Left})
		assert.NoError(t, <-r.ended)
		assert.Equal(t, 1, r.server.closed)
		close(r.screen.stall)
	})
}

func TestTheLastPictureIsOutBeforeRunReturns(t *testing.T) {
	story(t, func(r *rig) {
		r.start()
		r.screen.stall = make(chan struct{})
		r.press("Down", "Ctrl-C")
		assert.Empty(t, r.ended)
		close(r.screen.stall)
		assert.NoError(t, <-r.ended)
	})
}

func TestOneEscDoesNotTakeTheArrows(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		r.press("Esc", "Up")
		r.turned(turn{0, game.Up})
		r.shows("Press Esc again")
		r.wait(3 * time.Second)
		r.press("Esc")
		r.hides("Leave")
		r.press("Esc", "Up", "Enter")
		r.sent(&player.Leave{})
	})
}

func TestAnArrowSplitByTheLinkStillSteers(t *testing.T) {
	story(t, func(r *rig) {
		r.enter(alone)
		r.beginMatch()
		r.press("Esc")
		r.wait(200 * time.Millisecond)
		r.press("[A")
		r.turned(turn{0, game.Up})
		r.sent(&player.Pause{Paused: true}, &player.Pause{})
		r.hides("Leave")
	})
}

func TestAMatchOfMyOwnWaitsForMenus(t *testing.T) {
	story(t, func(r *rig) {
		r.enter(alone)
		r.beginMatch()
		for _, keys := range [][]string{{"p", "p"}, {"Esc", "Enter"}, {"?", "Esc"}, {"p", "?", "Esc", "Esc"}} {
			r.press(keys...)
			r.sent(&player.Pause{Paused: true}, &player.Pause{})
		}
	})
}

func TestATurnClosesTheHelpOfAMatchThatGoesOn(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		r.press("?", "Up")
		r.turned(turn{0, game.Up})
		r.hides("Sharing a keyboard")
	})
}

func TestChatIsForTheDead(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		r.press("cw")
		r.turned(turn{0, game.Up})
		r.die()
		r.press("c", "well playex", "Backspace", "d", "Left")
		r.shows("well played")
		r.press("Enter")
		r.turned(turn{0, game.Left})
		r.sent(&player.Say{Text: "well played"})
	})
}

func TestTheReplayOfADeathGivesWayToTheNextLife(t *testing.T) {
	story(t, func(r *rig) {
		r.enter(func(room *player.Room) { room.Settings = lobby.DefaultSettings(game.Arena) })
		r.beginMatch()
		r.die()
		r.press("x")
		r.shows("Esc back")
		for !r.server.state.Moving(0) {
			r.step()
		}
		r.press("Up")
		r.turned(turn{0, game.Up})
	})
}

func TestTheStartOfAMatchClosesEveryPage(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Settings.Bell = true
		r.enter()
		r.press("End", "Enter", "?")
		r.beginMatch()
		r.press("Down")
		r.turned(turn{0, game.Down})
		assert.Equal(t, 1, r.screen.beeps)
	})
}

func TestLateTurnsDoNothingToTheResults(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		r.endMatch(5)
		r.press("Up", "q", "Enter")
		r.sent(&player.Rematch{})
	})
}

func TestPlayNowKeepsPersonalBests(t *testing.T) {
	story(t, func(r *rig) {
		saved := prefs.NewHistory()
		r.options.SaveHistory = func(change func(*prefs.History)) error { change(&saved); return nil }
		r.start()
		r.press("Enter")
		r.sent(&player.Create{Room: "offline", Party: lobby.Party{Guests: []string{}}, Settings: saved.Offline.Settings()}, &player.Ready{Ready: true})
		r.view(func(v *player.View) { v.Room = newRoom() })
		r.beginMatch()
		r.endMatch(24)
		r.shows("A new personal best: a score of 24!")
		r.beginMatch()
		r.endMatch(7)
		r.hides("personal best")
		assert.Equal(t, []prefs.Best{{Kind: saved.Offline.Kind, Score: 24, Longest: 9, Wins: 2}}, saved.Bests)
		r.click("Leave")
		r.shows("Your best score is 24")
	})
}

func TestPlayNowStartsWithTheLastChoices(t *testing.T) {
	story(t, func(r *rig) {
		r.start()
		r.press("Down", "Enter", "Down", "Right", "Down", "Right", "Esc", "Up", "Enter")
		create := r.server.take()[0].(*player.Create)
		assert.Equal(t, game.Royale, create.Settings.Rules.Mode)
		assert.Len(t, create.Party.Guests, 1)
		assert.Equal(t, 5, create.Settings.Fill)
	})
}

func TestPastedTextIsNeverACommand(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		paste := func() {
			r.send(tcell.NewEventPaste(true))
			r.press("rb", "Enter", "q")
			r.send(tcell.NewEventPaste(false))
		}
		paste()
		r.press("c")
		paste()
		r.press("Enter")
		r.sent(&player.Say{Text: "rb q"})
	})
}

func TestTheStandingsOpenAliveOrDead(t *testing.T) {
	story(t, func(r *rig) {
		r.playOnline()
		for range 2 {
			r.press("Tab")
			r.shows("standings", "kills")
			r.press("Tab")
			r.hides("standings")
			r.die()
		}
	})
}

func TestNewsOutlastsTheStartOfAMatchAndWaitsItsTurn(t *testing.T) {
	story(t, func(r *rig) {
		news := make(chan string, 2)
		news <- "the disk is full"
		news <- "the bot is slow"
		r.options.News = news
		r.playOnline()
		r.shows("The disk is full")
		r.wait(11 * time.Second)
		r.shows("The bot is slow")
	})
}

func TestTheHelpHasRoomForTheEmotes(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Suspend = func() {}
		r.start()
		r.press("?")
		r.shows("player 4", "Ctrl-Z", "1 hi!", "8 sorry")
	})
}
