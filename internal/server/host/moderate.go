package host

import (
	"slices"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A room's last departures can be reported or banned for a while, as their chat is still on screen.
const keptDepartures, departureKept = 16, 10 * time.Minute

type departure struct {
	member lobby.MemberID
	who    recent.Person
	at     time.Time
}

func (s *session) person() recent.Person {
	return recent.Person{Name: s.name, ID: s.caller.player(), Address: s.caller.Addr.Unmap().WithZone("")}
}

func (s *session) visit(now time.Time) recent.Visit {
	return recent.Visit{Person: s.person(), LastSeen: now.UTC()}
}

// Recent returns the reports, and the visits of those who are or have lately been here.
func (h *Host) Recent(now time.Time) recent.Records {
	records := h.recent.Records(now)
	for _, s := range h.sessions {
		records.Visits = append(records.Visits, s.visit(now))
	}
	return records
}

// RestoreRecent gives a new host what [Host.Recent] returned in an earlier run.
func (h *Host) RestoreRecent(records recent.Records) { h.recent.Restore(records) }

func (r *hostedRoom) noteDeparture(s *session) {
	r.departures = append(r.departures[max(0, len(r.departures)+1-keptDepartures):], departure{s.member.ID, s.person(), s.heard})
}

// findPerson returns a member with its session, or one who has just left with none. It returns
// the zero person for any other.
func (r *hostedRoom) findPerson(now time.Time, id lobby.MemberID) (recent.Person, *session) {
	for _, m := range r.Members {
		if m.ID == id {
			return sessionOf(m).person(), sessionOf(m)
		}
	}
	r.departures = slices.DeleteFunc(r.departures, func(d departure) bool { return now.Sub(d.at) > departureKept })
	if i := slices.IndexFunc(r.departures, func(d departure) bool { return d.member == id }); i >= 0 {
		return r.departures[i].who, nil
	}
	return recent.Person{}, nil
}

// moderate takes a report, or a moderator's act.
func (s *session) moderate(now time.Time, m *netproto.Moderate) error {
	if s.room == nil {
		return refuse(lobby.OutOfOrder, "join a room first")
	}
	moderators := s.host.options.Moderators
	switch who, target := s.room.findPerson(now, m.Member); {
	case who == recent.Person{} || target == s:
		return refuse(lobby.BadRequest, "choose someone else who is in the room, or has just left it")
	case m.Sanction == netproto.ReportPlayer:
		return s.report(now, m, who)
	case !moderators[s.caller.player()]:
		return refuse(lobby.NotOwner, "only this server's moderators can do that; you can report %s", who.Name)
	case moderators[who.ID]:
		return refuse(lobby.BadRequest, "only the host can act on %s, who is a moderator too", who.Name)
	case m.Sanction == netproto.MutePlayer || m.Sanction == netproto.BanPlayer:
		return s.ban(now, m, who)
	case m.Sanction != netproto.KickPlayer:
		return refuse(lobby.BadRequest, "this server does not know that sanction")
	case target == nil:
		return refuse(lobby.BadRequest, "too late: %s has left the room", who.Name)
	default:
		s.logAct("moderator kicked", who, m.Reason)
		target.end(now, kicked("a moderator kicked you", m.Reason))
		s.Send(now, &netproto.Notice{Text: "You kicked " + who.Name + "."})
		return nil
	}
}

func (s *session) report(now time.Time, m *netproto.Moderate, who recent.Person) error {
	h := s.host
	report := recent.Report{At: now.UTC(), Room: s.roomName(), Player: who, By: s.person(), Reason: m.Reason, Chat: []recent.Line{}}
	for _, line := range s.room.Lobby.Chat() {
		report.Chat = append(report.Chat, recent.Line{Name: line.Name, Text: line.Text, Reported: line.Member == m.Member})
	}
	if err := h.recent.AddReport(report); err != nil {
		return err
	}
	h.effects.Reported = true
	s.logAct("reported", who, "") // the reason may quote chat, which the log would keep for longer
	s.Send(now, &netproto.Notice{Text: "You reported " + who.Name + ". The host gets the last lines of chat with it."})
	alert := &netproto.Notice{Text: text.Line(withReason(s.name+" reported "+who.Name+" in "+report.Room, m.Reason))}
	for _, other := range h.sessions {
		if id := other.caller.player(); other != s && id != who.ID && h.options.Moderators[id] {
			other.Send(now, alert)
		}
	}
	return nil
}

// ban carries out a moderator's ban or mute.
func (s *session) ban(now time.Time, m *netproto.Moderate, who recent.Person) error {
	h, b, lasts := s.host, who.Ban(), "with no end"
	b.Mute, b.Reason, b.By, b.ByName = m.Sanction == netproto.MutePlayer, m.Reason, s.caller.player(), s.name
	if m.For > 0 {
		b.Until, lasts = now.Add(m.For).UTC(), "for "+text.Duration(m.For)
	}
	done := "banned"
	if b.Mute {
		done = "muted"
	}
	switch {
	case !b.Valid() || b.Covers("", s.caller.Addr):
		return refuse(lobby.BadRequest, "you would be %s too, since %s has no key and shares your address", done, who.Name)
	case h.bans.Outlasts(b):
		return refuse(lobby.BadRequest, "no need: %s is %s already, for at least that long", who.Name, done)
	}
	s.logAct("moderator "+done, who, withReason(lasts, m.Reason))
	b = h.bans.Stamp(now, b)
	h.effects.Bans = append(h.effects.Bans, b)
	h.SetBan(now, b)
	s.Send(now, &netproto.Notice{Text: "You " + done + " " + who.Name + " " + lasts + "."})
	return nil
}

func (s *session) logAct(what string, to recent.Person, detail string) {
	s.host.log(Event{
		What: what, Room: s.roomName(), Player: to.Name, ID: to.ID, Addr: to.Address,
		By: s.name, ByID: s.caller.player(), Detail: detail, Warning: true,
	})
}

func withReason(what, reason string) string {
	if reason == "" {
		return what
	}
	return text.Line(what + ": " + reason)
}
