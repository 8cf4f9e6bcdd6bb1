// Package keymap says what each key does. Its one table of actions drives the dispatch, the
// hints, the help screen and the settings file. It knows nothing of terminals.
package keymap

import (
	"fmt"
	"strings"

	"github.com/snakewire/snakewire/game"
)

// A Scope is a set of situations. Two actions may share a key if their scopes do not overlap.
type Scope uint8

// The situations.
const (
	// Alone is a match with one player at this keyboard, and Shared one with several.
	Alone Scope = 1 << iota
	Shared
	Room
	Replay
	// WithBoost is added to Alone or Shared in a match that has boost. Without it, boost keys are not looked up.
	WithBoost

	Match = Alone | Shared
)

// An Action is something that a key does. Its value is its name in the settings file.
type Action string

// The actions other than steering, boost and emotes.
const (
	Help    Action = "help"
	Pause   Action = "pause"
	Chat    Action = "chat"
	Mute    Action = "mute"
	Scores  Action = "standings"
	Follow  Action = "follow"
	Death   Action = "death_replay"
	Network Action = "network"
	Ready   Action = "ready"
	AddBot  Action = "add_bot"
	Invite  Action = "invite"
	Rewind  Action = "rewind"
	Skip    Action = "skip"
	Back    Action = "step_back"
	Forward Action = "step"
	Slower  Action = "slower"
	Faster  Action = "faster"
	Restart Action = "restart"
)

// Emotes is how many emotes have a key.
const Emotes = 8

// An Entry is a row of the table.
type Entry struct {
	Action Action
	Scope  Scope
	// About says what the action does, in a few words.
	About string
	// Dir is set for steering, and Boosts for a boost key. Player then counts from 0.
	Dir    game.Dir
	Boosts bool
	Player int
	// Emote counts from 1. It is 0 for every other action.
	Emote    uint8
	defaults string
}

// Steer returns the action that turns a snake. Player 0 is someone alone at the keyboard,
// and players 1 to 4 share it.
func Steer(player int, dir game.Dir) Action {
	if player == 0 {
		return Action(dir.String())
	}
	return Action(fmt.Sprintf("player%d_%s", player, dir))
}

// Boost returns the action that speeds a snake up. Players are counted as for [Steer].
func Boost(player int) Action {
	if player == 0 {
		return "boost"
	}
	return Action(fmt.Sprintf("player%d_boost", player))
}

// Emote returns the action for an emote, counted from 1.
func Emote(n uint8) Action { return Action(fmt.Sprint("emote", n)) }

// Dirs is the order in which people name steering keys, as in WASD.
func Dirs() [4]game.Dir { return [4]game.Dir{game.Up, game.Left, game.Down, game.Right} }

// Table returns every action, in the order in which screens list them.
func Table() []Entry { return table[:len(table):len(table)] }

var table = func() (t []Entry) {
	steering := [...]string{"up w k,left a h,down s j,right d l", "up,left,down,right", "w,a,s,d", "i,j,k,l", "t,f,g,h"}
	boosting := [...]string{"space", "space", "e", "o", "y"}
	steer := func(player int, scope Scope, who string) {
		for i, defaults := range strings.Split(steering[player], ",") {
			dir := Dirs()[i]
			t = append(t, Entry{
				Action: Steer(player, dir), Scope: scope, About: who + dir.String(),
				Dir: dir, Player: max(0, player-1), defaults: defaults,
			})
		}
		t = append(t, Entry{
			Action: Boost(player), Scope: scope, About: strings.TrimPrefix(who, "turn ") + "boost", Boosts: true, Player: max(0, player-1), defaults: boosting[player],
		})
	}
	add := func(action Action, scope Scope, defaults, about string) {
		t = append(t, Entry{Action: action, Scope: scope, About: about, defaults: defaults})
	}
	steer(0, Alone, "turn ")
	add(Pause, Match|Replay, "p space", "pause")
	add(Chat, Match|Room, "c", "chat")
	add(Mute, Match|Room, "m", "mute all chat")
	add(Death, Match|Room, "x", "replay my death")
	add(Scores, Match|Replay, "tab", "standings")
	add(Follow, Match|Replay, "v", "view next snake")
	add(Network, Match, "n", "network figures")
	add(Help, Match|Room|Replay, "? f1", "keys")
	add(Ready, Room, "r", "ready")
	add(AddBot, Room, "b", "add a bot")
	add(Invite, Room, "i", "copy the invite")
	for player := 1; player < len(steering); player++ {
		steer(player, Shared, fmt.Sprintf("player %d ", player))
	}
	for n := uint8(1); n <= Emotes; n++ {
		t = append(t, Entry{Action: Emote(n), Scope: Match, About: fmt.Sprint("emote ", n), Emote: n, defaults: fmt.Sprint(n)})
	}
	add(Rewind, Replay, "left", "5 seconds back")
	add(Skip, Replay, "right", "5 seconds on")
	add(Back, Replay, ",", "one tick back")
	add(Forward, Replay, ".", "one tick on")
	add(Slower, Replay, "down -", "slower")
	add(Faster, Replay, "up +", "faster")
	add(Restart, Replay, "home 0", "from the start")
	return t
}()
