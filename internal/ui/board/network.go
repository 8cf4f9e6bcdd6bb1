package board

import (
	"fmt"
	"image"
	"strconv"
	"time"

	"github.com/snakewire/snakewire/game"
	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/lobby"
)

// Each health has its own shape as well as its colour.
var healthLooks = [...]struct{ dot, asciiDot, bars, word string }{
	player.Good:    {"·", ":", "▁▃▅", "ok"},
	player.Lossy:   {"~", "~", "▁▃ ", "loss"},
	player.Lagging: {"!", "!", "▁  ", "lag"},
	player.Lost:    {"×", "x", "lost", "lost"},
}

func (s *scene) healthColour(link player.SeatLink) rgb {
	return [...]rgb{s.palette.Good, s.palette.Warning, s.palette.Danger, s.palette.Danger}[link.Health]
}

// linkDot stands between a name and its score. A bot has no link.
func (s *scene) linkDot(seat game.Seat) span {
	link, ok := s.room.Links[seat]
	if !ok {
		return span{text: " "}
	}
	look := healthLooks[link.Health]
	return s.strong(s.symbol(look.dot, look.asciiDot), s.healthColour(link))
}

func (s *scene) bars(link player.SeatLink) span {
	look := healthLooks[link.Health]
	return s.say(s.symbol(look.bars, look.word), s.healthColour(link))
}

func (s *scene) linkBars(p lobby.Placing) line {
	link, ok := s.room.Links[p.Seat]
	switch {
	case p.Bot:
		return line{s.dim("bot")}
	case s.state.Snakes[p.Seat].StandIn(s.state.Tick) && link.Health != player.Lost:
		return line{s.say("bot", s.palette.Warning)}
	case ok:
		return line{s.bars(link)}
	}
	return nil
}

func (s *scene) roundTrip(p lobby.Placing) line {
	if link, ok := s.room.Links[p.Seat]; ok && link.Health != player.Lost {
		return line{s.dim(strconv.Itoa(int(min(link.RTT.Milliseconds(), 999))))}
	}
	return nil
}

// linkGauge is the player's own link, or a replay's banner.
func (s *scene) linkGauge() line {
	if s.o.Banner != "" {
		return line{s.strong(s.o.Banner, s.palette.Text)}
	}
	if s.view.Room == nil {
		return nil
	}
	own := player.SeatLink{Health: player.Good}
	if len(s.room.Seats) > 0 {
		own = s.room.Links[s.room.Seats[0]]
	}
	if s.view.Status == player.Reconnecting {
		return line{s.say("no link", s.palette.Danger)}
	}
	if s.match.Stalled {
		own.Health = player.Lagging
	}
	gauge := line{s.bars(own), s.dim(" " + millis(s.view.Link.RTT))}
	if s.overTCP() {
		gauge = append(gauge, s.say(" "+string(s.view.Link.Transport), s.palette.Warning))
	}
	return gauge
}

// doubtTime is too short a spell on TCP to tell of: one late ack is enough to start one.
const doubtTime = time.Second

// overTCP reports whether the player's moves have been crossing a network without UDP.
func (s *scene) overTCP() bool {
	transport := s.view.Link.Transport
	return (transport == player.TCP || transport == player.DualTCP) &&
		len(s.room.Seats) > 0 && !s.o.Offline && !s.room.Paused && !s.within(doubtTime, s.transportSince)
}

func millis(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

const networkRows = 7

func (s *scene) drawNetwork(r image.Rectangle) {
	link := s.view.Link
	transport := string(link.Transport)
	if link.Repeating {
		transport += ", repeats"
	}
	rollbacks := strconv.Itoa(link.Rollbacks)
	if link.Desyncs > 0 {
		rollbacks += fmt.Sprintf(", desyncs %d", link.Desyncs)
	}
	for i, figure := range [networkRows][2]string{
		{"transport", transport},
		{"round trip", millis(link.RTT)},
		{"jitter", millis(link.Jitter)},
		{"loss", fmt.Sprintf("%.1f%%", 100*link.Loss)},
		{"lead", millis(link.Lead)},
		{"late turns", fmt.Sprintf("%d of %d", link.LateTurns, link.Turns)},
		{"rollbacks", rollbacks},
	} {
		if y, value := r.Min.Y+i, (line{s.plain(figure[1])}); y < r.Max.Y {
			s.write(r.Min.X, y, r.Dx(), line{s.dim(figure[0])})
			s.write(r.Max.X-value.width(), y, r.Dx(), value)
		}
	}
}
