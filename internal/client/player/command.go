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
	Moderate  = netproto.Moderate
	Control   = netproto.Control
	Window    = netproto.Window
	Active    = netproto.Active
)

// An Action is one of the owner's controls.
type Action = netproto.Action

// The actions of a Control.
const (
	StartNow     = netproto.StartNow
	PauseAll     = netproto.PauseAll
	ResumeAll    = netproto.ResumeAll
	RestartMatch = netproto.RestartMatch
	EndMatch     = netproto.EndMatch
	ShuffleTeams = netproto.ShuffleTeams
	EndCup       = netproto.EndCup
)

// A Sanction is what [Moderate] asks for.
type Sanction = netproto.Sanction

// The sanctions.
const (
	ReportPlayer = netproto.ReportPlayer
	KickPlayer   = netproto.KickPlayer
	MutePlayer   = netproto.MutePlayer
	BanPlayer    = netproto.BanPlayer
)

// keptCommands is far more than a person gives while a connection is being replaced.
const keptCommands = 128

// A commandLog keeps the latest commands, so that those that an old connection lost can
// go again on the new one, once and in order.
type commandLog struct {
	first    uint32 // how many came before those kept
	commands []Command
	listing  bool // the last List asked to follow
}

func (l *commandLog) add(c Command) {
	if list, ok := c.(*List); ok {
		l.listing = list.Follow
	}
	l.commands = append(l.commands, c)
	if len(l.commands) > keptCommands {
		l.first, l.commands = l.first+1, l.commands[1:]
	}
}

// dropHandled forgets those that the server has handled.
func (l *commandLog) dropHandled(handled uint32) {
	done := min(int(max(handled, l.first)-l.first), len(l.commands))
	l.first, l.commands = handled, l.commands[done:]
}

// restart renumbers the log for a new session, which has handled so many. It begins by asking
// for the room list if the old session followed that.
func (l *commandLog) restart(handled uint32) {
	old := *l
	*l = commandLog{first: handled}
	if old.listing {
		l.add(&List{Follow: true})
	}
	for _, c := range old.commands {
		l.add(c)
	}
}
