package player

import (
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player/match"
	"github.com/snakewire/snakewire/internal/client/player/stats"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// A View is everything that a screen may draw. It shares nothing that will change, and
// all its text is safe to print.
type View struct {
	Status Status
	// Err says why, once Status is Ended. It is nil after the player's own goodbye.
	Err error
	// BackBy is set while the server is restarting: the end of the wait for it.
	BackBy time.Time
	Server Server
	Party  Party
	// Rooms is nil until the list has come.
	Rooms []lobby.Summary
	// Scores is nil until the leaderboard has come.
	Scores []Score
	// Room is nil outside a room.
	Room *Room
	// Match is nil until a snapshot has come, and once the room has left Playing.
	Match *Match
	// Results are the latest, oldest first, of the matches whose end the player saw. Finished counts them all.
	Results  []Result
	Finished int
	// Notices are the latest, oldest first.
	Notices []Notice
	Link    Link
}

// A Status is the state of the session.
type Status uint8

// The statuses.
const (
	Connecting Status = iota
	Online
	// Reconnecting means that nothing is coming from the server by any path.
	Reconnecting
	Ended
)

// A Server is what the server said of itself.
type Server struct {
	Name     string
	Greeting string
	// Defaults are its settings for a new room.
	Defaults lobby.Settings
	Maps     []string
	// FairLag says that its rooms have the settings NoMercy and Level.
	FairLag bool
	// Boosts says that its rooms have the rule Boost.
	Boosts bool
	// WaitsFor says that they have the setting WaitFor.
	WaitsFor bool
	// TakesReports says that it takes [Moderate]. Only a Moderator may do more than report.
	TakesReports, Moderator bool
	NoChat                  bool
	// Cups says that they have the settings Cup and FitMap, and take Control, Window and Active.
	Cups bool
}

// A Score is a row of the leaderboard.
type Score = netproto.Score

// A Rating is the player's, before and after a match.
type Rating = netproto.Rating

// A Notice is something to tell the player once.
type Notice struct {
	// Number counts from 1, so that a screen can tell which it has shown.
	Number int
	At     time.Time
	// Code is NoRefusal for news, and otherwise names what was refused or went wrong.
	Code lobby.Code
	Text string
}

// A Room is the room that the player is in.
type Room struct {
	lobby.Info
	You lobby.MemberID
	// Seats are steered from this keyboard: the player's own, then the guests'.
	// A spectator has none.
	Seats []game.Seat
	Map   *game.Map
	// StartsAt is when a countdown, or results that end by themselves, will end. In a match that
	// is paused, it is when play goes on.
	StartsAt time.Time
	// IdleAt says when each member who keeps the others waiting will be moved to watching.
	IdleAt map[lobby.MemberID]time.Time
	// Rating is what the last match did to the player's, or nil.
	Rating *Rating
	// Chat has the latest lines, oldest first.
	Chat []ChatLine
	// Links has an entry for each seat that a person holds.
	Links map[game.Seat]SeatLink
}

// A ChatLine is a line and when it came.
type ChatLine struct {
	lobby.Line
	At time.Time
}

// A SeatLink is how one player is connected.
type SeatLink = netproto.SeatLink

// The health of a link, from best to worst.
const (
	Good    = netproto.Good
	Lossy   = netproto.Lossy
	Lagging = netproto.Lagging
	Lost    = netproto.Lost
)

// The types of the match in play, and of the session's totals.
type (
	Match  = match.View
	Death  = match.Death
	Emote  = match.Emote
	Counts = stats.Counts
)

// Emotes is the number of emotes.
const Emotes = netproto.Emotes

// A Transport is how moves travel.
type Transport string

// The transports.
const (
	UDP     Transport = "udp"
	TCP     Transport = "tcp"
	DualTCP Transport = "dual-tcp"
)

// A Link is the player's own connection, for the network overlay.
type Link struct {
	Transport   Transport
	RTT, Jitter time.Duration
	// Loss is the share of datagrams lost, from 0 to 1.
	Loss float64
	// Lead is how long before a tick is due the client commits its move.
	Lead time.Duration
	// Repeating is set while moves are repeated and frames mirrored.
	Repeating bool
	Counts
}

// View returns what to draw now.
func (p *Player) View(now time.Time) View {
	v := p.Overview(now)
	v.Match = p.match.View()
	return v
}

// Overview is View without the match, which is the costly part.
func (p *Player) Overview(now time.Time) View {
	v := View{Status: p.status, Err: p.err, BackBy: p.conns.BackBy, Rooms: p.lobby.rooms, Scores: p.lobby.scores, Notices: p.lobby.notices}
	v.Link = Link{Transport: p.transport(), RTT: p.conns.RTT(), Lead: p.match.Lead(), Counts: p.match.Counts}
	v.Party, v.Results, v.Finished = p.partyView(now), p.lobby.results, p.lobby.finished
	if w, sender := p.conns.Welcome, p.conns.Sender; w != nil {
		v.Server = Server{Name: w.ServerName, Greeting: w.Greeting, Defaults: w.Defaults, Maps: w.Maps, FairLag: w.Features&netproto.FairLag != 0}
		v.Server.Boosts = w.Features&netproto.Boosting != 0
		v.Server.WaitsFor = w.Features&netproto.WaitingFor != 0
		v.Server.Cups = w.Features&netproto.Cups != 0
		v.Server.TakesReports = w.Features&netproto.Moderating != 0
		v.Server.Moderator, v.Server.NoChat = p.lobby.permissions.Moderator, p.lobby.permissions.NoChat
		v.Link.Jitter, v.Link.Loss, v.Link.Repeating = sender.Jitter(), sender.Loss(now), sender.Lossy(now)
	}
	if p.lobby.room != nil {
		v.Room = new(*p.lobby.room)
	}
	return v
}

func (p *Player) transport() Transport {
	switch {
	case p.conns.Sender != nil && p.conns.Sender.UDPWorks():
		return UDP
	case p.conns.Second.Live != nil:
		return DualTCP
	}
	return TCP
}
