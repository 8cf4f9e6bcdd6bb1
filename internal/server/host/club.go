package host

import (
	"net/netip"
	"time"

	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// checkListed says why a server with a list of keys does not take a player.
func (h *Host) checkListed(id ledger.PlayerID) error {
	switch o := &h.options; {
	case len(o.Allowed) == 0 || o.Allowed[id] || o.Moderators[id]:
		return nil
	case id == "":
		return refuse(lobby.NotListed, "this server is for its members, whom it knows by their keys, and you came without a key")
	}
	return refuse(lobby.NotListed, "this server is for its members; to become one, give its host your id: %s", id)
}

// checkChat says why the session may neither chat nor emote.
func (s *session) checkChat(now time.Time) error {
	if s.host.options.NoChat {
		return refuse(lobby.Muted, "chat is off on this server")
	}
	return s.host.bans.AllowChat(now, s.caller.player(), s.caller.Addr)
}

func (s *session) permissions(o *Options) netproto.Permissions {
	if s.features&netproto.Moderating == 0 {
		return netproto.Permissions{}
	}
	return netproto.Permissions{Moderator: o.Moderators[s.caller.player()], NoChat: o.NoChat}
}

// sendPermissions tells the client what it may do, unless that is what it knows already.
func (s *session) sendPermissions(now time.Time, known netproto.Permissions) {
	if p := s.permissions(&s.host.options); p != known {
		s.Send(now, &p)
	}
}

// applyAccess holds those who are here to new options, since a key or a password is taken away
// for a reason that cannot wait.
func (h *Host) applyAccess(now time.Time, old *Options) {
	for _, s := range h.sessionsByAge() {
		if h.checkListed(s.caller.player()) != nil {
			s.end(now, refuse(lobby.NotListed, "this server is now for its members only, and your key is not on its list"))
		}
		s.sendPermissions(now, s.permissions(old))
	}
	h.lockOpenRooms(now, func(t *template) bool {
		was := old.template(t.Name)
		return was == nil || was.Password != t.Password
	})
}

// lockOpenRooms gives the open rooms of some kinds the password that is in the options.
func (h *Host) lockOpenRooms(now time.Time, changed func(*template) bool) {
	for _, r := range h.roomsByName() {
		if t := h.options.template(r.kind); t != nil && !r.closed && changed(t) {
			r.do(now, func() { r.Lobby.SetPassword(t.Password) })
		}
	}
}

// tryPassword runs check within the limits on guessing, and logs a wrong guess. The line has no
// text of a player's, so that a filter such as fail2ban's can match all of it.
func (h *Host) tryPassword(now time.Time, addr netip.Addr, of, password string, check func() error) error {
	before := h.limiter.WrongPasswords
	err := h.limiter.TryPassword(now, addr, password, check)
	if h.limiter.WrongPasswords == before {
		return err
	}
	withinRate := h.limiter.TakeLogLine(now, addr)
	if withinRate {
		h.log(Event{What: "wrong password", Addr: addr.Unmap().WithZone(""), Detail: of, Warning: true})
	}
	return err
}
