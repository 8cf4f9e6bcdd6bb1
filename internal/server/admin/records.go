package admin

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/server/history"
	"github.com/snakewire/snakewire/internal/server/host/recent"
)

func describePerson(p recent.Person) string {
	return fmt.Sprintf("%s (%s, %s)", p.Name, cmp.Or(string(p.ID), "guest"), addressOf(p))
}

func addressOf(p recent.Person) string {
	address, _ := p.Address.MarshalText() // which is empty where there is none
	return string(address)
}

// printReports gives each report a paragraph in place of a table's row, since it has lines of chat.
func printReports(w io.Writer, format Format, reports []recent.Report) error {
	chat := func(r recent.Report) (lines []string) {
		for _, line := range r.Chat {
			lines = append(lines, map[bool]string{true: "> ", false: "  "}[line.Reported]+line.Name+": "+line.Text)
		}
		return lines
	}
	if format != Table {
		return printList(w, format, reports, "at room name id address by by_id reason chat server", func(r recent.Report) []string {
			return []string{date(r.At), r.Room, r.Player.Name, string(r.Player.ID), addressOf(r.Player), r.By.Name, string(r.By.ID), r.Reason, strings.Join(chat(r), "\n"), r.Server}
		})
	}
	var paragraphs []string
	for _, r := range reports {
		lines := []string{
			date(r.At) + " in " + r.Room + " on " + cmp.Or(r.Server, "this server"),
			"about:  " + describePerson(r.Player), "from:   " + describePerson(r.By), "reason: " + cmp.Or(r.Reason, "none given"),
		}
		paragraphs = append(paragraphs, strings.Join(append(lines, chat(r)...), "\n  "))
	}
	_, err := fmt.Fprintln(w, cmp.Or(strings.Join(paragraphs, "\n\n"), "There are no reports."))
	return err
}

func printMatches(w io.Writer, format Format, matches []history.Row) error {
	return printList(w, format, matches, "ended room mode map length finished players replay", func(m history.Row) []string {
		var players []string
		for _, p := range m.Players {
			place := "-"
			if p.Place > 0 {
				place = strconv.Itoa(int(p.Place)) + "."
			}
			players = append(players, fmt.Sprintf("%s %s (%d)", place, p.Name, p.Score))
		}
		if shown := 4; format == Table && len(players) > shown {
			players = append(players[:shown], fmt.Sprintf("%d more", len(players)-shown))
		}
		length := text.Countdown(m.Ended.Sub(m.Began).Round(time.Second))
		return []string{date(m.Ended), m.Room, m.Mode, m.Map, length, yesNo(m.Finished), strings.Join(players, ", "), m.Replay}
	})
}
