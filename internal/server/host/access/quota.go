package access

import (
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

const (
	// A session's rates, a second and at once. Messages and datagrams share one, which is
	// twice what the shortest tick takes on the worst link. Commands allow a held key.
	messageRate, messageBurst = 1000, 2000
	commandRate, commandBurst = 30, 100
	emoteRate, emoteBurst     = 1, 4
	chatRate, chatBurst       = 1, 8
	// Entering a room, or taking a seat in a match, disturbs everyone there.
	entryRate, entryBurst = 0.5, 10
	// resumeCost is in commands, since a resume makes the server send everything again.
	resumeCost = 10
	// bulkCost is what asking for the room list or the leaderboard counts as, in commands.
	bulkCost = 4
	// A session with more than quietCommands to spare is not held to the whole server's
	// rate, so that a flood cannot lock out those who take no part in it.
	quietCommands = commandBurst - 10
)

// A Quota holds one session to its own rates, its address's and the server's.
type Quota struct {
	// Address is the usage of the address that the session began from.
	Address *Usage

	limiter                                   *Limiter
	messages, commands, emotes, chat, entries *rate.Limiter
}

// NewQuota returns the quota of a new session.
func (l *Limiter) NewQuota(now time.Time, addr netip.Addr) Quota {
	return Quota{
		Address: l.usage(now, addr), limiter: l,
		messages: rate.NewLimiter(messageRate, messageBurst), commands: rate.NewLimiter(commandRate, commandBurst),
		emotes: rate.NewLimiter(emoteRate, emoteBurst), entries: rate.NewLimiter(entryRate, entryBurst),
	}
}

var errTooManyMessages error = refuse(lobby.TooFast, "more than %d messages came in a second", messageRate)

// TakeMessage counts a message or a datagram.
func (q *Quota) TakeMessage(now time.Time) error {
	if !q.messages.AllowN(now, 1) {
		return errTooManyMessages
	}
	return nil
}

// TakeResume counts a new connection to the session.
func (q *Quota) TakeResume(now time.Time) error {
	if !q.commands.AllowN(now, resumeCost) {
		return refuse(lobby.TooFast, "this client reconnects too often")
	}
	return nil
}

// TakeEmote counts an emote, and reports whether it is within the rate.
func (q *Quota) TakeEmote(now time.Time) bool { return q.emotes.AllowN(now, 1) }

// TakeCommand counts a command.
func (q *Quota) TakeCommand(now time.Time, command netproto.Message) error {
	cost := 1
	switch command.(type) {
	case *netproto.List, *netproto.AskScores:
		cost = bulkCost
	}
	switch l, own := q.limiter, q.Address; {
	case !q.commands.AllowN(now, cost):
		return refuse(lobby.TooFast, "more than %d commands came in a second", commandRate)
	case !own.exempt && !own.commands.Limiter(l.CommandsPerAddress, time.Second, burstPeriods).AllowN(now, cost):
		return refuse(lobby.TooFast, "more than %d commands came from your address in a second", l.CommandsPerAddress)
	case !l.total.commands.Limiter(l.Commands, time.Second, burstPeriods).AllowN(now, cost) && q.commands.TokensAt(now) < quietCommands:
		return refuse(lobby.TooFast, "the server is busy; wait a moment")
	}
	return nil
}

// TryEntry runs enter unless the session has entered rooms or taken seats too often, and counts a success.
func (q *Quota) TryEntry(now time.Time, enter func() error) error {
	if q.entries.TokensAt(now) < 1 {
		return refuse(lobby.TooFast, "you are coming and going too fast; wait a moment")
	}
	err := enter()
	if err == nil {
		q.entries.AllowN(now, 1)
	}
	return err
}

// TakeChat counts a line of chat. A room has a limit too, but rejoining resets that one.
func (q *Quota) TakeChat(now time.Time) error {
	if q.chat == nil { // most sessions never chat
		q.chat = rate.NewLimiter(chatRate, chatBurst)
	}
	switch l, own := q.limiter, q.Address; {
	case !q.chat.AllowN(now, 1):
		return refuse(lobby.TooFast, "you are chatting too fast; wait a moment")
	case !own.exempt && !own.chat.Limiter(l.ChatPerAddress, time.Second, burstPeriods).AllowN(now, 1):
		return refuse(lobby.TooFast, "too much chat is coming from your address; wait a moment")
	case !l.total.chat.Limiter(l.Chat, time.Second, burstPeriods).AllowN(now, 1):
		return refuse(lobby.TooFast, "the server's chat is busy; wait a moment")
	}
	return nil
}
