package admin

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/host"
	"github.com/snakewire/snakewire/internal/server/host/recent"
	"github.com/snakewire/snakewire/internal/server/ledger"
	"github.com/snakewire/snakewire/internal/server/store"
	"github.com/snakewire/snakewire/lobby"
)

// A Room is a row of the list of rooms.
type Room struct {
	Name       string `json:"name"`
	Mode       string `json:"mode"`
	Map        string `json:"map"`
	Phase      string `json:"phase"`
	Players    int    `json:"players"`
	Bots       int    `json:"bots"`
	Spectators int    `json:"spectators"`
	Seats      int    `json:"seats"`
	Open       bool   `json:"open"`
	Locked     bool   `json:"locked"`
}

// A Player is a row of the list of sessions.
type Player struct {
	Session string `json:"session"`
	Name    string `json:"name"`
	// ID is empty for a guest.
	ID      ledger.PlayerID `json:"player"`
	Address string          `json:"address"`
	Room    string          `json:"room"`
	RTT     int64           `json:"rtt_ms"`
	Away    bool            `json:"away"`
}

func describeRooms(summaries []lobby.Summary) (rooms []Room) {
	for _, s := range summaries {
		rooms = append(rooms, Room{s.Name, s.Mode.String(), s.Map, s.Phase.String(), s.People, s.Bots, s.Spectators, s.Seats, s.Open, s.Locked})
	}
	return rooms
}

func describePlayers(sessions []host.SessionInfo) (players []Player) {
	for _, v := range sessions {
		address, _ := v.Addr.MarshalText() // which is empty where there is none
		players = append(players, Player{fmt.Sprintf("@%d", v.Number), v.Name, v.Player, string(address), v.Room, v.RTT.Milliseconds(), v.Away})
	}
	return players
}

// A Format is a way to print a list.
type Format uint8

// The formats.
const (
	Table Format = iota
	JSON
	CSV
)

// Print writes the reply to a verb.
func Print(w io.Writer, verb Verb, reply Reply, format Format) error {
	n := strconv.Itoa
	switch verb {
	case Rooms:
		return printList(w, format, reply.Rooms, "name mode map phase players bots spectators seats open locked", func(r Room) []string {
			return []string{r.Name, r.Mode, r.Map, r.Phase, n(r.Players), n(r.Bots), n(r.Spectators), n(r.Seats), yesNo(r.Open), yesNo(r.Locked)}
		})
	case Players:
		return printList(w, format, reply.Players, "session name player address room rtt_ms away", func(p Player) []string {
			return []string{p.Session, p.Name, cmp.Or(string(p.ID), "guest"), p.Address, p.Room, n(int(p.RTT)), yesNo(p.Away)}
		})
	case Bans:
		return printList(w, format, reply.Bans, "target name mute at until reason by by_name", func(b ledger.Ban) []string {
			return []string{b.Target(), b.Name, yesNo(b.Mute), date(b.At), date(b.Until), b.Reason, cmp.Or(string(b.By), "admin"), b.ByName}
		})
	case Recent:
		return printList(w, format, reply.Visits, "name id address last_seen server", func(v recent.Visit) []string {
			return []string{v.Name, cmp.Or(string(v.ID), "guest"), addressOf(v.Person), date(v.LastSeen), cmp.Or(v.Server, "this one")}
		})
	case Reports:
		return printReports(w, format, reply.Reports)
	case Matches:
		return printMatches(w, format, reply.Matches)
	case Seasons:
		return printList(w, format, reply.Seasons, "name ended players", func(s store.SeasonRow) []string {
			return []string{s.Name, date(s.Ended), n(s.Players)}
		})
	case Scores, SeasonScores:
		return printList(w, format, reply.Scores, "rank player name rating played wins longest seen", func(r store.Row) []string {
			return []string{n(r.Rank), string(r.Player), r.Name, n(r.Rating), n(int(r.Played)), n(int(r.Wins)), n(int(r.Longest)), date(r.Seen)}
		})
	}
	_, err := fmt.Fprintln(w, reply.Done)
	return err
}

func yesNo(b bool) string { return map[bool]string{true: "yes", false: "no"}[b] }

func date(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

func printList[T any](w io.Writer, format Format, list []T, heading string, cells func(T) []string) error {
	if format == JSON {
		return json.NewEncoder(w).Encode(append([]T{}, list...))
	}
	rows := [][]string{strings.Fields(heading)}
	for _, item := range list {
		rows = append(rows, cells(item))
	}
	if format == Table {
		_, err := io.WriteString(w, text.Table(rows))
		return err
	}
	for _, row := range rows {
		for i := range row {
			if rows[0][i] != "rating" { // which may be below zero
				row[i] = escapeFormula(row[i])
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// escapeFormula puts an apostrophe wherever a spreadsheet could take a cell to begin with a formula.
// That includes after a semicolon, at which many of them split a row.
func escapeFormula(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		// Some also take the full-width signs, which normalising makes plain.
		if start := strings.TrimLeft(norm.NFKC.String(part), " \t\r\n\""); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
