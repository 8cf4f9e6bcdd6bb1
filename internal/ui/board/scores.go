package board

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/lobby"
)

const shortestName = 4

// shortlist returns the best n placings, with the featured seats among them come what may.
func (s *scene) shortlist(n int) []lobby.Placing {
	list := slices.Clone(s.ranking)
	for i := len(list) - 1; i >= 0 && len(list) > n; i-- {
		if !s.featured(list[i].Seat) {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list[:min(len(list), max(n, 0))]
}

// teamScores has each team's round wins, or in arena its points, best first.
func (s *scene) teamScores() (l line) {
	totals := make([]int, s.state.Rules.Teams)
	order := make([]uint8, len(totals))
	for team := range totals {
		order[team] = uint8(team)
		for _, p := range s.ranking {
			if int(p.Team) == team && s.state.Rules.Mode.DropIn() {
				totals[team] += int(p.Score)
			} else if int(p.Team) == team {
				totals[team] = max(totals[team], int(p.Rounds))
			}
		}
	}
	slices.SortStableFunc(order, func(a, b uint8) int { return cmp.Compare(totals[b], totals[a]) })
	for _, team := range order {
		name := s.theme.TeamName(team)
		if s.theme.Patterns {
			name = s.pattern(game.Player{Team: team})
		}
		l = append(l, s.badge(fmt.Sprintf(" %s %d ", name, totals[team]), s.theme.TeamRGB(team)), span{text: " "})
	}
	return l
}

// drawStrip fits the scores in one row: first with shorter names, then with fewer.
func (s *scene) drawStrip() {
	var strip line
	for n, width := min(len(s.ranking), s.w/7), labelWidth; n > 0; {
		strip = s.teamScores()
		for i, p := range s.shortlist(n) {
			if i > 0 {
				strip = append(strip, span{text: "  "[:min(2, width-shortestName+1)]})
			}
			strip = s.appendEntry(strip, p, width)
		}
		if n < len(s.ranking) {
			strip = append(strip, s.dim(fmt.Sprintf(" +%d", len(s.ranking)-n)))
		}
		if strip.width() <= s.w {
			break
		} else if width > shortestName {
			width -= 1 + width/8
		} else {
			n--
		}
	}
	s.write(max(0, min(s.field.Min.X, (s.w-strip.width())/2)), s.under, s.w, strip)
}

func (s *scene) appendEntry(l line, p lobby.Placing, width int) line {
	if pattern := s.pattern(p.Player); pattern != "  " {
		l = append(l, s.badge(pattern[:1+int(p.Colour)/len(patterns)], s.colourOf(p.Player)))
		if width > shortestName {
			l = append(l, span{text: " "})
		}
	}
	l = append(l, s.standingName(p, width), s.linkDot(p.Seat), s.plain(strconv.Itoa(int(p.Score))))
	if p.Rounds > 0 {
		l = append(l, s.say(s.stars(p.Rounds, 2), s.palette.Warning))
	}
	return l
}

func (s *scene) stars(n uint8, most int) string {
	if star := s.symbol("★", "*"); int(n) <= most {
		return strings.Repeat(star, int(n))
	}
	return s.symbol("★", "*") + strconv.Itoa(int(n))
}

// standingName picks out the player's own names, and dims the dead.
func (s *scene) standingName(p lobby.Placing, width int) span {
	switch name := cut(s.theme.Plain(p.Name), width); {
	case s.mine(p.Seat) && len(s.room.Seats) > 1:
		return s.badge(name, s.colourOf(p.Player))
	case s.crowned(p.Seat):
		return s.badge(name, s.palette.Mine)
	case s.alive(p.Seat):
		return s.say(name, s.colourOf(p.Player))
	default:
		return s.dim(name)
	}
}

// drawTable draws the standings from the top of r, and returns the row after them.
func (s *scene) drawTable(r image.Rectangle) int {
	y := r.Min.Y
	if teams := s.teamScores(); teams != nil {
		s.write(r.Min.X, y, r.Dx(), teams)
		y++
	}
	columns := s.columns(r.Dx())
	nameWidth := r.Dx() - len("12 oo ")
	for _, c := range columns {
		nameWidth -= c.width
	}
	row := func(cell func(column) line) {
		x := r.Min.X + len("12 oo ") + nameWidth
		for _, c := range columns {
			x += c.width
			l := cell(c)
			s.write(x-l.width(), y, c.width, l)
		}
		y++
	}
	row(func(c column) line { return line{s.dim(c.heading)} })
	n := r.Max.Y - y
	if n < len(s.ranking) {
		n--
	}
	for _, p := range s.shortlist(n) {
		swatch := s.badge(s.pattern(p.Player), s.colourOf(p.Player))
		if swatch.bold = false; swatch.text == "  " {
			swatch = s.say("■■", swatch.bg)
		}
		s.write(r.Min.X, y, r.Dx(), line{s.dim(fmt.Sprintf("%2d ", p.Place)), swatch, {text: " "}, s.standingName(p, nameWidth)})
		row(func(c column) line { return c.cell(p) })
	}
	if n >= 0 && n < len(s.ranking) {
		s.write(r.Min.X+len("12 oo "), y, nameWidth, line{s.dim(fmt.Sprintf("+%d more", len(s.ranking)-n))})
		y++
	}
	return y
}

type column struct {
	heading string
	width   int
	cell    func(lobby.Placing) line
}

// columns returns those that leave room for a name.
func (s *scene) columns(width int) []column {
	const names = len("12 oo ") + 8
	number := func(n int) line { return line{s.plain(strconv.Itoa(n))} }
	var columns []column
	add := func(at int, c column) {
		if width-c.width >= names {
			columns, width = slices.Insert(columns, at, c), width-c.width
		}
	}
	add(0, column{"pts", 4, func(p lobby.Placing) line { return number(int(p.Score)) }})
	if !s.state.Rules.Mode.DropIn() {
		add(0, column{"won", 4, func(p lobby.Placing) line { return line{s.say(s.stars(p.Rounds, 3), s.palette.Warning)} }})
	}
	figures := len(columns)
	if s.view.Room != nil {
		add(figures, column{"link", 5, func(p lobby.Placing) line { return s.linkBars(p) }})
		if width >= names+4+6 && len(s.room.Links) > 0 {
			add(len(columns), column{"ms", 4, s.roundTrip})
		}
	}
	add(figures, column{"kills", 6, func(p lobby.Placing) line { return number(int(p.Kills)) }})
	if !s.thrifty {
		add(figures, column{"len", 4, func(p lobby.Placing) line { return number(len(s.body(p.Seat))) }})
	}
	return columns
}
