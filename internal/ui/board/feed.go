package board

import (
	"image"
	"slices"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// How long news stays where it is in the way. A panel keeps it.
const (
	feedTime = 3 * time.Second
	rowTime  = 4 * time.Second
	logTime  = 12 * time.Second
)

const keptLines = 20

// feed returns who killed whom, newest first.
func (s *scene) feed(recent bool) (feed []line) {
	for _, d := range slices.Backward(s.match.Deaths) {
		if recent && !s.within(feedTime, d.At) || s.thrifty && len(feed) > 0 {
			break
		}
		feed = append(feed, s.obituary(d, s.say(cut(d.Victim.Name, labelWidth), s.colourOf(d.Victim))))
	}
	return feed
}

func (s *scene) obituary(d player.Death, victim span) line {
	killer := s.say(cut(d.Killer.Name, labelWidth), s.colourOf(d.Killer))
	switch {
	case d.Cause == game.HitWall:
		return line{victim, s.dim(" hit a wall")}
	case d.Cause == game.Starved:
		return line{victim, s.dim(" died of hunger")}
	case d.Cause == game.HitSelf:
		return line{victim, s.dim(" tied a knot")}
	case killer.text == "":
		return line{victim, s.dim(" crashed")}
	case d.Cause == game.HitHead:
		return line{victim, s.dim(" met "), killer, s.dim(" head on")}
	}
	return line{victim, s.dim(" ran into "), killer}
}

// drawNewsAlong sets the news into a border, and returns the column after it. While the
// player steers, that is also the place for chat: a row at a time, so that it hides nothing.
func (s *scene) drawNewsAlong(left, right, y int) int {
	if entries := s.entries(true); len(entries) > 0 && s.steering() && !s.o.Typing {
		last := entries[len(entries)-1]
		for i, row := range wrap(last.line, right-left-2) {
			if s.within(time.Duration(i+1)*rowTime, last.at) {
				return s.write(left, y, right-left, row.padded()) + 1
			}
		}
	}
	for i, death := range s.feed(true) {
		if i > 0 && left+death.width()+2 > right-20 {
			break
		}
		left = s.write(left, y, right-left, death.padded()) + 1
	}
	return left
}

// An entry is something said: chat, an emote with no head to stand by, or a notice.
type entry struct {
	at   time.Time
	line line
}

// entries are oldest first.
func (s *scene) entries(recent bool) (entries []entry) {
	add := func(at time.Time, l ...span) {
		if !recent || s.within(logTime, at) {
			entries = append(entries, entry{at, l})
		}
	}
	for _, said := range s.room.Chat[max(0, len(s.room.Chat)-keptLines):] {
		name := s.strong(said.Name, s.palette.Dim)
		if i := slices.IndexFunc(s.room.Occupants, func(o lobby.Occupant) bool { return o.Member == said.Member }); i >= 0 {
			name.fg = s.colourOf(s.room.Occupants[i].Player)
		}
		if !s.o.Muted[said.Member] {
			add(said.At, name, s.dim(": "), s.plain(said.Text))
		}
	}
	for seat, snake := range s.state.Snakes {
		if emote, ok := s.emoteOf(game.Seat(seat)); ok && snake.Seated && (!snake.Alive || !s.inView(snake.Head())) {
			add(emote.At, s.name(snake.Player), s.dim(": "), s.plain(EmoteName(emote.Emote)))
		}
	}
	for _, n := range s.view.Notices {
		if colour := s.palette.Accent; s.within(logTime, n.At) {
			if n.Code != lobby.NoRefusal {
				colour = s.palette.Warning
			}
			add(n.At, s.say(n.Text, colour))
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.at.Compare(b.at) })
	return entries
}

// log returns the entries as rows.
func (s *scene) log(width int, recent bool) (rows []line) {
	for _, e := range s.entries(recent) {
		rows = append(rows, wrap(e.line, width)...)
	}
	return rows
}

// drawLogOnField uses the bottom corner, when the player has no need to see it.
func (s *scene) drawLogOnField() {
	if s.steering() && !s.o.Typing {
		return
	}
	rows := s.log(s.field.Dx()-2, !s.o.Typing)
	rows = rows[max(0, len(rows)-s.field.Dy()/3):]
	for i, row := range rows {
		x, y := s.field.Min.X, s.field.Max.Y-len(rows)+i
		s.fill(image.Rect(x, y, x+row.width()+2, y+1), s.palette.Background)
		s.write(x+1, y, s.field.Dx()-2, row)
	}
}
