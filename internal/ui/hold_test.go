package ui_test

import (
	"testing"

	"github.com/snakewire/snakewire/internal/client/player"
)

func TestAnOwnerHoldsTheStartOnAServerThatCan(t *testing.T) {
	story(t, func(r *rig) {
		r.enter()
		r.click("Change the game")
		r.hides("Wait for")
		r.view(func(v *player.View) { v.Server.WaitsFor = true })
		r.click("Wait for")
		r.shows("2 players")
		r.press("Esc")
		want := newRoom().Settings
		want.WaitFor = 2
		r.sent(&player.Configure{Settings: want})

		r.room(func(room *player.Room) { room.Settings.WaitFor = 6 })
		r.shows("The start is held for 6 players.")
	})
}
