package ui_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
)

func TestTheKeypadSteersAndTypes(t *testing.T) {
	story(t, func(r *rig) {
		keypad := func(digit rune) { r.send(tcell.NewEventKey(tcell.KeyRune, digit, tcell.ModHyper)) }
		r.playOnline()
		keypad('8')
		r.press("Esc", "Ot") // split by a slow link
		r.turned(turn{0, game.Up}, turn{0, game.Left})
		r.die()
		r.press("c")
		keypad('8')
		r.press("Enter")
		r.sent(&player.Say{Text: "8"})
		assert.Empty(t, r.server.emotes)
	})
}

func TestAMatchOfMyOwnWaitsForAWindowThatShowsIt(t *testing.T) {
	story(t, func(r *rig) {
		resize := func(width, height int) {
			r.screen.SetSize(width, height)
			r.send(tcell.NewEventResize(width, height))
		}
		r.enter(alone)
		r.beginMatch()
		resize(30, 10)
		r.sent()
		resize(20, 6)
		r.sent(&player.Pause{Paused: true})
		r.press("p")
		r.sent(&player.Pause{}, &player.Pause{Paused: true})
		resize(80, 24)
		r.shows("Paused")
		r.press("p")
		r.sent(&player.Pause{})
	})
}

func TestALineOfChatOutlastsTheStartOfAMatch(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.press("c", "good ")
		r.beginMatch()
		r.wait(2 * time.Second)
		r.press("luck my friends")
		r.shows("good luck my friends")
		r.press("Enter")
		r.sent(&player.Say{Text: "good luck my friends"})
		r.turned()
	})
}

func TestTheRestOfALineIsNoCommandWhenItsFieldHasGone(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.press("c", "I will ")
		r.view(func(v *player.View) { v.Status = player.Ended })
		r.press("quit", "Enter")
		assert.Empty(t, r.ended)
		r.shows("Settings")
		r.press("й") // in the place of Q
		r.wait(time.Second)
		assert.Len(t, r.ended, 1)
	})
}

func TestPastedLinesBecomeOne(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.press("c", "<")
		r.send(tcell.NewEventPaste(true))
		r.press("Enter", "one", "Enter", "Enter", "two", "Tab", "three", "Enter")
		r.send(tcell.NewEventPaste(false))
		r.press(">", "Enter")
		r.sent(&player.Say{Text: "<one two three>"})
	})
}

func TestASkinToneDoesNotBreakAFieldsLine(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.press("c", "ab👍🏽cd👩🏽‍💻ef👍🏽g")
		r.shows("ab👍", "cd👩", "ef👍")
		r.press("Backspace", "Backspace", "Left", "Left", "Left", "!", "Enter")
		r.sent(&player.Say{Text: "ab👍🏽cd!👩🏽‍💻ef"})
	})
}

func TestAFieldSaysThatItIsFull(t *testing.T) {
	story(t, func(r *rig) {
		r.start()
		r.click("Settings")
		r.press(strings.Repeat("蛇", 12))
		r.hides("full")
		r.press("x")
		r.shows("(full)")
		r.hides("x ")
		r.press("Backspace")
		r.hides("full")
	})
}
