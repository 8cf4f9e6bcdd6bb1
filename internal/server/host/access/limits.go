package access

import (
	"cmp"
	"errors"
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/transport/connlimit"
	"github.com/snakewire/snakewire/lobby"
)

// Limits bound what clients can make a server hold or do. A zero takes the default. Those
// for an address count an IPv6 /64 as one, and do not apply to loopback.
type Limits struct {
	// Players counts sessions, including those whose seats are being held.
	Players, PlayersPerAddress int
	Rooms, RoomsPerAddress     int
	// Bots counts those in the rooms that players make.
	Bots, BotsPerAddress int
	// Chat is in lines a second, and Commands in commands a second.
	Chat, ChatPerAddress         int
	Commands, CommandsPerAddress int
	// PasswordTries counts wrong passwords a minute, the server's and the rooms' together.
	PasswordTries, PasswordTriesPerAddress int
}

// WithDefaults fills in the zeros. An address may have what a party of 64 could use, with
// each of them in a room of their own among bots, and chatting as fast as a room allows.
func (l Limits) WithDefaults() Limits {
	return Limits{
		Players: cmp.Or(l.Players, 10_000), PlayersPerAddress: cmp.Or(l.PlayersPerAddress, 256),
		Rooms: cmp.Or(l.Rooms, 2_000), RoomsPerAddress: cmp.Or(l.RoomsPerAddress, 128),
		Bots: cmp.Or(l.Bots, 4_096), BotsPerAddress: cmp.Or(l.BotsPerAddress, 1_024),
		Chat: cmp.Or(l.Chat, 2_000), ChatPerAddress: cmp.Or(l.ChatPerAddress, 100),
		Commands: cmp.Or(l.Commands, 20_000), CommandsPerAddress: cmp.Or(l.CommandsPerAddress, 2_000),
		PasswordTries: cmp.Or(l.PasswordTries, 600), PasswordTriesPerAddress: cmp.Or(l.PasswordTriesPerAddress, 20),
	}
}

// burstPeriods is how many seconds of a rate, or minutes of password tries, can go at once.
const burstPeriods = 10

// A Limiter holds each address, and the whole server, to the limits.
type Limiter struct {
	// Limits may be changed at any time.
	Limits
	// WrongPasswords is the total so far.
	WrongPasswords uint64

	total     Usage
	byAddress connlimit.Table[Usage]
}

// A Usage is what one address, or the whole server, has used.
type Usage struct {
	// The caller counts the address's sessions, and the rooms made from it that still exist.
	Sessions, Rooms int

	exempt                                  bool
	chat, commands, passwordTries, logLines connlimit.Bucket
}

func (u *Usage) idle(now time.Time) bool {
	return u.Sessions == 0 && u.Rooms == 0 && u.passwordTries.Full(now) && u.logLines.Full(now)
}

func (l *Limiter) usage(now time.Time, addr netip.Addr) *Usage {
	u := l.byAddress.Get(now, addr, (*Usage).idle)
	u.exempt = connlimit.Exempt(addr)
	return u
}

// Addresses returns how many addresses the limiter remembers.
func (l *Limiter) Addresses() int { return l.byAddress.Len() }

// AllowSession says why an address may not add a session to those that the server has.
func (l *Limiter) AllowSession(now time.Time, addr netip.Addr, sessions int) error {
	switch own := l.usage(now, addr); {
	case sessions >= l.Players:
		return refuse(lobby.ServerFull, "the server is full, with %d players; try again later", sessions)
	case !own.exempt && own.Sessions >= l.PlayersPerAddress:
		return refuse(lobby.ServerFull, "your address has its limit of %d players on this server", l.PlayersPerAddress)
	}
	return nil
}

// AllowRoom says why an address may not make another room.
func (l *Limiter) AllowRoom(own *Usage) error {
	if !own.exempt && own.Rooms >= l.RoomsPerAddress {
		return refuse(lobby.ServerFull, "your address has made its limit of %d rooms; join one of them", l.RoomsPerAddress)
	}
	return nil
}

// AllowBots says why the server may not have total bots, with ownBots of them in the rooms
// of one address. That address is nil for a room that no player made.
func (l *Limiter) AllowBots(own *Usage, ownBots, total int) error {
	switch {
	case total > l.Bots:
		return refuse(lobby.ServerFull, "the server has its limit of %d bots; play with fewer", l.Bots)
	case own != nil && !own.exempt && ownBots > l.BotsPerAddress:
		return refuse(lobby.ServerFull, "rooms from your address have their limit of %d bots; play with fewer", l.BotsPerAddress)
	}
	return nil
}

// TryPassword runs check unless the address has guessed too often, and counts a wrong guess.
// An empty password is no guess. The whole server's limit stops only addresses that have
// recently guessed wrong themselves.
func (l *Limiter) TryPassword(now time.Time, addr netip.Addr, password string, check func() error) error {
	if password == "" {
		return check()
	}
	own := l.usage(now, addr)
	ownTries := own.passwordTries.Limiter(l.PasswordTriesPerAddress, time.Minute, burstPeriods)
	allTries := l.total.passwordTries.Limiter(l.PasswordTries, time.Minute, burstPeriods)
	if !own.exempt && ownTries.TokensAt(now) < 1 || allTries.TokensAt(now) < 1 && !own.passwordTries.Full(now) {
		return refuse(lobby.TooFast, "too many wrong passwords have been tried; wait a minute")
	}
	err := check()
	if why, _ := errors.AsType[lobby.Refusal](err); why.Code == lobby.WrongPassword || why.Code == lobby.WrongServerPassword {
		ownTries.AllowN(now, 1)
		allTries.AllowN(now, 1)
		l.WrongPasswords++
	}
	return err
}

// Lines about wrong passwords a minute, of which logBurst minutes' worth can go at once.
const logLines, logLinesPerAddress, logBurst = 300, 10, 2

// TakeLogLine reports whether a wrong password from an address may be logged. An address that is
// over its own rate uses none of the server's, so it cannot hide the others.
func (l *Limiter) TakeLogLine(now time.Time, addr netip.Addr) bool {
	return l.usage(now, addr).logLines.Limiter(logLinesPerAddress, time.Minute, logBurst).AllowN(now, 1) &&
		l.total.logLines.Limiter(logLines, time.Minute, logBurst).AllowN(now, 1)
}
