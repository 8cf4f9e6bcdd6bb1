package hud

import (
	"fmt"
	"image"
	"strconv"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/ui/board/canvas"
	"github.com/snakewire/snakewire/internal/ui/theme"
	"github.com/snakewire/snakewire/lobby"
)

// healthStyles gives each health of a link a shape as well as a colour.
var healthStyles = [...]struct{ dot, asciiDot, bars, word string }{
	player.Good:    {"·", ":", "▁▃▅", "ok"},
	player.Lossy:   {"~", "~", "▁▃ ", "loss"},
	player.Lagging: {"!", "!", "▁  ", "lag"},
	player.Lost:    {"×", "x", "lost", "lost"},
}

// health returns a link's health as one column, and as signal bars.
func (h hud) health(link player.SeatLink) (dot, bars canvas.Span) {
	style := healthStyles[link.Health]
	colour := [...]theme.RGB{h.Palette.Good, h.Palette.Warning, h.Palette.Danger, h.Palette.Danger}[link.Health]
	return h.Bold(h.Glyph(style.dot, style.asciiDot), colour), h.Text(h.Glyph(style.bars, style.word), colour)
}

// linkCell and pingCell are for the standings table.
func (h hud) linkCell(p lobby.Placing) (bars canvas.Span) {
	switch link, ok := h.Room.Links[p.Seat]; {
	case p.Bot:
		return h.Dim("bot")
	case h.State.Snakes[p.Seat].StandIn(h.State.Tick) && link.Health != player.Lost:
		return h.Text("bot", h.Palette.Warning)
	case ok:
		_, bars = h.health(link)
	}
	return bars
}

func (h hud) pingCell(p lobby.Placing) canvas.Span {
	if link, ok := h.Room.Links[p.Seat]; ok && link.Health != player.Lost {
		return h.Dim(strconv.Itoa(int(min(link.RTT.Milliseconds(), 999))))
	}
	return canvas.Span{}
}

// holdCell is how much later a level room shows a player the others.
func (h hud) holdCell(p lobby.Placing) canvas.Span {
	if link, ok := h.Room.Links[p.Seat]; ok {
		return h.Dim(fmt.Sprintf("+%d", link.Hold.Milliseconds()))
	}
	return canvas.Span{}
}

// linkGauge is the player's own link, or a replay's banner.
func (h hud) linkGauge() canvas.Line {
	own := player.SeatLink{Health: player.Good}
	switch {
	case h.Options.Banner != "":
		return canvas.Line{h.Bold(h.Options.Banner, h.Palette.Text)}
	case h.View.Room == nil || h.Options.Stage != nil:
		return nil
	case h.View.Status == player.Reconnecting:
		return canvas.Line{h.Text("no link", h.Palette.Danger)}
	case h.Match.Stalled:
		own.Health = player.Lagging
	case len(h.Room.Seats) > 0:
		own = h.Room.Links[h.Room.Seats[0]]
	}
	_, bars := h.health(own)
	gauge := canvas.Line{bars, h.Dim(" " + millis(h.View.Link.RTT))}
	if h.overTCP() {
		gauge = append(gauge, h.Text(" "+string(h.View.Link.Transport), h.Palette.Warning))
	}
	return gauge
}

// tcpWarningDelay hides a short time on TCP, which one late ack is enough to start.
const tcpWarningDelay = time.Second

// overTCP reports whether the player's moves have been crossing a network without UDP.
func (h hud) overTCP() bool {
	transport := h.View.Link.Transport
	return (transport == player.TCP || transport == player.DualTCP) &&
		len(h.Room.Seats) > 0 && !h.Options.Offline && !h.Room.Paused && !h.Recent(h.TransportSince, tcpWarningDelay)
}

func millis(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

const networkRows = 8

func (h hud) drawNetwork(r image.Rectangle) {
	link := h.View.Link
	transport := string(link.Transport)
	if link.Repeating {
		transport += ", repeats"
	}
	roundTrip := millis(link.RTT)
	if h.Room.Settings.Level && len(h.Room.Seats) > 0 {
		roundTrip = fmt.Sprintf("%d + %s", link.RTT.Round(time.Millisecond).Milliseconds(), millis(h.Room.Links[h.Room.Seats[0]].Hold))
	}
	swerves := strconv.Itoa(link.Mercies)
	if h.Room.Settings.NoMercy {
		swerves = "no mercy"
	}
	rollbacks := strconv.Itoa(link.Rollbacks)
	if link.Desyncs > 0 {
		rollbacks += fmt.Sprintf(", desyncs %d", link.Desyncs)
	}
	for i, row := range [networkRows]struct{ name, value string }{
		{"transport", transport},
		{"round trip", roundTrip},
		{"jitter", millis(link.Jitter)},
		{"loss", fmt.Sprintf("%.1f%%", 100*link.Loss)},
		{"lead", millis(link.Lead)},
		{"late turns", fmt.Sprintf("%d of %d", link.LateTurns, link.Turns)},
		{"rollbacks", rollbacks},
		{"swerves", swerves},
	} {
		if y, value := r.Min.Y+i, h.Plain(row.value); y < r.Max.Y {
			h.Write(r.Min.X, y, r.Dx(), h.Dim(row.name))
			h.Write(r.Max.X-theme.Width(value.Text), y, r.Dx(), value)
		}
	}
}
