package hud

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
)

const (
	minNameWidth = 4
	// nameIndent is the columns of the table that a place and a swatch take.
	nameIndent = len("12 oo ")
)

// topPlacings returns the best n placings, but keeps the followed seats among them.
func (h hud) topPlacings(n int) []lobby.Placing {
	if n >= len(h.Ranking) {
		return h.Ranking
	}
	list := slices.Clone(h.Ranking)
	for i := len(list) - 1; i >= 0 && len(list) > n; i-- {
		if !h.Followed(list[i].Seat) {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list[:min(len(list), max(n, 0))]
}

// teamScores has each team's round wins, or in arena its points, best first.
func (h hud) teamScores(ranking []lobby.Placing) (l canvas.Line) {
	var totals [game.MaxTeams]int
	var teams []uint8
	for team := range h.State.Rules.Teams {
		teams = append(teams, team)
		for _, p := range ranking {
			if p.Team == team && h.State.Rules.Mode.DropIn() {
				totals[team] += int(p.Score)
			} else if p.Team == team {
				totals[team] = max(totals[team], int(p.Rounds))
			}
		}
	}
	slices.SortStableFunc(teams, func(a, b uint8) int { return cmp.Compare(totals[b], totals[a]) })
	for _, team := range teams {
		name := h.Theme.TeamName(team)
		if h.Theme.Patterns {
			name = h.Pattern(game.Player{Team: team})
		}
		l = append(l, h.Badge(fmt.Sprintf(" %s %d ", name, totals[team]), h.Theme.TeamRGB(team)), canvas.Space)
	}
	return l
}

// drawScoreRow fits the scores in one row: first with shorter names, then with fewer.
func (h hud) drawScoreRow() {
	row := make(canvas.Line, 0, 32) // on the stack, and enough for most rooms
	for n, width := min(len(h.Ranking), h.W/7), picture.NameWidth; n > 0; {
		row = append(row[:0], h.teamScores(h.Ranking)...)
		for i, p := range h.topPlacings(n) {
			if i > 0 {
				row = append(row, canvas.Span{Text: "  "[:min(2, width-minNameWidth+1)]})
			}
			row = h.appendScore(row, p, width)
		}
		if n < len(h.Ranking) {
			row = append(row, h.Dim(fmt.Sprintf(" +%d", len(h.Ranking)-n)))
		}
		if row.Width() <= h.W {
			break
		} else if width > minNameWidth {
			width -= 1 + width/8
		} else {
			n--
		}
	}
	h.Write(max(0, min(h.Field.Min.X, (h.W-row.Width())/2)), h.Below, h.W, row...)
}

func (h hud) appendScore(l canvas.Line, p lobby.Placing, nameWidth int) canvas.Line {
	if pattern := h.Pattern(p.Player); pattern != picture.NoPattern {
		l = append(l, h.Badge(pattern[:1+int(p.Colour)/len(picture.Patterns)], h.Colour(p.Player)))
		if nameWidth > minNameWidth {
			l = append(l, canvas.Space)
		}
	}
	dot := canvas.Space // a bot has no link
	if link, ok := h.Room.Links[p.Seat]; ok {
		dot, _ = h.health(link)
	}
	l = append(l, h.rankedName(p, nameWidth), dot, h.number(int(p.Score)))
	if p.Rounds > 0 {
		l = append(l, h.stars(p.Rounds, 2))
	}
	return l
}

func (h hud) number(n int) canvas.Span { return h.Plain(strconv.Itoa(n)) }

// stars shows a star for each round won, or beyond limit one star and their number.
func (h hud) stars(n, limit uint8) canvas.Span {
	if n > limit {
		return h.Text(h.Glyph("★", "*")+strconv.Itoa(int(n)), h.Palette.Warning)
	}
	return h.Text(strings.Repeat(h.Glyph("★", "*"), int(n)), h.Palette.Warning)
}

// rankedName picks out the player's own names, and dims the dead.
func (h hud) rankedName(p lobby.Placing, width int) canvas.Span {
	switch name := canvas.Truncate(h.Theme.Plain(p.Name), width); {
	case h.PlayerNumber(p.Seat) > 0:
		return h.Badge(name, h.Colour(p.Player))
	case h.Highlighted(p.Seat):
		return h.Badge(name, h.Palette.Mine)
	case h.Alive(p.Seat):
		return h.Text(name, h.Colour(p.Player))
	default:
		return h.Dim(name)
	}
}

// drawTable draws the standings from the top of r, and returns the row after them.
func (h hud) drawTable(r image.Rectangle) int {
	y := r.Min.Y
	if teams := h.teamScores(h.Ranking); teams != nil {
		h.Write(r.Min.X, y, r.Dx(), teams...)
		y++
	}
	columns, nameWidth := h.columns(r.Dx() - nameIndent)
	drawCells := func(cell func(column) canvas.Span) {
		x := r.Min.X + nameIndent + nameWidth
		for _, c := range columns {
			x += c.width
			s := cell(c)
			h.Write(x-theme.Width(s.Text), y, c.width, s)
		}
		y++
	}
	drawCells(func(c column) canvas.Span { return h.Dim(c.heading) })
	n := r.Max.Y - y
	if n < len(h.Ranking) {
		n--
	}
	for _, p := range h.topPlacings(n) {
		swatch := h.Badge(h.Pattern(p.Player), h.Colour(p.Player))
		swatch.Bold = false
		if swatch.Text == picture.NoPattern {
			swatch.Text = h.Tag(p.Seat)
		}
		h.Write(r.Min.X, y, r.Dx(), h.Dim(fmt.Sprintf("%2d ", p.Place)), swatch, canvas.Space, h.rankedName(p, nameWidth))
		drawCells(func(c column) canvas.Span { return c.cell(p) })
	}
	if n >= 0 && n < len(h.Ranking) {
		h.Write(r.Min.X+nameIndent, y, nameWidth, h.Dim(fmt.Sprintf("+%d more", len(h.Ranking)-n)))
		y++
	}
	return y
}

type column struct {
	heading string
	width   int
	cell    func(lobby.Placing) canvas.Span
}

// columns returns those that leave space for a name, and the width that is left. The most
// important are added first, each at its place in the table.
func (h hud) columns(width int) (columns []column, nameWidth int) {
	const minWidth = 8
	add := func(at int, c column) {
		if width-c.width >= minWidth {
			columns, width = slices.Insert(columns, at, c), width-c.width
		}
	}
	add(0, column{"pts", 4, func(p lobby.Placing) canvas.Span { return h.number(int(p.Score)) }})
	if !h.State.Rules.Mode.DropIn() {
		add(0, column{"won", 4, func(p lobby.Placing) canvas.Span { return h.stars(p.Rounds, 3) }})
	}
	afterScore := len(columns)
	if h.View.Room != nil && h.Options.Stage == nil {
		add(afterScore, column{"link", 5, h.linkCell})
		afterLink := len(columns)
		if h.Room.Settings.Level {
			add(afterLink, column{"level", 6, h.holdCell})
		}
		if (width >= minWidth+4+6 || h.Room.Settings.Level) && len(h.Room.Links) > 0 { // else only if the kills fit too
			add(afterLink, column{"ms", 4, h.pingCell})
		}
	}
	add(afterScore, column{"kills", 6, func(p lobby.Placing) canvas.Span { return h.number(int(p.Kills)) }})
	if !h.LowBandwidth {
		add(afterScore, column{"len", 4, func(p lobby.Placing) canvas.Span { return h.number(len(h.Snakes[p.Seat].Body)) }})
	}
	return columns, width
}
