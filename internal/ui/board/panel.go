package board

import (
	"image"
	"strings"
)

// drawPanel shares its rows out: the standings first, then the network, the feed and the chat.
func (s *scene) drawPanel() {
	const leastForNews = 6
	r := s.panel
	r.Min.X, r.Max.X = r.Min.X+1, min(r.Max.X, s.w-1)
	if legend := s.legend(); legend != nil {
		r.Max.Y--
		s.write(r.Min.X, r.Max.Y, r.Dx(), legend)
	}
	if s.networkInPanel() {
		r.Max.Y -= networkRows + 1
		s.heading(r, r.Max.Y, "network")
		s.drawNetwork(image.Rect(r.Min.X, r.Max.Y+1, r.Max.X, r.Max.Y+1+networkRows))
	}
	title := "standings"
	if s.room.Name != "" {
		title = s.room.Name
	}
	s.heading(r, r.Min.Y, title)
	y := s.drawTable(image.Rect(r.Min.X, r.Min.Y+1, r.Max.X, max(r.Min.Y+r.Dy()/2, r.Max.Y-leastForNews))) + 1

	log := s.log(r.Dx(), false)
	feed := s.feed(false)
	room := r.Max.Y - y
	feed = feed[:min(len(feed), max(0, room-1-min(len(log)+2, room/2)*min(len(log), 1)))]
	for _, section := range []struct {
		title string
		rows  []line
	}{{"kills", feed}, {"chat", log}} {
		rows := section.rows[max(0, len(section.rows)-max(0, r.Max.Y-y-1)):]
		if len(rows) == 0 {
			continue
		}
		s.heading(r, y, section.title)
		for i, row := range rows {
			s.write(r.Min.X, y+1+i, r.Dx(), row)
		}
		y += len(rows) + 2
	}
}

func (s *scene) networkInPanel() bool { return s.o.Network && s.panel.Dy() >= panelRows }

func (s *scene) heading(r image.Rectangle, y int, title string) {
	rule := span{text: " " + strings.Repeat(string(s.theme.Lines.Horizontal), r.Dx()), fg: s.palette.Border}
	s.write(r.Min.X, y, r.Dx(), line{s.strong(title, s.palette.Accent), rule})
}

// drawOverlay lays over the field what was asked for, and has no room in a panel.
func (s *scene) drawOverlay() {
	open := func(title string, size image.Point, places ...image.Point) image.Rectangle {
		box := s.clearOfPlayer(image.Pt(min(size.X+4, s.w), min(size.Y+2, s.h)), places...)
		s.box(box, s.palette.Border)
		s.write(box.Min.X+2, box.Min.Y, box.Dx(), line{s.strong(title, s.palette.Accent)}.padded())
		return image.Rect(box.Min.X+2, box.Min.Y+1, box.Max.X-2, box.Max.Y-1)
	}
	if s.o.Network && !s.networkInPanel() {
		s.drawNetwork(open("network", image.Pt(27, networkRows), image.Pt(0, 0), image.Pt(4, 0), image.Pt(4, 4)))
	}
	if !s.o.Standings {
		return
	}
	legend := s.legend()
	extra := 1 + min(len(legend), 1) + min(int(s.state.Rules.Teams), 1)
	r := open("standings", image.Pt(43, len(s.ranking)+extra), image.Pt(4, 4), image.Pt(4, 0), image.Pt(0, 4))
	if legend != nil {
		r.Max.Y--
		s.write(r.Min.X, r.Max.Y, r.Dx(), legend)
	}
	s.drawTable(r)
}
