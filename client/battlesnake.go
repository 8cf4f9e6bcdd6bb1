package client

import (
	"net/http"

	"github.com/snakewire/snakewire/bots"
	"github.com/snakewire/snakewire/internal/client/battlesnake"
)

// BattlesnakeOptions are what a served bot says of itself. Each may be empty.
type BattlesnakeOptions struct {
	// Author is a user name at Battlesnake.
	Author string
	// Color is written as "#3ec46d". Head and Tail name Battlesnake's shapes.
	Color, Head, Tail string
	// Version is the bot's own.
	Version string
}

// BattlesnakeHandler serves a Go bot by the Battlesnake HTTP API, at any path. Games may run
// side by side, so each gets a bot of its own from newBot.
//
// The bot's state has only what that API can say: one round of classic or trails, with a wall for
// each hazard that would kill the snake, and no portals, pickups or scores.
func BattlesnakeHandler(newBot func() bots.Bot, o BattlesnakeOptions) http.Handler {
	return battlesnake.NewHandler(newBot, battlesnake.Info(o))
}
