package keys

import "github.com/snakewire/snakewire/internal/client/keymap"

// keys.X -> keymap.X
type (
	Action   = keymap.Action
	Bindings = keymap.Bindings
	Entry    = keymap.Entry
	Key      = keymap.Key
	Scope    = keymap.Scope
)

// keys.X -> keymap.X
const (
	Alone   = keymap.Alone
	Shared  = keymap.Shared
	Room    = keymap.Room
	Replay  = keymap.Replay
	Match   = keymap.Match
	Help    = keymap.Help
	Pause   = keymap.Pause
	Chat    = keymap.Chat
	Mute    = keymap.Mute
	Scores  = keymap.Scores
	Follow  = keymap.Follow
	Death   = keymap.Death
	Network = keymap.Network
	Ready   = keymap.Ready
	AddBot  = keymap.AddBot
	Rewind  = keymap.Rewind
	Skip    = keymap.Skip
	Back    = keymap.Back
	Forward = keymap.Forward
	Slower  = keymap.Slower
	Faster  = keymap.Faster
	Restart = keymap.Restart
	Emotes  = keymap.Emotes
	MaxKeys = keymap.MaxKeys
)

// keys.X -> keymap.X
var (
	Dirs  = keymap.Dirs
	Emote = keymap.Emote
	Parse = keymap.Parse
	Steer = keymap.Steer
	Table = keymap.Table
)
