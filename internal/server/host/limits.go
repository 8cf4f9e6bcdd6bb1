package host

import (
	"cmp"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
)

// Limits bound what clients can make a server hold or do. A zero takes the default. Those
// for an address count an IPv6 /64 as one, and do not apply to loopback.
type Limits struct {
	// Players counts sessions, with those whose seats are being held.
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

const (
	// savedUp is how many seconds of a rate, or minutes of password tries, can go at once.
	savedUp = 10
	// A session with more than calmCommands to spare is not held to the whole server's
	// rate, so that a flood cannot lock out those who take no part in it.
	calmCommands = commandBurst - 10
)

// A share is what one address, or the whole server, has used.
type share struct {
	local                 bool // loopback, or a caller with no address
	sessions              int
	rooms                 []*room // made from here; some may have closed
	chat, commands, tries rate.Limiter
}

// shares are those of the addresses that are here, or have lately guessed wrong.
type shares struct {
	all     share
	bySite  map[netip.Prefix]*share
	sweepAt int
}

// of returns an address's share. Those that hold nothing are swept out as the table doubles.
func (s *shares) of(now time.Time, addr netip.Addr) *share {
	site := ledger.Site(addr)
	if found := s.bySite[site]; found != nil {
		return found
	}
	if len(s.bySite) >= s.sweepAt {
		maps.DeleteFunc(s.bySite, func(_ netip.Prefix, old *share) bool {
			return old.sessions == 0 && len(old.openRooms()) == 0 && !old.guessedLately(now)
		})
		s.sweepAt = 2*len(s.bySite) + 64
	}
	s.bySite[site] = &share{local: !addr.IsValid() || addr.IsLoopback()}
	return s.bySite[site]
}

func (s *share) openRooms() []*room {
	s.rooms = slices.DeleteFunc(s.rooms, func(r *room) bool { return r.closed })
	return s.rooms
}

func (s *share) guessedLately(now time.Time) bool {
	return s.tries.Burst() > 0 && s.tries.TokensAt(now) < float64(s.tries.Burst())
}

// tuned returns l, set to allow n in each period. A changed limit starts full.
func tuned(l *rate.Limiter, n int, period time.Duration) *rate.Limiter {
	if l.Burst() != n*savedUp {
		*l = *rate.NewLimiter(rate.Limit(float64(n)/period.Seconds()), n*savedUp)
	}
	return l
}

func (s *session) allowCommand(now time.Time, cost int) error {
	h, limits := s.host, &s.host.options.Limits
	switch own := s.share; {
	case !s.commands.AllowN(now, cost):
		return refuse(lobby.TooFast, "more than %d commands came in a second", commandRate)
	case !own.local && !tuned(&own.commands, limits.CommandsPerAddress, time.Second).AllowN(now, cost):
		return refuse(lobby.TooFast, "more than %d commands came from your address in a second", limits.CommandsPerAddress)
	case !tuned(&h.shares.all.commands, limits.Commands, time.Second).AllowN(now, cost) && s.commands.TokensAt(now) < calmCommands:
		return refuse(lobby.TooFast, "the server is busy; wait a moment")
	}
	return nil
}

func (s *session) allowChat(now time.Time) error {
	h, limits := s.host, &s.host.options.Limits
	if err := h.barred(now, s.caller, true); err != nil {
		return err
	}
	// The room has a limit too, but that starts afresh with each visit.
	if s.chat == nil {
		s.chat = rate.NewLimiter(chatRate, chatBurst)
	}
	switch own := s.share; {
	case !s.chat.AllowN(now, 1):
		return refuse(lobby.TooFast, "you are chatting too fast; wait a moment")
	case !own.local && !tuned(&own.chat, limits.ChatPerAddress, time.Second).AllowN(now, 1):
		return refuse(lobby.TooFast, "too much chat is coming from your address; wait a moment")
	case !tuned(&h.shares.all.chat, limits.Chat, time.Second).AllowN(now, 1):
		return refuse(lobby.TooFast, "the server's chat is busy; wait a moment")
	}
	return nil
}

// tryPassword runs check unless the caller has guessed too often, and counts a wrong guess.
// The whole server's limit stops only addresses that have lately guessed wrong themselves.
func (h *Host) tryPassword(now time.Time, caller Caller, password string, check func() error) error {
	if password == "" {
		return check()
	}
	limits, own := &h.options.Limits, h.shares.of(now, caller.Addr)
	mine, all := tuned(&own.tries, limits.PasswordTriesPerAddress, time.Minute), tuned(&h.shares.all.tries, limits.PasswordTries, time.Minute)
	if !own.local && mine.TokensAt(now) < 1 || all.TokensAt(now) < 1 && own.guessedLately(now) {
		return refuse(lobby.TooFast, "too many wrong passwords have been tried; wait a minute")
	}
	err := check()
	if why, _ := errors.AsType[lobby.Refusal](err); why.Code == lobby.WrongPassword || why.Code == lobby.WrongServerPassword {
		mine.AllowN(now, 1)
		all.AllowN(now, 1)
		h.stats.WrongPasswords++
	}
	return err
}

// allowRoom says why a session may not make a room that bots fill up to so many snakes.
func (s *session) allowRoom(fill int) error {
	own, most := s.share, s.host.options.Limits.RoomsPerAddress
	if !own.local && len(own.openRooms()) >= most {
		return refuse(lobby.ServerFull, "your address has made its limit of %d rooms; join one of them", most)
	}
	return s.host.allowBots(own, fill)
}

// allowBots says why there may not be so many more bots, in the rooms that maker has made.
func (h *Host) allowBots(maker *share, more int) error {
	if more <= 0 {
		return nil
	}
	all, own := more, more
	for _, r := range h.directory.rooms {
		if r.kind == "" {
			if all += r.botsClaimed(); r.maker == maker {
				own += r.botsClaimed()
			}
		}
	}
	switch limits := &h.options.Limits; {
	case all > limits.Bots:
		return refuse(lobby.ServerFull, "the server has its limit of %d bots; play with fewer", limits.Bots)
	case maker != nil && !maker.local && own > limits.BotsPerAddress:
		return refuse(lobby.ServerFull, "rooms from your address have their limit of %d bots; play with fewer", limits.BotsPerAddress)
	}
	return nil
}

// botsClaimed is the most bots that the room can come to have with no more commands.
func (r *room) botsClaimed() int {
	added := 0
	for _, o := range r.lobby.Occupants() {
		if o.Bot && !o.Filler {
			added++
		}
	}
	return max(added, r.lobby.Settings().Fill)
}
