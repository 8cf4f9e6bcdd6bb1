package help

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/snakewire/snakewire/internal/client/keymap"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/shell"
	"github.com/snakewire/snakewire/lobby"
)

// About says what an action does.
func About(e keymap.Entry) string {
	if e.Emote > 0 {
		return "say " + picture.EmoteName(e.Emote-1)
	}
	return e.About
}

// BoundKeys names all the keys of an action.
func BoundKeys(a *shell.App, action keymap.Action) string {
	var names []string
	for _, key := range a.Settings.Keys.Keys(action) {
		names = append(names, key.String())
	}
	return cmp.Or(strings.Join(names, " "), "none")
}

// SteeringKeys names a player's nth set of four keys, or is empty if there is none.
// Player 0 is someone alone at the keyboard.
func SteeringKeys(a *shell.App, player, n int) string {
	var names []string
	for _, dir := range keymap.Dirs() {
		bound := a.Settings.Keys.Keys(keymap.Steer(player, dir))
		if n >= len(bound) {
			return ""
		}
		names = append(names, bound[n].String())
	}
	switch joined := strings.Join(names, ""); {
	case joined == "UpLeftDownRight":
		return "Arrows"
	case joined == "KHJL":
		return "HJKL"
	case len([]rune(joined)) == len(names):
		return joined
	}
	return strings.Join(names, "/")
}

// BoostKeys names the boost key of each of so many players at this keyboard.
func BoostKeys(a *shell.App, players int) string {
	if players < 2 {
		return a.Settings.Keys.Hint(keymap.Boost(0))
	}
	var names []string
	for player := 1; player <= players; player++ {
		names = append(names, a.Settings.Keys.Hint(keymap.Boost(player)))
	}
	return strings.Join(names, "/")
}

// EmoteKeys names the range of keys that send emotes.
func EmoteKeys(a *shell.App) string {
	return a.Settings.Keys.Hint(keymap.Emote(1)) + "-" + a.Settings.Keys.Hint(keymap.Emote(keymap.Emotes))
}

// WhoSteers says who steers with what.
func WhoSteers(a *shell.App, players int) string {
	if players < 2 {
		return fmt.Sprintf("Up to %d can share this keyboard.", lobby.MaxParty)
	}
	var parts []string
	for player := 1; player <= players; player++ {
		parts = append(parts, fmt.Sprintf("Player %d: %s", player, SteeringKeys(a, player, 0)))
	}
	return strings.Join(parts, "   ")
}
