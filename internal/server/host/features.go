package host

import (
	"errors"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/transport/feature"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// features returns all that this server can agree to in a welcome.
func (h *Host) features() netproto.Features {
	all := netproto.Mirroring | netproto.Redirecting | netproto.Redirected | netproto.FairLag | netproto.WaitingFor | netproto.Cups | h.options.Rules.Bits()
	if !h.options.PlayerHosted { // a game in a client has no admin to read a report
		all |= netproto.Moderating
	}
	if h.party != nil {
		all |= netproto.Inheriting
	}
	return all
}

// lacks returns the rules that the settings use and the session's client does not have.
func (s *session) lacks(settings ...lobby.Settings) feature.Table {
	return s.host.options.Rules.UsedBy(settings...).MissingFrom(s.features)
}

// canPlay says why the session's client cannot be in a room with these settings.
func (s *session) canPlay(settings ...lobby.Settings) error {
	if missing := s.lacks(settings...); len(missing) > 0 {
		return refuse(lobby.NeedsUpdate, "This room uses %v. Update Snakewire to play it.", missing)
	}
	return nil
}

// allCanPlay names the members who could not follow a change to these settings.
func (r *hostedRoom) allCanPlay(now time.Time, settings lobby.Settings) error {
	var names []string
	common := ^netproto.Features(0)
	for _, member := range r.Lobby.Info(now).Members {
		if s := sessionOf(r.Member(member.ID)); len(s.lacks(settings)) > 0 {
			names, common = append(names, member.Name), common&s.features
		}
	}
	if len(names) == 0 {
		return nil
	}
	missing := r.host.options.Rules.UsedBy(settings).MissingFrom(common)
	return refuse(lobby.NeedsUpdate, "Nothing was changed: to play %v, %s must update Snakewire.", missing, strings.Join(names, ", "))
}

// leaveIfUnable takes the session out of its room when an older client has restarted it.
func (s *session) leaveIfUnable(now time.Time) {
	if why, unable := errors.AsType[lobby.Refusal](s.canPlay(s.room.Lobby.Playlist()...)); unable {
		s.room.Remove(now, &s.member, why)
	}
}

// defaults returns the settings to suggest to the session's client for a new room.
func (s *session) defaults() lobby.Settings {
	settings := s.host.options.Defaults
	if len(s.lacks(settings)) > 0 {
		settings.Rules = game.DefaultRules(game.Classic)
	}
	return settings
}

// keepUnknownSettings keeps those that the session's client does not know, and so has not sent.
func (s *session) keepUnknownSettings(sent *lobby.Settings, from lobby.Settings) {
	if s.features&netproto.FairLag == 0 {
		sent.NoMercy, sent.Level = from.NoMercy, from.Level
	}
	if s.features&netproto.WaitingFor == 0 {
		sent.WaitFor = from.WaitFor
	}
	if s.features&netproto.Cups == 0 {
		sent.Cup, sent.FitMap = from.Cup, from.FitMap && sent.Map == from.Map
	}
}

// SendRating tells a session what a match has done to its rating, if its client can show that.
func (h *Host) SendRating(now time.Time, id netproto.SessionID, before, after int) {
	if s := h.sessions[id]; s != nil && s.features&netproto.Cups != 0 {
		s.Send(now, &netproto.Rating{Before: before, After: after})
	}
}
