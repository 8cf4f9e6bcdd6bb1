// Package client puts a Go program in a game of Snakewire.
//
// [Run] plays a [bots.Bot] on a server. For more control, [Dial] returns a [Client], which joins
// rooms, looks, presses and chats. Both have all the netcode of snake-client, and share its keys
// and known servers. In a game that a player hosts they follow it to its next host, but never
// host it themselves.
//
// [ReadMap] and [OpenReplay] read the game's files, and [BattlesnakeHandler] serves a bot by HTTP.
package client
