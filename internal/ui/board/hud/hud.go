// Package hud draws what surrounds and overlays the playing field: its border, the scores,
// the kill feed, the chat, notices and the network overlay.
package hud

import (
	"cmp"
	"image"
	"strings"

	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/board/field"
	"github.com/snakewire/snakewire/internal/ui/board/picture"
)

// PanelRows is the height that the side panel needs for all its sections.
const PanelRows = 22

type hud struct{ *picture.Context }

// Draw adds to a picture whose field has been drawn.
func Draw(c *picture.Context) {
	h := hud{c}
	if h.Options.Big == nil && !h.Panel.Empty() {
		h.drawPanel() // first, since a status that is wider than the field runs over it
	}
	h.drawBorder()
	switch {
	case h.Options.Big != nil: // it has no chat, since anyone could write on the wall
		h.drawBigScreen()
	case h.Panel.Empty():
		h.drawChatOnField()
	}
	if h.Options.Stage != nil {
		h.drawGoalRow()
	} else if h.Panel.Empty() {
		h.drawScoreRow()
	}
	h.drawNoticeBox()
	if h.Options.Network && h.Panel.Dy() < PanelRows {
		h.drawNetwork(h.drawOverlay("network", image.Pt(27, networkRows), image.Pt(0, 0), image.Pt(4, 0), image.Pt(4, 4)))
	}
	if h.Options.Standings {
		rows := 1 + len(h.Ranking) + min(len(field.Legend(c, c.W)), 1) + min(int(h.State.Rules.Teams), 1)
		box := h.drawOverlay("standings", image.Pt(43, rows), image.Pt(4, 4), image.Pt(4, 0), image.Pt(0, 4))
		h.drawTable(h.drawLegend(box))
	}
	if h.Options.Typing {
		h.drawPrompt()
	}
}

// drawOverlay draws an empty box with a title over the field, and returns the space inside.
func (h hud) drawOverlay(title string, size image.Point, places ...image.Point) image.Rectangle {
	box := h.PlaceBox(image.Pt(min(size.X+4, h.W), min(size.Y+2, h.H)), places...)
	h.Box(box, h.Palette.Border)
	h.Write(box.Min.X+2, box.Min.Y, box.Dx(), canvas.Space, h.Bold(title, h.Palette.Accent), canvas.Space)
	return image.Rect(box.Min.X+2, box.Min.Y+1, box.Max.X-2, box.Max.Y-1)
}

// drawLegend takes the last row of r if the match has pickups or portals, and returns what is left.
func (h hud) drawLegend(r image.Rectangle) image.Rectangle {
	if legend := field.Legend(h.Context, r.Dx()); legend != nil {
		r.Max.Y--
		h.Write(r.Min.X, r.Max.Y, r.Dx(), legend...)
	}
	return r
}

// drawPanel shares its rows out: the standings first, then the network, the kill feed and the chat.
func (h hud) drawPanel() {
	const minFeedRows = 6
	r := h.drawLegend(image.Rect(h.Panel.Min.X+1, h.Panel.Min.Y, min(h.Panel.Max.X, h.W-1), h.Panel.Max.Y))
	if h.Options.Network && h.Panel.Dy() >= PanelRows {
		r.Max.Y -= networkRows + 1
		h.drawHeading(r, r.Max.Y, "network")
		h.drawNetwork(image.Rect(r.Min.X, r.Max.Y+1, r.Max.X, r.Max.Y+1+networkRows))
	}
	h.drawHeading(r, r.Min.Y, cmp.Or(h.Room.Name, "standings"))
	y := h.drawTable(image.Rect(r.Min.X, r.Min.Y+1, r.Max.X, max(r.Min.Y+r.Dy()/2, r.Max.Y-minFeedRows))) + 1

	chat, kills, free := h.chatRows(r.Dx(), false), h.killFeed(h.Match.Deaths, false), r.Max.Y-y
	kills = kills[:min(len(kills), max(0, free-1-min(len(chat)+2, free/2)*min(len(chat), 1)))]
	y = h.drawSection(r, y, "kills", kills)
	h.drawSection(r, y, "chat", chat)
}

// drawSection draws the last rows that fit in r from y down, and returns where the next section goes.
func (h hud) drawSection(r image.Rectangle, y int, title string, rows []canvas.Line) int {
	rows = last(rows, r.Max.Y-y-1)
	if len(rows) == 0 {
		return y
	}
	h.drawHeading(r, y, title)
	for i, row := range rows {
		h.Write(r.Min.X, y+1+i, r.Dx(), row...)
	}
	return y + len(rows) + 2
}

func (h hud) drawHeading(r image.Rectangle, y int, title string) {
	rule := canvas.Span{Text: " " + strings.Repeat(string(h.Theme.Lines.Horizontal), r.Dx()), Fg: h.Palette.Border}
	h.Write(r.Min.X, y, r.Dx(), h.Bold(title, h.Palette.Accent), rule)
}

// last returns up to n elements from the end of s.
func last[E any](s []E, n int) []E { return s[max(0, len(s)-max(0, n)):] }
