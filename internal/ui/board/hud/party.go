package hud

import (
	"time"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
)

// partyNotice says that the game is changing hosts, and how long that takes. At other times it is nil.
func (h hud) partyNotice() []canvas.Line {
	p, warning := h.View.Party, h.Palette.Warning
	switch {
	case h.Now.Before(p.TakeoverBy):
		return []canvas.Line{{h.Bold(p.WhatHappened(), warning)}, {h.Text(p.Heir+" takes over within "+h.countdown(p.TakeoverBy), h.Palette.Text)}}
	case h.Now.Before(p.ResumesAt):
		return []canvas.Line{{h.Bold(p.Host+" hosts the game now", warning)}, {h.Text("play goes on in "+h.countdown(p.ResumesAt), h.Palette.Text)}}
	}
	return nil
}

func (h hud) countdown(until time.Time) string {
	left := until.Sub(h.Now)
	h.RedrawAt(h.Now.Add(left%time.Second + time.Millisecond))
	return text.Countdown(left)
}
