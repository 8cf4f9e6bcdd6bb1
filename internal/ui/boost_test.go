package ui_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

func withBoost(room *player.Room) { room.Settings.Rules.Boost = true }

func TestSpaceBoostsAndTheHintSaysSo(t *testing.T) {
	story(t, func(r *rig) {
		r.enter(withBoost)
		r.beginMatch()
		r.shows("Space boost", "eat to boost")
		r.press(" ")
		assert.Equal(t, []int{0}, r.server.boosts)
		r.hides("paused")
	})
}

func TestEachPlayerAtAKeyboardHasABoostKeyOfTheirOwn(t *testing.T) {
	story(t, func(r *rig) {
		r.options.Settings.Keys = keymap.Bindings{keymap.Boost(1): {"/"}}
		r.enter(withBoost, func(room *player.Room) { room.Seats = []game.Seat{0, 1} })
		r.beginMatch()
		r.press("e", "/", "o")
		assert.Equal(t, []int{1, 0}, r.server.boosts)
	})
}

func TestBoostGoesBackOffWhenSomeoneInTheRoomLacksIt(t *testing.T) {
	story(t, func(r *rig) {
		r.server.view.Server.Boosts = true
		r.enter()
		r.click("Change the game")
		r.click("Boost")
		r.wait(time.Second)
		want := lobby.DefaultSettings(game.Classic)
		want.Rules.Boost = true
		r.sent(&player.Configure{Settings: want})
		r.notify(lobby.NeedsUpdate, "Nothing was changed: to play boost, bob must update Snakewire.")
		r.shows("bob must update")
		assert.Regexp(t, `Boost +‹ off ›`, r.text())
		r.press("Esc")
		r.sent()
	})
}
