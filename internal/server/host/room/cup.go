package room

import (
	"fmt"
	"strings"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
	"github.com/snakewire/snakewire/netproto"
)

// leadersNamed is how many rows of a cup's table a notice has, beside the reader's own.
const leadersNamed = 3

func knowsCups(m *Member) bool { return m.Link().Features&netproto.Cups != 0 }

// withoutCups leaves out all that came with the feature, for a client that lacks it.
func withoutCups(info lobby.Info) lobby.Info {
	info.Settings.Cup, info.Settings.FitMap, info.Cup, info.Idlers = 0, false, lobby.Cup{}, nil
	return info
}

// announceCup gives clients that cannot show a cup's table the top of it in words, when it has changed.
func (r *Room) announceCup(now time.Time, last, info lobby.Info) {
	t := info.Cup
	if info.Phase != lobby.Results || t.Played == 0 || t.Played == last.Cup.Played && t.Over() == last.Cup.Over() {
		return
	}
	heading := fmt.Sprintf("The cup after %d of %d matches: ", t.Played, t.Matches)
	if t.Over() {
		heading = "The cup is over: "
	}
	for _, m := range info.Members {
		if knowsCups(r.Member(m.ID)) {
			continue
		}
		var rows []string
		own := t.Find(game.Player{Name: m.Name})
		for i, row := range t.Rows {
			if i < leadersNamed || own == &t.Rows[i] {
				rows = append(rows, fmt.Sprintf("%d. %s %d", row.Place, row.Name, row.Points))
			}
		}
		r.Member(m.ID).Send(now, &netproto.Notice{Text: heading + strings.Join(rows, ", ")})
	}
}
