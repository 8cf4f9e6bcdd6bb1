// Package player is the client's side of the conversation with a server. It has no sockets
// and no clock: a driver feeds it what arrives, and carries out what it asks for.
package player

import "github.com/snakewire/snakewire/netproto"

// A Command is something that the player asks of the server: a pointer to one of the
// types below. A refusal comes back as a Notice.
type Command = netproto.Message

// The commands, named here so that a screen need not know the wire.
type (
	List      = netproto.List
	Create    = netproto.Create
	Join      = netproto.Join
	Leave     = netproto.Leave
	Configure = netproto.Configure
	AddBot    = netproto.AddBot
	RemoveBot = netproto.RemoveBot
	Ready     = netproto.Ready
	Rematch   = netproto.Rematch
	Sit       = netproto.Sit
	SetTeam   = netproto.SetTeam
	Kick      = netproto.Kick
	HandOn    = netproto.HandOn
	Pause     = netproto.Pause
	Stop      = netproto.Stop
	Say       = netproto.Say
	AskScores = netproto.AskScores
)
